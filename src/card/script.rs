//! The lines of a script file, however an editor saved it.

use frazil_formats::typing::{RICH_TEXT_ADVICE, RICH_TEXT_START, plain};

use super::{Card, CardError, Path};
use crate::console::{Line, command_in};
use crate::{Result, failure, refuse};

/// What a script's name ends in, which may be left out.
pub const EXTENSION: &str = ".txt";

/// Reads the script that `name` stands for into `room`. Gives its full name, its text and its start.
pub fn read<'a>(
    card: &mut Card,
    name: &Path,
    room: &'a mut [u8],
) -> Result<(Path, &'a [u8], Lines)> {
    let (path, text) = card.with_file(name, |volume| {
        let path = name.find(volume, EXTENSION)?;
        let text = volume.read_whole(&path, room)?;
        Ok::<_, CardError>((path, text))
    })?;
    let start = Lines::start(text).map_err(|error| failure!("{path:.80}: {error}"))?;
    Ok((path, text, start))
}

/// Refuses a line that only a script on the host may hold.
pub fn check_is_for_board(line: &str) -> Result {
    if line.starts_with('@') {
        refuse!("@ lines work the virtual board from outside, so only frazil run takes them");
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
enum Encoding {
    /// Also ANSI, whose accented letters can only be in comments.
    #[default]
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// A place in a script. The default is the start of one in UTF-8.
#[derive(Clone, Copy, Default)]
pub struct Lines {
    encoding: Encoding,
    offset: usize,
    number: u32,
    /// How often it has gone back to the start.
    repeats: u32,
}

impl Lines {
    /// The start of `text`, which every later call must be given too.
    pub fn start(text: &[u8]) -> Result<Self> {
        if text.starts_with(RICH_TEXT_START.as_bytes()) {
            refuse!("{RICH_TEXT_ADVICE}");
        }
        let encoding = match text {
            [0xFF, 0xFE, ..] => Encoding::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF, ..] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        };
        let start = Self {
            encoding,
            ..Self::default()
        };
        let mut scan = start;
        while let Some(letter) = scan.next_char(text) {
            if letter == '\0' {
                refuse!(
                    "this is not plain text, or is UTF-16 without a byte order mark; save it as plain text in UTF-8"
                );
            }
        }
        Ok(start)
    }

    /// Goes back to the start, unless the script has now run `times` times, and tells whether it did.
    pub fn repeat(&mut self, times: Option<u32>) -> bool {
        let runs = self.repeats.saturating_add(1);
        let goes_back = times.is_none_or(|times| runs < times);
        if goes_back {
            self.start_afresh();
            self.repeats = runs;
        }
        goes_back
    }

    /// Goes back to the start, as if the script had never run.
    pub fn start_afresh(&mut self) {
        (self.offset, self.number, self.repeats) = (0, 0, 0);
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The next line that is neither blank nor a comment, or `None` at the end.
    pub fn next_command(&mut self, text: &[u8]) -> Result<Option<Line>> {
        while self.offset < text.len() {
            self.number += 1;
            let mut line = Line::new();
            let mut is_cut_short = false;
            let letters = core::iter::from_fn(|| self.next_in_line(text));
            for letter in letters.skip_while(|&letter| letter == ' ') {
                is_cut_short |= line.push(letter).is_err() && letter != ' ';
            }
            if let Some(command) = command_in(&line, is_cut_short)? {
                return Ok(Some(command));
            }
        }
        Ok(None)
    }

    /// The next character, made plain, or `None` after the line's end.
    fn next_in_line(&mut self, text: &[u8]) -> Option<char> {
        match self.next_char(text)? {
            '\n' => None,
            '\r' => {
                let mut ahead = *self;
                if ahead.next_char(text) == Some('\n') {
                    *self = ahead;
                }
                None
            }
            letter => Some(plain(letter)),
        }
    }

    fn next_char(&mut self, text: &[u8]) -> Option<char> {
        let rest = &text[self.offset..];
        let ahead = &rest[..rest.len().min(char::MAX_LEN_UTF8)];
        if ahead.is_empty() {
            return None;
        }
        let (letter, length) = match self.encoding {
            Encoding::Utf8 => {
                let chunk = ahead.utf8_chunks().next()?;
                let letter = chunk.valid().chars().next();
                (letter, letter.map_or(1, char::len_utf8))
            }
            Encoding::Utf16(unit) => {
                let units = ahead.as_chunks().0.iter().copied().map(unit);
                let letter = char::decode_utf16(units).next().and_then(Result::ok);
                (letter, size_of::<u16>() * letter.map_or(1, char::len_utf16))
            }
        };
        self.offset += length.min(rest.len());
        Some(letter.unwrap_or(char::REPLACEMENT_CHARACTER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str = "# Schnee \u{2744}\n\nscene snow\n  step 3";

    fn commands(text: &[u8]) -> Result<Vec<(u32, String)>> {
        let mut lines = Lines::start(text)?;
        let mut found = Vec::new();
        while let Some(line) = lines.next_command(text)? {
            found.push((lines.number(), line.as_str().into()));
        }
        Ok(found)
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_a_script_gives_the_same_commands() {
        let notepad = format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"));
        let variants = [
            SCRIPT.into(),
            notepad.clone().into(),
            SCRIPT.replace('\n', "\r").into(),
            SCRIPT.replace(' ', "\u{a0}").into(),
            format!("{SCRIPT} # {}", "\u{e9}".repeat(400)).into(),
            format!("{SCRIPT}\r\n\x1a").into(),
            utf16(&notepad, u16::to_le_bytes),
            utf16(&notepad, u16::to_be_bytes),
            b"# ANSI caf\xe9\n\nscene\tsnow\nstep 3\n".to_vec(),
        ];
        for text in variants {
            let expected = [(3, "scene snow".into()), (4, "step 3".into())];
            assert_eq!(commands(&text).unwrap(), expected, "{text:?}");
        }
    }

    #[test]
    fn utf16_without_a_mark_is_refused_before_any_line_runs() {
        let text = utf16(SCRIPT, u16::to_le_bytes);
        assert!(Lines::start(&text).is_err_and(|error| error.as_str().contains("UTF-16")));
    }

    #[test]
    fn only_a_comment_may_be_longer_than_a_console_line() {
        let long = "x".repeat(400);
        assert_eq!(commands(format!("# {long}").as_bytes()), Ok(Vec::new()));
        assert!(commands(long.as_bytes()).is_err());
    }
}

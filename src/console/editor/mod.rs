//! Line editing, with history and completion.

use frazil_formats::typing::plain;
use heapless::Vec;

use super::history::History;
use super::inbox::Received;
use super::keys::{Decoder, Key};
use super::{Line, Output, PROMPT, command_in};
use crate::{Result, refuse};

const ERASE_TO_END: &str = "\x1b[K";

/// The words that could come next.
pub type Candidates = Vec<&'static str, 64>;

/// Turns received bytes into command lines, and echoes them.
#[derive(Default)]
pub struct Editor {
    decoder: Decoder,
    history: History,
    /// The bytes so far of a character in UTF-8.
    partial: Vec<u8, { char::MAX_LEN_UTF8 }>,
    text: Line,
    /// In bytes.
    cursor: usize,
    overflowed: bool,
    lost_bytes: bool,
}

impl Editor {
    /// Takes one byte, and returns the line that it ends, or why that line cannot be run.
    ///
    /// A blank line, a comment or Ctrl-C only brings a new prompt. `candidates` is given the words
    /// before the one to complete.
    pub fn feed(
        &mut self,
        received: Received,
        out: &mut dyn Output,
        candidates: impl FnOnce(&str) -> Candidates,
    ) -> Option<Result<Line>> {
        let Received::Byte(byte) = received else {
            self.lost_bytes = true;
            self.decoder = Decoder::default();
            return None;
        };
        if byte.is_ascii() && !self.partial.is_empty() {
            self.partial.clear();
            self.insert(char::REPLACEMENT_CHARACTER, out);
        }
        match self.decoder.feed(byte)? {
            Key::Enter => return self.end_line(out),
            Key::Byte(byte) => self.decode(byte, out),
            Key::Tab => self.complete(out, candidates),
            Key::Backspace if self.cursor > 0 => self.remove(self.before_cursor(), out),
            Key::Delete if self.cursor < self.text.len() => self.remove(self.cursor, out),
            Key::Backspace | Key::Delete => {}
            Key::Left => self.move_to(self.before_cursor(), out),
            Key::Right => self.move_to(self.text.ceil_char_boundary(self.cursor + 1), out),
            Key::Home => self.move_to(0, out),
            Key::End => self.move_to(self.text.len(), out),
            key @ (Key::Up | Key::Down) => self.recall(key, out),
            Key::EraseLine => {
                self.reset();
                self.redraw(out);
            }
            Key::Interrupt => {
                self.reset();
                write!(out, "^C\n{PROMPT}");
            }
        }
        None
    }

    /// Whether the last byte was a CR, so that an LF now would belong to it.
    pub fn is_after_return(&self) -> bool {
        self.decoder == Decoder::AfterReturn
    }

    /// Wipes the prompt's line, to make room for a notice.
    pub fn hide(&self, out: &mut dyn Output) {
        write!(out, "\r{ERASE_TO_END}");
    }

    /// Shows the prompt and what has been typed, on an empty line.
    pub fn show(&self, out: &mut dyn Output) {
        out.put(PROMPT);
        self.text.chars().for_each(|letter| echo(letter, out));
        if self.cursor < self.text.len() {
            write!(out, "\x1b[{}D", self.text[self.cursor..].chars().count());
        }
    }

    fn redraw(&self, out: &mut dyn Output) {
        self.hide(out);
        self.show(out);
    }

    fn reset(&mut self) {
        self.text.clear();
        self.cursor = 0;
        self.overflowed = false;
        self.lost_bytes = false;
        self.history.rewind();
    }

    fn before_cursor(&self) -> usize {
        self.text.floor_char_boundary(self.cursor.saturating_sub(1))
    }

    fn decode(&mut self, byte: u8, out: &mut dyn Output) {
        // Four bytes are a character or an error, so there is room.
        let _ = self.partial.push(byte);
        let letter = match str::from_utf8(&self.partial) {
            Err(error) if error.error_len().is_none() => return,
            text => text.ok().and_then(|text| text.chars().next()),
        };
        self.partial.clear();
        self.insert(letter.map_or(char::REPLACEMENT_CHARACTER, plain), out);
    }

    fn insert(&mut self, letter: char, out: &mut dyn Output) {
        if self.text.insert(self.cursor, letter).is_err() {
            self.overflowed |= letter != ' ';
            return;
        }
        self.cursor += letter.len_utf8();
        if self.cursor == self.text.len() {
            echo(letter, out)
        } else {
            self.redraw(out)
        }
    }

    fn remove(&mut self, index: usize, out: &mut dyn Output) {
        let is_backspace_at_end = self.cursor == self.text.len();
        self.text.remove(index);
        self.cursor = index;
        if is_backspace_at_end {
            out.put("\x08 \x08")
        } else {
            self.redraw(out)
        }
    }

    fn move_to(&mut self, cursor: usize, out: &mut dyn Output) {
        if cursor != self.cursor {
            self.cursor = cursor;
            self.redraw(out);
        }
    }

    fn recall(&mut self, key: Key, out: &mut dyn Output) {
        let line = if key == Key::Up {
            self.history.older()
        } else {
            self.history.newer()
        };
        if let Some(line) = line {
            self.text = line.chars().collect();
            self.cursor = self.text.len();
            self.overflowed = false;
            self.redraw(out);
        }
    }

    /// A tab in pasted text must act as a space, so a word that is whole, or that nothing would
    /// complete, is only followed by one, and an empty word is never filled in.
    fn complete(&mut self, out: &mut dyn Output, candidates: impl FnOnce(&str) -> Candidates) {
        let mut typed: Line = self.text[..self.cursor].chars().collect();
        typed.make_ascii_lowercase();
        let (earlier, word) = typed.rsplit_once(' ').unwrap_or(("", &typed));
        let mut matches = candidates(earlier);
        matches.retain(|candidate| candidate.starts_with(word));

        let Some(&first) = matches.first().filter(|_| !matches.contains(&word)) else {
            return self.insert(' ', out);
        };
        let is_shared = |length: &usize| {
            matches
                .iter()
                .all(|other| other.starts_with(&first[..*length]))
        };
        match (word.len() + 1..=first.len()).rev().find(is_shared) {
            Some(shared) if !word.is_empty() => {
                first[word.len()..shared]
                    .chars()
                    .for_each(|letter| self.insert(letter, out));
                if matches.len() == 1 {
                    self.insert(' ', out);
                }
            }
            _ => {
                out.put("\n");
                matches
                    .iter()
                    .for_each(|candidate| write!(out, "{candidate}  "));
                out.put("\n");
                self.show(out);
            }
        }
    }

    fn end_line(&mut self, out: &mut dyn Output) -> Option<Result<Line>> {
        out.put("\n");
        let line = self.checked_line().transpose();
        match &line {
            Some(Ok(line)) if !self.text.starts_with(' ') => self.history.remember(line),
            Some(_) => {}
            None => out.put(PROMPT),
        }
        self.reset();
        line
    }

    fn checked_line(&self) -> Result<Option<Line>> {
        if self.lost_bytes {
            refuse!("bytes of this line were lost on the way, so it was not run; send it again");
        }
        command_in(&self.text, self.overflowed)
    }
}

/// Every character takes one column, so that the cursor stays where the terminal shows it.
fn echo(letter: char, out: &mut dyn Output) {
    let shown = if letter.is_ascii() { letter } else { '?' };
    out.put(shown.encode_utf8(&mut [0; 4]));
}

#[cfg(test)]
mod tests;

//! Splits a file or a stream into numbered lines.

use std::fs::File;
use std::io::{self, BufReader, Bytes, Cursor, Read};
use std::os::fd::AsFd;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Error;
use crate::signals::Interruption;

/// Far more than the console takes, so that the firmware's own limit is the one users meet.
const MAX_LINE_BYTES: usize = 64 * 1024;
/// `repeat` goes back over this much text at most, as on the card. A stream may have no end.
const MAX_KEPT_BYTES: usize = 1 << 20;

/// One line of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Where it stands, as `FILE:LINE`.
    pub place: String,
    /// Its text, without the line ending.
    pub text: String,
}

/// A script's lines, read as they are needed, so that another program can write them as it goes.
///
/// The text is UTF-8, or UTF-16 with a byte order mark. CR, LF and CRLF each end a line.
pub struct Script {
    name: String,
    bytes: Bytes<BufReader<Box<dyn Read>>>,
    line_number: usize,
    after_cr: bool,
    /// The lines that have been read, while there was room.
    kept: Vec<String>,
    bytes_read: usize,
    repeats: u32,
}

impl Script {
    /// Opens a file, or standard input if `path` is `-`. An interruption ends any wait for a line.
    pub fn open(path: &Path, interruption: &Interruption) -> Result<Self, Error> {
        let (name, file) = match path == Path::new("-") {
            true => {
                let descriptor = io::stdin().as_fd().try_clone_to_owned();
                ("stdin".into(), descriptor.map(File::from))
            }
            false => (path.to_string_lossy(), File::open(path)),
        };
        let file =
            file.map_err(|cause| Error::usage(format_args!("cannot open {name}: {cause}")))?;
        Ok(Self::new(&name, interruption.reader(file)))
    }

    /// A script held in memory.
    pub fn from_text(text: &str) -> Self {
        Self::new("script", Cursor::new(text.to_owned()))
    }

    /// Reads `source`, which messages call `name`.
    pub fn new(name: &str, source: impl Read + 'static) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(source);
        Self {
            name: name.to_owned(),
            bytes: BufReader::new(Box::new(decoder) as Box<dyn Read>).bytes(),
            line_number: 0,
            after_cr: false,
            kept: Vec::new(),
            bytes_read: 0,
            repeats: 0,
        }
    }

    /// Goes back to the start, unless the script has now run `times` times, and tells whether it did.
    pub fn repeat(&mut self, times: Option<u32>) -> Result<bool, Error> {
        if self.kept.len() < self.line_number {
            return Err(Error::line("repeat goes back over 1 MiB at most"));
        }
        let runs = self.repeats.saturating_add(1);
        let goes_back = times.is_none_or(|times| runs < times);
        if goes_back {
            (self.line_number, self.repeats) = (0, runs);
        }
        Ok(goes_back)
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()? {
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b'\n' if after_cr => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                _ if line.len() < MAX_LINE_BYTES => line.push(byte),
                _ => {
                    let limit = format!("a line may hold at most {MAX_LINE_BYTES} bytes");
                    return Err(io::Error::other(limit));
                }
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}

impl Iterator for Script {
    type Item = Result<Line, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.line_number += 1;
        let place = format!("{}:{}", self.name, self.line_number);
        if let Some(text) = self.kept.get(self.line_number - 1).cloned() {
            return Some(Ok(Line { place, text }));
        }
        Some(match self.read_line().transpose()? {
            Ok(bytes) => {
                let text = String::from_utf8_lossy(&bytes).into_owned();
                self.bytes_read += bytes.len() + 1;
                if self.bytes_read <= MAX_KEPT_BYTES {
                    self.kept.push(text.clone());
                }
                Ok(Line { place, text })
            }
            Err(cause) if cause.kind() == io::ErrorKind::IsADirectory => {
                Err(Error::usage(cause).at(&self.name))
            }
            Err(cause) => Err(cause.downcast().unwrap_or_else(Error::line).at(place)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        Script::new("s", Cursor::new(bytes.into()))
            .map(|line| line.unwrap())
            .map(|line| format!("{} {}", line.place, line.text))
            .collect()
    }

    #[test]
    fn files_read_alike_however_they_were_saved() {
        let expected = ["s:1 pause", "s:2 ", "s:3 hash"];
        let utf16 = "\u{feff}pause\r\n\r\nhash".encode_utf16();
        assert_eq!(lines("pause\n\nhash\n"), expected);
        assert_eq!(lines("pause\r\rhash"), expected);
        assert_eq!(lines("\u{feff}pause\r\n\r\nhash\r\n"), expected);
        assert_eq!(
            lines(Vec::from_iter(utf16.flat_map(u16::to_le_bytes))),
            expected
        );
    }

    #[test]
    fn repeat_refuses_to_go_back_over_more_than_was_kept() {
        let mut script = Script::from_text(&format!("{}\n", "#".repeat(1023)).repeat(1025));
        script.nth(1023);
        assert_eq!(script.repeat(Some(2)), Ok(true));
        assert_eq!(script.nth(1024).unwrap().unwrap().place, "script:1025");
        assert!(script.repeat(None).is_err());
    }

    #[test]
    fn an_endless_line_is_refused() {
        let refusal = Script::new("s", io::repeat(b'x')).next().unwrap();
        assert_eq!(
            refusal.unwrap_err().to_string(),
            "s:1: a line may hold at most 65536 bytes"
        );
    }
}

//! The user's terminal joined to the port, with logs and addresses decoded on the way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use super::decode::{Decoder, LOG_PREFIX};
use super::port::Port;
use crate::terminal::{self, QUIT_KEY, RawMode};
use crate::wire::ERASE_LINE;
use crate::{Error, output};

/// No line that needs decoding is longer, and noise on the cable need never end its line.
const MAX_LINE_BYTES: usize = 1024;

pub fn run(mut port: Port, decoder: Decoder, quit: &AtomicBool) -> Result<(), Error> {
    eprintln!("Connected to {}. Ctrl-] quits.", port.name());
    let _raw_mode = RawMode::enter().map_err(Error::line)?;
    let (sender, keyboard) = mpsc::channel();
    terminal::read_in_background(move |keys| sender.send(keys.to_vec()).is_ok());

    let mut filter = Filter::new(decoder);
    // This brings up a prompt, and unlike Enter runs nothing that was left typed.
    port.send(&[ERASE_LINE, b'\r'])?;
    while !quit.load(Ordering::Relaxed) && !output::reader_has_left() {
        match keyboard.try_recv() {
            Ok(keys) if keys.contains(&QUIT_KEY) => break,
            Ok(keys) => port.send(&keys)?,
            Err(mpsc::TryRecvError::Empty) => {}
            Err(mpsc::TryRecvError::Disconnected) => break,
        }
        output::show(&filter.pass(&port.receive()?)).map_err(output::failed)?;
    }
    Ok(())
}

/// Passes the wire on at once, but holds back a line for as long as it may be a log entry.
struct Filter<'elf> {
    decoder: Decoder<'elf>,
    line: Vec<u8>,
    /// How much of the line has been passed on.
    passed: usize,
}

impl<'elf> Filter<'elf> {
    fn new(decoder: Decoder<'elf>) -> Self {
        Self {
            decoder,
            line: Vec::new(),
            passed: 0,
        }
    }

    fn pass(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut shown = Vec::new();
        for &byte in bytes {
            self.line.push(byte);
            let may_be_entry = self
                .line
                .iter()
                .zip(LOG_PREFIX.as_bytes())
                .all(|(a, b)| a == b);
            if byte == b'\n' || self.line.len() == MAX_LINE_BYTES {
                self.end_line(&mut shown);
            } else if !may_be_entry {
                shown.extend(&self.line[self.passed..]);
                self.passed = self.line.len();
            }
        }
        shown
    }

    fn end_line(&mut self, shown: &mut Vec<u8>) {
        let text = String::from_utf8_lossy(&self.line);
        let entry = self.decoder.log_entry(&text);
        if entry.is_none() {
            shown.extend(&self.line[self.passed..]);
        }
        for line in entry.into_iter().chain(self.decoder.remarks(&text)) {
            shown.extend(format!("{line}\r\n").bytes());
        }
        self.line.clear();
        self.passed = 0;
    }
}

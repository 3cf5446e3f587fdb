//! The user's terminal as the console's keyboard and screen.

use std::io::{self, BufRead, IsTerminal, Write};
use std::thread;

use rustix::termios::{self, OptionalActions, Termios};

use crate::session::Observer;
use crate::wire::Event;
use crate::{Error, output};

/// The key that leaves the program, as in telnet: Ctrl-].
pub const QUIT_KEY: u8 = 0x1d;

/// While this lives, every key goes to the program at once and unchanged, Ctrl-C too.
pub struct RawMode(Termios);

impl RawMode {
    /// Gives `None` if standard input is not a terminal.
    pub fn enter() -> io::Result<Option<Self>> {
        if !io::stdin().is_terminal() {
            return Ok(None);
        }
        let original = termios::tcgetattr(io::stdin())?;
        let mut raw = original.clone();
        raw.make_raw();
        // The program's own messages still end their lines with a bare line feed.
        raw.output_modes = original.output_modes;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
        Ok(Some(Self(original)))
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        // Both fail only if the terminal has gone, and then there is nothing to tidy.
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
        let _ = writeln!(io::stderr());
    }
}

/// Passes standard input to `deliver` as it arrives, until it ends or `deliver` returns false.
pub fn read_in_background(mut deliver: impl FnMut(&[u8]) -> bool + Send + 'static) {
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(bytes @ [_, ..]) = input.fill_buf() {
            let count = bytes.len();
            if !deliver(bytes) {
                break;
            }
            input.consume(count);
        }
    });
}

/// Copies the wire to standard output.
pub(crate) struct Screen;

impl Observer for Screen {
    fn wire(&mut self, bytes: &[u8], _: &[Event]) -> Result<(), Error> {
        output::show(bytes).map_err(output::failed)
    }
}

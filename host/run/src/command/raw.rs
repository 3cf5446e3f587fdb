//! `--raw`: standard input and output as the two wires of the serial cable.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::Arguments;
use crate::session::FRAME;
use crate::terminal::{self, Screen};
use crate::{Error, Session, output};

/// How long the prompt must stand before the run ends, in case an unfinished line is still to be
/// echoed.
const LAST_WORD: Duration = FRAME.saturating_mul(3);

/// How long the board waits for a pipe. It keeps piped input back to back and the run repeatable,
/// yet lets a program that waits for an answer get one.
const PIPE_PATIENCE: Duration = Duration::from_millis(250);

/// Input is read this far ahead of the UART, which needs `QUEUE_TIME` for it at 115200 baud.
const MAX_QUEUED: usize = 1 << 20;
const QUEUE_TIME: Duration = Duration::from_secs(91);

pub fn run(session: &mut Session, arguments: &Arguments) -> Result<(), Error> {
    session.observe(Screen);
    arguments.wait_for_boot(session)?;

    let (sender, input) = mpsc::sync_channel(1);
    terminal::read_in_background(move |bytes| sender.send(bytes.to_vec()).is_ok());
    let full_patience = match io::stdin().is_terminal() {
        true => FRAME,
        false => PIPE_PATIENCE,
    };
    let mut patience = full_patience;
    let mut queued = 0;
    loop {
        match input.recv_timeout(patience) {
            Ok(bytes) => {
                session.send(&bytes);
                patience = full_patience;
                queued += bytes.len();
                if queued >= MAX_QUEUED {
                    // Endless input must neither fill the memory nor outlast `--timeout`.
                    session.pass_until(QUEUE_TIME, |session| session.board().uart_idle())?;
                    queued = 0;
                }
            }
            Err(RecvTimeoutError::Timeout) => {
                session.pass_frames(1)?;
                patience = if session.is_ready() {
                    FRAME
                } else {
                    Duration::ZERO
                };
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let is_over = |session: &mut Session| {
        // A program without a prompt has no end, so it runs for as long as it is read.
        let is_unread = output::reader_has_left() && !session.has_prompted();
        is_unread || (session.is_ready() && session.silence() >= LAST_WORD)
    };
    session.pass_until(Duration::MAX, is_over).map(drop)
}

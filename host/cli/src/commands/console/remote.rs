//! A board at the other end of a serial cable, as something that scripts run on.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::decode::Decoder;
use super::port::Port;
use crate::runner::Target;
use crate::script::Action;
use crate::session::FRAME;
use crate::wire::{Dialogue, ERASE_LINE, Event, INTERRUPT, Reply};
use crate::{Error, ErrorKind};

/// How long each greeting waits for its answer. A board that is still booting loses the first.
const GREETING_SECONDS: [u64; 3] = [1, 3, 6];

/// A command may be silent for any time, but a live console echoes at once.
const ECHO_PATIENCE: Duration = Duration::from_secs(30);

/// The console behind a port.
pub struct RemoteBoard<'a> {
    port: Port,
    decoder: Decoder<'a>,
    dialogue: Dialogue,
    started: Instant,
    timeout: Option<Duration>,
    quit: &'a AtomicBool,
}

impl<'a> RemoteBoard<'a> {
    /// Brings the console to an empty prompt, whatever was left typed at it.
    pub fn connect(
        port: Port,
        decoder: Decoder<'a>,
        timeout: Option<Duration>,
        quit: &'a AtomicBool,
    ) -> Result<Self, Error> {
        let mut board = Self {
            port,
            decoder,
            dialogue: Dialogue::default(),
            started: Instant::now(),
            timeout,
            quit,
        };
        for seconds in GREETING_SECONDS {
            if board.greet(Duration::from_secs(seconds))? {
                return Ok(board);
            }
        }
        let (name, seconds) = (board.port.name(), board.started.elapsed().as_secs());
        Err(Error::new(
            ErrorKind::Fault,
            format_args!(
                "no prompt on {name} within {seconds} s: the board is off, is not running Frazil, \
                 or is busy with a long command"
            ),
        ))
    }

    /// Types a comment that no earlier one resembles, and says whether its prompt came in time.
    /// Whatever arrives after that prompt answers us, not someone before us.
    fn greet(&mut self, patience: Duration) -> Result<bool, Error> {
        let start = Instant::now();
        // The space keeps the comment out of the history.
        let comment = format!(" # {}.{}", process::id(), self.started.elapsed().as_secs());
        let keys = format!("{}\r{comment}\r", char::from(ERASE_LINE));
        self.port.send(keys.as_bytes())?;
        let mut was_echoed = false;
        while start.elapsed() < patience {
            for event in self.listen()? {
                match event {
                    Event::Echo(line) if line == comment => was_echoed = true,
                    Event::Prompt if was_echoed => return Ok(true),
                    _ => {}
                }
            }
        }
        Ok(false)
    }

    fn listen(&mut self) -> Result<Vec<Event>, Error> {
        if let Some(timeout) = self
            .timeout
            .filter(|&timeout| self.started.elapsed() > timeout)
        {
            let message = format!("gave up after {} s", timeout.as_secs_f64());
            return Err(Error::new(ErrorKind::Timeout, message));
        }
        if self.quit.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        let bytes = self.port.receive()?;
        Ok(self.dialogue.feed(&bytes))
    }

    fn await_reply(&mut self) -> Result<Reply, Error> {
        let start = Instant::now();
        let mut is_alive = false;
        loop {
            is_alive |= !self.listen()?.is_empty();
            if let Some(reply) = self.dialogue.take_reply() {
                return Ok(reply);
            }
            if !is_alive && start.elapsed() > ECHO_PATIENCE {
                let message = format!("the board on {} has stopped answering", self.port.name());
                return Err(Error::new(ErrorKind::Fault, message));
            }
        }
    }
}

impl Target for RemoteBoard<'_> {
    fn ask(&mut self, line: &str) -> Result<Reply, Error> {
        self.port.send(&self.dialogue.ask(line))?;
        let reply = self.await_reply().inspect_err(|_| {
            // The command would keep the console from the next user. The port may be gone, though.
            self.port.send(&[INTERRUPT]).ok();
        })?;
        let body = self.decoder.annotate(&reply.body);
        Ok(Reply { body, ..reply })
    }

    fn act(&mut self, action: &Action) -> Result<String, Error> {
        let &Action::Frames(count) = action else {
            return Err(Error::line(format_args!(
                "`{action}` needs the virtual board; over a cable the `@` lines are \
                 @expect, @frames and @quiet"
            )));
        };
        let start = Instant::now();
        while start.elapsed() < FRAME * count {
            self.listen()?;
        }
        Ok(String::new())
    }

    fn take_notes(&mut self) -> Vec<String> {
        let notes = self.dialogue.take_notes();
        let annotated = notes.iter().map(|note| self.decoder.annotate(note));
        annotated.map(|note| note.trim_end().to_owned()).collect()
    }
}

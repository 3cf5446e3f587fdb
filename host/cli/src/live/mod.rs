//! A session worked by a person.
//!
//! Every input becomes the script step that does the same, and goes into a journal with the frames
//! that pass in between. Nothing else touches the board, so the journal replays exactly.

mod input;
mod journal;
mod pacer;

use std::sync::mpsc::Receiver;

use crate::panel::Panel;
use crate::runner::Target;
use crate::script::{Action, Step};
use crate::session::SCREENSHOT_FRAMES;
use crate::wire::{ERASE_LINE, Reply};
use crate::{Error, ErrorKind, Session};

pub use input::Input;
use input::Queue;
use journal::Journal;
pub use journal::is_journal;
pub use pacer::Pacer;

/// A command that takes longer than this carries on in the background when other input comes.
const COMMAND_FRAMES: u32 = 3;

/// The panel's questions wait for a lull of this length, so that they do not hold up a gesture.
const LULL_FRAMES: u32 = 8;

pub struct Live<'a> {
    session: &'a mut Session,
    inputs: Queue,
    journal: Journal,
    panel: Panel,
    /// Whether the scene or its parameters may differ from what the panel shows.
    panel_is_stale: bool,
    idle_frames: u32,
}

impl<'a> Live<'a> {
    pub fn new(session: &'a mut Session, inputs: Receiver<Input>, panel: Panel) -> Self {
        Self {
            session,
            inputs: Queue::new(inputs),
            journal: Journal::default(),
            panel,
            panel_is_stale: true,
            idle_frames: 0,
        }
    }

    pub fn run_until_quit(&mut self) -> Result<(), Error> {
        loop {
            match self.turn() {
                Err(error) if error.kind() == ErrorKind::Quit => return Ok(()),
                outcome => outcome?,
            }
        }
    }

    /// The session so far. If the board can still answer, the script ends by checking the `hash`.
    pub fn script(&mut self) -> String {
        let check = self.hash_check().unwrap_or_default();
        self.journal.script() + &check
    }

    fn hash_check(&mut self) -> Option<String> {
        if !self.is_free() {
            return None;
        }
        let hash = self.ask_quietly("hash").ok()?.body;
        Some(format!("@expect {hash}"))
    }

    /// Handles the inputs that are waiting, or else lets a frame pass.
    fn turn(&mut self) -> Result<(), Error> {
        self.panel_is_stale |= !self.session.take_notes().is_empty();
        if let Some(input) = self.inputs.pop() {
            self.idle_frames = 0;
            self.panel.expect_change();
            return self.apply(input);
        }
        let lull = self.idle_frames >= LULL_FRAMES && self.is_free();
        if lull && self.panel_is_stale && self.panel.is_watched() {
            self.panel_is_stale = false;
            self.panel.clone().refresh(self)?;
        }
        self.idle_frames = self.idle_frames.saturating_add(1);
        self.pass_frame()
    }

    fn apply(&mut self, input: Input) -> Result<(), Error> {
        match input {
            Input::Keys(keys) => self.type_keys(&keys),
            Input::Command(line) => drop(self.command(&line)?),
            // Waiting for a mouse that nobody listens to would hold up every other input.
            Input::Action(Action::Move(_) | Action::Nudge(..)) if !self.mouse_is_heard() => {}
            Input::Action(action) => match self.act(&action) {
                Ok(reading) => self.panel.show_reading(&reading),
                Err(error) if error.kind() == ErrorKind::Line => self.panel.show_error(&error),
                Err(error) => return Err(error),
            },
            Input::SaveScript(deliver) => deliver(self.script()),
        }
        Ok(())
    }

    fn mouse_is_heard(&mut self) -> bool {
        self.session.board().fabric_mut().mouse().is_settled()
    }

    /// Whether the console is waiting, with nothing typed at its prompt.
    fn is_free(&self) -> bool {
        self.session.is_ready() && self.session.typed().is_some_and(|typed| typed.is_empty())
    }

    /// Sends a line, and returns its reply unless it is left running in the background. What the
    /// user was typing in the terminal is put back afterwards.
    fn command(&mut self, line: &str) -> Result<Option<Reply>, Error> {
        if self.is_free() {
            return self.exchange(line);
        }
        let draft = self.session.typed().filter(|_| self.session.is_ready());
        let keys = match draft {
            Some(draft) => format!("{}{line}\r{draft}", char::from(ERASE_LINE)),
            None => format!("{line}\r"),
        };
        self.type_keys(keys.as_bytes());
        Ok(None)
    }

    fn exchange(&mut self, line: &str) -> Result<Option<Reply>, Error> {
        self.panel_is_stale = true;
        let start = self.session.frames();
        self.session.submit(line);
        loop {
            let frame = self.session.frames();
            let ticked = self.session.tick();
            if let Some(reply) = self.session.take_reply().filter(|_| ticked.is_ok()) {
                self.record_exchange(Step::Command(line.to_owned()), line, &reply, start)?;
                return Ok(Some(reply));
            }
            let is_slow = self.session.frames() > frame.max(start + u64::from(COMMAND_FRAMES));
            if ticked.is_err() || (is_slow && self.inputs.has_any()) {
                self.record_as_typed(line, start);
                return ticked.map(|()| None);
            }
        }
    }

    /// A line that failed would stop a replay, so it goes down as keystrokes.
    fn record_exchange(
        &mut self,
        step: Step,
        line: &str,
        reply: &Reply,
        start: u64,
    ) -> Result<(), Error> {
        if reply.failure.is_none() {
            self.journal.record(step);
            return Ok(());
        }
        let outcome = self.session.pass_frames(1);
        self.record_as_typed(line, start);
        outcome
    }

    fn record_as_typed(&mut self, line: &str, start: u64) {
        let frames = (self.session.frames() - start) as u32;
        self.record(Action::Type(format!("{line}\r")));
        self.record(Action::Frames(frames));
    }

    fn type_keys(&mut self, keys: &[u8]) {
        self.panel_is_stale = true;
        self.record(Action::Type(String::from_utf8_lossy(keys).into_owned()));
        self.session.send(keys);
    }

    fn pass_frame(&mut self) -> Result<(), Error> {
        self.record(Action::Frames(1));
        self.session.pass_frames(1)
    }

    fn record(&mut self, action: Action) {
        self.journal.record(Step::Action(action));
    }
}

/// A script's lines go into the journal too, and people can join in while it waits.
impl Target for Live<'_> {
    fn ask(&mut self, line: &str) -> Result<Reply, Error> {
        while !self.session.is_ready() {
            self.turn()?;
        }
        self.panel.expect_change();
        self.session.take_reply();
        let mut reply = self.command(line)?;
        loop {
            if let Some(reply) = reply {
                return Ok(reply);
            }
            self.turn()?;
            reply = self.session.take_reply();
        }
    }

    fn ask_quietly(&mut self, line: &str) -> Result<Reply, Error> {
        if !self.is_free() {
            return self.ask(line);
        }
        let start = self.session.frames();
        let spaced = format!(" {line}");
        let reply = self.session.ask_quietly(line);
        let reply = reply.inspect_err(|_| self.record_as_typed(&spaced, start))?;
        self.record_exchange(Step::Quiet(line.to_owned()), &spaced, &reply, start)?;
        Ok(reply)
    }

    fn act(&mut self, action: &Action) -> Result<String, Error> {
        match *action {
            Action::Frames(count) => {
                let last = self.session.frames() + u64::from(count);
                while self.session.frames() < last {
                    self.turn()?;
                }
                return Ok(String::new());
            }
            // A replay takes the same time, but must not overwrite the files.
            Action::Screenshot(_) => self.record(Action::Frames(SCREENSHOT_FRAMES)),
            Action::Record(_) | Action::Trace(_) => {}
            _ => self.record(action.clone()),
        }
        self.panel_is_stale |= !matches!(action, Action::Move(_) | Action::Nudge(..));
        self.panel.show_action(action);
        self.session.act(action)
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.session.take_notes()
    }
}

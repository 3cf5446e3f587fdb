//! A session worked by a person.
//!
//! Every input becomes the script step that does the same, and goes into a journal with the frames
//! that pass in between. Nothing else touches the board, so the journal replays exactly.

mod audience;
mod input;
mod journal;
mod pacer;
mod queue;
#[cfg(test)]
mod tests;

use std::sync::mpsc::Receiver;

use crate::runner::Target;
use crate::script::{Action, Point, Step};
use crate::session::SCREENSHOT_FRAMES;
use crate::wire::{ERASE_LINE, Reply};
use crate::{Error, ErrorKind, Session};

pub use audience::Audience;
pub use input::{Input, Receipt, Request};
use journal::Journal;
pub use journal::is_journal;
pub use pacer::Pacer;
use queue::Queue;

/// A command that takes longer than this carries on in the background when other input comes.
const COMMAND_FRAMES: u32 = 3;
/// Enough for a mouse's self-test and its driver's handshake.
const MOUSE_SET_UP_FRAMES: u32 = 120;

pub struct Live<'a> {
    session: &'a mut Session,
    audience: &'a dyn Audience,
    requests: Queue,
    /// For the lines that the console has yet to answer.
    receipts: Vec<Receipt>,
    journal: Journal,
    /// A saved session brings the panel's questions with it, and others would upset its timing.
    is_replaying: bool,
    /// Where the pointer went while nobody listened to the mouse.
    missed_move: Option<Point>,
}

impl<'a> Live<'a> {
    pub fn new(
        session: &'a mut Session,
        requests: Receiver<Request>,
        audience: &'a dyn Audience,
    ) -> Self {
        let mut journal = Journal::default();
        journal.record(Step::Action(Action::Watch(session.is_watching())));
        Self {
            session,
            audience,
            requests: Queue::new(requests),
            receipts: Vec::new(),
            journal,
            is_replaying: false,
            missed_move: None,
        }
    }

    pub fn run_until_quit(&mut self) -> Result<(), Error> {
        self.is_replaying = false;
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
        if !self.session.is_free() {
            return None;
        }
        let hash = self.ask_quietly("hash").ok()?.body;
        Some(format!("@expect {hash}"))
    }

    /// Serves a request that is waiting, or else lets a frame pass.
    fn turn(&mut self) -> Result<(), Error> {
        // The terminal and the panel have shown them.
        self.session.take_notes();
        // Someone else's program may have no prompt, and takes its lines as they come.
        let console_is_busy = self.session.has_prompted() && !self.session.is_ready();
        if console_is_busy {
            self.refuse_stale_clicks();
        } else {
            self.receipts.clear();
        }
        self.attend_to_audience()?;
        let Some(request) = self.requests.pop(console_is_busy) else {
            return self.pass_frame();
        };
        self.audience.expect_change();
        if matches!(request.input, Input::Command(_)) {
            self.receipts.push(request.receipt);
        }
        self.apply(request.input)
    }

    /// A click is meant for what the screen shows, and would be a surprise minutes later.
    fn refuse_stale_clicks(&mut self) {
        if let Some(running) = self.audience.long_command() {
            for line in self.requests.withdraw_controls() {
                let cause =
                    format_args!("`{line}` was not sent, since `{running}` is still running");
                self.audience.show_error(&Error::line(cause));
            }
        }
    }

    fn attend_to_audience(&mut self) -> Result<(), Error> {
        if self.is_replaying {
            return Ok(());
        }
        let is_present = self.audience.is_present();
        if is_present != self.session.is_watching() {
            self.perform(&Action::Watch(is_present))?;
        }
        match is_present && self.session.is_free() {
            true => self.audience.study(self),
            false => Ok(()),
        }
    }

    fn apply(&mut self, input: Input) -> Result<(), Error> {
        match input {
            Input::Keys(keys) => self.type_keys(&keys),
            Input::Command(line) => drop(self.command(&line)?),
            // To bring the cursor under the pointer would throw the view by all that distance.
            Input::Point(_, (dx, dy)) if self.audience.may_look_around() => {
                if (dx, dy) != (0, 0) {
                    self.apply(Input::Action(Action::Nudge(dx, dy)))?;
                }
            }
            Input::Point(at, _) => self.apply(Input::Action(Action::Move(at)))?,
            // Waiting for a mouse that nobody listens to would hold up every other input.
            Input::Action(Action::Move(at)) if !self.mouse_is_heard() => {
                self.missed_move = Some(at);
            }
            Input::Action(Action::Nudge(..)) if !self.mouse_is_heard() => {}
            Input::Action(Action::Press(_) | Action::Wheel(_)) if !self.catch_up_cursor()? => {}
            Input::Action(action) => match self.perform(&action) {
                Ok(reading) => self.audience.show_reading(&reading),
                Err(error) if error.kind() == ErrorKind::Line => self.audience.show_error(&error),
                Err(error) => return Err(error),
            },
            Input::SaveScript(deliver) => deliver(self.script()),
        }
        Ok(())
    }

    fn perform(&mut self, action: &Action) -> Result<String, Error> {
        if let Action::Move(_) | Action::Nudge(..) | Action::Click(..) | Action::Drag(..) = action {
            self.missed_move = None;
        }
        match *action {
            // A replay takes the same time, but must not overwrite the files.
            Action::Screenshot(_) => self.record(Action::Frames(SCREENSHOT_FRAMES)),
            Action::Record(_) | Action::Trace(_) => {}
            _ => self.record(action.clone()),
        }
        self.audience.show_action(action);
        self.session.act(action)
    }

    fn mouse_is_heard(&mut self) -> bool {
        let mouse = self.session.board().fabric_mut().mouse();
        mouse.is_settled() || mouse.is_listened_to()
    }

    /// Makes up for a missed move, lest a click land elsewhere. False if nobody comes to listen.
    fn catch_up_cursor(&mut self) -> Result<bool, Error> {
        let Some(at) = self.missed_move.take() else {
            return Ok(true);
        };
        for _ in 0..MOUSE_SET_UP_FRAMES {
            if self.mouse_is_heard() {
                return self.apply(Input::Point(at, (0, 0))).map(|()| true);
            }
            self.pass_frame()?;
        }
        Ok(false)
    }

    /// Sends a line, and returns its reply unless it is left running in the background. What the
    /// user was typing in the terminal is put back afterwards.
    fn command(&mut self, line: &str) -> Result<Option<Reply>, Error> {
        if self.session.is_free() {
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
            if ticked.is_err() || (is_slow && self.requests.has_any()) {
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
        if self.requests.has_any() {
            self.turn()?;
        }
        while !self.session.is_ready() {
            self.turn()?;
        }
        self.audience.expect_change();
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
        if !self.session.is_free() {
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
        self.is_replaying |= matches!(action, Action::Watch(_));
        let Action::Frames(count) = *action else {
            return self.perform(action);
        };
        let last = self.session.frames() + u64::from(count);
        while self.session.frames() < last {
            self.turn()?;
        }
        Ok(String::new())
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.session.take_notes()
    }
}

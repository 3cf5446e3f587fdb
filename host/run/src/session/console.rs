//! The host's end of the serial cable.

use std::time::Duration;

use frazil_formats::typing::AUTORUN_WAITS;

use super::Session;
use crate::runner::Target;
use crate::script::Action;
use crate::wire::{Event, INTERRUPT, PROMPT, Reply};
use crate::{Error, ErrorKind};

/// A board that says nothing for this long before its first prompt is not going to boot.
const BOOT_SILENCE: Duration = Duration::from_secs(60);

/// Lines can go unanswered, as when a reset swallows them. A prompt that has stood this long
/// shows that nothing more is coming.
const ANSWER_SILENCE: Duration = Duration::from_secs(1);

/// Within this time the firmware has echoed a key, however long its picture takes.
const ECHO_SILENCE: Duration = Duration::from_millis(250);

/// Counts the lines that have been sent, to know when all are answered.
#[derive(Default)]
pub(super) struct Backlog {
    prompts_due: u64,
    after_cr: bool,
    /// Keys have been sent that may not show at the prompt yet.
    awaits_echo: bool,
    last_traffic: Duration,
    /// The board has booted into a script that may play for ever.
    autorun_waits: bool,
}

impl Backlog {
    fn add(&mut self, bytes: &[u8], prompts_seen: u64) {
        // The first prompt answers no line.
        self.prompts_due = self.prompts_due.max(prompts_seen).max(1);
        for &byte in bytes {
            let ends_line = byte == b'\r' || (byte == b'\n' && !self.after_cr);
            self.prompts_due += u64::from(ends_line);
            self.after_cr = byte == b'\r';
            self.awaits_echo = !matches!(byte, b'\r' | b'\n' | INTERRUPT);
        }
    }
}

impl Session {
    /// Queues bytes for the UART, which takes them at line rate.
    pub fn send(&mut self, bytes: &[u8]) {
        self.backlog.add(bytes, self.dialogue.prompts());
        self.backlog.last_traffic = self.board.now();
        self.board.uart_send(bytes);
    }

    /// Whether every line that was sent has been answered, and the prompt is up.
    pub fn is_ready(&self) -> bool {
        self.is_at_prompt() && self.dialogue.prompts() >= self.backlog.prompts_due
    }

    /// Whether the console is ready, with nothing typed at its prompt.
    pub fn is_free(&self) -> bool {
        let is_blank = || self.typed().is_some_and(|typed| typed.is_empty());
        self.is_ready() && !self.backlog.awaits_echo && is_blank()
    }

    /// Whether the program has ever put up a prompt. Someone else's need not have one.
    pub fn has_prompted(&self) -> bool {
        self.dialogue.prompts() > 0
    }

    /// What stands after the prompt, if the prompt is up.
    pub fn typed(&self) -> Option<String> {
        match self.dialogue.is_aside() {
            true => Some(String::new()),
            false => self.dialogue.typed(),
        }
    }

    /// For how long nothing has crossed the cable.
    pub fn silence(&self) -> Duration {
        self.board.now() - self.backlog.last_traffic
    }

    /// Runs until [`Session::is_ready`].
    pub fn wait_until_ready(&mut self) -> Result<(), Error> {
        if !self.has_prompted() && !self.backlog.autorun_waits {
            self.wait_for_boot()?;
        }
        self.pass_until(Duration::MAX, |session| session.is_ready())
            .map(drop)
    }

    /// Runs until the next prompt, which follows a reset, or until autorun.txt comes to a `wait`.
    pub fn wait_for_boot(&mut self) -> Result<(), Error> {
        let prompts = self.dialogue.prompts();
        self.backlog.last_traffic = self.board.now();
        while self.dialogue.prompts() == prompts && !self.backlog.autorun_waits {
            if self.silence() > BOOT_SILENCE {
                let seconds = BOOT_SILENCE.as_secs();
                let message = format!("no prompt: the board has been silent for {seconds} s");
                return Err(Error::new(ErrorKind::Fault, message));
            }
            self.tick()?;
        }
        Ok(())
    }

    /// Sends a line to a console that is ready for it. [`Session::take_reply`] gives the answer.
    pub fn submit(&mut self, line: &str) {
        let bytes = self.dialogue.ask(line);
        self.send(&bytes);
    }

    /// The reply to the latest line, once it is complete.
    pub fn take_reply(&mut self) -> Option<Reply> {
        self.dialogue.take_reply()
    }

    /// Forgets the exchange that a loss of power has cut short.
    pub(super) fn forget_exchange(&mut self) {
        self.dialogue.restart();
        (self.backlog.prompts_due, self.backlog.autorun_waits) = (0, false);
    }

    pub(super) fn receive(&mut self) -> Result<(), Error> {
        let bytes = self.board.uart_take();
        if !bytes.is_empty() || !self.board.uart_idle() {
            self.backlog.last_traffic = self.board.now();
        }
        if bytes.is_empty() {
            self.learn_from_silence();
        }
        // An aside ends within a batch, and what follows it is for all to see.
        let mut rest = &bytes[..];
        while self.dialogue.is_aside()
            && let Some((byte, after)) = rest.split_at_checked(1)
        {
            self.hear(byte, true)?;
            self.pass_on_answer();
            rest = after;
        }
        match rest {
            [] => Ok(()),
            _ => self.hear(rest, self.quiet),
        }
    }

    fn learn_from_silence(&mut self) {
        let silence = self.silence();
        if silence >= ECHO_SILENCE {
            self.backlog.awaits_echo = false;
        }
        let overdue =
            self.dialogue.prompts() < self.backlog.prompts_due || self.dialogue.is_aside();
        if overdue && silence >= ANSWER_SILENCE && self.dialogue.typed().is_some() {
            self.backlog.prompts_due = 0;
            self.dialogue.forget_asides();
        }
    }

    fn hear(&mut self, bytes: &[u8], is_hidden: bool) -> Result<(), Error> {
        let events = self.dialogue.feed(bytes);
        for event in &events {
            match event {
                Event::Banner(_) => self.cursor = None,
                Event::Prompt => self.backlog.autorun_waits = false,
                Event::Note(note) => {
                    self.watch.is_stirred = true;
                    self.backlog.autorun_waits |= note == AUTORUN_WAITS;
                }
                Event::Ok | Event::Error(_) => (self.observers.iter_mut())
                    .for_each(|observer| observer.answering(&mut self.board)),
                _ => {}
            }
        }
        if is_hidden {
            events.iter().try_for_each(|event| self.relay_alone(event))
        } else {
            self.relay(bytes, &events)
        }
    }

    fn is_at_prompt(&self) -> bool {
        self.dialogue.is_aside() || (self.board.uart_idle() && self.dialogue.typed().is_some())
    }

    fn relay(&mut self, bytes: &[u8], events: &[Event]) -> Result<(), Error> {
        self.observers
            .iter_mut()
            .try_for_each(|observer| observer.wire(bytes, events))
    }

    /// Passes on what arrives during a quiet exchange but is no part of it.
    fn relay_alone(&mut self, event: &Event) -> Result<(), Error> {
        let line = match event {
            Event::Note(note) => format!("note: {note}"),
            Event::Crash(report) => format!("crash: {report}"),
            _ => return Ok(()),
        };
        let redrawn = format!("\r\x1b[K{line}\r\n{PROMPT}");
        self.relay(redrawn.as_bytes(), std::slice::from_ref(event))
    }

    fn exchange(&mut self, line: &str) -> Result<Reply, Error> {
        self.submit(line);
        loop {
            self.tick()?;
            if let Some(reply) = self.take_reply() {
                return Ok(reply);
            }
        }
    }
}

impl Target for Session {
    fn ask(&mut self, line: &str) -> Result<Reply, Error> {
        self.wait_until_ready()?;
        self.exchange(line)
    }

    fn ask_quietly(&mut self, line: &str) -> Result<Reply, Error> {
        self.wait_until_ready()?;
        self.quiet = true;
        // The firmware keeps a line that starts with a space out of its history.
        let reply = self.exchange(&format!(" {line}"));
        self.quiet = false;
        reply
    }

    fn act(&mut self, action: &Action) -> Result<String, Error> {
        self.perform(action)
    }

    fn take_notes(&mut self) -> Vec<String> {
        self.dialogue.take_notes()
    }
}

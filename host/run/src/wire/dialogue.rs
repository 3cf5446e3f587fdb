//! Pairs commands with their replies.

use super::{Event, Reader};

/// How the firmware echoes a Ctrl-C that finds no command to stop.
const DROPPED: &str = "^C";

/// The answer to one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    /// The body, each line ended by `\n`.
    pub body: String,
    /// Why the line failed, if it did.
    pub failure: Option<String>,
}

/// The host's side of a conversation with the console. It does no I/O: send a line, call
/// [`Dialogue::feed`] with what comes back, and poll [`Dialogue::take_reply`].
#[derive(Default)]
pub struct Dialogue {
    reader: Reader,
    reply: Reply,
    concluded: bool,
    line_was_dropped: bool,
    /// A blank line or a comment brings only a new prompt.
    line_was_idle: bool,
    finished: Option<Reply>,
    /// How many of the coming replies answer asides.
    asides_due: usize,
    aside_reply: Option<Reply>,
    notes: Vec<String>,
    prompts: u64,
}

impl Dialogue {
    /// Forgets earlier replies, and returns the bytes that ask `line`.
    pub fn ask(&mut self, line: &str) -> Vec<u8> {
        self.finished = None;
        [line.as_bytes(), b"\r"].concat()
    }

    /// Returns the bytes that ask `line` outside the conversation: its reply goes to
    /// [`Dialogue::take_aside`], and its prompt is not counted. Every other line must be answered.
    pub fn ask_aside(&mut self, line: &str) -> Vec<u8> {
        self.asides_due += 1;
        // The firmware keeps a line that starts with a space out of its history.
        format!(" {line}\r").into_bytes()
    }

    /// Whether what the board sends next belongs to an aside.
    pub fn is_aside(&self) -> bool {
        self.asides_due > 0
    }

    /// The reply to the latest aside, once the prompt that follows it is up.
    pub fn take_aside(&mut self) -> Option<Reply> {
        self.aside_reply.take()
    }

    /// Stops waiting for the replies to asides, which a reset has swallowed.
    pub fn forget_asides(&mut self) {
        self.asides_due = 0;
    }

    /// Takes bytes from the board, and returns what they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        let events = self.reader.feed(bytes);
        for event in &events {
            self.follow(event);
        }
        events
    }

    /// Forgets the line and the reply under way, because the board has lost its power.
    pub fn restart(&mut self) {
        *self = Self {
            notes: self.take_notes(),
            prompts: self.prompts,
            ..Self::default()
        };
    }

    /// The latest reply, once the prompt that follows it is up.
    pub fn take_reply(&mut self) -> Option<Reply> {
        self.finished.take()
    }

    /// The `note: …` and `crash: …` lines since the last call, whole.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// What stands after the prompt, if the prompt is up.
    pub fn typed(&self) -> Option<String> {
        self.reader.typed()
    }

    /// How many prompts the firmware has put up, after a reset or a line that was entered.
    pub fn prompts(&self) -> u64 {
        self.prompts
    }

    fn follow(&mut self, event: &Event) {
        match event {
            Event::Echo(line) => {
                self.line_was_dropped = line.ends_with(DROPPED);
                self.line_was_idle = matches!(line.trim_start().chars().next(), None | Some('#'));
            }
            Event::Banner(_) => {
                (self.line_was_dropped, self.line_was_idle) = (false, false);
                self.forget_asides();
            }
            Event::Body(line) => self.reply.body.extend([line, "\n"]),
            Event::Ok => self.concluded = true,
            Event::Error(cause) => self.fail(cause.clone()),
            Event::Note(note) => self.notes.push(format!("note: {note}")),
            Event::Crash(report) => {
                self.forget_asides();
                self.notes.push(format!("crash: {report}"));
                self.fail(format!("the firmware crashed: {report}"));
            }
            // A Ctrl-C that comes just too late brings a prompt that answers nothing.
            Event::Prompt if self.line_was_dropped && !self.concluded => {}
            Event::Prompt => self.finish(),
        }
    }

    fn fail(&mut self, cause: String) {
        self.concluded = true;
        self.reply.failure = Some(cause);
    }

    fn finish(&mut self) {
        let mut reply = std::mem::take(&mut self.reply);
        let was_idle = std::mem::take(&mut self.line_was_idle) && reply.body.is_empty();
        if !std::mem::take(&mut self.concluded) && !was_idle {
            // What looked like a body was the banner of a restart.
            reply.body.clear();
            reply.failure = Some("the board restarted before it answered".into());
            self.forget_asides();
        }
        if self.is_aside() {
            self.asides_due -= 1;
            self.aside_reply = Some(reply);
            return;
        }
        self.finished = Some(reply);
        self.prompts += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply_to(line: &str, answer: &str) -> Option<Reply> {
        let mut dialogue = Dialogue::default();
        dialogue.feed(b"frazil> ");
        dialogue.ask(line);
        dialogue.feed(format!("{line}\r\n{answer}").as_bytes());
        dialogue.take_reply()
    }

    #[test]
    fn a_reply_is_its_body_without_notes() {
        let reply = reply_to("get", "a=1\r\nnote: hm\r\nb=2\r\nok\r\nfrazil> ").unwrap();
        assert_eq!((reply.body.as_str(), reply.failure), ("a=1\nb=2\n", None));
    }

    #[test]
    fn a_reply_waits_for_the_prompt() {
        assert_eq!(reply_to("reboot", "ok\r\nFrazil\r\n"), None);
        let reply = reply_to("reboot", "ok\r\nFrazil\r\nfrazil> ");
        assert_eq!(reply, Some(Reply::default()));
    }

    #[test]
    fn a_late_ctrl_c_answers_no_line() {
        let mut dialogue = Dialogue::default();
        dialogue.feed(b"frazil> step\r\nok\r\nfrazil> ");
        dialogue.ask("get a");
        dialogue.feed(b"^C\r\nfrazil> ");
        assert_eq!((dialogue.take_reply(), dialogue.prompts()), (None, 2));
        dialogue.feed(b"get a\r\na=1\r\nok\r\nfrazil> ");
        assert_eq!(dialogue.take_reply().unwrap().body, "a=1\n");

        let spelt_out = reply_to("^C", "error: what?\r\nfrazil> ").unwrap();
        assert_eq!(spelt_out.failure.as_deref(), Some("what?"));
    }

    #[test]
    fn a_line_that_asks_nothing_succeeds() {
        for line in ["", "  ", " # x"] {
            assert_eq!(reply_to(line, "frazil> "), Some(Reply::default()));
            let restarted = reply_to(line, "Frazil\r\nfrazil> ").unwrap();
            assert!(restarted.failure.is_some());
        }
    }

    #[test]
    fn an_aside_answers_no_other_line_unless_the_board_restarts() {
        let mut dialogue = Dialogue::default();
        dialogue.feed(b"frazil> ");
        dialogue.ask_aside("get");
        dialogue.ask("step");
        dialogue.feed(b" get\r\na=1\r\nok\r\nfrazil> ");
        assert_eq!((dialogue.take_reply(), dialogue.prompts()), (None, 1));
        assert_eq!(dialogue.take_aside().unwrap().body, "a=1\n");
        dialogue.feed(b"step\r\nok\r\nfrazil> ");
        assert_eq!(dialogue.take_reply(), Some(Reply::default()));

        dialogue.ask_aside("get");
        dialogue.ask("step");
        dialogue.feed(b" get\r\nFrazil\r\nfrazil> ");
        assert!(dialogue.take_reply().unwrap().failure.is_some() && !dialogue.is_aside());
    }

    #[test]
    fn a_crash_or_a_restart_fails_the_line() {
        let crashed = reply_to("step", "crash: abort pc=0x10\r\nFrazil\r\nfrazil> ").unwrap();
        assert!(crashed.failure.unwrap().contains("abort pc=0x10"));
        let restarted = reply_to("step", "Frazil\r\nfrazil> ").unwrap();
        assert!(restarted.failure.unwrap().contains("restarted"));
        assert_eq!(restarted.body, "");
    }
}

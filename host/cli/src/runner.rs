//! Runs scripts on any board, virtual or real, by the same output rules.

use std::io;

use crate::script::{Action, Line, Script, Step};
use crate::wire::Reply;
use crate::{Error, ErrorKind};

/// How much of a reply a failed `@expect` quotes, in characters.
const QUOTED_LENGTH: usize = 400;

/// A board that a script can run on.
pub trait Target {
    /// Sends a console line and waits for its reply.
    fn ask(&mut self, line: &str) -> Result<Reply, Error>;

    /// As [`Target::ask`], but keeps the exchange off any terminal that shows the wire.
    fn ask_quietly(&mut self, line: &str) -> Result<Reply, Error> {
        self.ask(line)
    }

    /// Acts on the board from outside, and returns what the line prints.
    fn act(&mut self, action: &Action) -> Result<String, Error>;

    /// The notes that the firmware has printed since the last call.
    fn take_notes(&mut self) -> Vec<String>;
}

/// Where a script's results go.
pub trait Output {
    /// Learns which line is about to run.
    fn begin(&mut self, _line: &Line) {}

    /// Takes the body of a console reply: whole lines.
    fn body(&mut self, text: &str) -> io::Result<()>;

    /// Takes what an `@` line prints: whole lines.
    fn reading(&mut self, text: &str) -> io::Result<()> {
        self.body(text)
    }

    /// Takes one of the firmware's notes.
    fn note(&mut self, note: &str);

    /// Takes a failure that the script carries on after.
    fn failure(&mut self, error: &Error);
}

/// Bodies on standard output; notes and failures on standard error.
pub struct StandardStreams;

impl Output for StandardStreams {
    fn body(&mut self, text: &str) -> io::Result<()> {
        crate::output::show(text.as_bytes())
    }

    fn note(&mut self, note: &str) {
        eprintln!("{note}");
    }

    fn failure(&mut self, error: &Error) {
        eprintln!("error: {error}");
    }
}

/// Runs lines one after another, remembering the last reply for `@expect`.
#[derive(Default)]
pub struct Runner {
    keep_going: bool,
    last_reply: String,
}

impl Runner {
    /// With `keep_going`, a failed line is reported and the script carries on.
    pub fn new(keep_going: bool) -> Self {
        let last_reply = String::new();
        Self {
            keep_going,
            last_reply,
        }
    }

    /// Runs the script to its end, or to the first failure that stops it.
    pub fn run(
        &mut self,
        mut script: Script,
        target: &mut dyn Target,
        output: &mut dyn Output,
    ) -> Result<(), Error> {
        let mut failures = 0;
        while let Some(line) = script.next() {
            let line = line?;
            output.begin(&line);
            let outcome = self.run_line(&line.text, &mut script, target, output);
            for note in target.take_notes() {
                output.note(&note);
            }
            match outcome.map_err(|error| error.at(line.place)) {
                Err(error) if self.keep_going && error.kind() == ErrorKind::Line => {
                    output.failure(&error);
                    failures += 1;
                }
                outcome => outcome?,
            }
        }
        match failures {
            0 => Ok(()),
            1 => Err(Error::line("1 line failed")),
            _ => Err(Error::line(format_args!("{failures} lines failed"))),
        }
    }

    fn run_line(
        &mut self,
        line: &str,
        script: &mut Script,
        target: &mut dyn Target,
        output: &mut dyn Output,
    ) -> Result<(), Error> {
        match Step::parse(line)? {
            // Time passes in each round, so that a timeout or a user can end any script.
            Some(Step::Repeat(times)) if script.repeat(times)? => {
                target.act(&Action::Frames(1)).map(drop)
            }
            None | Some(Step::Repeat(_)) => Ok(()),
            Some(Step::Expect(text)) => self.expect(&text),
            Some(Step::Quiet(line)) => self.conclude(target.ask_quietly(&line)?),
            Some(Step::Command(line)) => {
                let reply = target.ask(&line)?;
                output.body(&reply.body).map_err(crate::output::failed)?;
                self.conclude(reply)
            }
            Some(Step::Action(action)) => {
                let reading = target.act(&action)?;
                if !reading.is_empty() {
                    output.reading(&reading).map_err(crate::output::failed)?;
                    self.last_reply = reading;
                }
                Ok(())
            }
        }
    }

    fn conclude(&mut self, reply: Reply) -> Result<(), Error> {
        self.last_reply = match &reply.failure {
            None => format!("{}ok", reply.body),
            Some(cause) => format!("{}error: {cause}", reply.body),
        };
        reply.failure.map(Error::line).map_or(Ok(()), Err)
    }

    fn expect(&self, text: &str) -> Result<(), Error> {
        if self.last_reply.contains(text) {
            return Ok(());
        }
        let reply = self.last_reply.trim_end().replace('\n', " / ");
        Err(Error::line(format_args!(
            "expected `{text}` in the last reply, which was `{reply:.QUOTED_LENGTH$}`"
        )))
    }
}

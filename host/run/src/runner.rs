//! Runs scripts on any board, virtual or real, by the same output rules.

use std::io;

use crate::animation::FRAMES_PER_PICTURE;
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
    /// The steps between a recording's pictures, and how many of them have been taken.
    stride: Option<(u32, u32)>,
}

impl Runner {
    /// With `keep_going`, a failed line is reported and the script carries on.
    pub fn new(keep_going: bool) -> Self {
        Self {
            keep_going,
            ..Self::default()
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
                let reply = self.ask(&line, target)?;
                output.body(&reply.body).map_err(crate::output::failed)?;
                self.conclude(reply)
            }
            Some(Step::Action(action)) => {
                // Such a recording starts and ends with a picture of the present step.
                let starts = matches!(&action, Action::Record(Some(it)) if it.every.is_some());
                if starts || matches!((&action, self.stride), (Action::Record(_), Some((_, 1..)))) {
                    target.act(&Action::Frames(FRAMES_PER_PICTURE))?;
                }
                let reading = target.act(&action)?;
                if let Action::Record(recording) = action {
                    self.stride = recording.and_then(|it| it.every).map(|every| (every, 0));
                }
                if !reading.is_empty() {
                    output.reading(&reading).map_err(crate::output::failed)?;
                    self.last_reply = reading;
                }
                Ok(())
            }
        }
    }

    /// For a recording that counts steps, `step` goes in parts, with time for a picture after each.
    fn ask(&mut self, line: &str, target: &mut dyn Target) -> Result<Reply, Error> {
        let (Some((every, taken)), Some(mut left)) = (&mut self.stride, steps_in(line)) else {
            return target.ask(line);
        };
        loop {
            let part = left.min(*every - *taken);
            let reply = target.ask(&format!("step {part}"))?;
            (left, *taken) = (left - part, (*taken + part) % *every);
            if *taken == 0 {
                target.act(&Action::Frames(FRAMES_PER_PICTURE))?;
            }
            if left == 0 || reply.failure.is_some() {
                return Ok(reply);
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

/// How many steps a line takes, if it is a `step` that the firmware accepts.
fn steps_in(line: &str) -> Option<u32> {
    let words = Vec::from_iter(line.split('#').next()?.split_whitespace());
    let count: f64 = match words[..] {
        [name] if name.eq_ignore_ascii_case("step") => 1.0,
        [name, count] if name.eq_ignore_ascii_case("step") => count.parse().ok()?,
        _ => return None,
    };
    (count.fract() == 0.0 && (1.0..=1e9).contains(&count)).then_some(count as u32)
}

//! `--headless`: a script at full speed.

use std::path::Path;
use std::time::Duration;

use super::Arguments;
use super::progress::Progress;
use crate::runner::{Output, Runner, Target};
use crate::script::Script;
use crate::session::Observer;
use crate::signals::Interruption;
use crate::wire::Event;
use crate::{Error, Session, output};

pub fn run(
    session: &mut Session,
    script: Option<Script>,
    arguments: &Arguments,
    interruption: &Interruption,
) -> Result<(), Error> {
    let script = match script {
        Some(script) => script,
        None if arguments.semihosting => Script::from_text(""),
        None => Script::open(Path::new("-"), interruption)?,
    };
    let mut output = Progress::attach(session);
    if arguments.semihosting {
        session.observe(StandardOutput);
    } else if arguments.elf.is_some() {
        session.observe(OwnWords(output.clone()));
    }
    let booted = arguments.wait_for_boot(session);
    for note in session.take_notes() {
        output.note(&note);
    }
    booted?;
    Runner::new(arguments.keep_going).run(script, session, &mut output)?;
    if arguments.semihosting {
        // The program's exit ends this.
        session.pass_until(Duration::MAX, |_| false)?;
    } else if session.board().now().is_zero() && !arguments.pty {
        return Err(Error::usage(
            "the program never ran, since the script let no time pass; give it some with @frames N",
        ));
    }
    Ok(())
}

/// Shows what someone else's program prints, which is no reply, beside the notes.
struct OwnWords(Progress);

impl Observer for OwnWords {
    fn wire(&mut self, _: &[u8], events: &[Event]) -> Result<(), Error> {
        for event in events {
            if let Event::Banner(line) = event {
                self.0.note(line);
            }
        }
        Ok(())
    }
}

/// Prints all that the program does, with a PC's line ends.
struct StandardOutput;

impl Observer for StandardOutput {
    fn wire(&mut self, bytes: &[u8], _: &[Event]) -> Result<(), Error> {
        let text = Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
        output::show(&text).map_err(output::failed)
    }
}

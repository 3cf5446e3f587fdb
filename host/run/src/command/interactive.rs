//! The board in real time, with its console in the terminal and its panel in the browser.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use super::Arguments;
use super::pty::Pty;
use super::saved_script::SavedScript;
use crate::kept::Folder;
use crate::live::{Input, Live, Pacer, Request};
use crate::panel::Panel;
use crate::runner::{Output, Runner};
use crate::script::Script;
use crate::terminal::{self, QUIT_KEY, RawMode, Screen};
use crate::wire::PROMPT;
use crate::{Error, ErrorKind, Session, output, signals};

pub fn run(
    session: &mut Session,
    script: Option<Script>,
    arguments: &Arguments,
    quit: &Arc<AtomicBool>,
    kept: &Folder,
) -> Result<(), Error> {
    let saved = arguments.save_script.as_deref();
    let saved = saved.map(|path| SavedScript::prepare(path, arguments));
    let saved = saved.transpose()?;
    signals::quit_on_signals(quit)?;
    let (inputs, received) = mpsc::channel();
    let panel = Panel::serve(
        arguments.port,
        inputs.clone(),
        arguments.runs_built_in_firmware(),
    )?;
    eprintln!("Panel: {}", panel.address());
    if !arguments.no_browser {
        panel.open_in_browser();
    }

    let script_is_stdin = arguments.script.as_deref() == Some(Path::new("-"));
    if arguments.pty {
        let inputs = inputs.clone();
        session.observe(Pty::open(move |keys| {
            inputs.send(Input::Keys(keys.to_vec()).into()).is_ok()
        })?);
    }
    let raw_mode = match script_is_stdin || arguments.pty {
        true => None,
        false => attach_keyboard(inputs, quit).map_err(Error::line)?,
    };
    session.observe(Screen);
    panel.attach(session, kept.clone());
    session.observe(Pacer::new(Arc::clone(quit)));

    arguments.wait_for_boot(session)?;
    let mut live = Live::new(session, received, &panel);
    let played = script.map_or(Ok(()), |script| {
        Runner::new(arguments.keep_going).run(script, &mut live, &mut BesideTheWire)
    });
    let all_played = played.is_ok();
    let outcome = played
        .or_else(|error| match error.kind() {
            ErrorKind::Line if arguments.keep_going => live.run_until_quit().and(Err(error)),
            _ => Err(error),
        })
        .and_then(|()| live.run_until_quit());

    let saved = saved.map(|saved| (saved, live.script()));
    drop(raw_mode);
    if let Some((saved, session)) = saved {
        saved.write(&session, all_played, kept)?;
    }
    outcome
}

fn attach_keyboard(inputs: Sender<Request>, quit: &Arc<AtomicBool>) -> io::Result<Option<RawMode>> {
    let raw_mode = RawMode::enter()?;
    if raw_mode.is_some() {
        eprintln!("Ctrl-] quits.\n");
    }
    let quit = Arc::clone(quit);
    terminal::read_in_background(move |keys| {
        if keys.contains(&QUIT_KEY) {
            quit.store(true, Ordering::Relaxed);
            return false;
        }
        inputs.send(Input::Keys(keys.to_vec()).into()).is_ok()
    });
    Ok(raw_mode)
}

/// The terminal shows the wire, so a script's output is only what never crossed it.
struct BesideTheWire;

impl BesideTheWire {
    fn above_prompt(text: &str) -> io::Result<()> {
        output::show(format!("\r\x1b[K{text}{PROMPT}").as_bytes())
    }
}

impl Output for BesideTheWire {
    fn body(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn reading(&mut self, text: &str) -> io::Result<()> {
        Self::above_prompt(text)
    }

    fn note(&mut self, _: &str) {}

    fn failure(&mut self, error: &Error) {
        write!(io::stderr(), "\r\x1b[Kerror: {error}\n{PROMPT}").ok();
    }
}

//! `run`, and autorun.txt.

use core::ops::Range;

use frazil_formats::typing::{AUTORUN_WAITS, RICH_TEXT_ADVICE};
use frazil_hal::reset::Cause;

use crate::card::script::{self, Lines};
use crate::card::{self, CardError, DiskError, Path, ScriptText};
use crate::commands::wait::Waiting;
use crate::commands::{self, Job, Outcome, Progress, System};
use crate::console::{Arguments, Output};
use crate::{Error, Result, failure, refuse};

const AUTORUN: &str = "autorun.txt";
/// What TextEdit and WordPad call it, unless they are told to save plain text.
const RICH_AUTORUNS: [&str; 2] = ["autorun.rtf", "autorun.txt.rtf"];
const MAX_DEPTH: usize = 4;

/// A script that has started. It is held in RAM, so it may do what it likes to the card.
struct Script {
    path: Path,
    text: Range<usize>,
    lines: Lines,
}

/// The scripts that are running, innermost last.
#[derive(Default)]
pub struct Scripts {
    ram: ScriptText,
    stack: heapless::Vec<Script, MAX_DEPTH>,
    /// The current line, if it is a long command.
    job: Option<Job>,
}

/// `run`, under way. The rest of its state is in [`Scripts`], since a job cannot hold a job.
#[derive(Default)]
pub struct Running {
    is_autorun: bool,
    lets_scene_move: bool,
    is_waiting: bool,
    has_waited: bool,
}

pub fn run(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    start(system, &Path::new(arguments.rest())?)?;
    Ok(Some(Job::Run(Running::default())))
}

/// Starts autorun.txt, if the card has one and it is safe to. Anything amiss becomes a notice.
pub fn autorun(system: &mut System) -> Option<Job> {
    let name = Path::new(AUTORUN).ok()?;
    let card = &mut system.devices.card;
    let started = match card.mounted(|volume| name.find(volume, script::EXTENSION)) {
        Err(card::Error::Card(CardError::Disk(DiskError::Absent))) => return None,
        Err(card::Error::Card(CardError::NotFound)) => {
            let exists =
                |name: &&str| matches!(card.mounted(|volume| volume.size(name)), Ok(Some(_)));
            let rich = RICH_AUTORUNS.into_iter().find(exists)?;
            Err(failure!(
                "{rich}: {RICH_TEXT_ADVICE}, and name it {AUTORUN}"
            ))
        }
        Err(error) => Err(failure!("{error}")),
        Ok(_) if matches!(system.reset.cause(), Cause::Crash | Cause::Watchdog) => Err(failure!(
            "{AUTORUN} was skipped, in case it caused the reset; to run it: run {AUTORUN}"
        )),
        Ok(_) => start(system, &name),
    };
    let run = &mut system.stage.run;
    match &started {
        Ok(()) => run.note(format_args!("running {AUTORUN}; Ctrl-C stops it")),
        Err(error) => run.note(format_args!("{error}")),
    }
    started.ok().map(|()| {
        Job::Run(Running {
            is_autorun: true,
            ..Running::default()
        })
    })
}

fn start(system: &mut System, name: &Path) -> Result {
    let scripts = &mut system.scripts;
    if scripts.stack.is_full() {
        refuse!("scripts may run one another {MAX_DEPTH} deep at most");
    }
    let first = scripts.stack.last().map_or(0, |caller| caller.text.end);
    let room = &mut scripts.ram.bytes()[first..];
    let (path, text, lines) = script::read(&mut system.devices.card, name, room)?;
    let script = Script {
        lines,
        text: first..first + text.len(),
        path,
    };
    // There is room, as was checked before the file was read.
    let _ = scripts.stack.push(script);
    Ok(())
}

impl Running {
    /// Runs the next line, or the next slice of the current one. The first error ends every script.
    pub(in crate::commands) fn advance(
        &mut self,
        system: &mut System,
        out: &mut dyn Output,
    ) -> Result<Progress> {
        let progress = match system.scripts.job.take() {
            Some(job) => self.advance_line(job, system, out),
            None => self.begin_line(system, out),
        };
        let scripts = &mut system.scripts;
        self.lets_scene_move = scripts.job.as_ref().is_some_and(|job| !job.freezes_scene());
        self.is_waiting = scripts.job.as_ref().is_some_and(Job::is_waiting);
        if self.is_autorun && self.is_waiting && !core::mem::replace(&mut self.has_waited, true) {
            system.stage.run.note(format_args!("{AUTORUN_WAITS}"));
        }
        progress.map_err(|error| scripts.stop(error))
    }

    pub(in crate::commands) fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub(in crate::commands) fn freezes_scene(&self) -> bool {
        !self.lets_scene_move
    }

    pub(in crate::commands) fn is_autorun(&self) -> bool {
        self.is_autorun
    }

    fn begin_line(&self, system: &mut System, out: &mut dyn Output) -> Result<Progress> {
        // Every line finds the screen as it would at the prompt.
        system.stage.present(&mut system.devices)?;
        let scripts = &mut system.scripts;
        let Some(script) = scripts.stack.last_mut() else {
            return Ok(Progress::Done);
        };
        let text = &scripts.ram.bytes()[script.text.clone()];
        match script.lines.next_command(text)? {
            None => drop(scripts.stack.pop()),
            Some(line) => {
                script::check_is_for_board(&line)?;
                // A `run` has put its script on the stack, so this job serves it too.
                let job = commands::execute(system, line, out)?;
                system.scripts.job = job.filter(|job| !matches!(job, Job::Run(_)));
            }
        }
        Ok(Progress::Running)
    }

    fn advance_line(
        &self,
        mut job: Job,
        system: &mut System,
        out: &mut dyn Output,
    ) -> Result<Progress> {
        if let (Job::Repeat { times }, Some(script)) = (&job, system.scripts.stack.last_mut()) {
            system.scripts.job = script.lines.repeat(*times).then(Waiting::between_rounds);
            return Ok(Progress::Running);
        }
        match job.advance(system, out)? {
            Progress::Running => system.scripts.job = Some(job),
            Progress::Done => {}
            Progress::Reboot if self.is_autorun => refuse!("a reboot here would never end"),
            Progress::Reboot => return Ok(Progress::Reboot),
        }
        Ok(Progress::Running)
    }
}

impl Scripts {
    /// Whether there are any.
    pub fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Ends all scripts where they are.
    pub fn abandon(system: &mut System) {
        if let Some(job) = system.scripts.job.take() {
            job.abandon(system);
        }
        system.scripts.stack.clear();
    }

    /// Ends all scripts, and adds to `error` where it happened.
    fn stop(&mut self, error: Error) -> Error {
        match core::mem::take(&mut self.stack).last() {
            Some(script) => failure!("{:.80}:{}: {error}", script.path, script.lines.number()),
            None => error,
        }
    }
}

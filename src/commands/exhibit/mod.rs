//! `exhibit`: a tour that plays for ever beside the console, and gives way to visitors.

mod tour;

use core::time::Duration;

use frazil_bsp::input::Input;
use frazil_hal::timer::Instant;

use super::wait::Waiting;
use super::{Job, Outcome, Progress, System, execute};
use crate::Result;
use crate::card::Path;
use crate::console::{Arguments, Discard, Output};
use tour::{Tour, is_command};

/// A visitor who has touched nothing for this long has left.
const PATIENCE: Duration = Duration::from_secs(60);
/// The switches that are on at power-up report themselves within this time.
const SWITCHES_SETTLE: Duration = Duration::from_millis(100);
/// A line that fails is followed by this pause, so that a broken tour does not flood the console.
const AFTER_FAILURE: Duration = Duration::from_secs(2);

/// The commands that leave the scene alone, and so the exhibit running. So does `preset` by itself.
#[rustfmt::skip]
const ONLOOKERS: [&str; 16] = [
    "help", "scenes", "get", "params", "status", "time", "dump", "hash",
    "save", "shot", "ls", "rm", "selftest", "log", "wait", "exhibit",
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Off,
    Touring {
        since: Instant,
    },
    /// A visitor has the board, until this time or later.
    Yielded {
        until: Instant,
    },
}

/// The exhibit, on or off.
#[derive(Default)]
pub struct Exhibit {
    state: State,
    tour: Tour,
    /// The current line, if it is a long command.
    job: Option<Job>,
    caption: &'static str,
}

pub(super) fn exhibit(
    system: &mut System,
    mut arguments: Arguments,
    _: &mut dyn Output,
) -> Outcome {
    let name = arguments.rest();
    if name == "off" {
        Exhibit::shift(system, State::Off);
        return Ok(None);
    }
    system.devices.fpga.require()?;
    match name {
        "" => system.exhibit.tour.choose_own(),
        name => Tour::choose_file(system, &Path::new(name)?)?,
    }
    Exhibit::take_stage(system);
    Ok(None)
}

impl Exhibit {
    /// How it stands, as `status` says it.
    pub fn word(&self) -> &'static str {
        match self.state {
            State::Off => "off",
            State::Touring { .. } => "touring",
            State::Yielded { .. } => "waiting",
        }
    }

    /// What the tour is showing, while it has the stage.
    pub fn caption(&self) -> Option<&'static str> {
        self.is_touring().then_some(self.caption)
    }

    /// How long a visitor who does nothing more still has the board.
    pub fn time_to_resume(&self) -> Option<Duration> {
        let State::Yielded { until } = self.state else {
            return None;
        };
        Some((until.since_start()).saturating_sub(Instant::now().since_start()))
    }

    /// Whether the tour has the stage.
    pub fn is_touring(&self) -> bool {
        matches!(self.state, State::Touring { .. })
    }

    /// Whether [`serve`](Self::serve) has more to do than to wait. The scene does not play meanwhile.
    pub fn has_work(&self) -> bool {
        self.is_touring() && !self.job.as_ref().is_some_and(Job::is_waiting)
    }

    /// Whether it is in a command that nothing may come between.
    pub fn freezes_scene(&self) -> bool {
        self.job.as_ref().is_some_and(Job::freezes_scene)
    }

    /// Whether somebody who types `line` wants the board for themselves.
    pub fn is_ended_by(line: &str) -> bool {
        let is_onlooker = ONLOOKERS.iter().any(|name| is_command(line, name));
        !is_onlooker && !line.eq_ignore_ascii_case("preset")
    }

    /// Ends it, with a notice, if it is on.
    pub fn end(system: &mut System) {
        if system.exhibit.state != State::Off {
            Self::shift(system, State::Off);
            let run = &mut system.stage.run;
            run.note(format_args!(
                "the exhibit has ended; exhibit starts it again"
            ));
        }
    }

    /// Gives way to whoever did this, or stays out of their way for longer.
    pub fn give_way(system: &mut System, input: Input) {
        match (system.exhibit.state, input) {
            (State::Off, _) => return,
            // It is the finger that started the tour.
            (
                State::Touring { .. },
                Input::Key { pressed: false, .. } | Input::Button { pressed: false, .. },
            ) => return,
            (State::Touring { since }, Input::Switch { .. })
                if since.elapsed() < SWITCHES_SETTLE =>
            {
                return;
            }
            (State::Touring { .. }, _) => {
                let run = &mut system.stage.run;
                run.note(format_args!("the exhibit gives way to a visitor"));
            }
            (State::Yielded { .. }, _) => {}
        }
        let until = Instant::now() + PATIENCE;
        Self::shift(system, State::Yielded { until });
    }

    /// Takes the stage back from a visitor.
    pub fn resume(system: &mut System) {
        system.exhibit.tour.skip_to_next_act();
        Self::take_stage(system);
    }

    /// Runs the tour's next line or the next slice of one, or resumes it when that is due.
    pub fn serve(system: &mut System) {
        match system.exhibit.state {
            State::Off => {}
            State::Yielded { until } if Instant::now() < until => {}
            State::Yielded { .. } => Self::resume(system),
            State::Touring { .. } => {
                if let Err(error) = Self::advance(system) {
                    let exhibit = &mut system.exhibit;
                    let error = exhibit.tour.locate(&error);
                    system.stage.run.note(format_args!("{error}"));
                    exhibit.tour.skip_to_next_act();
                    exhibit.job = Some(Waiting::lasting(AFTER_FAILURE));
                }
            }
        }
    }

    fn advance(system: &mut System) -> Result {
        system.exhibit.job = match system.exhibit.job.take() {
            None => Self::begin_line(system)?,
            Some(Job::Repeat { times }) => {
                let lines = &mut system.exhibit.tour.lines;
                lines.repeat(times).then(Waiting::between_rounds)
            }
            Some(mut job) => {
                (job.advance(system, &mut Discard)? == Progress::Running).then_some(job)
            }
        };
        Ok(())
    }

    fn begin_line(system: &mut System) -> Outcome {
        let Some(line) = system.exhibit.tour.next_command()? else {
            return Ok(Some(Waiting::between_rounds()));
        };
        let job = execute(system, line.clone(), &mut Discard)?;
        let scene = system.stage.description();
        if is_command(&line, "scene") {
            system.exhibit.caption = scene.help;
            system.stage.run.note(format_args!("exhibit: {line}"));
        } else if is_command(&line, "preset") {
            let name = line.split_ascii_whitespace().nth(1).unwrap_or_default();
            let mut presets = scene.presets.iter();
            let preset = presets.find(|preset| preset.name.eq_ignore_ascii_case(name));
            system.exhibit.caption = preset.map_or(scene.help, |preset| preset.help);
        }
        Ok(job)
    }

    fn take_stage(system: &mut System) {
        let since = Instant::now();
        Self::shift(system, State::Touring { since });
        system.exhibit.caption = system.stage.description().help;
        system.stage.set_paused(false);
    }

    fn shift(system: &mut System, state: State) {
        if let Some(job) = system.exhibit.job.take() {
            job.abandon(system);
        }
        system.exhibit.state = state;
        system.stage.set_exhibiting(system.exhibit.is_touring());
    }
}

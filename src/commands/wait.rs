//! `wait` and `repeat`, with which a script lets time pass.

use core::time::Duration;

use frazil_formats::typing::{MAX_REPEATS, number_advice};
use frazil_hal::timer::Instant;

use super::{Job, Outcome, Progress, System};
use crate::console::{Arguments, Output, parse_number};
use crate::{failure, refuse};

/// A day.
const MAX_SECONDS: f64 = 86_400.0;

/// `wait`, under way.
pub struct Waiting {
    end: Option<Instant>,
    ends_at_pause: bool,
}

pub fn wait(_: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let (ends_at_pause, seconds) = match (arguments.word()?, arguments.optional()) {
        ("paused", limit) => (true, limit),
        (seconds, None) => (false, Some(seconds)),
        (word, Some(_)) => refuse!(
            "only paused takes a second word, not '{word:.40}'; try wait 2.5 or wait paused 60"
        ),
    };
    let duration = |word| {
        let seconds = parse_number("SECONDS", word, 0.0..=MAX_SECONDS).map_err(|_| {
            let advice = number_advice(word);
            failure!(
                "wait takes paused, or from 0 to {MAX_SECONDS} seconds, not '{word:.40}'{advice}"
            )
        });
        seconds.map(Duration::from_secs_f64)
    };
    let limit = seconds.map(duration).transpose()?;
    Ok(Some(Job::Wait(Waiting {
        end: limit.map(|limit| Instant::now() + limit),
        ends_at_pause,
    })))
}

pub fn repeat(_: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let times = (!arguments.is_empty()).then(|| arguments.integer("TIMES", 1..=MAX_REPEATS.into()));
    let times = times.transpose()?.map(|times| times as u32);
    Ok(Some(Job::Repeat { times }))
}

impl Waiting {
    /// A wait of this long.
    pub(super) fn lasting(duration: Duration) -> Job {
        Job::Wait(Self {
            end: Some(Instant::now() + duration),
            ends_at_pause: false,
        })
    }

    /// What follows a script's last line before its first. With no wait of its own, the script
    /// would otherwise keep the scene still and the mouse unheard for ever.
    pub(super) fn between_rounds() -> Job {
        Self::lasting(Duration::from_millis(1))
    }

    pub(super) fn progress(&self, system: &System) -> Progress {
        let is_late = self.end.is_some_and(|end| Instant::now() >= end);
        if is_late || (self.ends_at_pause && !system.stage.run.is_playing()) {
            Progress::Done
        } else {
            Progress::Running
        }
    }
}

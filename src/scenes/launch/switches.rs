//! What the slide switches do, and the legend that says so.

use super::parameters::{DRAG, GRAVITY, RANDOM_X, RANDOM_Y, SPREAD_X, SPREAD_Y, TRACE};
use crate::scenes::parameter::SPEED;
use crate::scenes::{Changed, Context, Hud, Ink, Setting, Settings};

pub const LAUNCH_KEY: u8 = 1;
pub const STEP_KEY: u8 = 2;

const PAUSE: u16 = 1 << 0;
const FIRST_SPEED_SWITCH: u8 = 7;
const SPEEDS: [f64; 8] = [1.0, 2.0, 3.0, 4.0, 0.5, 0.25, 0.125, 0.0625];

/// A parameter that some switches override.
struct Job {
    switches: u16,
    setting: Setting<f64>,
    /// Its value while any of them is on, from the user's own and from all the switches.
    value: fn(f64, u16) -> f64,
}

const fn job(switches: u16, setting: Setting<f64>, value: fn(f64, u16) -> f64) -> Job {
    Job {
        switches,
        setting,
        value,
    }
}

const JOBS: [Job; 8] = [
    // Subtracting, unlike negating, never gives -0.
    job(1 << 1, GRAVITY, |own, _| 0.0 - own),
    job(1 << 2, DRAG, |_, _| 0.13),
    job(1 << 3, SPREAD_Y, |_, _| 0.0),
    job(1 << 4, SPREAD_X, |_, _| 0.0),
    job(1 << 5, RANDOM_Y, |_, _| 1.5),
    job(1 << 6, RANDOM_X, |_, _| 1.5),
    job(1 << 5 | 1 << 6, TRACE.untyped(), |_, _| 1.0),
    job(0b111 << FIRST_SPEED_SWITCH, SPEED, |_, on| {
        SPEEDS[usize::from(on >> FIRST_SPEED_SWITCH)]
    }),
];

const LEGEND: [&[(u16, &str, &str)]; 3] = [
    &[
        (PAUSE, "SW0", "pause"),
        (1 << 1, "SW1", "invert gravity"),
        (1 << 2, "SW2", "drag"),
        (1 << 3, "SW3", "no y spread"),
        (1 << 4, "SW4", "no x spread"),
    ],
    &[
        (1 << 5, "SW5", "random y, traced"),
        (1 << 6, "SW6", "random x, traced"),
        (0b111 << FIRST_SPEED_SWITCH, "SW7-9", "speed, 1/16 to 4"),
    ],
    &[
        (0, "KEY1", "wipe and launch"),
        (0, "KEY2", "step"),
        (0, "click", "launch at the cursor"),
        (0, "hold", "fountain"),
    ],
];

/// Keeps the user's own values while switches override them.
pub struct Switches {
    pub own: Settings,
}

impl Switches {
    /// Does what the switches in `moved` ask for as they stand now.
    pub fn apply(&self, moved: u16, context: &mut Context) {
        let on = context.controls.switches();
        if moved & PAUSE != 0 {
            context.hold(on & PAUSE != 0);
        }
        for job in JOBS.iter().filter(|job| job.switches & moved != 0) {
            context.set(job.setting, self.value(job, on));
        }
    }

    /// Takes as the user's own what they have `changed`, and whatever no switch accounts for.
    pub fn remember(&mut self, changed: Changed, context: &Context) {
        for job in &JOBS {
            if changed.has(job.setting) || !self.is_in_force(job, context) {
                self.own.set(job.setting, context.get(job.setting));
            }
        }
    }

    /// Writes three rows from `row` on. A switch that is on is green, or orange once overruled.
    pub fn legend(&self, context: &Context, hud: &mut Hud, row: usize) {
        let jobs = JOBS.iter().filter(|job| !self.is_in_force(job, context));
        let overruled = jobs.fold(0, |all, job| all | job.switches)
            | if context.is_playing() { PAUSE } else { 0 };
        for (row, entries) in (row..).zip(LEGEND) {
            let mut pen = hud.at(0, row);
            for &(switches, control, job) in entries {
                let (control_ink, job_ink) = match switches & context.controls.switches() {
                    0 => (Ink::Blue, Ink::Grey),
                    on if on & overruled != 0 => (Ink::Orange, Ink::Grey),
                    _ => (Ink::Green, Ink::Green),
                };
                pen.text(control_ink, format_args!(" {control} "))
                    .text(job_ink, format_args!("{job} "));
            }
        }
    }

    fn value(&self, job: &Job, on: u16) -> f64 {
        let own = self.own.get(job.setting);
        if on & job.switches == 0 {
            own
        } else {
            (job.value)(own, on)
        }
    }

    fn is_in_force(&self, job: &Job, context: &Context) -> bool {
        context.get(job.setting) == self.value(job, context.controls.switches())
    }
}

//! What the slide switches do, and the legend that says so.

use frazil_models::launch::Pair;

use super::parameters::{DRAG, GRAVITY, RANDOM_X, RANDOM_Y, SPREAD_X, SPREAD_Y, TRACE};
use crate::scenes::parameter::SPEED;
use crate::scenes::{Changed, Context, Hud, Ink, Pen, Setting, Settings};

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

const SWITCH_LEGEND: [(u16, &str, &str); 8] = [
    (PAUSE, "SW0", "pause"),
    (1 << 1, "SW1", "invert gravity"),
    (1 << 2, "SW2", "drag"),
    (1 << 3, "SW3", "no y spread"),
    (1 << 4, "SW4", "no x spread"),
    (1 << 5, "SW5", "random y, traced"),
    (1 << 6, "SW6", "random x, traced"),
    (0b111 << FIRST_SPEED_SWITCH, "SW7-9", "speed, 1/16 to 4"),
];
const OTHER_LEGEND: [(&str, &str); 4] = [
    ("click", "launch at the cursor"),
    ("hold", "pour a fountain"),
    ("KEY1", "wipe and launch"),
    ("KEY2", "step, while paused"),
];
/// The legend's frame, in characters, and where in it the switches are.
const LEGEND_CORNER: Pair<usize> = Pair::new(11, 8);
const LEGEND_SIZE: Pair<usize> = Pair::new(58, SWITCH_LEGEND.len() + 2);
const SWITCHES_INDENT: usize = 31;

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

    /// Writes what every control does, in the middle of the sky.
    pub fn legend(&self, context: &Context, hud: &mut Hud) {
        let Pair { x: left, y: top } = LEGEND_CORNER;
        hud.frame(left, top, LEGEND_SIZE.x, LEGEND_SIZE.y);
        for (row, (control, job)) in (top + 1..).step_by(2).zip(OTHER_LEGEND) {
            write_entry(
                &mut hud.at(left + 1, row),
                control,
                job,
                [Ink::Blue, Ink::White],
            );
        }
        for (row, (switches, control, job)) in (top + 1..).zip(SWITCH_LEGEND) {
            let inks = self
                .inks(switches, context)
                .unwrap_or([Ink::Blue, Ink::Grey]);
            write_entry(&mut hud.at(left + SWITCHES_INDENT, row), control, job, inks);
        }
    }

    /// Writes a row for each switch that is on, from `corner` down and as far as column `right`.
    pub fn list(&self, context: &Context, hud: &mut Hud, corner: Pair<usize>, right: usize) {
        let on = SWITCH_LEGEND
            .iter()
            .filter_map(|&(switches, control, job)| {
                Some((control, job, self.inks(switches, context)?))
            });
        for (row, (control, job, inks)) in (corner.y..).zip(on) {
            let pen = &mut hud.at(corner.x, row);
            write_entry(pen, control, job, inks);
            pen.pad_to(right);
        }
    }

    /// For the name and the job of switches that are on: green, or orange once overruled.
    fn inks(&self, switches: u16, context: &Context) -> Option<[Ink; 2]> {
        let on = switches & context.controls.switches();
        let is_overruled = || {
            let mut jobs = JOBS.iter().filter(|job| job.switches & on != 0);
            jobs.any(|job| !self.is_in_force(job, context)) || (on == PAUSE && context.is_playing())
        };
        (on != 0).then(|| match is_overruled() {
            true => [Ink::Orange, Ink::Grey],
            false => [Ink::Green; 2],
        })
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

fn write_entry(pen: &mut Pen, control: &str, job: &str, [control_ink, job_ink]: [Ink; 2]) {
    pen.text(control_ink, format_args!(" {control:<6} "))
        .text(job_ink, job);
}

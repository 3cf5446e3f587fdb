//! Stepping: at `speed` steps a frame during play, and flat out for `step`.

use core::time::Duration;

use frazil_hal::timer::Instant;

use super::Stage;
use crate::Result;
use crate::devices::Devices;
use crate::scenes::parameter::SPEED;
use crate::scenes::play::Play;

/// No new step starts later than this into a slice, so that the console is heard within a frame.
const SLICE: Duration = Duration::from_millis(2);
/// One step, in the units of [`Pace::owed`].
const ONE_STEP: u32 = 1 << 16;
/// A scene that draws a picture in this many frames still keeps real time.
const CREDITED_FRAMES: u32 = 3;

/// `step` runs flat out, so it steps for this many times as long as its last picture took.
const STEPPING_PER_DRAWING: u32 = 32;

/// How far play is with the current frame.
#[derive(Default)]
pub struct Pace {
    owed: u32,
    picture_due: bool,
    /// Frames missed while paused, or while the scene was being set up, are not made up for.
    was_playing: bool,
    /// How long the steps since the last picture of a `step` must still take.
    stepping_owed: Duration,
}

impl Stage {
    /// Starts a video frame, `elapsed` frames after the last call. Play makes up for a few that it
    /// had no time for, and steps beyond those are forgiven.
    pub fn begin_frame(&mut self, devices: &mut Devices, elapsed: u32) {
        if self.owes_step() && !self.is_drawing() {
            let drawn = self.begin_picture(devices);
            self.pause_on_failure(drawn);
        }
        self.pace.picture_due = true;
        let frames = if self.pace.was_playing {
            elapsed.min(CREDITED_FRAMES)
        } else {
            1
        };
        for _ in 0..frames {
            let outcome = self.call(devices, |scene, context| scene.frame(context));
            self.pause_on_failure(outcome);
        }

        let pace = &mut self.pace;
        pace.was_playing = self.run.is_playing();
        let fraction = pace.owed % ONE_STEP;
        pace.owed = if pace.was_playing {
            let speed = self.run.settings.get(SPEED);
            let in_a_frame = (speed * f64::from(ONE_STEP) + 0.5) as u32;
            (pace.owed + frames * in_a_frame).min(fraction + CREDITED_FRAMES * in_a_frame)
        } else {
            fraction
        };
    }

    /// Whether [`play`](Self::play) has anything to do.
    pub fn is_busy(&self) -> bool {
        self.is_drawing() || self.owes_step() || (self.pace.picture_due && self.is_stale)
    }

    /// Takes one slice of this frame's steps, or of the picture that follows the last of them.
    pub fn play(&mut self, devices: &mut Devices) {
        let outcome = self.play_slice(devices);
        self.pause_on_failure(outcome);
    }

    fn play_slice(&mut self, devices: &mut Devices) -> Result {
        self.draw_until(devices, Instant::now() + SLICE)?;
        if self.is_drawing() {
            return Ok(());
        }
        let end = Instant::now() + SLICE;
        while self.owes_step() {
            if !core::mem::take(&mut self.run.requested_step) {
                self.pace.owed -= ONE_STEP;
            }
            if self.step(devices)? >= end {
                return Ok(());
            }
        }
        if self.is_stale && core::mem::take(&mut self.pace.picture_due) {
            self.begin_picture(devices)?;
        }
        Ok(())
    }

    /// Takes one slice of `remaining` steps for the `step` command, and counts them off.
    pub fn step_slice(&mut self, devices: &mut Devices, remaining: &mut u32) -> Result {
        let end = Instant::now() + SLICE;
        let before = core::mem::replace(&mut self.run.play, Play::Stepping);
        let outcome = self.step_until(devices, end, remaining);
        self.run.play = before;
        outcome
    }

    fn step_until(&mut self, devices: &mut Devices, end: Instant, remaining: &mut u32) -> Result {
        while *remaining > 0 {
            let is_due =
                self.pace.stepping_owed.is_zero() && core::mem::take(&mut self.pace.picture_due);
            // The last step is drawn alone, so that `time` tells its own cost.
            if is_due || *remaining == 1 {
                let start = Instant::now();
                self.present(devices)?;
                self.pace.stepping_owed = start.elapsed() * STEPPING_PER_DRAWING;
            }
            *remaining -= 1;
            let now = self.step(devices)?;
            self.pace.stepping_owed = self.pace.stepping_owed.saturating_sub(self.timing.compute);
            if now >= end {
                break;
            }
        }
        Ok(())
    }

    /// Takes one step, and returns when it ended.
    fn step(&mut self, devices: &mut Devices) -> Result<Instant> {
        if self.scenes[self.current].must_draw() {
            self.present(devices)?;
        }
        let start = Instant::now();
        self.change(devices, |scene, context| scene.step(context))?;
        let end = Instant::now();
        self.run.step += 1;
        self.timing.compute = end - start;
        self.has_undrawn_step = true;
        Ok(end)
    }

    fn owes_step(&self) -> bool {
        self.run.requested_step || (self.run.is_playing() && self.pace.owed >= ONE_STEP)
    }

    /// Failed hardware would otherwise repeat its message every frame.
    fn pause_on_failure(&mut self, outcome: Result) {
        if outcome.is_err() {
            self.run.play.shift(Play::Playing, Play::Halted);
        }
        self.note_failure(outcome);
    }
}

//! How the board moves, and what its I2C sensors have in common.

use std::f64::consts::TAU;

use crate::Violation;
use crate::time::{Cycles, SECOND};

/// About as fast as a hand shakes a board.
const SHAKE_HZ: f64 = 6.0;

/// The sensors' x points to the screen's right, y to its top, and z out of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Motion {
    /// How far the right and the bottom edge are lowered, in degrees.
    pub tilt: [f64; 2],
    /// The amplitude of shaking along z, in g.
    pub shake: f64,
}

impl Motion {
    /// What an ideal accelerometer reads, in g: +1 along whichever axis points up.
    fn acceleration(&self, now: Cycles) -> [f64; 3] {
        let [right, bottom] = self.tilt.map(|degrees| degrees.to_radians().sin());
        // No pose has both edges steeper than 45 degrees; the nearest stands the board on edge.
        let excess = right.hypot(bottom).max(1.0);
        let (x, y) = (-right / excess, bottom / excess);
        let z = (1.0 - x * x - y * y).max(0.0).sqrt();
        let phase = TAU * SHAKE_HZ * now as f64 / SECOND as f64;
        [x, y, z + self.shake * phase.sin()]
    }

    /// The same with Gaussian noise, which depends only on the seed and the time.
    pub fn measure(&self, now: Cycles, seed: u64, noise: [f64; 3]) -> [f64; 3] {
        let mut random = fastrand::Rng::with_seed(seed.rotate_left(48) ^ now);
        let ideal = self.acceleration(now);
        std::array::from_fn(|axis| {
            // The Box-Muller transform.
            let radius = (-2.0 * (1.0 - random.f64()).ln()).sqrt();
            ideal[axis] + noise[axis] * radius * (TAU * random.f64()).cos()
        })
    }
}

/// The time of the latest sample, if one is taken every `period` after `start`.
pub(super) fn latest_sample(start: Cycles, period: Cycles, now: Cycles) -> Option<Cycles> {
    let samples = now.saturating_sub(start) / period;
    (samples > 0).then_some(start + samples * period)
}

pub(super) fn unmodelled(part: &str, verb: &str, register: u8) -> Violation {
    Violation::Sensor(format!(
        "the {part}'s register {register:#04x} is reserved or not modelled, and was {verb}"
    ))
}

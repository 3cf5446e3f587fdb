//! The solver's number formats and its one way of rounding.
//!
//! Over 100 steps, rounding gravity and drag each moves a particle by at most 0.15 pixels, and
//! rounding positions by 0.03.

use serde::{Deserialize, Serialize};

use super::{HEIGHT, WIDTH};

/// Fraction bits of a position, in pixels.
pub const POSITION_BITS: u32 = 11;
/// Fraction bits of a velocity, in pixels a step, and of an acceleration.
pub const VELOCITY_BITS: u32 = 14;
/// Fraction bits of the drag coefficient.
pub const DRAG_BITS: u32 = 20;
/// Fraction bits of the share of its speed that a particle keeps at the floor.
pub const BOUNCE_BITS: u32 = 16;
/// Fraction bits of the velocity between neighbours in a packet, which adds up 4,095 times.
pub const FAN_BITS: u32 = 26;
/// The largest velocity on either axis, just under 128 pixels a step. The most negative value of
/// the 22-bit format is left unused, so that saturation is symmetric.
pub const MAX_VELOCITY: i32 = (1 << 21) - 1;

/// A quantity with a value on each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair<T = i32> {
    /// Rightwards.
    pub x: T,
    /// Upwards.
    pub y: T,
}

impl<T> Pair<T> {
    /// The pair (`x`, `y`).
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    /// Applies `function` on each axis.
    pub fn map<U>(self, mut function: impl FnMut(T) -> U) -> Pair<U> {
        Pair::new(function(self.x), function(self.y))
    }

    /// Combines two pairs axis by axis.
    pub fn zip<U, V>(self, other: Pair<U>, function: impl Fn(T, U) -> V) -> Pair<V> {
        Pair::new(function(self.x, other.x), function(self.y, other.y))
    }
}

impl Pair<f64> {
    /// Its length as a vector.
    pub fn length(self) -> f64 {
        libm::sqrt(self.length_squared())
    }

    pub(super) fn length_squared(self) -> f64 {
        self.x * self.x + self.y * self.y
    }

    /// The nearest pair with `bits` fraction bits.
    pub fn to_fixed(self, bits: u32) -> Pair {
        self.map(|value| from_real(value, bits))
    }
}

impl Pair {
    /// The value of a pair with `bits` fraction bits.
    pub fn to_real(self, bits: u32) -> Pair<f64> {
        self.map(|value| to_real(value, bits))
    }
}

/// The nearest number with `bits` fraction bits.
pub fn from_real(value: f64, bits: u32) -> i32 {
    // The cast truncates towards zero, so both signs round alike.
    (value * f64::from(1 << bits) + 0.5_f64.copysign(value)) as i32
}

/// The value of a number with `bits` fraction bits.
pub fn to_real(value: i32, bits: u32) -> f64 {
    f64::from(value) / f64::from(1 << bits)
}

/// The nearest position that is on the screen.
pub fn clamp_to_screen(position: Pair) -> Pair {
    position.zip(Pair::new(WIDTH, HEIGHT), |value, size| {
        value.clamp(0, (size << POSITION_BITS) - 1)
    })
}

/// Drops `bits` fraction bits, with ties to even: unbiased, and the same for both signs.
pub(super) fn round_off(value: i64, bits: u32) -> i64 {
    let is_odd = (value >> bits) & 1;
    (value + (1 << (bits - 1)) - 1 + is_odd) >> bits
}

/// Limits a velocity to what its format holds.
pub(super) fn saturate(velocity: i64) -> i32 {
    let limit = i64::from(MAX_VELOCITY);
    velocity.clamp(-limit, limit) as i32
}

#[cfg(test)]
mod tests {
    use super::round_off;

    #[test]
    fn ties_round_to_even_for_both_signs() {
        let eighths = [3, 4, 5, 11, 12, 20, 28];
        let expected = [0, 0, 1, 1, 2, 2, 4];
        assert_eq!(eighths.map(|value| round_off(value, 3)), expected);
        assert_eq!(eighths.map(|value| -round_off(-value, 3)), expected);
    }
}

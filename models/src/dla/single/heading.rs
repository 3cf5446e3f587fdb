//! The directions in which a walker can set off.

use core::f64::consts::TAU;

use bytemuck::Zeroable;

use super::dice::Dice;
use crate::dla::Point;

const COUNT: usize = 1024;

/// In sixteenths of a diameter, so that to move so far takes only products of 16 bits.
pub(super) type Length = i16;
/// Fraction bits of a [`Length`].
pub(super) const LENGTH_BITS: u32 = 4;
pub(super) const DIAMETER: Length = 1 << LENGTH_BITS;

/// A unit vector with [`Heading::BITS`] fraction bits: x in the lower half, and y in the upper.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Heading(i32);

impl Heading {
    const BITS: u32 = 14;

    /// The point so far this way from `from`.
    #[inline]
    pub fn advance(self, from: Point, length: Length) -> Point {
        let along =
            |unit: i32| (unit * i32::from(length)) >> (Self::BITS + LENGTH_BITS - Point::BITS);
        Point {
            x: from.x + along((self.0 as i16).into()),
            y: from.y + along(self.0 >> 16),
        }
    }
}

/// Evenly spaced, once it has been [`set`](Self::set).
#[derive(Zeroable)]
pub(super) struct Compass([Heading; COUNT]);

impl Compass {
    pub fn set(&mut self) {
        for (index, heading) in self.0.iter_mut().enumerate() {
            let (sin, cos) = libm::sincos(TAU * index as f64 / COUNT as f64);
            let [x, y] = [cos, sin].map(|unit| (unit * f64::from(1 << Heading::BITS)) as i32);
            *heading = Heading(y << 16 | x & 0xFFFF);
        }
    }

    #[inline]
    pub fn spin(&self, dice: &mut Dice) -> Heading {
        self.0[(dice.throw() >> (u32::BITS - COUNT.ilog2())) as usize]
    }
}

//! The directions in which a walker can set off.

use core::f64::consts::TAU;

use bytemuck::Zeroable;

use super::dice::Dice;
use crate::dla::Point;

const COUNT: usize = 1024;

/// A unit vector with [`Heading::BITS`] fraction bits.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Heading {
    x: i32,
    y: i32,
}

impl Heading {
    const BITS: u32 = 30;

    /// The point so far this way from `from`.
    #[inline]
    pub fn advance(self, from: Point, distance: i32) -> Point {
        // To take the upper word of a product is one instruction.
        let distance = i64::from(distance << (32 - Self::BITS));
        let along = |unit: i32| ((i64::from(unit) * distance) >> 32) as i32;
        Point {
            x: from.x + along(self.x),
            y: from.y + along(self.y),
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
            *heading = Heading { x, y };
        }
    }

    #[inline]
    pub fn spin(&self, dice: &mut Dice) -> Heading {
        self.0[(dice.throw() >> (u32::BITS - COUNT.ilog2())) as usize]
    }
}

//! The circle around the cluster, on which walkers start.

use bytemuck::Zeroable;

use super::dice::Dice;
use crate::dla::{Bounds, Point};

/// Between the outermost centre and the circle on which walkers start.
const LAUNCH_GAP: i32 = 2 * Point::ONE;
/// How far beyond even the largest circle a walker is left to itself.
const LONGEST_LEASH: i32 = 256 * Point::ONE;

/// A circle that holds every particle's centre.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Circle {
    centre: Point,
    radius: i32,
}

impl Circle {
    pub fn of(centre: Point) -> Self {
        Self { centre, radius: 0 }
    }

    #[inline]
    pub fn holds(self, at: Point) -> bool {
        at.distance_squared(self.centre) <= i64::from(self.radius).pow(2)
    }

    /// The smallest circle that holds this one and `at` (Ritter, Graphics Gems, 1990).
    pub fn including(self, at: Point) -> Self {
        if self.holds(at) {
            return self;
        }
        let distance = at.distance_squared(self.centre).isqrt() + 1;
        let shift = (distance - i64::from(self.radius)) / 2;
        let towards = |from: i32, to: i32| from + (i64::from(to - from) * shift / distance) as i32;
        Self {
            centre: Point {
                x: towards(self.centre.x, at.x),
                y: towards(self.centre.y, at.y),
            },
            // The extra two cover what the divisions cut off.
            radius: (distance - shift) as i32 + 2,
        }
    }

    /// A rectangle around it, with room for the walkers that start on it.
    pub fn range(self) -> Bounds {
        let radius = self.radius + self.radius / 64 + 2 * LAUNCH_GAP;
        Bounds::of(self.centre.rounded()).grown((radius >> Point::BITS) + 4)
    }

    /// Whether `walker` is so far out that to bring it straight back costs less than its jumps.
    #[inline]
    pub fn has_lost(self, walker: Point) -> bool {
        let leash = (self.radius / 4).min(LONGEST_LEASH) + 2 * LAUNCH_GAP;
        walker.distance_squared(self.centre) > i64::from(self.radius + leash).pow(2)
    }

    /// Where a lost `walker` first meets the launching circle again.
    pub fn bring_back(self, walker: Point, dice: &mut Dice) -> Point {
        let (x, y) = (
            (walker.x - self.centre.x) as f32,
            (walker.y - self.centre.y) as f32,
        );
        let inversion = (self.radius + LAUNCH_GAP) as f32 / (x * x + y * y);
        self.launch([x * inversion, y * inversion], dice)
    }

    /// Where a walker from outside first meets the launching circle.
    ///
    /// `source` is its starting point inverted in that circle, in radii; zero is infinitely far.
    /// The Möbius map (u + a) / (1 + āu) turns a uniform u into exactly that Poisson kernel.
    pub fn launch(self, [ax, ay]: [f32; 2], dice: &mut Dice) -> Point {
        let (x, y) = loop {
            let (x, y) = (dice.signed_unit(), dice.signed_unit());
            if (1e-3..1.0).contains(&(x * x + y * y)) {
                break (x, y);
            }
        };
        // With z = x + iy, u = z / z̄ is uniform on the unit circle, and the map becomes
        // w / w̄, where w = z + a z̄: one division, and no root.
        let (wx, wy) = (x + ax * x + ay * y, y + ay * x - ax * y);
        let scale = (self.radius + LAUNCH_GAP) as f32 / (wx * wx + wy * wy);
        Point {
            x: self.centre.x + ((wx * wx - wy * wy) * scale) as i32,
            y: self.centre.y + (2.0 * wx * wy * scale) as i32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_lost_walker_returns_by_the_poisson_kernel() {
        const SAMPLES: u32 = 100_000;
        let circle = Circle {
            centre: Point::default(),
            radius: 98 * Point::ONE,
        };
        let lost = Point {
            x: 120 * Point::ONE,
            y: -160 * Point::ONE,
        };
        let mut dice = Dice::new(&mut Random::new(1));
        let mut moments = [0.0; 3];
        for _ in 0..SAMPLES {
            let [x, y] = circle.bring_back(lost, &mut dice).to_f64();
            assert!((libm::hypot(x, y) - 100.0).abs() < 1e-3);
            let turn = libm::atan2(y, x) - libm::atan2(-160.0, 120.0);
            for (order, moment) in (1..).zip(&mut moments) {
                *moment += libm::cos(f64::from(order) * turn) / f64::from(SAMPLES);
            }
        }
        // From twice the radius, the kernel's nth Fourier coefficient is 2⁻ⁿ.
        for (moment, expected) in moments.into_iter().zip([0.5, 0.25, 0.125]) {
            assert!((moment - expected).abs() < 0.01, "{moments:?}");
        }
    }
}

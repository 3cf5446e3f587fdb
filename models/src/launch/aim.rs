//! Aiming: the launch velocity whose flight passes through a given point.
//!
//! The equation of motion is linear, so after n steps a particle is at
//! `origin + reach(n) * velocity + drift(n) * acceleration`, where `reach` and `drift` depend on
//! the drag alone. Each n therefore has one velocity that lands exactly on the target.

use super::fixed::{DRAG_BITS, MAX_VELOCITY, Pair, VELOCITY_BITS, to_real};
use super::particle::Forces;
use super::{HEIGHT, WIDTH};

/// Flights are kept short enough for rounding to stay within the target's pixel.
const MAX_STEPS: u32 = 120;
/// Pixels that a flight keeps from the screen's edges, so that rounding cannot take it off.
const EDGE_MARGIN: f64 = 0.05;

/// The velocity of the flattest shot from `origin` through `target` that is no faster than `speed`,
/// or else of the slowest. `None` if no flight gets there without first leaving the screen.
pub fn aim(origin: Pair<f64>, target: Pair<f64>, forces: Forces, speed: f64) -> Option<Pair<f64>> {
    let acceleration = forces.acceleration.to_real(VELOCITY_BITS);
    let retained = 1.0 - to_real(forces.drag, DRAG_BITS);
    let mut x = Axis::new(origin.x, target.x, acceleration.x, WIDTH);
    let mut y = Axis::new(origin.y, target.y, acceleration.y, HEIGHT);
    let (mut reach, mut drift) = (0.0, 0.0);
    let mut slowest: Option<Pair<f64>> = None;

    for _ in 0..MAX_STEPS {
        drift += reach;
        reach = 1.0 + retained * reach;
        let per_pixel = 1.0 / reach;
        let (Some(vx), Some(vy)) = (x.advance(per_pixel, drift), y.advance(per_pixel, drift))
        else {
            continue;
        };
        let shot = Pair::new(vx, vy);
        if shot.length_squared() <= speed * speed {
            return Some(shot);
        }
        if slowest.is_none_or(|slowest| shot.length_squared() < slowest.length_squared()) {
            slowest = Some(shot);
        }
    }
    slowest
}

/// One axis of the search, with distances measured from the origin.
struct Axis {
    target: f64,
    acceleration: f64,
    edges: (f64, f64),
    /// The launch velocities that have stayed on the screen so far.
    allowed: (f64, f64),
}

impl Axis {
    fn new(origin: f64, target: f64, acceleration: f64, size: i32) -> Self {
        let limit = to_real(MAX_VELOCITY, VELOCITY_BITS);
        Self {
            target: target - origin,
            acceleration,
            edges: (EDGE_MARGIN - origin, f64::from(size) - EDGE_MARGIN - origin),
            allowed: (-limit, limit),
        }
    }

    /// Takes in one more step, and gives the velocity that ends it on the target, if allowed.
    fn advance(&mut self, per_pixel: f64, drift: f64) -> Option<f64> {
        let fallen = drift * self.acceleration;
        let velocity_to = |distance: f64| (distance - fallen) * per_pixel;
        let (lowest, highest) = (velocity_to(self.edges.0), velocity_to(self.edges.1));
        // Plain comparisons: `f64::max` is a library call on the Cortex-A9.
        if lowest > self.allowed.0 {
            self.allowed.0 = lowest;
        }
        if highest < self.allowed.1 {
            self.allowed.1 = highest;
        }
        let velocity = velocity_to(self.target);
        (self.allowed.0..=self.allowed.1)
            .contains(&velocity)
            .then_some(velocity)
    }
}

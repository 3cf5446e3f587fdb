//! One particle and its equation of motion.

use serde::{Deserialize, Serialize};

use super::fixed::{
    BOUNCE_BITS, DRAG_BITS, POSITION_BITS, Pair, VELOCITY_BITS, from_real, round_off, saturate,
};
use super::{CEILING, HEIGHT, WIDTH};

/// What acts on every particle in flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forces {
    /// Wind and gravity, with [`VELOCITY_BITS`] fraction bits.
    pub acceleration: Pair,
    /// The share of its velocity that a particle loses in a step, with [`DRAG_BITS`] fraction bits.
    pub drag: i32,
    /// The share of its speed that it keeps at the floor, with [`BOUNCE_BITS`] fraction bits.
    pub bounce: i32,
}

impl Forces {
    /// The nearest forces that the solver can apply, over a floor that ends every flight.
    pub fn new(wind: f64, gravity: f64, drag: f64) -> Self {
        Self {
            acceleration: Pair::new(wind, gravity).to_fixed(VELOCITY_BITS),
            drag: from_real(drag, DRAG_BITS),
            bounce: 0,
        }
    }

    /// The same over a floor that gives back `share` of a particle's speed.
    pub fn with_bounce(self, share: f64) -> Self {
        Self {
            bounce: from_real(share, BOUNCE_BITS),
            ..self
        }
    }
}

/// A particle in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Particle {
    /// Pixels from the bottom left, with [`POSITION_BITS`] fraction bits.
    pub position: Pair,
    /// Pixels a step, with [`VELOCITY_BITS`] fraction bits.
    pub velocity: Pair,
}

impl Particle {
    /// A particle, if `position` is in the world. The velocity saturates.
    pub fn new(position: Pair<i64>, velocity: Pair<i64>) -> Option<Self> {
        let within = |value, size| (0..i64::from(size) << POSITION_BITS).contains(&value);
        (within(position.x, WIDTH) && within(position.y, CEILING)).then(|| Self {
            position: position.map(|value| value as i32),
            velocity: velocity.map(saturate),
        })
    }

    /// Whether the solver can hold it.
    pub fn is_valid(self) -> bool {
        Self::new(self.position.map(i64::from), self.velocity.map(i64::from)) == Some(self)
    }

    /// The particle one step later, unless it has left the world.
    pub fn step(self, forces: Forces) -> Option<Self> {
        if self.meets_floor() {
            return self.rebound(forces);
        }
        let velocity = self.velocity.map(i64::from);
        let accelerated = velocity.zip(forces.acceleration, |velocity, acceleration| {
            let braking = round_off(velocity * i64::from(forces.drag), DRAG_BITS);
            velocity + i64::from(acceleration) - braking
        });
        Self::new(self.moved(), accelerated)
    }

    /// Whether its next step would take it through the floor.
    pub fn meets_floor(self) -> bool {
        self.moved().y < 0
    }

    fn moved(self) -> Pair<i64> {
        self.position.zip(self.velocity, |position, velocity| {
            i64::from(position) + round_off(velocity.into(), VELOCITY_BITS - POSITION_BITS)
        })
    }

    /// The step in which it meets the floor, unless it is left too slow to rise.
    ///
    /// With all of its speed kept, it stays at its height for this step and then retraces its fall.
    /// Mirroring it in the floor instead would have every bounce gain or lose some energy.
    fn rebound(self, forces: Forces) -> Option<Self> {
        let kept = |value: i32| round_off(i64::from(value) * i64::from(forces.bounce), BOUNCE_BITS);
        let pushed = forces.acceleration.map(i64::from);
        let position = Pair::new(self.moved().x, kept(self.position.y));
        let velocity = Pair::new(
            pushed.x + kept(self.velocity.x),
            pushed.y - kept(self.velocity.y),
        );
        Self::new(position, velocity).filter(|_| forces.bounce != 0 && velocity.y > 0)
    }

    /// Whether it is in sight, and not above the screen.
    pub fn is_on_screen(self) -> bool {
        self.pixel().y < HEIGHT
    }

    /// The pixel it is in, counted from the bottom left.
    pub fn pixel(self) -> Pair {
        self.position.map(|value| value >> POSITION_BITS)
    }
}

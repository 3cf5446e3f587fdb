//! The range, apex and time of one particle's flight: as it flew, and by the vacuum's formulas.

use serde::{Deserialize, Serialize};

use super::fixed::{POSITION_BITS, VELOCITY_BITS, to_real};
use super::particle::Particle;

/// What a flight came to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    /// Pixels to the right, from the launch to the floor.
    pub range: Option<f64>,
    /// The greatest height above the floor, in pixels.
    pub apex: Option<f64>,
    /// Steps from the launch to the floor.
    pub time: Option<f64>,
}

/// A particle, followed from its launch until it first meets the floor or is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flight {
    start: Particle,
    /// As it was at the launch.
    gravity: i32,
    latest: Particle,
    highest: i32,
    steps: u32,
}

impl Flight {
    /// The flight of `start`, under a gravity in the format of an acceleration.
    pub fn new(start: Particle, gravity: i32) -> Self {
        Self {
            start,
            gravity,
            latest: start,
            highest: start.position.y,
            steps: 0,
        }
    }

    /// Whether the solver can have flown it, as one read from a file need not be.
    pub fn is_valid(&self) -> bool {
        self.start.is_valid() && self.latest.is_valid()
    }

    /// Where the particle was last seen.
    pub fn latest(&self) -> Particle {
        self.latest
    }

    /// Takes in the particle as the next step left it, and tells whether the flight goes on.
    pub fn follow(&mut self, particle: Option<Particle>) -> bool {
        let Some(particle) = particle.filter(|_| !self.latest.meets_floor()) else {
            return false;
        };
        self.latest = particle;
        self.highest = self.highest.max(particle.position.y);
        self.steps = self.steps.saturating_add(1);
        true
    }

    /// What was measured, once the flight is over. One that was lost on the way has no range or
    /// time, and an apex only if it had begun to fall.
    pub fn measured(&self) -> Figures {
        let position = self.latest.position.to_real(POSITION_BITS);
        let velocity = self.latest.velocity.to_real(VELOCITY_BITS);
        // A step is a straight line, which meets the floor after this share of it.
        let last_step = self.latest.meets_floor().then(|| position.y / -velocity.y);
        let travelled = position.x - to_real(self.start.position.x, POSITION_BITS);
        Figures {
            range: last_step.map(|share| travelled + share * velocity.x),
            apex: (velocity.y <= 0.0).then(|| to_real(self.highest, POSITION_BITS)),
            time: last_step.map(|share| f64::from(self.steps) + share),
        }
    }

    /// What the same launch gives with gravity alone, in continuous time. Without a pull downwards
    /// there are no such figures.
    pub fn in_vacuum(&self) -> Figures {
        let height = to_real(self.start.position.y, POSITION_BITS);
        let velocity = self.start.velocity.to_real(VELOCITY_BITS);
        let pull = Some(-to_real(self.gravity, VELOCITY_BITS)).filter(|&pull| pull > 0.0);
        let climb = if velocity.y > 0.0 { velocity.y } else { 0.0 };
        let time = pull.map(|pull| {
            (velocity.y + libm::sqrt(velocity.y * velocity.y + 2.0 * pull * height)) / pull
        });
        Figures {
            range: time.map(|time| velocity.x * time),
            apex: pull.map(|pull| height + climb * climb / (2.0 * pull)),
            time,
        }
    }
}

//! Weather that changes as the flake falls through the cloud.

use super::parameters::Story;

/// The weather from one step of a story on.
pub struct Chapter {
    pub from_step: u32,
    pub beta: f64,
    pub gamma: f64,
}

const fn at(from_step: u32, beta: f64, gamma: f64) -> Chapter {
    Chapter {
        from_step,
        beta,
        gamma,
    }
}

impl Story {
    pub const fn chapters(self) -> &'static [Chapter] {
        match self {
            Self::Off => &[],
            Self::Fall => FALL,
            Self::Squalls => SQUALLS,
            Self::Layers => LAYERS,
            Self::Fog => FOG,
        }
    }
}

const FALL: &[Chapter] = &[
    at(0, 0.95, 0.0),
    at(22, 0.35, 0.0003),
    at(1122, 0.75, 0.01),
    at(1167, 0.42, 0.001),
];
const SQUALLS: &[Chapter] = &[
    at(0, 0.45, 0.0003),
    at(500, 0.9, 0.001),
    at(518, 0.45, 0.0003),
    at(918, 0.9, 0.001),
    at(932, 0.45, 0.0003),
];
const LAYERS: &[Chapter] = &[
    at(0, 0.9, 0.05),
    at(24, 0.5, 0.0005),
    at(324, 0.65, 0.02),
    at(369, 0.5, 0.0005),
    at(629, 0.65, 0.02),
    at(664, 0.45, 0.001),
];
const FOG: &[Chapter] = &[at(0, 0.35, 0.0), at(2200, 0.5, 0.05)];

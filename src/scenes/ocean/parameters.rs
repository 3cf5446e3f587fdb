//! The ocean's parameters and presets.

use frazil_models::ocean::art::{DAY, DUSK, OVERCAST, Weather};
use frazil_models::ocean::school::{MAX_FISH, Urges};
use frazil_models::ocean::{Wave, waves};

use crate::scenes::{Preset, Settings, parameters};

parameters! {
    /// the set of waves; `wave` makes it custom
    SEA: Waves { Swell = "swell", Calm = "calm", Storm = "storm", Custom = "custom" } = choice("sea");
    /// the sky and its light
    SKY: Sky { Day = "day", Dusk = "dusk", Overcast = "overcast" } = choice("sky");
    /// steepness of the ripples on the waves
    RIPPLES: f32 = number("ripples", 0.0..=3.0, 1.0);
    /// how far one sees under water
    VISIBILITY: f32 = number("visibility", 2.0..=80.0, 32.0) in "m";
    /// how many fish there are
    FISH: usize = integer("fish", 0..=MAX_FISH, 300);
    /// a fish's urge away from each neighbour
    SEPARATION: f32 = number("separation", 0.0..=10.0, 1.0);
    /// its urge to the middle of its neighbours
    COHESION: f32 = number("cohesion", 0.0..=10.0, 1.0);
    /// its urge to swim as they do
    ALIGNMENT: f32 = number("alignment", 0.0..=10.0, 1.0);
    /// its urge to look at the camera
    CURIOSITY: f32 = number("curiosity", 0.0..=10.0, 1.0);
    /// the camera dives and rises by itself, until you move it
    TOUR: bool = switch("tour", true);
}

#[rustfmt::skip]
pub const PRESETS: &[Preset] = &[
    Preset { name: "calm", help: "low waves at sunset", settings: &[
        ("sea", "calm"), ("sky", "dusk"), ("ripples", "0.55"), ("visibility", "40"),
    ] },
    Preset { name: "swell", help: "a long swell on a bright day", settings: &[
        ("sea", "swell"), ("sky", "day"), ("ripples", "1"), ("visibility", "32"),
    ] },
    Preset { name: "storm", help: "breaking seas under low cloud", settings: &[
        ("sea", "storm"), ("sky", "overcast"), ("ripples", "1.4"), ("visibility", "22"),
    ] },
];

impl Waves {
    /// The waves of this name. A custom sea keeps those that it has.
    pub fn named(self) -> Option<&'static [Wave]> {
        match self {
            Self::Swell => Some(&waves::SWELL),
            Self::Calm => Some(&waves::CALM),
            Self::Storm => Some(&waves::STORM),
            Self::Custom => None,
        }
    }
}

impl Sky {
    pub fn weather(self) -> &'static Weather {
        match self {
            Self::Day => &DAY,
            Self::Dusk => &DUSK,
            Self::Overcast => &OVERCAST,
        }
    }
}

pub fn urges(settings: &Settings) -> Urges {
    Urges {
        separation: settings.get(SEPARATION),
        cohesion: settings.get(COHESION),
        alignment: settings.get(ALIGNMENT),
        curiosity: settings.get(CURIOSITY),
    }
}

//! Whether the scene moves, and who stopped it.

use serde::{Deserialize, Serialize};

/// The state of play. Saves hold it, so new states go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    /// Steps come with the video frames.
    Playing,
    /// The user said `pause` or `step`. Only this outlasts the scene.
    Paused,
    /// The scene has run its course, or has failed. A new seed or a fresh start plays on.
    Halted,
    /// A switch holds the scene still.
    Held,
    /// A slice of `step` is running.
    #[serde(skip)]
    Stepping,
}

impl Play {
    /// Moves on to `next`, if this is `expected`.
    pub fn shift(&mut self, expected: Self, next: Self) {
        if *self == expected {
            *self = next;
        }
    }

    /// The state in which a save made in this one comes back, on a board that is in `current`.
    pub fn resumed(self, current: Self) -> Self {
        match (self, current) {
            (Self::Paused, _) => Self::Paused,
            // The switch that held the save may be off by now.
            (Self::Halted | Self::Held, Self::Playing) => Self::Halted,
            _ => current,
        }
    }
}

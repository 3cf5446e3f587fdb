//! The scenes: each joins a model to its parameters, its input and its drawing.

#![forbid(unsafe_code)]

mod color;
mod context;
mod declare;
mod dla;
mod fire;
mod hud;
mod launch;
mod ocean;
mod overlay;
pub mod parameter;
pub(crate) mod particles;
mod play;
mod run;
mod scene;
mod settings;
mod snow;
mod stage;
mod state;
#[cfg(test)]
mod tutorial;

use static_cell::StaticCell;

pub use context::Context;
pub(crate) use declare::parameters;
pub use hud::{Hud, Ink, Pen};
pub use overlay::Front;
pub use parameter::{Parameter, Setting};
pub use run::Run;
pub use scene::{Command, Description, Interface, Preset, Saved, Scene, Staged, Table};
pub use settings::{Changed, Settings};
pub use stage::{Stage, Timing};
pub use state::{Checksum, StateReader, StateWriter};

/// Every scene. The first is on at power-up.
pub type Scenes = heapless::Vec<&'static mut dyn Staged, { SCENES.len() }>;

/// Gives each scene a static of its own, and a function that hands it over.
macro_rules! scenes {
    ($($scene:ty,)*) => {
        &[$(|| {
            static SCENE: StaticCell<$scene> = StaticCell::new();
            frazil_boot::cpu::before_exclusive_access();
            SCENE.init_with(<$scene>::default)
        }),*]
    };
}

const SCENES: &[fn() -> &'static mut dyn Staged] = scenes![
    // One scene a line.
    snow::Snow,
    launch::Launch,
    fire::Firefight,
    dla::Dla,
    ocean::Ocean,
];

/// Hands over every scene.
///
/// # Panics
///
/// If it is called twice.
pub fn take_all() -> Scenes {
    SCENES.iter().map(|take| take()).collect()
}

//! What `set` can change, and what that means to the models.

use frazil_models::dla::crowd::{MAX_STRIDE, MAX_WALKERS};
use frazil_models::dla::laplace::{self, MAX_ETA};
use frazil_models::dla::{Bounds, HEIGHT, Sticking, WIDTH};

use crate::scenes::{Settings, parameters};

parameters! {
    /// many walkers, one at a time, or the field that they sample
    MODE: Mode { Crowd = "crowd", Single = "single", Laplace = "laplace" } = choice("mode");
    /// a change starts again from these seeds
    LAYOUT: Layout {
        Centre = "centre", Top = "top", Floor = "floor", Ring = "ring",
    } = choice("layout");
    /// crowd and single: the chance that a walker sticks where it touches
    STICKING: f64 = number("sticking", Sticking::LEAST..=1.0, 1.0);
    /// crowd: particles, free and stuck together
    WALKERS: usize = integer("walkers", 1..=MAX_WALKERS, 32_000);
    /// crowd: the longest step on each axis
    STRIDE: f32 = number("stride", 1.0..=MAX_STRIDE as f64, 2.0) in "pixels";
    /// crowd: the sum of neighbouring shades that catches a walker
    THRESHOLD: u8 = integer("threshold", 1..=120, 15);
    /// crowd: how long a stuck particle keeps each shade; 0 is for ever
    DECAY: u16 = integer("decay", 0..=1000, 0) in "steps";
    /// crowd: between the left and right walls
    BOX_WIDTH: i32 = integer("box-width", 16..=WIDTH, WIDTH) in "pixels";
    /// crowd: between the top and bottom walls
    BOX_HEIGHT: i32 = integer("box-height", 16..=HEIGHT, HEIGHT) in "pixels";
    /// laplace: growth goes with the field to this power
    ETA: f32 = number("eta", 0.0..=MAX_ETA as f64, 1.0);
    /// laplace: where the discharge is drawn to
    ELECTRODE: Electrode { Around = "around", Below = "below" } = choice("electrode");

    /// walkers drift down the tilted board
    TILT: bool = switch("tilt", false);
    /// lower the right edge by this, whatever the sensor says
    BIAS_X: f32 = number("bias-x", -90.0..=90.0, 0.0) in "degrees";
    /// lower the bottom edge by this, whatever the sensor says
    BIAS_Y: f32 = number("bias-y", -90.0..=90.0, 0.0) in "degrees";
    /// crowd: shaking lengthens the stride
    SHAKE: bool = switch("shake", false);
    /// tilting steers a point that draws seeds
    PEN: bool = switch("pen", false);
    /// how often the accelerometer is read
    SAMPLE_RATE: u32 = integer("sample-rate", 25..=1000, 200) in "hertz";

    /// the colours
    PALETTE: Palette {
        Green = "green", Ember = "ember", Frost = "frost", Violet = "violet", Aurora = "aurora",
    } = choice("palette");
    /// crowd: draw the free walkers
    SHOW_WALKERS: bool = switch("show-walkers", true);
    /// plot both angles and the shaking
    GRAPH: bool = switch("graph", false);
}

/// The crowd's box.
pub fn arena(settings: &Settings) -> Bounds {
    Bounds::centred(settings.get(BOX_WIDTH), settings.get(BOX_HEIGHT))
}

/// Where the cluster can grow, as far as the screen shows it.
pub fn room(settings: &Settings) -> Bounds {
    match settings.get(MODE) {
        Mode::Crowd => arena(settings),
        Mode::Single | Mode::Laplace => Bounds::SCREEN,
    }
}

pub fn electrode(settings: &Settings) -> laplace::Electrode {
    match settings.get(ELECTRODE) {
        Electrode::Around => laplace::Electrode::Around,
        Electrode::Below => laplace::Electrode::Below,
    }
}

pub fn bias(settings: &Settings) -> [f32; 2] {
    [settings.get(BIAS_X), settings.get(BIAS_Y)]
}

/// Whether stuck particles dim and go.
pub fn is_cyclic(settings: &Settings) -> bool {
    settings.get(MODE) == Mode::Crowd && settings.get(DECAY) > 0
}

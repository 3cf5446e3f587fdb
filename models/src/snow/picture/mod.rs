//! From cells of ice to pixels, alike on the board and in `frazil png`.
//!
//! A [`Relief`] keeps each cell's ink and height, and the tone that a [`Shading`] gives it. A
//! [`Lens`] turns those tones into the pixels that a [`Camera`] sees.

mod blend;
mod camera;
mod height;
mod lens;
mod light;
mod relief;

pub use blend::PIXELS;
pub use camera::Camera;
pub use height::{height_by_age, height_by_mass};
pub use lens::{Lens, Sight};
pub use light::{COLORS, NIGHT, SHADES, Shading, ink, lit, tint};
pub use relief::{Area, Relief};

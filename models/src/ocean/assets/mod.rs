//! What the ocean is dressed in: a fish, a skybox and a sphere map of the water.

pub mod file;
mod model;
mod skybox;
mod texture;

pub use model::{Level, MAX_LEVELS, MAX_TRIANGLES, Model, Triangle, Vertex};
pub use skybox::Skybox;
pub use texture::Texture;
pub(super) use texture::blend;

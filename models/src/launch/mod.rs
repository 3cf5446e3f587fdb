//! Projectiles: the integer model that the FPGA's particle solver matches bit for bit.
//!
//! Positions are pixels from the bottom left, y up, and a step is one video frame:
//!
//! ```text
//! position += velocity                              (the old velocity)
//! velocity += (wind, gravity) - drag * velocity
//! ```
//!
//! The world is the screen and the sky above it. At its floor a particle ends, or rebounds.

#![forbid(unsafe_code)]

mod aim;
mod emitter;
pub mod fixed;
mod flight;
mod particle;
mod solver;

pub use aim::aim;
pub use emitter::{Generator, Packet, Scatter};
pub use fixed::Pair;
pub use flight::{Figures, Flight};
pub use particle::{Forces, Particle};
pub use solver::{Pass, Solver, Tally, Targets, Tile};

/// Width of the world, in pixels.
pub const WIDTH: i32 = 640;
/// Height of the screen, in pixels.
pub const HEIGHT: i32 = 480;
/// Height of the world, in pixels. A gravity of 0.2 turns the fastest particle round below 41,600.
pub const CEILING: i32 = 1 << 16;
/// Particles that can be in flight at once.
pub const SLOTS: usize = 4096;
/// Tiles in which the solver can count hits at once.
pub const TARGETS: usize = 32;

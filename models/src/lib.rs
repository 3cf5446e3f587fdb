//! The mathematics of Frazil's simulations.

#![no_std]

pub mod color;
pub mod dla;
pub mod fire;
pub mod history;
pub mod launch;
pub mod ocean;
mod random;
pub mod snow;

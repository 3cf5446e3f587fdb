//! The Frazil kernel: the console, the menu, the commands and the scenes, on `frazil-bsp`.
//!
//! It also builds on the host, where everything that drives no hardware can be tested.

#![cfg_attr(not(test), no_std)]

pub mod card;
pub mod commands;
pub mod console;
pub mod devices;
mod error;
pub mod kernel;
pub mod log;
mod menu;
pub mod scenes;
mod wording;

pub use error::{Error, Result};

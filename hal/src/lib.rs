//! Drivers for the Cyclone V's hard processor system (Intel's HPS Technical Reference Manual).
//!
//! [`Peripherals::take`] gives a value for each block, once. A driver consumes its block's value, so
//! no two can share one. Clocks, SDRAM and the pins' functions are as the preloader leaves them.
//!
//! Nothing here has run on silicon. The crate also builds on the host, for tests and fuzzing.

#![cfg_attr(not(test), no_std)]

pub mod bridges;
pub mod cores;
pub mod cycles;
pub mod fpga_manager;
pub mod gpio;
pub mod i2c;
pub mod interrupt;
pub mod peripherals;
pub mod platform;
mod registers;
pub mod reset;
pub mod sdmmc;
pub mod sync;
pub mod ticker;
pub mod timer;
pub mod uart;
pub mod watchdog;

pub use frazil_boot::entry;
pub use peripherals::Peripherals;

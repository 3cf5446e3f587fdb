//! The Terasic DE1-SoC with Frazil's design in its FPGA.
//!
//! [`Board::take`] gives every part, once. `bsp/examples` has a short program for each, and
//! `template` is a crate to start your own from.
//!
//! Nothing here has run on silicon. The crate also builds on the host, for tests and fuzzing.

#![cfg_attr(not(test), no_std)]

mod board;
pub mod card;
pub mod fabric;
pub mod fpga;
pub mod input;
pub mod mouse;
pub mod sensors;

pub use board::Board;
pub use frazil_hal::{self as hal, entry};
pub use frazil_registers as registers;

/// The ecosystem's traits, without which the parts have few methods.
pub mod prelude {
    pub use embedded_hal::delay::DelayNs as _;
    pub use embedded_hal::digital::{InputPin as _, OutputPin as _, StatefulOutputPin as _};
    pub use embedded_hal::i2c::I2c as _;
    pub use embedded_io::{Read as _, ReadReady as _, Write as _};
    pub use tock_registers::interfaces::{ReadWriteable as _, Readable as _, Writeable as _};
}

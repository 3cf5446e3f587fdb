//! Frazil's RTL compiled by Verilator, with what is plugged into its pins.
//!
//! [`Fabric`] takes three shortcuts unless it is exact. While the design says that it is idle, its
//! clocks are skipped, and a word for video RAM goes straight there; and the picture is composed
//! from its memories instead of being scanned out. None changes what a bridge reads, or the clock
//! at which an interrupt rises.

pub mod axi;
mod compose;
mod fabric;
mod lanes;
mod master;
mod model;
mod monitor;
pub mod mouse;
mod picture;
mod timebase;

pub use axi::Bridge;
pub use fabric::Fabric;
pub use monitor::VgaPins;
pub use picture::Picture;
pub use timebase::FRAME_CLOCKS;

/// The design's clock.
pub const CLOCK_HZ: u64 = frazil_registers::system::CLOCK_HZ as u64;

/// Why the design could not go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// An assertion in the RTL failed.
    #[error("the RTL stopped at {0}")]
    Assertion(String),
    /// A transaction got no answer, which would hang a real ARM.
    #[error(
        "the {bridge} got no answer at offset {offset:#x} within {} clocks",
        master::TIMEOUT_CLOCKS
    )]
    Timeout {
        /// The bridge that waited.
        bridge: Bridge,
        /// Where in its window.
        offset: u32,
    },
    /// An answer did not belong to its transaction.
    #[error("the {bridge} got an answer with the wrong ID or length at offset {offset:#x}")]
    WrongAnswer {
        /// The bridge that got it.
        bridge: Bridge,
        /// Where in its window.
        offset: u32,
    },
    /// An access that Device memory does not allow.
    #[error(
        "the {bridge} cannot move {size} bytes at offset {offset:#x}: it takes 1, 2, 4 or 8, aligned"
    )]
    Unaligned {
        /// The bridge that was asked.
        bridge: Bridge,
        /// Where in its window.
        offset: u32,
        /// How many bytes.
        size: usize,
    },
}

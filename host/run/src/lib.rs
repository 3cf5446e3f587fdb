//! Drives a Frazil board from the host: scripts, the console's wire protocol, and the virtual
//! board with the firmware inside and the panel in front. The `frazil` crate adds the other commands.

/// Takes the place of the standard macro, which panics once nobody reads standard error.
#[macro_export]
macro_rules! eprintln {
    ($($message:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stderr(), $($message)*).ok();
    }};
}

mod animation;
pub mod command;
mod error;
pub mod files;
mod gdb;
pub mod kept;
mod live;
pub mod output;
mod panel;
pub mod places;
pub mod runner;
pub mod script;
pub mod session;
pub mod signals;
pub mod terminal;
pub mod wire;

use animation::Animation;
pub use error::{Error, ErrorKind, exit_status};
pub use session::{Options, Session};

/// The kernel's ELF file, with its symbols.
pub static FIRMWARE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/firmware.elf"));

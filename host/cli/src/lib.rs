//! Drives a Frazil board from the host: scripts, the console's wire protocol, and the virtual
//! board with the firmware inside.
//!
//! ```no_run
//! use frazil::{Options, Session};
//!
//! let mut session = Session::boot(Options::default())?;
//! let ice = session.run("pause\n scene snow\n @click 100 100\n step 50\n dump")?;
//! # Ok::<(), frazil::Error>(())
//! ```

/// Takes the place of the standard macro, which panics once nobody reads standard error.
macro_rules! eprintln {
    ($($message:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stderr(), $($message)*).ok();
    }};
}

mod animation;
pub mod commands;
pub mod decode;
mod error;
pub mod files;
mod gdb;
mod kept;
mod live;
mod output;
mod panel;
pub mod runner;
pub mod script;
pub mod session;
mod signals;
mod terminal;
pub mod wire;

pub use animation::Animation;
pub use error::{Error, ErrorKind};
pub use session::{Options, Session};

/// The kernel's ELF file, with its symbols.
pub static FIRMWARE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/firmware.elf"));

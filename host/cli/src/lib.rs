//! The `frazil` program's commands, and the virtual board for programs of your own.
//!
//! ```no_run
//! use frazil::{Options, Session};
//!
//! let mut session = Session::boot(Options::default())?;
//! let ice = session.run("pause\n scene snow\n @click 100 100\n step 50\n dump")?;
//! # Ok::<(), frazil::Error>(())
//! ```

#[macro_use(eprintln)]
extern crate frazil_run;

pub mod commands;
mod picture;
mod spreadsheet;

pub use frazil_run::{Error, ErrorKind, FIRMWARE, Options, Session, runner, script, session, wire};
use frazil_run::{files, kept, output, signals, terminal};

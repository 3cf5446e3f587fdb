//! The `frazil` program.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use frazil::commands::Command;
use frazil::{Error, ErrorKind};
use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

fn main() -> ExitCode {
    let Err(error) = Command::parse().execute() else {
        return ExitCode::SUCCESS;
    };
    let kind = error.downcast_ref().map_or(ErrorKind::Line, Error::kind);
    if kind.status() != 0 {
        // The status tells of the failure even if nobody reads this.
        writeln!(io::stderr(), "error: {error:#}").ok();
    }
    if kind == ErrorKind::Interrupted {
        // A shell leaves its loop only if the program has died of the signal.
        emulate_default_handler(SIGINT).ok();
    }
    ExitCode::from(kind.status())
}

//! The `frazil` program.

use std::process::ExitCode;

use clap::Parser;
use frazil::commands::Command;

fn main() -> ExitCode {
    frazil_run::exit_status(Command::parse().execute())
}

//! `frazil run` as a program of its own, for `cargo xtask run`. It builds much sooner than `frazil`.

use std::process::ExitCode;

use clap::Parser;
use frazil_run::command::{self, Arguments};

/// Boot the virtual board, with its console in the terminal and its panel in the browser.
///
/// With --model, --skybox or --water, which dress the ocean, all of `frazil` is built first.
#[derive(Parser)]
#[command(bin_name = "cargo xtask run")]
struct Run {
    #[command(flatten)]
    arguments: Arguments,
}

fn main() -> ExitCode {
    frazil_run::exit_status(command::execute(&Run::parse().arguments, &[]))
}

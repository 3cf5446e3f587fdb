//! The subcommands of the `frazil` program.

mod assets;
mod console;
mod flake;
mod image;
mod run;
mod sweep;

use std::time::Duration;

use anyhow::Result;
use clap::Parser;

use self::flake::{png, stl, svg};

/// A physics workbench for the DE1-SoC, and a virtual board to run it on.
#[derive(Parser)]
#[command(name = "frazil", version)]
pub enum Command {
    /// Boot the virtual board, with its console in the terminal and its panel in the browser
    Run(run::Arguments),
    /// Talk to a real board on a serial port, or to a virtual one's --pty
    Console(console::Arguments),
    /// Run a script over a grid of values, and write a contact sheet and a CSV file
    Sweep(sweep::Arguments),
    /// Turn a snowflake's dump into outlines for a laser cutter
    Svg(svg::Arguments),
    /// Turn a snowflake's dump into a picture, lit as on the screen
    Png(png::Arguments),
    /// Turn a snowflake's dump into a solid for a 3D printer
    Stl(stl::Arguments),
    /// Make an SD card image, or put files on one and take them off
    ///
    /// An image that exists keeps its files and gets this program's kernel. With only --list or
    /// --extract it is left as it is.
    Image(image::Arguments),
}

impl Command {
    /// Does what was asked. An [`Error`](crate::Error) among the causes chooses the exit status.
    pub fn execute(self) -> Result<()> {
        match self {
            Self::Image(arguments) => Ok(image::execute(&arguments)?),
            Self::Run(arguments) => Ok(run::execute(&arguments)?),
            Self::Console(arguments) => Ok(console::execute(&arguments)?),
            Self::Sweep(arguments) => Ok(sweep::execute(&arguments)?),
            Self::Svg(arguments) => Ok(svg::execute(&arguments)?),
            Self::Png(arguments) => Ok(png::execute(&arguments)?),
            Self::Stl(arguments) => Ok(stl::execute(&arguments)?),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}

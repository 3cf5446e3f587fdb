//! The subcommands of the `frazil` program.

mod assets;
mod console;
mod flake;
mod image;
mod sweep;

use clap::Parser;
use frazil_run::command::{self as run, seconds};

use self::assets::Assets;
use self::flake::{png, stl, svg};
use crate::Error;

/// A physics workbench for the DE1-SoC, and a virtual board to run it on.
#[derive(Parser)]
#[command(name = "frazil", version)]
pub enum Command {
    /// Boot the virtual board, with its console in the terminal and its panel in the browser
    #[expect(
        missing_docs,
        reason = "a field's comment would become a heading in the help"
    )]
    Run {
        #[command(flatten)]
        arguments: run::Arguments,
        #[command(flatten)]
        assets: Assets,
    },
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
    /// Does what was asked.
    pub fn execute(self) -> Result<(), Error> {
        match self {
            Self::Run { arguments, assets } => {
                let refusal = |cause| Error::usage(format_args!("{cause:#}"));
                run::execute(&arguments, &assets.convert().map_err(refusal)?)
            }
            Self::Image(arguments) => image::execute(&arguments),
            Self::Console(arguments) => console::execute(&arguments),
            Self::Sweep(arguments) => sweep::execute(&arguments),
            Self::Svg(arguments) => svg::execute(&arguments),
            Self::Png(arguments) => png::execute(&arguments),
            Self::Stl(arguments) => stl::execute(&arguments),
        }
    }
}

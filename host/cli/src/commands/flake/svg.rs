//! `frazil svg`: outlines for a laser cutter.

use std::path::PathBuf;

use super::drawing::Drawing;
use super::dump::{Dump, Wanted};
use super::piece::{Piece, Shaping, length_or_zero};
use crate::{Error, files, output};

/// What `frazil svg` takes.
#[derive(clap::Args)]
pub struct Arguments {
    /// The snow scene's `dump`, or - for standard input
    dump: PathBuf,
    /// Write this .svg file instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    shaping: Shaping,
    /// The width that the beam burns away; lines move off the ice by half of it
    #[arg(long, value_name = "MM", default_value = "0", value_parser = length_or_zero)]
    kerf: f64,
    /// Fill the ice, for viewing or printing, instead of outlining it
    #[arg(long)]
    solid: bool,
}

/// Writes the drawing, and describes it on standard error.
pub fn execute(arguments: &Arguments) -> Result<(), Error> {
    if let Some(output) = &arguments.output {
        super::check_name(output, &arguments.dump, "svg")?;
    }
    let dump = Dump::open(&arguments.dump, Wanted::Shape)?;
    let piece @ Piece { cell, .. } = &Piece::new(&dump.ice, &arguments.shaping)?;
    if arguments.kerf >= *cell {
        return Err(Error::usage(format_args!(
            "--kerf must be less than a cell, which is {cell:.3} mm; make the piece larger"
        )));
    }
    let mut drawing = Drawing::new(&piece.outlines, *cell, arguments.kerf);
    drawing.solid = arguments.solid;

    let svg = drawing.to_string();
    match &arguments.output {
        Some(path) => files::write(path, svg.as_bytes())?,
        None => output::show(svg.as_bytes()).map_err(output::failed)?,
    }
    piece.describe();
    Ok(())
}

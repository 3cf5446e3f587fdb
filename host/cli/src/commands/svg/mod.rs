//! `frazil svg`: a snowflake's `dump` as outlines for a laser cutter.

mod drawing;
mod dump;
mod lattice;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use drawing::Drawing;
use lattice::{Cells, Outline};

use crate::script::Script;
use crate::{Error, files, output};

const LENGTHS_MM: RangeInclusive<f64> = 0.01..=10_000.0;

/// What `frazil svg` takes.
#[derive(clap::Args)]
pub struct Arguments {
    /// The snow scene's `dump`, or - for standard input
    dump: PathBuf,
    /// Write this .svg file instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The longer side of the finished piece
    #[arg(long, value_name = "MM", default_value = "100", value_parser = length)]
    size: f64,
    /// The width of one hexagon across its flats, instead of --size
    #[arg(long, value_name = "MM", conflicts_with = "size", value_parser = length)]
    cell: Option<f64>,
    /// The width that the beam burns away; lines move off the ice by half of it
    #[arg(long, value_name = "MM", default_value = "0", value_parser = length_or_zero)]
    kerf: f64,
    /// Fill holes of fewer cells than this
    #[arg(long, value_name = "CELLS")]
    min_hole: Option<usize>,
    /// Keep only the largest connected piece
    #[arg(long)]
    largest: bool,
    /// Fill the ice, for viewing or printing, instead of outlining it
    #[arg(long)]
    solid: bool,
}

fn length(text: &str) -> Result<f64, String> {
    let (least, most) = LENGTHS_MM.into_inner();
    let number = text.trim_end_matches("mm").trim().parse().ok();
    number
        .filter(|length| LENGTHS_MM.contains(length))
        .ok_or(format!("expected millimetres, from {least} to {most}"))
}

fn length_or_zero(text: &str) -> Result<f64, String> {
    if text.parse() == Ok(0.0) {
        Ok(0.0)
    } else {
        length(text)
    }
}

/// Writes the drawing, and describes it on standard error.
pub fn execute(arguments: &Arguments) -> Result<(), Error> {
    if let Some(output) = &arguments.output {
        check_name(output, &arguments.dump)
            .map_err(|cause| Error::usage(cause).at(output.display()))?;
    }
    let outlines = lattice::outlines(&chosen_ice(arguments)?);
    let cell = arguments.cell.unwrap_or_else(|| {
        let [width, height] = Drawing::new(&outlines, 1.0, 0.0).extent;
        arguments.size / width.max(height)
    });
    if arguments.kerf >= cell {
        return Err(Error::usage(format_args!(
            "--kerf must be less than a cell, which is {cell:.3} mm; make the piece larger"
        )));
    }
    let mut drawing = Drawing::new(&outlines, cell, arguments.kerf);
    drawing.solid = arguments.solid;

    let svg = drawing.to_string();
    match &arguments.output {
        Some(path) => files::write(path, svg.as_bytes())?,
        None => output::show(svg.as_bytes()).map_err(output::failed)?,
    }
    describe(&outlines, cell);
    Ok(())
}

/// Other programs go by a file's extension, so it must not promise another format.
fn check_name(output: &Path, dump: &Path) -> Result<(), &'static str> {
    if files::would_replace(output, dump) {
        return Err("the drawing would replace the dump; give --output another name");
    }
    match output.extension() {
        Some(other) if !other.eq_ignore_ascii_case("svg") && !files::is_stream(output) => {
            Err("the drawing is SVG and no other format; end its name in .svg")
        }
        _ => Ok(()),
    }
}

fn chosen_ice(arguments: &Arguments) -> Result<Cells, Error> {
    let name = arguments.dump.to_string_lossy();
    let mut ice = dump::read(&name, Script::open(&arguments.dump)?)?;
    if arguments.largest {
        let pieces = lattice::pieces(ice).into_iter();
        ice = pieces.max_by_key(Cells::len).unwrap_or_default();
    }
    if let Some(min_cells) = arguments.min_hole {
        lattice::fill_small_holes(&mut ice, min_cells);
    }
    Ok(ice)
}

fn describe(outlines: &[Outline], cell: f64) {
    let [width, height] = Drawing::new(outlines, cell, 0.0).extent;
    let holes = outlines.iter().filter(|outline| outline.area() < 0).count();
    let pieces = outlines.len() - holes;
    eprintln!(
        "{width:.1} x {height:.1} mm, cells of {cell:.3} mm; pieces: {pieces}, holes: {holes}"
    );
}

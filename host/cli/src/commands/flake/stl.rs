//! `frazil stl`: a closed solid, flat below and with the crystal's relief on top.
//!
//! Each cell is a hexagon above and below, with a wall wherever it has no neighbour. Hexagons that
//! touch share a whole side, so every edge of the mesh has exactly two faces.

use std::path::PathBuf;

use stl_io::{Triangle, Vector};

use super::dump::{Dump, Wanted};
use super::field::{Field, Spot};
use super::lattice::{corners, extent, neighbours, position};
use super::piece::{Piece, Shaping, length, length_or_zero};
use crate::Error;
use crate::files::Draft;

/// A hexagon's corners in threes, anticlockwise when seen from below.
const FAN: [[usize; 3]; 4] = [[0, 1, 2], [2, 3, 4], [4, 5, 0], [0, 2, 4]];

/// What `frazil stl` takes.
#[derive(clap::Args)]
pub struct Arguments {
    /// The snow scene's `dump relief` or `dump`, or - for standard input
    dump: PathBuf,
    /// The .stl file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    shaping: Shaping,
    /// How thick the lowest ice is
    #[arg(long, value_name = "MM", default_value = "2", value_parser = length)]
    thickness: f64,
    /// How far the highest ice rises above that
    #[arg(long, value_name = "MM", default_value = "1.5", value_parser = length_or_zero)]
    relief: f64,
}

/// Writes the solid, and describes it on standard error.
pub fn execute(arguments: &Arguments) -> Result<(), Error> {
    super::check_name(&arguments.output, &arguments.dump, "stl")?;
    let dump = Dump::open(&arguments.dump, Wanted::Relief)?;
    let piece = Piece::new(&dump.ice, &arguments.shaping)?;
    let tops = tops(&dump.heights(), &piece, arguments);
    let [[left, _], [_, bottom]] = extent(&piece.ice);

    let faces_of = |spot: Spot| {
        let (corners, around) = (corners(spot), neighbours(spot));
        // The page's y runs down, and the printer's away from the viewer.
        let below = corners
            .map(position)
            .map(|[x, y]| [x - left, bottom - y, 0.0].map(|at| (at * piece.cell) as f32));
        let above: [[f32; 3]; 6] = std::array::from_fn(|corner| {
            // Whole numbers sum alike in any order, so the three cells agree on their corner.
            let cells = [spot, around[corner], around[(corner + 5) % 6]].map(|it| tops.get(it));
            let count = cells.iter().filter(|&&top| top != 0).count();
            let [x, y, _] = below[corner];
            [
                x,
                y,
                cells.iter().sum::<u32>() as f32 / count as f32 / 1000.0,
            ]
        });
        let lids = FAN.into_iter().flat_map(move |[a, b, c]| {
            [
                [below[a], below[b], below[c]],
                [above[c], above[b], above[a]],
            ]
        });
        let is_open = around.map(|next| !piece.ice.get(next));
        let open = (0..6).filter(move |&side| is_open[side]);
        let walls = open.flat_map(move |from| {
            let to = (from + 1) % 6;
            [
                [below[to], below[from], above[from]],
                [above[from], above[to], below[to]],
            ]
        });
        lids.chain(walls).map(triangle)
    };
    let sides: usize = piece
        .outlines
        .iter()
        .map(|outline| outline.corners.len())
        .sum();
    let count = 2 * (FAN.len() * piece.ice.cells().count() + sides);
    let mut faces = piece.ice.cells().flat_map(faces_of);
    let counted = (0..count).map(|_| faces.next().expect("the faces were counted"));
    Draft::create(&arguments.output)?.complete_with(|file| stl_io::write_stl(file, counted))?;
    piece.describe();
    Ok(())
}

/// How high each cell of the piece is, in micrometres. What was added to the flake is lowest.
fn tops(heights: &Field<Option<u16>>, piece: &Piece, arguments: &Arguments) -> Field<u32> {
    let all = piece.ice.cells().filter_map(|spot| heights.get(spot));
    let (least, most) = (all.clone().min().unwrap_or(0), all.max().unwrap_or(0));
    piece.ice.map(|spot| {
        let part = f64::from(
            heights
                .get(spot)
                .map_or(0, |height| height.saturating_sub(least)),
        ) / f64::from((most - least).max(1));
        let top = arguments.thickness + arguments.relief * part;
        u32::from(piece.ice.get(spot)) * (1000.0 * top).round() as u32
    })
}

fn triangle(corners: [[f32; 3]; 3]) -> Triangle {
    let [a, b, c] = corners.map(glam::Vec3::from);
    Triangle {
        normal: Vector::new((b - a).cross(c - a).normalize_or_zero().into()),
        vertices: corners.map(Vector::new),
    }
}

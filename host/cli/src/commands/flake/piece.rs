//! A flake made ready for the workshop: cleaned, strengthened and given a size.

use std::ops::RangeInclusive;

use super::field::Ice;
use super::lattice::{self, Outline, centre, position};
use super::thicken::{reach_for, thicken};
use crate::Error;

const LENGTHS_MM: RangeInclusive<f64> = 0.01..=10_000.0;
/// The least material around a hanging hole.
const EYELET_MM: f64 = 1.5;
/// The most cells that thickening or an eyelet may reach out.
const MAX_REACH: f64 = 400.0;

/// What `frazil svg` and `frazil stl` have in common.
#[derive(clap::Args)]
pub struct Shaping {
    /// The longer side of the finished piece
    #[arg(long, value_name = "MM", default_value = "100", value_parser = length)]
    size: f64,
    /// The width of one hexagon across its flats, instead of --size
    #[arg(long, value_name = "MM", conflicts_with = "size", value_parser = length)]
    cell: Option<f64>,
    /// Thicken branches that are narrower than this
    #[arg(long, value_name = "MM", value_parser = length)]
    min_width: Option<f64>,
    /// Add an eyelet on top, with a hole of this diameter
    #[arg(long, value_name = "MM", value_parser = length)]
    hole: Option<f64>,
    /// Fill holes of fewer cells than this
    #[arg(long, value_name = "CELLS")]
    min_hole: Option<usize>,
    /// Keep only the largest connected piece
    #[arg(long)]
    largest: bool,
}

pub fn length(text: &str) -> Result<f64, String> {
    let (least, most) = LENGTHS_MM.into_inner();
    let number = text.trim_end_matches("mm").trim().parse().ok();
    number
        .filter(|length| LENGTHS_MM.contains(length))
        .ok_or(format!("expected millimetres, from {least} to {most}"))
}

pub fn length_or_zero(text: &str) -> Result<f64, String> {
    if text.parse() == Ok(0.0) {
        Ok(0.0)
    } else {
        length(text)
    }
}

pub struct Piece {
    pub ice: Ice,
    pub outlines: Vec<Outline>,
    /// The width of a cell across its flats, in millimetres.
    pub cell: f64,
}

impl Piece {
    pub fn new(ice: &Ice, shaping: &Shaping) -> Result<Self, Error> {
        let largest = shaping
            .largest
            .then(|| lattice::pieces(ice.clone()).max_by_key(Vec::len));
        let largest = largest.flatten().map(|cells| Ice::of(cells.into_iter(), 0));
        let bare = largest.as_ref().unwrap_or(ice);

        // What is added makes the piece larger, and so with --size its cells smaller. It is then
        // shaped again for cells a little smaller still, until none of its parts falls short.
        let cell_of = |ice: &Ice| {
            shaping
                .cell
                .unwrap_or_else(|| shaping.size / longer_side(ice))
        };
        let mut planned = cell_of(bare);
        loop {
            let ice = shaped(bare, shaping, planned)?;
            let cell = cell_of(&ice);
            if cell >= planned {
                let outlines = lattice::outlines(&ice);
                return Ok(Self {
                    ice,
                    outlines,
                    cell,
                });
            }
            planned = 0.99 * cell;
        }
    }

    /// Its size and its parts, on standard error.
    pub fn describe(&self) {
        let [width, height] = sides(&self.ice).map(|side| side * self.cell);
        let holes = self
            .outlines
            .iter()
            .filter(|outline| outline.area() < 0)
            .count();
        let (pieces, cell) = (self.outlines.len() - holes, self.cell);
        eprintln!(
            "{width:.1} x {height:.1} mm, cells of {cell:.3} mm; pieces: {pieces}, holes: {holes}"
        );
    }
}

fn sides(ice: &Ice) -> [f64; 2] {
    let [low, high] = lattice::extent(ice);
    [0, 1].map(|axis| high[axis] - low[axis])
}

fn longer_side(ice: &Ice) -> f64 {
    let [width, height] = sides(ice);
    width.max(height)
}

/// The ice with all that is asked for, if a cell is so many millimetres wide.
fn shaped(bare: &Ice, shaping: &Shaping, cell: f64) -> Result<Ice, Error> {
    let width = shaping.min_width.unwrap_or(0.0);
    let eyelet = shaping
        .hole
        .map(|hole| [hole / 2.0, width.max(EYELET_MM)].map(|mm| mm / cell));
    if width / cell / 2.0 > MAX_REACH || eyelet.is_some_and(|[hole, wall]| hole + wall > MAX_REACH)
    {
        return Err(Error::usage(
            "--min-width or --hole leaves no room for the flake; make the piece larger",
        ));
    }
    let mut ice = thicken(bare, reach_for(width / cell));
    if let Some(min_cells) = shaping.min_hole {
        lattice::fill_small_holes(&mut ice, min_cells);
    }
    Ok(match eyelet {
        Some([hole, wall]) => with_eyelet(&ice, hole, wall),
        None => ice,
    })
}

/// Sets a ring on the highest tip, around a clear `radius`. Lengths are in cells.
fn with_eyelet(ice: &Ice, radius: f64, wall: f64) -> Ice {
    /// From a cell's centre to its corners.
    const SIDE: f64 = 0.578;
    let middle = 3 * (ice.cols.start + ice.cols.end - 1) / 2;
    let tips = ice.cells().map(centre);
    let tip = tips
        .min_by_key(|&(x, y)| (y, (x - middle).abs()))
        .expect("there is ice");
    let (inner, outer) = (radius + SIDE, radius + wall + 2.0 * SIDE);
    // The tip just clears the hole, so that the ring's whole wall overlaps the branch.
    let [x, y] = position(tip);
    let y = y - inner - 0.01;

    let mut joined = Ice::of(ice.cells(), (2.0 * outer) as i32 + 2);
    for spot in joined.spots() {
        let [across, down] = position(centre(spot));
        let squared = (across - x).powi(2) + (down - y).powi(2);
        if squared <= outer * outer {
            joined.set(spot, squared >= inner * inner);
        }
    }
    joined
}

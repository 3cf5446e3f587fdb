//! A cube's faces in one picture.

use image::{RgbImage, imageops};

use super::cube::{self, BACK, Cube, turned};
use crate::picture::distance;

/// A way to lay the faces out.
pub struct Layout {
    pub name: &'static str,
    /// Columns and rows.
    pub shape: (u32, u32),
    fold: fn(&Grid) -> Cube,
}

pub const LAYOUTS: [Layout; 4] = [
    Layout {
        name: "a horizontal cross",
        shape: (4, 3),
        fold: horizontal_cross,
    },
    Layout {
        name: "a vertical cross",
        shape: (3, 4),
        fold: vertical_cross,
    },
    Layout {
        name: "a row of faces",
        shape: (6, 1),
        fold: |grid| Cube([0, 1, 2, 3, 4, 5].map(|column| grid.cell(column, 0))).best_fit(),
    },
    Layout {
        name: "a column of faces",
        shape: (1, 6),
        fold: |grid| Cube([0, 1, 2, 3, 4, 5].map(|row| grid.cell(0, row))).best_fit(),
    },
];

impl Layout {
    pub fn fold(&self, source: &RgbImage) -> Cube {
        let shape = self.shape;
        (self.fold)(&Grid { source, shape })
    }
}

struct Grid<'a> {
    source: &'a RgbImage,
    shape: (u32, u32),
}

impl Grid<'_> {
    fn cell(&self, column: u32, row: u32) -> RgbImage {
        let (width, height) = self.source.dimensions();
        let (columns, rows) = self.shape;
        let (left, top) = (column * width / columns, row * height / rows);
        let cell = imageops::crop_imm(self.source, left, top, width / columns, height / rows);
        cube::face(&cell.to_image())
    }
}

/// The top and the bottom may hang on any of the four sides, and are turned to hang on the front.
fn horizontal_cross(grid: &Grid) -> Cube {
    let [left, front, right, back] = [0, 1, 2, 3].map(|column| grid.cell(column, 1));
    let [above, below] =
        [0, 2].map(|row| filled([0, 1, 2, 3].map(|column| grid.cell(column, row))));
    let top = turned(grid.cell(above, 0), 4 + USUAL - above);
    let bottom = turned(grid.cell(below, 2), 4 + below - USUAL);
    Cube([right, left, top, bottom, front, back])
}

/// The arms may be in any row. The back is upside down if the cube was truly unfolded, but some
/// programs draw it upright.
fn vertical_cross(grid: &Grid) -> Cube {
    let arms = filled([0, 1, 2, 3].map(|row| grid.cell(0, row)));
    let [front, bottom, back, top] = [0, 1, 2, 3].map(|down| grid.cell(1, (arms + down) % 4));
    let (left, right) = (grid.cell(0, arms), grid.cell(2, arms));
    Cube([right, left, top, bottom, front, turned(back, 2)]).best_turn(BACK)
}

/// Where along a cross its arms usually are.
const USUAL: u32 = 1;

/// Which of four cells holds a face, the others being blank. It is the usual one unless another
/// plainly has more in it, since a face can be as black as a blank, and a blank can hold a label.
fn filled(cells: [RgbImage; 4]) -> u32 {
    /// What JPEG's noise stays within, over three channels.
    const TOLERANCE: u32 = 12;
    const PLAINLY: usize = 4;

    let mut pixels = Vec::from_iter(
        cells
            .iter()
            .flat_map(|cell| cell.pixels().map(|pixel| pixel.0)),
    );
    let middle = pixels.len() / 2;
    let blank = *pixels.select_nth_unstable(middle).1;
    let counts = cells.map(|cell| {
        let marked = cell
            .pixels()
            .filter(|pixel| distance(pixel.0, blank) > TOLERANCE);
        marked.count()
    });
    let fullest = (0..4).max_by_key(|&index| counts[index as usize]);
    fullest
        .filter(|&index| counts[index as usize] > PLAINLY * counts[USUAL as usize])
        .unwrap_or(USUAL)
}

//! Which part of a grid a picture shows, in true proportions.

use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::Area;
use crate::snow::{Cell, Lattice};

/// Fraction bits of a place on the grid.
pub(super) const BITS: u32 = 20;
const CELL: i64 = 1 << BITS;

/// Cell (col, row) reaches from col to col + 1 across, and from row to row + 1 down, or half a cell
/// lower in an odd column of hexagons. Those columns are √3/2 of a row apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Camera {
    pub(super) is_hex: bool,
    /// What the middle of the top left pixel shows.
    pub(super) origin: [i64; 2],
    /// How many rows a pixel is high.
    step: u32,
}

impl Camera {
    /// The most pixels that may lie between one cell and the next, and the fewest.
    pub const ZOOMS: [f32; 2] = [4096.0, 1.0 / 16.0];
    /// Closer than this, cells have their own shape. Further out, they blend.
    const SHARP_FROM: f32 = 2.5;

    /// Shows the middle of `cell` at `pixel`, counted from the picture's corner, with `zoom` pixels
    /// from one cell to the next.
    pub fn new(lattice: Lattice, cell: Cell, pixel: [f32; 2], zoom: f32) -> Self {
        let mut camera = Self {
            is_hex: lattice == Lattice::Hex,
            origin: [0; 2],
            step: 0,
        };
        let middle = [cell.col, cell.row].map(|index| index as i64 * CELL + CELL / 2);
        camera.aim(
            [middle[0], middle[1] + camera.drop(cell.col as i64)],
            pixel,
            zoom,
        );
        camera
    }

    /// Pixels from one cell to the next.
    pub fn zoom(&self) -> f32 {
        CELL as f32 / self.step as f32
    }

    /// Takes on a new zoom, and keeps what `pixel` shows where it is.
    pub fn zoom_about(&mut self, pixel: [i32; 2], zoom: f32) {
        self.aim(self.place(pixel), pixel.map(|at| at as f32 + 0.5), zoom);
    }

    /// Moves the picture so many pixels right and down.
    pub fn pan(&mut self, pixels: [i32; 2]) {
        self.origin = self.place(pixels.map(|by| -by));
    }

    /// Moves the picture no further than it must for `pixel` to show a grid of that size.
    pub fn confine(&mut self, pixel: [i32; 2], size: [usize; 2]) {
        for (axis, place) in self.place(pixel).into_iter().enumerate() {
            self.origin[axis] += place.clamp(0, size[axis] as i64 * CELL - 1) - place;
        }
    }

    /// Whether it is within reach of a grid on `lattice`, as one that was loaded may not be.
    pub fn is_sane(&self, lattice: Lattice) -> bool {
        let [most, least] = Self::ZOOMS;
        self.is_hex == (lattice == Lattice::Hex)
            && (least..=most).contains(&self.zoom())
            && self.origin.iter().all(|at| at.unsigned_abs() < 1 << 36)
    }

    /// The column and the row that a pixel shows, which may lie off the grid.
    #[inline]
    pub fn cell_at(&self, pixel: [i32; 2]) -> [i32; 2] {
        let [x, y] = self.place(pixel);
        let in_column = |col: i64| (col, (y - self.drop(col)) >> BITS);
        let (mut col, mut row) = in_column(x >> BITS);
        if self.is_hex && self.is_sharp() {
            // A hexagon's corners reach into the next column.
            let distance = |(col, row): (i64, i64)| {
                let across = x - col * CELL - CELL / 2;
                let down = y - self.drop(col) - row * CELL - CELL / 2;
                3 * across * across + 4 * down * down
            };
            let other = in_column(col + if x & (CELL - 1) < CELL / 2 { -1 } else { 1 });
            if distance(other) < distance((col, row)) {
                (col, row) = other;
            }
        }
        [col as i32, row as i32]
    }

    /// The pixels whose colour an area of cells has a part in, across and down. They may lie
    /// outside the picture.
    pub fn pixels_of(&self) -> impl Fn(Area) -> [Range<i32>; 2] + use<> {
        let reach = [1, 4, 8, 16][self.level()];
        let (origin, inverse) = (
            self.origin,
            self.steps().map(|step| (1 << 36) / i64::from(step)),
        );
        move |area| {
            [0, 1].map(|axis| {
                let pixel = |index: usize, beyond: i64| {
                    ((((index as i64 + beyond) * CELL - origin[axis]) * inverse[axis]) >> 36) as i32
                };
                pixel(area.first[axis], -reach)..pixel(area.last[axis], 1 + reach) + 2
            })
        }
    }

    pub(super) fn is_sharp(&self) -> bool {
        self.step < (CELL as f32 / Self::SHARP_FROM) as u32
    }

    /// How often the cells' tones must be halved, for no texel to be much smaller than a pixel.
    pub(super) fn level(&self) -> usize {
        let halvings = (self.step / (CELL as u32 / 3 * 2)).max(1).ilog2();
        halvings.min(3) as usize
    }

    /// How many columns a pixel is wide, and how many rows high.
    #[inline]
    pub(super) fn steps(&self) -> [u32; 2] {
        // 2/√3, as the FPGA's scan-out has it.
        let across = (u64::from(self.step) * 2365 / 2048) as u32;
        [if self.is_hex { across } else { self.step }, self.step]
    }

    /// The place on the grid that the middle of a pixel shows.
    #[inline]
    pub(super) fn place(&self, pixel: [i32; 2]) -> [i64; 2] {
        let steps = self.steps();
        [0, 1].map(|axis| self.origin[axis] + i64::from(pixel[axis]) * i64::from(steps[axis]))
    }

    fn aim(&mut self, place: [i64; 2], pixel: [f32; 2], zoom: f32) {
        let [most, least] = Self::ZOOMS;
        self.step = (CELL as f32 / zoom.clamp(least, most) + 0.5) as u32;
        let offset = |axis: usize| (f64::from(pixel[axis]) - 0.5) * f64::from(self.steps()[axis]);
        self.origin = [0, 1].map(|axis| place[axis] - offset(axis) as i64);
    }

    #[inline]
    fn drop(&self, col: i64) -> i64 {
        i64::from(self.is_hex) * (col & 1) * (CELL / 2)
    }
}

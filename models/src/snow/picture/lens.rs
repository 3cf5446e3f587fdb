//! Resamples a relief's tones as rows of pixels.
//!
//! A pixel blends two rows of each of two columns. Zoomed in, the weights steepen until they change
//! within a pixel, and lean with the row, so that the seams trace hexagons with smooth edges.

use super::blend::{self, Columns, GROUP, PIXELS, Pair, Stride, TEXELS};
use super::camera::{BITS, Camera};
use super::light::{Shading, Texel};
use super::relief::Relief;

/// Pixels that are resampled at a time. At the widest view, they span under 4,096 cells.
const RUN: usize = 160;
/// Fraction bits of a place between two texels.
const BETWEEN_BITS: u32 = 16;
const HALF: i32 = 1 << (BETWEEN_BITS - 1);

/// What lies above and below the grid.
static SKY: [Texel; TEXELS] = [0; TEXELS];

/// What one row of pixels is made from.
pub struct Sight<'a> {
    /// For the even columns and the odd ones: the nearer row, the further one, and its part.
    rows: [([Option<&'a [Texel]>; 2], u8); 2],
    /// Texels in a row.
    width: usize,
    /// Where pixel 0 lies, from the middle of the first texel.
    left: i64,
    stride: Stride,
}

impl<'a> Sight<'a> {
    /// Row `y` of a camera's picture. The relief must be shaded.
    pub fn new(relief: &'a Relief, camera: &Camera, shading: Shading, y: i32) -> Self {
        let level = camera.level() as u32;
        let steepness = match camera.is_sharp() {
            true => (96.0 * camera.zoom()) as i16,
            false => 128,
        };
        let [left, down] = camera.place([0, y]);
        let [even, odd] = [0, 1].map(|parity| {
            let drop = match (camera.is_hex, level) {
                (false, _) => 0,
                (true, 0) => parity << (BITS - 1),
                (true, _) => 1 << (BITS - 2),
            };
            // The last row whose middle lies above, and how far this is past halfway to the next.
            let place = ((down - drop) >> level) - (1 << (BITS - 1));
            let between = (place >> (BITS - BETWEEN_BITS)) as u16;
            (place >> BITS, i32::from(between) - HALF)
        });
        // Where the seam between an even column and the next lies: nearer to the further cell.
        let bulge = |between: i32| (HALF - between.abs()).pow(2) >> BETWEEN_BITS;
        let lean = i32::from(camera.is_sharp()) * (bulge(even.1) - bulge(odd.1)) * 2 / 3;
        let rows = |(row, between): (i64, i32)| {
            let (nearer, part) = blend::weigh(between as i16, steepness);
            let texels = |lower: usize| relief.texels_from(level as usize, row + lower as i64);
            ([texels(nearer), texels(1 - nearer)], part)
        };
        Self {
            rows: [rows(even), rows(odd)],
            width: relief.width(level as usize),
            left: left - (1 << (BITS + level - 1)),
            stride: Stride {
                step: camera.steps()[0],
                bits: BITS + level,
                lean: lean as i16,
                steepness,
                levels: shading.levels(),
            },
        }
    }
}

/// Draws pictures, on one core.
#[derive(bytemuck::Zeroable)]
pub struct Lens {
    columns: Columns,
}

impl Lens {
    /// Fills `pixels` with palette entries, from `x` rightwards.
    pub fn draw(&mut self, sight: &Sight, x: i32, pixels: &mut [[u8; PIXELS]]) {
        let Stride { step, bits, .. } = sight.stride;
        for (pixels, x) in pixels.chunks_mut(RUN / PIXELS).zip((x..).step_by(RUN)) {
            // The run starts from an even column, so that an index tells a column's parity.
            let place = sight.left + i64::from(x) * i64::from(step);
            let first = (place >> bits) as isize & !1;
            let place = place as u32 & ((2 << bits) - 1);
            let count = ((place + step * (pixels.len() * PIXELS - 1) as u32) >> bits) as usize + 2;

            let index = |col: usize| (col as isize - first).clamp(0, count as isize) as usize;
            let (start, end) = (index(0), index(sight.width));
            if start < end {
                let (col, groups) = (first.max(0) as usize, (end - start).div_ceil(GROUP));
                let pair = |parity: usize| {
                    let (rows, part) = sight.rows[parity];
                    let from = |row: usize| rows[row].map_or(&SKY[..], |row| &row[col..]);
                    Pair {
                        near: from(0),
                        far: from(1),
                        part,
                    }
                };
                blend::down([pair(0), pair(1)], &mut self.columns, start, groups);
            }
            if end - start < count {
                self.columns.tones[..start].fill(0);
                self.columns.tones[end..count].fill(0);
            }
            blend::across(&self.columns, place, &sight.stride, pixels);
        }
    }
}

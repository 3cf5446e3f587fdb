//! A map of how near the particles are, at one scale.
//!
//! A cell has a bit for each of eight [`REACHES`], which tells that a particle may lie within it.
//! So a particle is entered by ORing a stamp over its surroundings, four cells to a word.

use bytemuck::{Zeroable, must_cast_slice};

use super::heading::{LENGTH_BITS, Length};
use crate::dla::{Bounds, Pixel, Point};

/// Fraction bits of a length in cells.
const FRACTION_BITS: u32 = LENGTH_BITS;
/// From 6 cells down to just over √2, each about five sixths of the last.
const REACHES: [u32; 8] = [96, 82, 68, 57, 48, 40, 32, 23];
const RANGE: usize = REACHES[0] as usize >> FRACTION_BITS;

/// A particle is placed in one of 2^`SPOT_BITS` spots along each side of its cell.
pub(super) const SPOT_BITS: u32 = 2;
const SPOTS: usize = 1 << SPOT_BITS;

/// Cells in a word. A strip is a column of words, so that cells which are near share a cache line.
const LANES: usize = 4;
const STAMP_ROWS: usize = 2 * RANGE + 1;
const STAMP_STRIPS: usize = (2 * RANGE).div_ceil(LANES) + 1;
type Stamp = [[u32; STAMP_ROWS]; STAMP_STRIPS];

/// By the particle's spot down its cell, and its spot along the word in which the stamp starts.
static STAMPS: [[Stamp; LANES * SPOTS]; SPOTS] = {
    let mut stamps = [[[[0; _]; _]; _]; _];
    let mut index = 0;
    while index < SPOTS * LANES * SPOTS {
        let (down, along) = (index % SPOTS, index / SPOTS);
        stamps[down][along] = stamp(along + RANGE * SPOTS, down + RANGE * SPOTS);
        index += 1;
    }
    stamps
};

/// For a particle in the spot (`x`, `y`) of the stamp.
const fn stamp(x: usize, y: usize) -> Stamp {
    const fn gap(cell: usize, spot: usize) -> u32 {
        let spots =
            (cell * SPOTS).saturating_sub(spot + 1) + spot.saturating_sub((cell + 1) * SPOTS);
        (spots as u32) << (FRACTION_BITS - SPOT_BITS)
    }
    let mut stamp = [[0; _]; _];
    let mut index = 0;
    while index < STAMP_STRIPS * LANES * STAMP_ROWS {
        let (column, row) = (index / STAMP_ROWS, index % STAMP_ROWS);
        let squared = gap(column, x).pow(2) + gap(row, y).pow(2);
        let mut bit = 0;
        while bit < REACHES.len() && squared < REACHES[bit].pow(2) {
            stamp[column / LANES][row] |= 1 << (8 * (column % LANES) + bit);
            bit += 1;
        }
        index += 1;
    }
    stamp
}

/// For each content of a cell, the longest reach that holds no particle.
static GAPS: [u8; 256] = {
    let mut gaps = [0; _];
    let mut bit = 0;
    while bit < REACHES.len() {
        gaps[(1 << bit) - 1] = REACHES[bit] as u8;
        bit += 1;
    }
    gaps
};

/// The words of a grid. Rows beyond a strip's end fall in other strips, or in spare words.
pub(super) const fn words(bits: u32, side: usize) -> usize {
    side / LANES * stride(side) + rows(bits)
}

/// How many rows the coordinates of a [`Point`] can tell apart, so that no index needs checking.
const fn rows(bits: u32) -> usize {
    1 << (i32::BITS - Point::BITS - bits)
}

/// What a grid whose cells are 2^`BITS` diameters wide knows of one of them.
#[derive(Clone, Copy)]
pub(super) struct Cell<const BITS: u32>(u8);

impl<const BITS: u32> Cell<BITS> {
    /// Whether a particle may be within the shortest reach.
    #[inline]
    pub fn is_close(self) -> bool {
        self.0 == u8::MAX
    }

    /// Whether none is within the longest.
    #[inline]
    pub fn is_far(self) -> bool {
        self.0 == 0
    }

    /// No particle's centre is nearer than this.
    #[inline]
    pub fn gap(self) -> Length {
        Length::from(GAPS[usize::from(self.0)]) << BITS
    }
}

/// More than `side`, so that neighbouring strips fall in different sets of a cache.
const fn stride(side: usize) -> usize {
    side + 24
}

/// Its cells are 2^`BITS` diameters wide. Places that are about `SIDE` cells apart share a cell,
/// which can only make a gap seem smaller.
#[derive(Zeroable)]
pub(super) struct Grid<const BITS: u32, const SIDE: usize, const WORDS: usize>([u32; WORDS]);

impl<const BITS: u32, const SIDE: usize, const WORDS: usize> Grid<BITS, SIDE, WORDS> {
    #[inline]
    pub fn cell(&self, at: Point) -> Cell<BITS> {
        let Pixel { x, y } = at.cell(BITS);
        let cells: &[u8] = must_cast_slice(&self.0);
        Cell(cells[LANES * Self::index(x >> LANES.ilog2(), y) + x as usize % LANES])
    }

    #[inline]
    pub fn add(&mut self, at: Point) {
        let Pixel { x, y } = at.cell(BITS).moved((-(RANGE as i32), -(RANGE as i32)));
        let spot = |axis: i32| (axis >> (Point::BITS + BITS - SPOT_BITS)) as usize % SPOTS;
        let stamp = &STAMPS[spot(at.y)][x as usize % LANES * SPOTS + spot(at.x)];
        for (strip, marks) in (x >> LANES.ilog2()..).zip(stamp) {
            let words = &mut self.0[Self::index(strip, y)..][..STAMP_ROWS];
            for (word, marks) in words.iter_mut().zip(marks) {
                *word |= marks;
            }
        }
    }

    /// Forgets all particles, given a rectangle that holds them.
    pub fn clear(&mut self, used: Bounds) {
        let cells = used.coarsened(BITS).grown(RANGE as i32);
        for strip in cells.min.x >> LANES.ilog2()..=cells.max.x >> LANES.ilog2() {
            self.0[Self::index(strip, cells.min.y)..][..cells.height() as usize].fill(0);
        }
    }

    #[inline]
    fn index(strip: i32, row: i32) -> usize {
        const { assert!(WORDS == words(BITS, SIDE)) };
        strip as usize % (SIDE / LANES) * stride(SIDE) + (row + rows(BITS) as i32 / 2) as usize
    }
}

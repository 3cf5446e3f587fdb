//! The ice of a whole grid, and its tones at full size and halved three times.
//!
//! Tones are worked out a block at a time, and only when a picture is wanted.

use core::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::blend::GROUP;
use super::height::height_by_age;
use super::light::{Shading, Texel};
use crate::snow::{Cell, Lattice, Tag};

/// Cells along a block's side.
const BLOCK: usize = 8;
const LAST: usize = BLOCK - 1;
const LEVELS: usize = BLOCK.ilog2() as usize + 1;

/// A box of cells, as the column and row of two corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The top left cell.
    pub first: [usize; 2],
    /// The bottom right one.
    pub last: [usize; 2],
}

impl Area {
    /// Covers nothing, until it has [taken in](Self::take_in) a cell.
    pub const NOTHING: Self = Self {
        first: [usize::MAX; 2],
        last: [0; 2],
    };

    /// Grows to cover `cell`.
    #[inline]
    pub fn take_in(&mut self, cell: Cell) {
        self.first = [self.first[0].min(cell.col), self.first[1].min(cell.row)];
        self.last = [self.last[0].max(cell.col), self.last[1].max(cell.row)];
    }

    /// The cell at that position among its [`cells`](Self::cells).
    pub fn cell(self, index: usize) -> Option<Cell> {
        let rows = (self.last[1] + 1).checked_sub(self.first[1])?;
        let cell = Cell::new(self.first[0] + index / rows, self.first[1] + index % rows);
        (cell.col <= self.last[0]).then_some(cell)
    }

    /// Its cells, column by column.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> {
        let [cols, rows] = [0, 1].map(|axis| self.first[axis]..self.last[axis] + 1);
        cols.flat_map(move |col| rows.clone().map(move |row| Cell::new(col, row)))
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Block {
    has_ice: u8,
    /// A bit for each row whose tones are out of date.
    stale_rows: u8,
}

/// It lives in borrowed memory, since the firmware has no heap.
pub struct Relief<'a> {
    /// Row by row, within a frame of sky one cell wide.
    tags: &'a mut [Tag],
    texels: [&'a mut [Texel]; LEVELS],
    blocks: &'a mut [Block],
    /// The first `stale_count` are the blocks whose tones are out of date.
    stale: &'a mut [u32],
    stale_count: usize,
    /// Blocks across and down.
    size: [usize; 2],
    lattice: Lattice,
    bounds: Area,
}

impl<'a> Relief<'a> {
    /// How many words one for such a grid needs.
    pub const fn words(columns: usize, rows: usize) -> usize {
        let (across, down) = (columns.div_ceil(BLOCK), rows.div_ceil(BLOCK));
        let tags = (across * BLOCK + 2) * (down * BLOCK + 2);
        // A block takes its texels, a `Block` and a place in the list of stale ones.
        let halves = 64 + 16 + 4 + 1 + 1 + 2;
        tags + (across * down * halves + LEVELS * GROUP) / 2
    }

    /// An empty sky of hexagons, in so many [`words`](Self::words) of zeros.
    pub fn new(memory: &'a mut [u32], columns: usize, rows: usize) -> Self {
        let size = [columns, rows].map(|cells| cells.div_ceil(BLOCK));
        let count = size[0] * size[1];
        let (tags, rest) = memory.split_at_mut((size[0] * BLOCK + 2) * (size[1] * BLOCK + 2));
        let (stale, rest) = rest.split_at_mut(count);
        let mut rest: &mut [Texel] = cast_slice_mut(rest);
        let texels = core::array::from_fn(|level| {
            let length = count * (BLOCK >> level).pow(2) + GROUP;
            rest.split_off_mut(..length)
                .expect("there are enough words")
        });
        Self {
            tags: cast_slice_mut(tags),
            texels,
            blocks: cast_slice_mut(rest),
            stale,
            stale_count: 0,
            size,
            lattice: Lattice::Hex,
            bounds: Area::NOTHING,
        }
    }

    /// Melts all the ice.
    pub fn clear(&mut self) {
        if let Some(Area { first, last }) = self.bounds() {
            for row in first[1]..=last[1] {
                let start = self.index(Cell::new(first[0], row));
                self.tags[start..=start + last[0] - first[0]].fill(Tag::SKY);
                for level in 0..LEVELS {
                    let start = (row >> level) * self.width(level);
                    let texels = start + (first[0] >> level)..=start + (last[0] >> level);
                    self.texels[level][texels].fill(0);
                }
            }
            self.blocks.fill(Block::zeroed());
        }
        (self.stale_count, self.bounds) = (0, Area::NOTHING);
    }

    /// Changes which cells touch.
    pub fn set_lattice(&mut self, lattice: Lattice) {
        if core::mem::replace(&mut self.lattice, lattice) != lattice {
            self.spoil_all();
        }
    }

    /// The smallest box around the ice, if there is any.
    pub fn bounds(&self) -> Option<Area> {
        (self.bounds != Area::NOTHING).then_some(self.bounds)
    }

    /// The tag of a cell of the grid, if it is ice.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Tag> {
        Some(self.tags[self.index(cell)]).filter(|&tag| tag != Tag::SKY)
    }

    /// Makes a cell ice. The tag's ink is one that [`ink`](super::ink) gives.
    #[inline]
    pub fn set(&mut self, cell: Cell, tag: Tag) {
        self.tags[self.index(cell)] = tag;
        self.bounds.take_in(cell);
        let (across, [col, row]) = (self.size[0], [cell.col, cell.row].map(|at| at / BLOCK));
        self.blocks[row * across + col].has_ice = 1;
        // Its neighbours lose a rim, and may lie in the next block.
        let next = |at: usize, blocks: usize| {
            let next = match at % BLOCK {
                0 => (at / BLOCK).wrapping_sub(1),
                LAST => at / BLOCK + 1,
                _ => return None,
            };
            (next < blocks).then_some(next)
        };
        let beside = next(cell.col, across);
        let rows = (0b111 << (cell.row % BLOCK) >> 1) as u8;
        self.spoil_pair(row, (col, beside), rows);
        if let Some(other) = next(cell.row, self.size[1]) {
            self.spoil_pair(
                other,
                (col, beside),
                if other < row { 1 << LAST } else { 1 },
            );
        }
    }

    /// Has every tone worked out again, as a new [`Shading`] needs.
    pub fn spoil_all(&mut self) {
        (0..self.blocks.len()).for_each(|block| self.spoil(block, u8::MAX));
    }

    /// How many blocks wait to be shaded.
    pub fn backlog(&self) -> usize {
        self.stale_count
    }

    /// Brings the tones up to date, and tells `changed` of each area in which they differ. The
    /// halved ones are left out unless `is_seen_from_afar`, which must be the same in every call.
    pub fn shade(
        &mut self,
        shading: Shading,
        is_seen_from_afar: bool,
        mut changed: impl FnMut(Area),
    ) {
        for entry in 0..core::mem::take(&mut self.stale_count) {
            let block = self.stale[entry] as usize;
            let rows = core::mem::take(&mut self.blocks[block].stale_rows);
            let corner = Cell::new(block % self.size[0] * BLOCK, block / self.size[0] * BLOCK);
            let area = match self.lattice {
                Lattice::Hex => self.shade_block::<true>(corner, rows, shading),
                Lattice::Square => self.shade_block::<false>(corner, rows, shading),
            };
            if area != Area::NOTHING {
                if is_seen_from_afar {
                    (1..LEVELS).for_each(|level| self.halve(level, area));
                }
                changed(area);
            }
        }
    }

    /// Boxes that cover all the ice, and little else.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        let bounds = self.bounds;
        let [cols, rows] =
            [0, 1].map(|axis| bounds.first[axis] / BLOCK..bounds.last[axis] / BLOCK + 1);
        rows.flat_map(move |row| {
            let mut col = cols.start;
            let blocks = &self.blocks[row * self.size[0]..][cols.clone()];
            (blocks.chunk_by(|one, next| one.has_ice == next.has_ice)).filter_map(move |run| {
                col += run.len();
                (run[0].has_ice != 0).then(|| Area {
                    first: [(col - run.len()) * BLOCK, row * BLOCK],
                    last: [col * BLOCK - 1, (row + 1) * BLOCK - 1],
                })
            })
        })
    }

    /// Gives heights to ice that came without, as if it had grown evenly outwards to its present
    /// outline, and to `ice` cells. That raises a ridge along each branch.
    pub fn raise_by_shape(&mut self, ice: u32) {
        /// How much the width of a solid hexagon grows with each ring of cells.
        const WIDTH_PER_RING: f32 = 1.73;
        // A pass in each direction finds the distance from the sky, which the height holds for now.
        let measure = |relief: &mut Self, cell: Cell, side: isize| {
            let index = relief.index(cell);
            let tag = relief.tags[index];
            if tag == Tag::SKY {
                return;
            }
            let stride = relief.width(0) as isize + 2;
            let offsets = relief.lattice.offsets(cell.col).iter();
            let passed = offsets.filter(|&&(cols, rows)| cols == side || (cols, rows) == (0, side));
            let depths = passed.map(|(cols, rows)| {
                relief.tags[index.wrapping_add_signed(rows * stride + cols)].height() + 1
            });
            let known = if side < 0 { u16::MAX } else { tag.height() };
            relief.tags[index] = Tag::new(tag.ink(), depths.fold(known, u16::min));
        };
        self.bounds.cells().for_each(|cell| measure(self, cell, -1));
        self.bounds
            .cells()
            .rev()
            .for_each(|cell| measure(self, cell, 1));

        let width = libm::sqrtf(ice as f32);
        for cell in self.bounds.cells() {
            if let Some(tag) = self.get(cell) {
                let then = width - WIDTH_PER_RING * f32::from(tag.height());
                self.tags[self.index(cell)] = Tag::new(tag.ink(), height_by_age(then));
            }
        }
        self.spoil_all();
    }

    /// A level's texels from the start of a row of the grid, and a group more than that row has.
    #[inline]
    pub(super) fn texels_from(&self, level: usize, row: i64) -> Option<&[Texel]> {
        let rows = (self.size[1] * BLOCK) >> level;
        let is_on_grid = (0..rows as i64).contains(&row);
        is_on_grid.then(|| &self.texels[level][row as usize * self.width(level)..])
    }

    #[inline]
    fn spoil_pair(&mut self, row: usize, (col, beside): (usize, Option<usize>), rows: u8) {
        self.spoil(row * self.size[0] + col, rows);
        if let Some(col) = beside {
            self.spoil(row * self.size[0] + col, rows);
        }
    }

    #[inline]
    fn spoil(&mut self, index: usize, rows: u8) {
        let block = &mut self.blocks[index];
        if block.has_ice == 0 {
            return;
        }
        if block.stale_rows == 0 {
            self.stale[self.stale_count] = index as u32;
            self.stale_count += 1;
        }
        block.stale_rows |= rows;
    }

    #[inline(never)]
    fn shade_block<const IS_HEX: bool>(
        &mut self,
        corner: Cell,
        rows: u8,
        shading: Shading,
    ) -> Area {
        let (width, mut changed) = (self.width(0), Area::NOTHING);
        for row in (0..BLOCK).filter(|row| rows >> row & 1 != 0) {
            let row = corner.row + row;
            let line = |row: usize| -> &[Tag; BLOCK + 2] {
                let rest = &self.tags[row * (width + 2) + corner.col..];
                rest.first_chunk().expect("the frame surrounds each block")
            };
            let lines = [line(row), line(row + 1), line(row + 2)];
            let texels = &mut self.texels[0][row * width + corner.col..][..BLOCK];
            let mut cols = 0;
            for col in [0, 2, 4, 6] {
                // The rows of the neighbours to the side, which the compiler gets to know.
                let [even, odd] = if IS_HEX {
                    [[0, 1], [1, 2]]
                } else {
                    [[1, 1]; 2]
                };
                cols |= shade_cell(lines, col, even, shading, &mut texels[col]);
                cols |= shade_cell(lines, col + 1, odd, shading, &mut texels[col + 1]);
            }
            if cols != 0 {
                changed.take_in(Cell::new(corner.col + cols.trailing_zeros() as usize, row));
                changed.take_in(Cell::new(corner.col + cols.ilog2() as usize, row));
            }
        }
        changed
    }

    /// Each texel takes the mean tone of the four below it, on the ramp of the brightest. That one
    /// counts for more, since light grows faster than the tone and a glint would be lost.
    fn halve(&mut self, level: usize, area: Area) {
        let width = self.width(level);
        let [cols, rows]: [Range<usize>; 2] =
            [0, 1].map(|axis| area.first[axis] >> level..(area.last[axis] >> level) + 1);
        let (finer, coarser) = self.texels.split_at_mut(level);
        let (finer, coarser) = (&finer[level - 1], &mut coarser[0]);
        for row in rows {
            for col in cols.clone() {
                let first = 4 * row * width + 2 * col;
                let four = [0, 1, 2 * width, 2 * width + 1].map(|offset| finer[first + offset]);
                let brightest = four.into_iter().fold(0, u16::max);
                let sum: u16 = four.iter().map(|texel| texel >> u8::BITS).sum();
                let tone = (3 * sum + 4 * (brightest >> u8::BITS)) / 16;
                coarser[row * width + col] = tone << u8::BITS | brightest & 0xFF;
            }
        }
    }

    #[inline]
    pub(super) fn width(&self, level: usize) -> usize {
        (self.size[0] * BLOCK) >> level
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * (self.width(0) + 2) + cell.col + 1
    }
}

/// Shades a cell of the middle line. Returns its column's bit, if that has changed its texel.
#[inline(always)]
fn shade_cell(
    lines @ [above, middle, below]: [&[Tag; BLOCK + 2]; 3],
    col: usize,
    [upper, lower]: [usize; 2],
    shading: Shading,
    texel: &mut Texel,
) -> u32 {
    let (west, own, east) = (col, col + 1, col + 2);
    if middle[own] == Tag::SKY {
        return 0;
    }
    let (upper, lower) = (lines[upper], lines[lower]);
    let around = [
        above[own],
        upper[east],
        lower[east],
        below[own],
        lower[west],
        upper[west],
    ];
    let new = shading.texel(middle[own], around);
    u32::from(core::mem::replace(texel, new) != new) << col
}

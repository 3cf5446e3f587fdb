//! Where cells are, and which of them touch.

use core::iter::successors;
use core::ops::Range;

/// Width of the small grid, in cells.
pub const COLUMNS: usize = 320;
/// Height of the small grid, in cells.
pub const ROWS: usize = 240;

/// A place on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// Counted from the left.
    pub col: usize,
    /// Counted from the top.
    pub row: usize,
}

impl Cell {
    /// The middle of the small grid.
    pub const CENTRE: Self = Self::new(COLUMNS / 2, ROWS / 2);

    /// The cell in that column and row.
    pub const fn new(col: usize, row: usize) -> Self {
        Self { col, row }
    }

    /// Every cell of the small grid, column by column.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COLUMNS).flat_map(|col| (0..ROWS).map(move |row| Self::new(col, row)))
    }

    /// Whether the cell is in an outermost row or column of the small grid.
    pub const fn is_on_border(self) -> bool {
        self.col == 0 || self.col == COLUMNS - 1 || self.row == 0 || self.row == ROWS - 1
    }

    /// The cell so many columns and rows away, if that is still on the small grid.
    pub fn offset(self, (cols, rows): (isize, isize)) -> Option<Self> {
        let col = self.col.wrapping_add_signed(cols);
        let row = self.row.wrapping_add_signed(rows);
        (col < COLUMNS && row < ROWS).then_some(Self { col, row })
    }
}

/// Which cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    /// Six neighbours: odd columns sit half a cell lower than even ones.
    Hex,
    /// Eight neighbours.
    Square,
}

impl Lattice {
    /// The column and row offsets from a cell in column `col` to its neighbours.
    pub const fn offsets(self, col: usize) -> &'static [(isize, isize)] {
        match (self, col % 2) {
            (Self::Hex, 0) => &[(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1)],
            (Self::Hex, _) => &[(0, -1), (0, 1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
            (Self::Square, _) => &[
                (0, -1),
                (0, 1),
                (-1, 0),
                (1, 0),
                (-1, -1),
                (1, -1),
                (-1, 1),
                (1, 1),
            ],
        }
    }

    /// How many neighbours a cell away from the border has.
    pub const fn degree(self) -> u32 {
        self.offsets(0).len() as u32
    }

    /// The neighbours of `cell` that are on the small grid.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let offsets = self.offsets(cell.col).iter();
        offsets.filter_map(move |&offset| cell.offset(offset))
    }

    /// The square of the distance between two cells, in cell spacings.
    pub const fn distance_squared(self, from: Cell, to: Cell) -> u32 {
        let (q, r) = self.between(from, to);
        match self {
            Self::Hex => (q * q + q * r + r * r) as u32,
            Self::Square => (q * q + r * r) as u32,
        }
    }

    /// The way from one cell to another, along the lattice's axes: q to the right (and on hexagons
    /// half a cell down), and r down.
    pub const fn between(self, from: Cell, to: Cell) -> (i32, i32) {
        let q = to.col as i32 - from.col as i32;
        let rows = to.row as i32 - from.row as i32;
        (
            q,
            rows - self.slant(to.col as i32) + self.slant(from.col as i32),
        )
    }

    /// The cell at the end of such a way. Above or left of the grid, it wraps far beyond it.
    pub const fn along(self, from: Cell, (q, r): (i32, i32)) -> Cell {
        let col = from.col as i32 + q;
        let row = from.row as i32 + r + self.slant(col) - self.slant(from.col as i32);
        Cell::new(col as usize, row as usize)
    }

    /// The cells in those columns that are `radius` moves from `centre`, which is at least 1.
    #[inline]
    pub fn ring(
        self,
        centre: Cell,
        radius: usize,
        columns: Range<usize>,
    ) -> impl Iterator<Item = Cell> {
        let first = columns.start.max(centre.col.saturating_sub(radius));
        (first..columns.end.min(centre.col + radius + 1)).flat_map(move |col| {
            let (q, radius) = (col as i32 - centre.col as i32, radius as i32);
            let cut = if self == Self::Hex { q } else { 0 };
            let (top, bottom) = (-radius - cut.min(0), radius - cut.max(0));
            let stride = if q.abs() == radius { 1 } else { bottom - top };
            let ways = successors(Some(top), move |&r| (r < bottom).then_some(r + stride));
            ways.map(move |r| self.along(centre, (q, r)))
        })
    }

    /// How many rows the q axis has sunk by that column.
    const fn slant(self, col: i32) -> i32 {
        match self {
            Self::Hex => col >> 1,
            Self::Square => 0,
        }
    }
}

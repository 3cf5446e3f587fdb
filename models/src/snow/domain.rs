//! The shapes of grid, and which of their cells have to be computed.

use core::ops::Range;

use bytemuck::Zeroable;
use heapless::Vec;

use super::{COLUMNS, Cell, Lattice, ROWS};

/// A rectangle of cells, or a hexagon with all twelve of its symmetries.
///
/// Of the hexagon only a wedge is computed: from the axis that points down, 30° to the right. In
/// axial coordinates from the centre, that is 0 ≤ q ≤ r.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct Domain {
    /// How wide it is.
    pub columns: usize,
    /// How high it is.
    pub rows: usize,
    /// Whether it is the hexagon.
    pub is_folded: bool,
}

impl Domain {
    /// The grid that every engine takes.
    pub const SMALL: Self = Self::rectangle(COLUMNS, ROWS);
    /// Sixteen times as many cells.
    pub const LARGE: Self = Self::rectangle(4 * COLUMNS, 4 * ROWS);
    /// Room for one flake of radius 1,000, and its vapour.
    pub const SINGLE: Self = Self::hexagon(1200);

    /// A rectangle. `columns` is a multiple of 4, which puts the centre in an even column.
    pub const fn rectangle(columns: usize, rows: usize) -> Self {
        assert!(columns.is_multiple_of(4));
        Self {
            columns,
            rows,
            is_folded: false,
        }
    }

    /// The cells up to `radius` moves from the centre, which is even for the same reason.
    pub const fn hexagon(radius: usize) -> Self {
        assert!(radius.is_multiple_of(2));
        Self {
            columns: 2 * radius + 1,
            rows: 2 * radius + 1,
            is_folded: true,
        }
    }

    /// The middle cell.
    pub const fn centre(self) -> Cell {
        Cell::new(self.columns / 2, self.rows / 2)
    }

    /// Whether the cell is part of it.
    pub fn contains(self, cell: Cell) -> bool {
        cell.col < self.columns && self.rows_of(cell.col).contains(&cell.row)
    }

    /// Whether one of its cells lacks a neighbour.
    pub fn is_on_border(self, cell: Cell) -> bool {
        let rows = self.rows_of(cell.col);
        [0, self.columns - 1].contains(&cell.col) || [rows.start, rows.end - 1].contains(&cell.row)
    }

    /// The rows that one of its columns has.
    pub fn rows_of(self, col: usize) -> Range<usize> {
        let inset = usize::from(self.is_folded) * col.abs_diff(self.centre().col);
        inset / 2..self.rows - inset.div_ceil(2)
    }

    /// The columns that have cells to compute.
    pub fn computed_columns(self) -> Range<usize> {
        let middle = self.centre().col;
        match self.is_folded {
            true => middle..middle + middle / 2 + 1,
            false => 0..self.columns,
        }
    }

    /// The rows to compute in one of those.
    pub fn computed_rows(self, col: usize) -> Range<usize> {
        let rows = self.rows_of(col);
        match self.is_folded {
            true => self.centre().row + 3 * (col - self.centre().col) / 2..rows.end,
            false => rows,
        }
    }

    /// Every cell to compute, column by column.
    pub fn computed(self) -> impl Iterator<Item = Cell> {
        let cells = move |col| self.computed_rows(col).map(move |row| Cell::new(col, row));
        self.computed_columns().flat_map(cells)
    }

    /// The computed cell that stands for `cell`.
    #[inline]
    pub fn fold(self, cell: Cell) -> Cell {
        if !self.is_folded {
            return cell;
        }
        let (q, r) = Lattice::Hex.between(self.centre(), cell);
        let [q, r, s] = [q, r, q + r].map(i32::abs);
        let (least, most) = (q.min(r).min(s), q.max(r).max(s));
        Lattice::Hex.along(self.centre(), (least, most - least))
    }

    /// The cells for which a computed one stands, each once.
    #[inline]
    pub fn images(self, cell: Cell) -> Vec<Cell, 12> {
        let mut images = Vec::new();
        if !self.is_folded {
            images.extend([cell]);
            return images;
        }
        let (mut q, mut r) = Lattice::Hex.between(self.centre(), cell);
        let turns = if r == 0 { 1 } else { 6 };
        let mirrors = if q == 0 || q == r { 1 } else { 2 };
        for _ in 0..turns {
            let ways = [(q, r), (r, q)].into_iter().take(mirrors);
            images.extend(ways.map(|way| Lattice::Hex.along(self.centre(), way)));
            (q, r) = (-r, q + r);
        }
        images
    }

    /// The neighbours of `cell` on the hexagonal lattice that are part of it.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let beside = move |&(cols, rows): &(isize, isize)| Cell {
            col: cell.col.wrapping_add_signed(cols),
            row: cell.row.wrapping_add_signed(rows),
        };
        let is_inner = !self.is_on_border(cell);
        let cells = Lattice::Hex.offsets(cell.col).iter().map(beside);
        cells.filter(move |&cell| is_inner || self.contains(cell))
    }
}

//! Either model on a hexagonal grid of any [`Domain`], shared between both cores.
//!
//! A step is a dense pass over the vapour, in NEON, and a sparse pass over the cells beside ice.
//! Each column knows which of its rows are disturbed, so the work follows the flakes, not the grid.

mod column;
mod dense;
mod gravner;
mod reiter;
mod sweep;

use core::mem::take;
use core::ops::Range;

use bytemuck::Zeroable;

use self::column::{CHUNK, Column, SITES, Span, TOP};
use self::sweep::Scratch;
use super::gravner::{FULL, Masses};
use super::{Cell, Domain, ONE};

/// The widest grid, between two columns that lie outside it on either side.
const COLUMNS: usize = LEFT + Domain::LARGE.columns + 2;
/// The index of the first computed column. It is even, so that an index tells a lowered column.
const LEFT: usize = 2;

/// Which model a sheet holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(u8)]
pub enum Model {
    /// Reiter's automaton, in units of 1/[`ONE`]. β lies beyond the grid.
    Reiter = 0,
    /// That of Gravner and Griffeath. The grid's edges are closed.
    Gravner = 1,
}

/// The engine. It is large, and must be [cleared](Self::clear) before use.
#[derive(Zeroable)]
pub struct Sheet {
    columns: [Column; COLUMNS],
    scratch: [Scratch; 2],
    /// The columns with active cells.
    awake: Span,
    domain: Domain,
    model: Model,
    /// The vapour far from all ice: β or ρ.
    calm: u32,
}

impl Sheet {
    /// Leaves only vapour, `calm` in every cell.
    pub fn clear(&mut self, domain: Domain, model: Model, calm: u32) {
        (self.domain, self.model, self.calm) = (domain, model, calm);
        self.awake = Span::zeroed();
        let (computed, origin, outside) =
            (domain.computed_columns(), self.origin(), self.outside());
        let sites = TOP + (domain.rows - origin.row).next_multiple_of(CHUNK) + CHUNK;
        assert!(computed.len() <= Domain::LARGE.columns && sites <= SITES);
        for index in 0..LEFT + computed.len() + 2 {
            let col = (origin.col + index).wrapping_sub(LEFT);
            let rows = match computed.contains(&col) {
                true => domain.computed_rows(col),
                false => origin.row..origin.row,
            };
            let inside = rows.start - origin.row + TOP..rows.end - origin.row + TOP;
            self.columns[index].clear(inside, calm, outside, sites);
        }
        if model == Model::Gravner {
            self.close_edges();
        }
    }

    /// Moves every cell that is not ice by the change in the calm vapour.
    pub fn set_calm(&mut self, calm: u32) {
        let difference = calm as i32 - core::mem::replace(&mut self.calm, calm) as i32;
        if difference == 0 {
            return;
        }
        let (model, outside) = (self.model, self.outside());
        let most = if model == Model::Reiter {
            ONE - 1
        } else {
            FULL
        };
        let shift = |water: &mut u32| *water = water.saturating_add_signed(difference).min(most);
        for column in &mut self.columns[..LEFT + self.domain.computed_columns().len() + 2] {
            column.vapour.0[..column.inside.start].fill(outside);
            column.vapour.0[column.inside.end..].fill(outside);
            for site in column.inside.range() {
                match (column.weight[site], column.touching[site], model) {
                    (0, ..) => {}
                    (_, 1.., Model::Reiter) => shift(&mut column.solid[site].boundary),
                    _ => shift(&mut column.vapour.0[site]),
                }
            }
        }
    }

    /// What any cell of the domain holds. For Reiter, s is `boundary + vapour`.
    #[inline]
    pub fn get(&self, cell: Cell) -> Masses {
        let (index, site) = self.place(self.domain.fold(cell));
        let column = &self.columns[index];
        Masses {
            is_attached: column.weight[site] == 0,
            boundary: column.solid[site].boundary,
            crystal: column.solid[site].crystal,
            vapour: column.vapour.0[site],
        }
    }

    /// Seeds or restores a cell, and its images. Ice stays as it is. For Reiter, s is `vapour`.
    pub fn set(&mut self, cell: Cell, masses: Masses) {
        let cell = self.domain.fold(cell);
        let (index, site) = self.place(cell);
        let column = &mut self.columns[index];
        if column.weight[site] == 0 {
            return;
        }
        let solid = &mut column.solid[site];
        if self.model == Model::Reiter && column.touching[site] != 0 {
            solid.boundary = masses.vapour;
        } else {
            [solid.boundary, solid.crystal, column.vapour.0[site]] = masses.stores();
        }
        if masses.stores() != [0, 0, self.calm] {
            self.disturb(index, site..site + 1);
        }
        if masses.is_attached {
            self.attach(cell);
        }
    }

    /// The rows of a computed column outside which there is only the calm vapour.
    pub fn disturbed_rows(&self, col: usize) -> Range<usize> {
        let index = col - self.origin().col + LEFT;
        let sites = self.columns[index].disturbed;
        match sites.is_empty() {
            true => 0..0,
            false => self.cell(index, sites.start).row..self.cell(index, sites.end).row,
        }
    }

    /// Turns a computed cell to ice, with all its water.
    #[inline]
    fn attach(&mut self, cell: Cell) {
        let (index, site) = self.place(cell);
        let column = &mut self.columns[index];
        let solid = &mut column.solid[site];
        let liquid = take(&mut solid.boundary).saturating_add(take(&mut column.vapour.0[site]));
        solid.crystal = solid.crystal.saturating_add(liquid);
        (column.weight[site], column.has_frozen) = (0, true);
        self.disturb(index, site..site + 1);

        if self.is_near_mirror(index, site) {
            // A cell on a mirror touches two images of the same ice.
            for image in self.domain.images(cell) {
                let domain = self.domain;
                for next in domain.neighbours(image).filter(|&it| domain.fold(it) == it) {
                    self.touch(self.place(next));
                }
            }
        } else {
            for place in around(index, site) {
                self.touch(place);
            }
        }
    }

    /// Gives a cell one more neighbour of ice.
    #[inline(always)]
    fn touch(&mut self, (index, site): (usize, usize)) {
        let column = &mut self.columns[index];
        if column.weight[site] == 0 {
            return;
        }
        column.touching[site] += 1;
        column.weight[site] -= u16::from(self.model == Model::Gravner);
        if column.touching[site] == 1 {
            column.boundary.push(site);
            if self.model == Model::Reiter {
                column.solid[site].boundary = take(&mut column.vapour.0[site]);
            }
            self.disturb(index, site..site + 1);
        }
    }

    /// Whether the cell has a neighbour on one of the wedge's mirrors, or beyond it.
    #[inline]
    fn is_near_mirror(&self, index: usize, site: usize) -> bool {
        self.domain.is_folded && (index <= LEFT + 1 || site <= self.columns[index].inside.start + 2)
    }

    #[inline]
    fn disturb(&mut self, index: usize, sites: Range<usize>) {
        if self.columns[index].disturbed.cover(sites.into()) {
            self.wake_around(index);
        }
    }

    /// Makes active whatever touches a column's disturbed cells.
    fn wake_around(&mut self, index: usize) {
        let disturbed = self.columns[index].disturbed;
        for index in index - 1..=index + 1 {
            let column = &mut self.columns[index];
            let start = (disturbed.start - 1).max(column.inside.start);
            let end = (disturbed.end + 1).min(column.inside.end);
            let chunks = start / CHUNK * CHUNK..end.next_multiple_of(CHUNK);
            if start < end && column.active.cover(chunks.into()) {
                let shared = column.active.start - CHUNK / 2..column.active.end + CHUNK / 2;
                for column in &mut self.columns[index - 1..=index + 1] {
                    column.shared.cover(shared.clone().into());
                }
                self.awake.cover((index..index + 1).into());
            }
        }
    }

    /// What lies beyond the grid.
    fn outside(&self) -> u32 {
        u32::from(self.model == Model::Reiter) * self.calm
    }

    /// The cell in the first computed column, at site [`TOP`].
    #[inline]
    fn origin(&self) -> Cell {
        match self.domain.is_folded {
            true => self.domain.centre(),
            false => Cell::new(0, 0),
        }
    }

    /// A computed cell's column and site.
    #[inline]
    fn place(&self, cell: Cell) -> (usize, usize) {
        let origin = self.origin();
        (cell.col - origin.col + LEFT, cell.row - origin.row + TOP)
    }

    fn cell(&self, index: usize, site: usize) -> Cell {
        let origin = self.origin();
        Cell::new(origin.col + index - LEFT, origin.row + site - TOP)
    }
}

/// The columns and sites of a cell's neighbours. Beyond the grid, they have no weight.
#[inline(always)]
fn around(index: usize, site: usize) -> [(usize, usize); 6] {
    let (west, east, lower) = (index - 1, index + 1, site + index % 2);
    [
        (index, site - 1),
        (index, site + 1),
        (west, lower - 1),
        (west, lower),
        (east, lower - 1),
        (east, lower),
    ]
}

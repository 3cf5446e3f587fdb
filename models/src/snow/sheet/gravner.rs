//! The five phases of the Gravner-Griffeath model on a sheet.

use super::column::{Column, Solid};
use super::dense::Diffusion;
use super::{LEFT, Sheet, around};
use crate::snow::gravner::{Climate, FULL, Rate, UNIT};
use crate::snow::{Cell, Growth, Job};

/// While each of its stores holds less than this, none of a cell's can fill up.
const ROOMY: u32 = 8 * UNIT;

impl Sheet {
    /// Runs the first four phases, and tells `on_ice` of each cell that attaches, with its mass.
    ///
    /// `join` must run both jobs to their end, in any order or at the same time.
    pub fn step_gravner(
        &mut self,
        climate: &Climate,
        join: impl FnOnce(Job, Job),
        on_ice: impl FnMut(Cell, u32),
    ) -> Growth {
        let in_hollow = match climate.theta {
            0 => UNIT,
            _ => climate.alpha.min(UNIT),
        };
        // The least boundary mass that may attach, by the number of attached neighbours.
        let least = [0, climate.beta, climate.beta, in_hollow, 0, 0, 0, 0];
        let feed = |column: &mut Column, _| feed(column, climate, &least);
        self.sweep(Diffusion::Sevenths, feed, join);
        for index in self.awake.range() {
            for entry in (0..self.columns[index].ripe.len()).rev() {
                let site = self.columns[index].ripe.get(entry);
                if !self.attaches(index, site, climate.theta) {
                    let column = &mut self.columns[index];
                    column.ripe.swap_remove(entry);
                    let (solid, vapour) = (&mut column.solid[site], &mut column.vapour.0[site]);
                    melt::<false>(solid, vapour, climate);
                }
            }
        }
        self.harvest(on_ice)
    }

    /// The fifth phase, on a rectangle: raises or lowers every cell's vapour by the part σ.
    /// `random` supplies 32 coin tosses at a time.
    pub fn perturb(&mut self, sigma: Rate, mut random: impl FnMut() -> u32) {
        debug_assert!(!self.domain.is_folded, "noise has no symmetry");
        // The coins in hand, below a 1 that marks their end.
        let mut coins = 1u64;
        for index in LEFT..LEFT + self.domain.columns {
            let inside = self.columns[index].inside.range();
            self.disturb(index, inside.clone());
            for vapour in &mut self.columns[index].vapour.0[inside] {
                if coins == 1 {
                    coins = 1 << u32::BITS | u64::from(random());
                }
                *vapour = match coins & 1 {
                    0 => *vapour - sigma.of(*vapour),
                    _ => vapour.saturating_add(sigma.of(*vapour)).min(FULL),
                };
                coins >>= 1;
            }
        }
    }

    /// All the water on the grid, Σ(b + c + d). Only seeds, noise and a new ρ change it.
    pub fn total_mass(&self) -> u64 {
        let domain = self.domain;
        let cells: usize = (0..domain.columns)
            .map(|col| domain.rows_of(col).len())
            .sum();
        let mut total = cells as i64 * i64::from(self.calm);
        for index in self.awake.range() {
            let column = &self.columns[index];
            for site in column.disturbed.range() {
                let Solid { boundary, crystal } = column.solid[site];
                let water = [boundary, crystal, column.vapour.0[site]].map(i64::from);
                let images = match domain.is_folded {
                    false => 1,
                    true if site == column.inside.start => {
                        domain.images(self.cell(index, site)).len()
                    }
                    true if index == LEFT => 6,
                    true => 12,
                };
                total += images as i64 * (water.iter().sum::<i64>() - i64::from(self.calm));
            }
        }
        total as u64
    }

    /// Takes from the border's cells the sides that face outwards.
    pub(super) fn close_edges(&mut self) {
        let (domain, columns) = (self.domain, self.domain.computed_columns());
        for col in columns.clone() {
            let rows = domain.computed_rows(col);
            let is_outermost = col == columns.start || col == columns.end - 1;
            let stride = if is_outermost { 1 } else { rows.len() - 1 };
            for cell in rows.step_by(stride.max(1)).map(|row| Cell::new(col, row)) {
                let (index, site) = self.place(cell);
                self.columns[index].weight[site] = 2 + domain.neighbours(cell).count() as u8;
            }
        }
    }

    /// Whether a ripe cell attaches. In a hollow, one below a mass of 1 needs scarce vapour.
    fn attaches(&self, index: usize, site: usize, theta: u32) -> bool {
        let column = &self.columns[index];
        if column.touching[site] != 3 || column.solid[site].boundary >= UNIT {
            return true;
        }
        let mut room = theta;
        let mut leaves_room = |(index, site): (usize, usize)| {
            let column = &self.columns[index];
            // Freezing left a boundary cell no vapour, unless it is full. Melting may have since.
            if column.touching[site] == 0 || column.solid[site].boundary >= FULL {
                room = room.saturating_sub(column.vapour.0[site]);
            }
            room != 0
        };
        if self.is_near_mirror(index, site) {
            let mut cells = self.domain.neighbours(self.cell(index, site));
            return cells.all(|cell| leaves_room(self.place(self.domain.fold(cell))));
        }
        let [a, b, c, d, e, f] = around(index, site);
        // Spelt out, since the compiler does not unroll it.
        leaves_room(a)
            && leaves_room(b)
            && leaves_room(c)
            && leaves_room(d)
            && leaves_room(e)
            && leaves_room(f)
    }
}

/// Freezes the vapour of a column's boundary, and melts the cells that cannot attach.
#[inline(never)]
fn feed(column: &mut Column, climate: &Climate, least: &[u32; 8]) {
    for site in column.boundary.iter() {
        let (mut solid, mut vapour) = (column.solid[site], column.vapour.0[site]);
        let least = least[usize::from(column.touching[site]) % least.len()];
        let is_ripe = if solid.boundary | solid.crystal | vapour < ROOMY {
            freeze_and_melt::<true>(&mut solid, &mut vapour, climate, least)
        } else {
            freeze_and_melt::<false>(&mut solid, &mut vapour, climate, least)
        };
        (column.solid[site], column.vapour.0[site]) = (solid, vapour);
        if is_ripe {
            column.ripe.push(site);
        }
    }
}

/// Tells whether the cell is ripe, and then leaves the melting out.
#[inline(always)]
fn freeze_and_melt<const IS_ROOMY: bool>(
    solid: &mut Solid,
    vapour: &mut u32,
    climate: &Climate,
    least: u32,
) -> bool {
    transfer::<IS_ROOMY>(Some(climate.kappa), vapour, &mut solid.crystal);
    transfer::<IS_ROOMY>(None, vapour, &mut solid.boundary);
    let is_ripe = solid.boundary >= least;
    if !is_ripe {
        melt::<IS_ROOMY>(solid, vapour, climate);
    }
    is_ripe
}

#[inline(always)]
fn melt<const IS_ROOMY: bool>(solid: &mut Solid, vapour: &mut u32, climate: &Climate) {
    transfer::<IS_ROOMY>(Some(climate.mu), &mut solid.boundary, vapour);
    transfer::<IS_ROOMY>(Some(climate.gamma), &mut solid.crystal, vapour);
}

/// Moves a part of a store or all of it, as far as there is room.
#[inline(always)]
fn transfer<const IS_ROOMY: bool>(part: Option<Rate>, from: &mut u32, to: &mut u32) {
    let amount = match IS_ROOMY {
        true => part.map_or(*from, |part| part.of_little(*from)),
        false => part
            .map_or(*from, |part| part.of(*from))
            .min(FULL.saturating_sub(*to)),
    };
    *from -= amount;
    *to += amount;
}

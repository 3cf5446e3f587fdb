//! The five phases of the Gravner-Griffeath model on a sheet.

use super::column::{Column, SITES, Solid};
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
            if self.columns[index].ripe.len() != 0 {
                self.sift(index, climate);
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
                self.columns[index].weight[site] = 2 + domain.neighbours(cell).count() as u16;
            }
        }
    }

    /// Melts those of a column's ripe cells that lie in a hollow with too much vapour around it.
    #[inline(never)]
    fn sift(&mut self, index: usize, climate: &Climate) {
        assert!((1..self.columns.len() - 1).contains(&index));
        for entry in (0..self.columns[index].ripe.len()).rev() {
            let column = &self.columns[index];
            let site = column.ripe.get(entry);
            assert!((1..SITES - 1).contains(&site));
            let is_in_doubt = column.touching[site] == 3 && column.solid[site].boundary < UNIT;
            if is_in_doubt && !self.is_dry_around(index, site, climate.theta) {
                let column = &mut self.columns[index];
                column.ripe.swap_remove(entry);
                let (solid, vapour) = (&mut column.solid[site], &mut column.vapour.0[site]);
                match solid.crystal < ROOMY {
                    true => melt::<true>(solid, vapour, climate),
                    false => melt::<false>(solid, vapour, climate),
                }
            }
        }
    }

    /// Whether a cell's neighbours hold less vapour than `theta`.
    #[inline(always)]
    fn is_dry_around(&self, index: usize, site: usize, theta: u32) -> bool {
        if self.is_near_mirror(index, site) {
            return self.vapour_across_mirrors(index, site) < theta;
        }
        let mut sum = 0u32;
        for place in around(index, site) {
            sum = sum.saturating_add(self.vapour_after_freezing(place));
            if sum >= theta {
                return false;
            }
        }
        true
    }

    #[cold]
    fn vapour_across_mirrors(&self, index: usize, site: usize) -> u32 {
        let cells = self.domain.neighbours(self.cell(index, site));
        let vapour =
            cells.map(|cell| self.vapour_after_freezing(self.place(self.domain.fold(cell))));
        vapour.fold(0, u32::saturating_add)
    }

    /// Freezing left a boundary cell no vapour, unless it is full. Melting may have since.
    #[inline(always)]
    fn vapour_after_freezing(&self, (index, site): (usize, usize)) -> u32 {
        let column = &self.columns[index];
        let kept_it = column.touching[site] == 0 || column.solid[site].boundary >= FULL;
        if kept_it { column.vapour.0[site] } else { 0 }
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

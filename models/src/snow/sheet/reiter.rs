//! Reiter's automaton on a sheet, bit-exact with [`stepped`](crate::snow::stepped).

use core::mem::take;

use super::column::{Column, TOP};
use super::dense::Diffusion;
use super::{LEFT, Sheet};
use crate::snow::{Cell, Growth, Job, ONE, Weather};

impl Sheet {
    /// Steps all cells at once, and tells `on_ice` of those that freeze.
    ///
    /// `join` must run both jobs to their end, in any order or at the same time. A new β takes
    /// effect as by [`Sheet::set_calm`].
    pub fn step_reiter(
        &mut self,
        weather: &Weather,
        join: impl FnOnce(Job, Job),
        mut on_ice: impl FnMut(Cell),
    ) -> Growth {
        self.set_calm(weather.beta);
        let origin = self.origin();
        let feed = |column: &mut Column, index: usize| {
            if weather.radius != 0 {
                let free = weather.free_rows(origin.col + index - LEFT);
                let site = |row: usize| (row + TOP).saturating_sub(origin.row);
                hold(column, [free.start, free.end].map(site), weather);
            }
            absorb(column, weather.gamma);
            if weather.overshoots() {
                clamp(column);
            }
        };
        let k = weather.k << (31 - Weather::K_BITS);
        self.sweep(Diffusion::Scaled(k), feed, join);
        self.harvest(|cell, _| on_ice(cell))
    }
}

/// Puts the cells outside the free sites back to β.
fn hold(column: &mut Column, [first_free, first_held]: [usize; 2], weather: &Weather) {
    let (start, end) = (column.active.start, column.active.end);
    for site in (start..first_free.min(end)).chain(first_held.max(start)..end) {
        match (column.weight[site], column.touching[site]) {
            (0, _) => {}
            (_, 0) => column.vapour.0[site] = weather.beta,
            _ => {
                // The sparse pass has yet to add γ.
                column.solid[site].boundary = weather.beta.wrapping_sub(weather.gamma);
                column.vapour.0[site] = 0;
            }
        }
    }
}

/// Gives each cell beside ice γ, and what has diffused into it.
fn absorb(column: &mut Column, gamma: u32) {
    for site in column.boundary.iter() {
        let s = &mut column.solid[site].boundary;
        *s = s.wrapping_add(gamma + take(&mut column.vapour.0[site]));
        if *s >= ONE {
            column.ripe.push(site);
        }
    }
}

/// Above α = 2, vapour can fall below 0, or freeze far from any ice.
fn clamp(column: &mut Column) {
    for site in column.active.range() {
        let u = &mut column.vapour.0[site];
        if *u >= ONE && take(u) as i32 > 0 {
            column.ripe.push(site);
            column.has_spread |= column.disturbed.cover((site..site + 1).into());
        }
    }
}

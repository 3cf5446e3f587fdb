//! What a step of either model has in common: mirrors, both passes on both cores, and new ice.

use bytemuck::Zeroable;

use super::column::{Column, TOP, Words};
use super::dense::Diffusion;
use super::{LEFT, Sheet};
use crate::snow::{Cell, Growth, Job};

/// Less work than this, in cells, is not worth waking the second core for.
const WORTH_SHARING: usize = 2000;

/// One core's shares: of three columns in a row, and of the one beyond its part.
#[derive(Zeroable)]
pub struct Scratch {
    window: [Words; 3],
    beyond: Words,
}

impl Sheet {
    /// Diffuses each active column and then calls `feed` on it, with its index.
    pub(super) fn sweep(
        &mut self,
        diffusion: Diffusion,
        feed: impl Fn(&mut Column, usize) + Sync,
        join: impl FnOnce(Job, Job),
    ) {
        if self.awake.is_empty() {
            return;
        }
        if self.domain.is_folded {
            self.mirror();
        }
        let (awake, calm) = (self.awake.range(), self.calm);
        let work: usize = self.columns[awake.clone()].iter().map(Column::work).sum();
        let mut seam = awake.end;
        if work >= WORTH_SHARING {
            let mut taken = 0;
            while taken < work / 2 {
                seam -= 1;
                taken += self.columns[seam].work();
            }
        }
        let parts = [awake.start..seam, seam..awake.end];
        for (part, scratch) in parts.iter().zip(&mut self.scratch) {
            diffusion.share(&self.columns[part.start - 1], &mut scratch.window[0]);
            diffusion.share(&self.columns[part.end], &mut scratch.beyond);
        }

        let pass = |mut columns: &mut [Column], mut index: usize, scratch: &mut Scratch| {
            let [mut west, mut own, mut east] = scratch.window.each_mut();
            let mut beyond = Some(&mut scratch.beyond);
            if let Some(first) = columns.first() {
                diffusion.share(first, own);
            }
            while let Some((column, rest)) = columns.split_first_mut() {
                match rest.first() {
                    Some(next) => diffusion.share(next, east),
                    None => east = beyond.take().expect("one column is the last"),
                }
                if !column.active.is_empty() {
                    diffusion.gather(column, [west, own, east], index % 2);
                    if core::mem::take(&mut column.has_frozen) {
                        column.boundary.retain(|site| column.weight[site] != 0);
                    }
                    feed(column, index);
                    column.follow(calm);
                }
                (west, own, east) = (own, east, west);
                (columns, index) = (rest, index + 1);
            }
        };
        let (left, right) = self.columns[awake.clone()].split_at_mut(seam - awake.start);
        let [here, there] = &mut self.scratch;
        if right.is_empty() {
            pass(left, awake.start, here);
        } else {
            join(&mut || pass(left, awake.start, here), &mut || {
                pass(right, seam, there)
            });
        }
    }

    /// Attaches the ripe cells, and tells `on_ice` of each image with its mass.
    pub(super) fn harvest(&mut self, mut on_ice: impl FnMut(Cell, u32)) -> Growth {
        let mut growth = Growth::default();
        for index in self.awake.range() {
            let column = &mut self.columns[index];
            if column.has_spread {
                column.has_spread = false;
                self.wake_around(index);
            }
            while let Some(site) = self.columns[index].ripe.pop() {
                let cell = self.cell(index, site);
                self.attach(cell);
                let mass = self.columns[index].solid[site].crystal;
                let is_on_border = self.domain.is_on_border(cell);
                for image in self.domain.images(cell) {
                    growth.count(is_on_border);
                    on_ice(image, mass);
                }
            }
        }
        growth
    }

    /// Copies the vapour to the cells that lie just across the wedge's two mirrors.
    fn mirror(&mut self) {
        let place = |q: isize, r: isize| {
            let site = TOP.wrapping_add_signed(r + q / 2);
            (LEFT.wrapping_add_signed(q), site)
        };
        for q in 0..=(self.awake.end - LEFT) as isize {
            for r in [q - 1, q - 2] {
                // The cells around the centre are all alike.
                let (index, site) = if r < 0 { place(0, 1) } else { place(r, q) };
                let vapour = self.columns[index].vapour.0[site];
                let (index, site) = place(q, r);
                self.columns[index].vapour.0[site] = vapour;
            }
        }
        let (west, rest) = self.columns.split_at_mut(LEFT);
        let (west, east) = (&mut west[LEFT - 1], &rest[1]);
        let sites = west.shared.range();
        west.vapour.0[sites.clone()].copy_from_slice(&east.vapour.0[sites]);
    }
}

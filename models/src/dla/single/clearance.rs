//! How far a walker is from the cluster, at least.
//!
//! Five grids cover the world, each four times coarser than the last. A walker goes by one of them
//! until it is too near for that grid to tell, or so far that the next can tell more.

use bytemuck::Zeroable;

use super::WORLD_SIZE;
use super::grid::{Grid, SPOT_BITS, words};
use super::walker::Walker;
use crate::dla::{Bounds, Pixel, Point};

/// Only the largest clusters overlap themselves in it.
pub(super) type Fine = Grid<0, 4096, { words(0, 4096) }>;

type Coarsest = Coarse<8, 64, { words(8, 64) }, ()>;
type Fourth = Coarse<6, 256, { words(6, 256) }, Coarsest>;
type Third = Coarse<4, 512, { words(4, 512) }, Fourth>;
pub(super) type Second = Coarse<2, 2048, { words(2, 2048) }, Third>;

/// A grid with all those that are coarser, or `()` for none.
pub(super) trait Grids {
    /// Lets `walker` jump until it is too near a particle for the finest of them.
    fn cross(&self, _walker: &mut Walker) {}

    /// The same from the coarsest down, for a walker that may be anywhere.
    fn descend(&self, _walker: &mut Walker) {}

    fn add(&mut self, _at: Point) {}

    /// Forgets all particles, given a rectangle that holds them.
    fn clear(&mut self, _used: Bounds) {}
}

impl Grids for () {}

/// A grid that is stamped only for the first particle in each of its spots.
#[derive(Zeroable)]
pub(super) struct Coarse<const BITS: u32, const SIDE: usize, const WORDS: usize, Coarser> {
    grid: Grid<BITS, SIDE, WORDS>,
    /// For each cell, a bit for each spot.
    taken: [[u16; SIDE]; SIDE],
    coarser: Coarser,
}

impl<const BITS: u32, const SIDE: usize, const WORDS: usize, Coarser: Grids> Grids
    for Coarse<BITS, SIDE, WORDS, Coarser>
{
    #[inline(always)]
    fn cross(&self, walker: &mut Walker) {
        loop {
            let cell = self.grid.cell(walker.at);
            if cell.is_close() {
                return;
            }
            walker.jump(cell.gap());
            if BITS >= 4 {
                walker.return_if_lost();
            }
            if cell.is_far() {
                self.coarser.cross(walker);
            }
        }
    }

    #[inline(always)]
    fn descend(&self, walker: &mut Walker) {
        self.coarser.descend(walker);
        self.cross(walker);
    }

    #[inline]
    fn add(&mut self, at: Point) {
        const { assert!(SIDE << BITS >= WORLD_SIZE as usize && SPOT_BITS == 2) };
        let spot = at.cell(BITS - SPOT_BITS);
        let bit = 1 << (4 * (spot.y & 3) + (spot.x & 3));
        let taken = taken_in(&mut self.taken, at.cell(BITS));
        // A spot that was taken already lies in spots that were.
        if *taken & bit == 0 {
            *taken |= bit;
            self.grid.add(at);
            self.coarser.add(at);
        }
    }

    fn clear(&mut self, used: Bounds) {
        self.grid.clear(used);
        for cell in used.coarsened(BITS).pixels() {
            *taken_in(&mut self.taken, cell) = 0;
        }
        self.coarser.clear(used);
    }
}

#[inline]
fn taken_in<const SIDE: usize>(taken: &mut [[u16; SIDE]; SIDE], cell: Pixel) -> &mut u16 {
    &mut taken[cell.y as usize % SIDE][cell.x as usize % SIDE]
}

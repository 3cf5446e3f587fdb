//! The part of a step that can be shared between cores.

use bytemuck::Zeroable;

use super::dice::Dice;
use super::open_ground;
use super::terrain::{Outcome, Terrain};
use super::walker::{Gait, Walker};
use crate::dla::{Pixel, Sticking};

/// A walker's claim on a pixel.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Arrival {
    pub id: usize,
    pub pixel: Pixel,
}

/// Some of the walkers, about to take a step.
pub struct Team<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) gait: Gait,
    pub(super) threshold: u8,
    pub(super) sticking: Sticking,
    /// As they stand for id 0.
    pub(super) dice: Dice,
    pub(super) first_id: usize,
    pub(super) walkers: &'a mut [Walker],
    pub(super) arrivals: &'a mut [Arrival],
    pub(super) arrived: &'a mut usize,
}

const SQUAD: usize = u32::BITS as usize;
/// So many squads stay in the first cache from the quick pass to the careful one.
const SQUADS_AT_ONCE: usize = 32;

impl Team<'_> {
    /// Moves each walker once.
    pub fn walk(mut self) {
        let count = self.walkers.len();
        let whole = count - count % SQUAD;
        let mut moved = [0; SQUADS_AT_ONCE];
        for first in (0..whole).step_by(SQUADS_AT_ONCE * SQUAD) {
            let squads = self.walkers[first..].as_chunks_mut().0;
            let moved = &mut moved[..squads.len().min(SQUADS_AT_ONCE)];
            let dice = self.dice.skip(self.first_id + first);
            open_ground::cross(squads, moved, self.terrain.open(), self.gait, dice);
            self.move_stragglers(first, moved);
        }
        (whole..count).for_each(|index| self.move_with_care(index));
    }

    /// Moves those from index `first` on that the quick pass has left.
    #[inline(never)]
    fn move_stragglers(&mut self, mut first: usize, moved: &[u32]) {
        for moved in moved {
            let mut left = !moved;
            while left != 0 {
                let member = left.leading_zeros();
                left ^= 1 << 31 >> member;
                self.move_with_care(first + member as usize);
            }
            first += SQUAD;
        }
    }

    #[inline(always)]
    fn move_with_care(&mut self, index: usize) {
        let (id, walker) = (self.first_id + index, &mut self.walkers[index]);
        if *walker == Walker::VACANT {
            return;
        }
        let bits = self.dice.skip(id).throw();
        let threshold = || match self.sticking.holds(Dice(!bits).throw()) {
            true => self.threshold,
            false => u8::MAX,
        };
        match self
            .terrain
            .follow(*walker, self.gait.step(bits), threshold)
        {
            Outcome::Moves(to) => *walker = to,
            Outcome::Blocked => {}
            Outcome::Arrives(pixel) => {
                self.arrivals[*self.arrived] = Arrival { id, pixel };
                *self.arrived += 1;
            }
        }
    }
}

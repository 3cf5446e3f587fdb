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

/// So many squads stay in the first cache from the quick pass to the careful one.
const SQUADS_AT_ONCE: usize = 32;

impl Team<'_> {
    /// Moves each walker once.
    pub fn walk(mut self) {
        let (squads, rest) = core::mem::take(&mut self.walkers).as_chunks_mut();
        let (mut id, mut moved) = (self.first_id, [0; SQUADS_AT_ONCE]);
        for squads in squads.chunks_mut(SQUADS_AT_ONCE) {
            let (open, dice) = (self.terrain.open(), self.dice.skip(id));
            open_ground::cross(squads, &mut moved, open, self.gait, dice);
            for (squad, &moved) in squads.iter_mut().zip(&moved) {
                let mut left = !moved;
                while left != 0 {
                    let member = left.leading_zeros() as usize;
                    left &= u32::MAX >> 1 >> member;
                    self.move_with_care(id + member, &mut squad[member]);
                }
                id += squad.len();
            }
        }
        (id..)
            .zip(rest)
            .for_each(|(id, walker)| self.move_with_care(id, walker));
    }

    #[inline(always)]
    fn move_with_care(&mut self, id: usize, walker: &mut Walker) {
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

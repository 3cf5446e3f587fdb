//! One walker's random numbers.

use crate::random::Random;

/// A linear congruential generator, which is one instruction on the ARM. Each walker starts its
/// own, takes some dozens of numbers, and relies only on their upper bits.
#[derive(Clone, Copy)]
pub(super) struct Dice(u32);

impl Dice {
    /// Good in the spectral test (L'Ecuyer, Mathematics of Computation 68, 1999).
    const MULTIPLIER: u32 = 2_891_336_453;

    pub fn new(random: &mut Random) -> Self {
        Self(random.bits() as u32)
    }

    #[inline]
    pub fn throw(&mut self) -> u32 {
        self.0 = self
            .0
            .wrapping_mul(Self::MULTIPLIER)
            .wrapping_add(Self::MULTIPLIER);
        self.0
    }

    /// Uniform between -1 and 1.
    #[inline]
    pub fn signed_unit(&mut self) -> f32 {
        self.throw() as i32 as f32 / -(i32::MIN as f32)
    }
}

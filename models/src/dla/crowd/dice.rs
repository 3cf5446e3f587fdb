//! The walkers' random numbers.

/// Random bits for each id in turn, so that any core can make any walker's.
///
/// A Weyl sequence through two rounds of shift and multiply. One constant serves all three, and so
/// takes one register. Each round is a bijection, so from a random start the bits are uniform.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Dice(pub u32);

impl Dice {
    /// 2³² over the golden ratio.
    pub const GOLDEN: u32 = 0x9E37_79B9;

    #[inline]
    pub fn skip(self, ids: usize) -> Self {
        Self(self.0.wrapping_add(Self::GOLDEN.wrapping_mul(ids as u32)))
    }

    #[inline]
    pub fn throw(self) -> u32 {
        let round = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(Self::GOLDEN);
        let bits = round(round(self.0));
        bits ^ (bits >> 16)
    }
}

//! Gives out each block's registers and each interrupt line, once.

use frazil_hal::bridges::{self, Bridges, Line};
use frazil_registers::{BLOCK_BYTES, Window};

/// The open bridges, and what has been taken from behind them.
pub struct Blocks {
    pub bridges: Bridges,
    /// A bit for each of the 32 blocks that the lightweight bridge has room for.
    taken: u32,
}

impl Blocks {
    /// # Safety
    ///
    /// The bridges must lead to the design whose register map this was built with.
    pub unsafe fn new(bridges: Bridges) -> Self {
        Self { bridges, taken: 0 }
    }

    pub fn take<R: Window>(&mut self) -> Option<&'static R> {
        let bit = 1 << (R::OFFSET / BLOCK_BYTES);
        (self.taken & bit == 0).then(|| {
            self.taken |= bit;
            // SAFETY: by `new`'s promise, since only the register map implements `Window`.
            unsafe { bridges::lightweight(R::OFFSET) }
        })
    }

    /// The registers that one of our drivers asks for.
    pub fn registers<R: Window>(&mut self) -> &'static R {
        self.take().expect("each block has one driver")
    }

    /// The interrupt line that one of our drivers asks for.
    pub fn line<const N: u32>(&mut self) -> Line<N> {
        (self.bridges.take_line()).expect("the register map gives each block a line of its own")
    }
}

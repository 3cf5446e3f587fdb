//! What passes between a core and the rest of the board.

use crate::time::Cycles;

pub(crate) const CORES: usize = 2;

/// A load or store that is not to RAM.
pub(crate) struct Access {
    pub core: usize,
    pub now: Cycles,
    pub address: u32,
    /// 1, 2 or 4.
    pub bytes: u32,
    /// How long it keeps the core waiting.
    pub stall: Cycles,
}

impl Access {
    /// A word, by core 0.
    pub fn word(address: u32, now: Cycles) -> Self {
        Self {
            core: 0,
            now,
            address,
            bytes: 4,
            stall: 0,
        }
    }
}

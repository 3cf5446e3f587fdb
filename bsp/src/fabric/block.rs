//! Finds a block's registers and its interrupt line.

use frazil_hal::bridges::{self, Bridges, Line};

/// The registers of the block at `offset`.
///
/// # Safety
///
/// The bridges must be open to our design, and `T` must be that block's registers.
pub unsafe fn registers<T>(offset: usize) -> &'static T {
    // SAFETY: by the caller's promise.
    unsafe { bridges::lightweight(offset) }
}

/// The interrupt line that a driver asks for.
pub fn line<const N: u32>(bridges: &mut Bridges) -> Line<N> {
    (bridges.take_line()).expect("the register map gives each block a line of its own")
}

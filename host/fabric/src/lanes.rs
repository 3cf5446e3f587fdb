//! Video RAM's 32 byte lanes, reached where Verilator keeps them.

use std::array;
use std::ptr::NonNull;

use frazil_registers::video::RAM_BYTES;

pub const LANES: usize = 32;
const ROWS: usize = RAM_BYTES / LANES;

/// Where each lane of one instance starts. Looking that up by name takes far longer than a clock.
pub struct Lanes([NonNull<u8>; LANES]);

impl Lanes {
    /// Asks `storage` for the RAM in the instance at each lane's path.
    pub fn find(storage: impl Fn(&str) -> NonNull<[u8]>) -> Self {
        Self(array::from_fn(|lane| {
            let path = format!("u_memory.u_arbiter.u_ram.g_lane[{lane}]");
            let storage = storage(&path);
            assert_eq!(storage.len(), ROWS);
            storage.cast()
        }))
    }

    /// The byte at `offset` in video RAM.
    ///
    /// # Panics
    ///
    /// If that lies beyond it.
    #[inline]
    pub fn byte(&self, offset: usize) -> NonNull<u8> {
        assert!(offset < RAM_BYTES);
        // SAFETY: the row is one of the lane's, as was just checked.
        unsafe { self.0[offset % LANES].add(offset / LANES) }
    }
}

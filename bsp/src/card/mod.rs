//! The files on the microSD card.

#![forbid(unsafe_code)]

mod error;
mod partition;
mod volume;

pub use error::Error;
use frazil_hal::sdmmc::SdMmc;
pub use frazil_hal::sdmmc::{BLOCK_BYTES, Block, Disk, DiskError};
pub use volume::{Cursor, Entry, SEPARATORS, Volume, with_volume};

/// Whichever card is in the slot.
pub struct Card {
    /// Its blocks, below the file system.
    pub slot: SdMmc,
}

impl Card {
    pub(crate) fn new(slot: SdMmc) -> Self {
        Self { slot }
    }

    /// Does some work on the card's files.
    pub fn mounted<T, E: From<Error>>(
        &mut self,
        work: impl FnOnce(&mut Volume) -> Result<T, E>,
    ) -> Result<T, E> {
        with_volume(&mut self.slot, work)
    }
}

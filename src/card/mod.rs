//! The kernel's files on the SD card: saves, records, scripts and pictures.

#![forbid(unsafe_code)]

pub mod bitmap;
mod buffer;
mod error;
mod path;
pub mod script;
pub mod sealed;
#[cfg(test)]
mod tests;

use core::fmt::Display;

pub use buffer::{ScriptText, Staging, TourText};
pub use error::{CardError, Error};
pub use frazil_bsp::card::{BLOCK_BYTES, Block, Cursor, Disk, DiskError, Volume};
pub use path::Path;

use crate::{Result, failure};

const RECORD_EXTENSION: &str = ".rec";

/// Whichever card is in the slot.
pub struct Card(pub frazil_bsp::card::Card);

impl Card {
    /// Does some work on the card's files.
    pub fn mounted<T, E: Into<Error>>(
        &mut self,
        work: impl FnOnce(&mut Volume) -> Result<T, E>,
    ) -> Result<T, Error> {
        self.0.mounted(|volume| work(volume).map_err(E::into))
    }

    /// Does some work on one file, and names that file if it fails.
    pub fn with_file<T, E: Into<Error>>(
        &mut self,
        name: impl Display,
        work: impl FnOnce(&mut Volume) -> Result<T, E>,
    ) -> Result<T> {
        self.mounted(work)
            .map_err(|error| failure!("{name:.80}: {error}"))
    }

    /// The bytes last stored under `name`, or `None` if there are none yet.
    pub fn record<const N: usize>(&mut self, name: &str) -> Result<Option<[u8; N]>> {
        let path = Path::new(name)?.ending_in(RECORD_EXTENSION)?;
        let mut record = [0; N];
        self.with_file(&path, |volume| {
            match sealed::read(volume, &path, &mut record) {
                Ok(length) if length == N => Ok(Some(record)),
                Ok(_) => Err(Error::DamagedFile),
                Err(Error::Card(CardError::NotFound) | Error::Unfinished) => Ok(None),
                Err(error) => Err(error),
            }
        })
    }

    /// Keeps a few bytes, such as a best score. A power cut leaves them or the earlier ones.
    pub fn store_record(&mut self, name: &str, record: &[u8]) -> Result {
        let path = Path::new(name)?.ending_in(RECORD_EXTENSION)?;
        self.with_file(&path, |volume| sealed::write(volume, &path, record))
    }
}

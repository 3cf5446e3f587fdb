//! The commands that use the SD card.

mod files;
mod saves;
mod scripts;

pub use files::{Listing, ls, rm, shot};
pub use saves::{Loading, MAX_SNAPSHOT_BYTES, SAVE_EXTENSION, Saving, load, save};
pub use scripts::{Running, Scripts, autorun, run};

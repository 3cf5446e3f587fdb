//! Keeps what a run has made that would otherwise end with it.

mod card;
mod folder;

pub use card::Keeper;
pub use folder::Folder;

use std::path::PathBuf;

/// Frazil's part of the user's data folder.
pub fn data_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("frazil"))
}

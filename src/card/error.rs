//! What can go wrong with a file, in words for the console.

pub use frazil_bsp::card::Error as CardError;

use crate::wording::card_advice;

/// Why a file could not be read or written. The caller names the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The card or its file system failed.
    #[error("{0}{advice}", advice = card_advice(*.0))]
    Card(#[from] CardError),
    /// The file does not start as a sealed file does.
    #[error("the file is damaged, or not one that Frazil saved")]
    NotSealed,
    /// The power failed before the first version of the file was complete.
    #[error("the file is empty: saving it never finished")]
    Unfinished,
    /// The file is from a later firmware.
    #[error("the file has format version {0}, which needs a newer Frazil")]
    NewerFormat(u32),
    /// A checksum does not match, or the file is cut short.
    #[error("the file is damaged: it is cut short or its checksum is wrong")]
    DamagedFile,
}

//! What can go wrong with the card.

use frazil_formats::partitions::NoFat;
use frazil_hal::sdmmc::DiskError;
use hadris_io::ErrorKind;

/// Why a file could not be read or written. The caller names the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The card itself failed.
    #[error(transparent)]
    Disk(#[from] DiskError),
    /// There is no FAT partition.
    #[error("{0}")]
    NoFileSystem(NoFat),
    /// The FAT structures make no sense.
    #[error("the card's file system is damaged")]
    DamagedFileSystem,
    /// There is no room.
    #[error("the card is full")]
    Full,
    /// The card has room, but a folder can take no more names.
    #[error("the folder is full, though the card is not")]
    FolderFull,
    /// No file or folder has the name.
    #[error("not on the card")]
    NotFound,
    /// A file was wanted.
    #[error("that is a folder, not a file")]
    IsFolder,
    /// A folder was wanted.
    #[error("that is a file, not a folder")]
    NotFolder,
    /// A PC marked the file read-only.
    #[error("the file is marked read-only")]
    ReadOnly,
    /// FAT cannot hold the name.
    #[error("a name cannot be empty, end in a dot, or hold any of \" * : < > ? |")]
    BadName,
    /// The file passes a limit.
    #[error("the file is larger than the limit of {limit} bytes")]
    TooLarge {
        /// The most bytes allowed.
        limit: usize,
    },
    /// The file ends before the bytes that were asked for.
    #[error("the file is damaged: it is cut short")]
    CutShort,
}

impl From<hadris_io::Error<DiskError>> for Error {
    fn from(error: hadris_io::Error<DiskError>) -> Self {
        if let Some(&cause) = error.device_error() {
            return cause.into();
        }
        match error.kind() {
            ErrorKind::NoSpace => Self::Full,
            ErrorKind::NotFound => Self::NotFound,
            ErrorKind::IsADirectory => Self::IsFolder,
            ErrorKind::NotADirectory => Self::NotFolder,
            ErrorKind::ReadOnly => Self::ReadOnly,
            ErrorKind::InvalidInput | ErrorKind::NameTooLong => Self::BadName,
            _ => Self::DamagedFileSystem,
        }
    }
}

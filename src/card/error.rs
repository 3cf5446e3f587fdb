//! What can go wrong with the card, in words for the console.

use frazil_formats::partitions::NoFat;
use hadris_io::ErrorKind;

use super::DiskError;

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
    #[error("the card's file system is damaged; repair it on a PC (chkdsk or fsck.fat)")]
    DamagedFileSystem,
    /// There is no room.
    #[error("the card is full; make room with `rm`")]
    Full,
    /// The card has room, but a folder can take no more names.
    #[error(
        "the folder is full, though the card is not; `rm` a file in it, or name another folder"
    )]
    FolderFull,
    /// No file or folder has the name.
    #[error("not on the card; `ls` shows what is")]
    NotFound,
    /// A file was wanted.
    #[error("that is a folder, not a file")]
    IsFolder,
    /// A folder was wanted.
    #[error("that is a file, not a folder")]
    NotFolder,
    /// A PC marked the file read-only.
    #[error("the file is marked read-only; choose another name")]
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

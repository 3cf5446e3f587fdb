//! A card as numbered blocks, which is all that a file system needs of it.

/// The size of a block.
pub const BLOCK_BYTES: usize = 512;

/// One block of a card.
pub type Block = [u8; BLOCK_BYTES];

/// Storage in blocks.
pub trait Disk {
    /// Readies whichever card is in the slot now.
    fn connect(&mut self) -> Result<(), DiskError>;
    /// Reads consecutive blocks.
    fn read(&mut self, first: u32, blocks: &mut [Block]) -> Result<(), DiskError>;
    /// Writes consecutive blocks, and returns once they would survive a power cut.
    fn write(&mut self, first: u32, blocks: &[Block]) -> Result<(), DiskError>;
}

/// Why blocks did not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiskError {
    /// Nothing answers in the slot.
    #[error("no SD card answers")]
    Absent,
    /// The card answers, but not as an SD memory card does.
    #[error("the SD card does not start")]
    Unusable,
    /// It has been at work on a write for seconds, and was left to finish.
    #[error("the SD card is still busy")]
    Busy,
    /// The card refuses to be written.
    #[error("the SD card is write-protected")]
    WriteProtected,
    /// The transfer from this block on failed.
    #[error("the SD card is damaged at or after block {0}")]
    Damaged(u32),
}

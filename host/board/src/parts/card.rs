//! What a microSD card stores, and the ways in which it can fail.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use frazil_card::Image;

pub(crate) const BLOCK_BYTES: usize = 512;

trait Medium: Read + Write + Seek {}
impl<T: Read + Write + Seek> Medium for T {}

enum Backing {
    Memory(Image),
    File(File),
}

/// A microSD card.
pub struct Card {
    backing: Backing,
    blocks: u64,
    damaged: BTreeSet<u64>,
    refuses_writes: bool,
    writes_until_power_cut: Option<u64>,
    blocks_written: u64,
    pub(crate) high_capacity: bool,
    pub(crate) is_slow: bool,
    pub(crate) next_stall: Option<Duration>,
    /// The board's power has failed during a write.
    pub(crate) lost_power: bool,
}

impl std::fmt::Debug for Card {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Card({} blocks)", self.blocks)
    }
}

impl Card {
    fn new(backing: Backing, bytes: u64) -> Self {
        Self {
            backing,
            blocks: bytes / BLOCK_BYTES as u64,
            damaged: BTreeSet::new(),
            refuses_writes: false,
            writes_until_power_cut: None,
            blocks_written: 0,
            high_capacity: true,
            is_slow: false,
            next_stall: None,
            lost_power: false,
        }
    }

    /// A card kept in memory.
    pub fn from_image(image: Image) -> Self {
        let bytes = image.size();
        Self::new(Backing::Memory(image), bytes)
    }

    /// A card whose reads and writes go straight to an image file. The file is locked, since two
    /// boards that share a card would corrupt it.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::options().read(true).write(true).open(path)?;
        file.try_lock().map_err(|error| match error {
            std::fs::TryLockError::WouldBlock => io::Error::new(
                io::ErrorKind::ResourceBusy,
                "another board is using the card",
            ),
            std::fs::TryLockError::Error(error) => error,
        })?;
        let bytes = file.seek(SeekFrom::End(0))?;
        Ok(Self::new(Backing::File(file), bytes))
    }

    /// Makes it a card of the older kind, addressed in bytes, which holds 1 GiB at most.
    pub fn with_standard_capacity(mut self) -> Self {
        const MOST_BLOCKS: u64 = (1 << 30) / BLOCK_BYTES as u64;
        self.high_capacity = false;
        self.blocks = self.blocks.min(MOST_BLOCKS);
        self
    }

    /// Makes it nearly as slow as the specification allows: a second to start, and a tenth of one
    /// before each read.
    pub fn slow(mut self) -> Self {
        self.is_slow = true;
        self
    }

    /// Has it stay busy so long after the next block written, as a card does that tidies its flash.
    pub fn stall_next_write(&mut self, duration: Duration) {
        self.next_stall = Some(duration);
    }

    /// What a card made by [`from_image`](Self::from_image) holds now.
    pub fn image(&self) -> Option<&Image> {
        match &self.backing {
            Backing::Memory(image) => Some(image),
            Backing::File(_) => None,
        }
    }

    /// From now on this block is read with a CRC error.
    pub fn damage_block(&mut self, block: u64) {
        self.damaged.insert(block);
    }

    /// Makes the card take data, store none of it, and report an error, as a worn-out card does.
    pub fn refuse_writes(&mut self, refuse: bool) {
        self.refuses_writes = refuse;
    }

    /// Lets `writes` more blocks be written. The board's power fails half-way through the next.
    pub fn cut_power_after(&mut self, writes: u64) {
        self.writes_until_power_cut = Some(writes);
    }

    /// How many blocks have been written to it.
    pub fn blocks_written(&self) -> u64 {
        self.blocks_written
    }

    pub(crate) fn blocks(&self) -> u64 {
        self.blocks
    }

    fn at(&mut self, block: u64) -> io::Result<&mut dyn Medium> {
        let medium: &mut dyn Medium = match &mut self.backing {
            Backing::Memory(image) => image,
            Backing::File(file) => file,
        };
        medium.seek(SeekFrom::Start(block * BLOCK_BYTES as u64))?;
        Ok(medium)
    }

    /// A block's bytes, unless it is damaged or past the end.
    pub(crate) fn read(&mut self, block: u64) -> io::Result<Option<Vec<u8>>> {
        if block >= self.blocks || self.damaged.contains(&block) {
            return Ok(None);
        }
        let mut bytes = vec![0; BLOCK_BYTES];
        self.at(block)?.read_exact(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// Writes a block, and tells whether that worked.
    pub(crate) fn write(&mut self, block: u64, bytes: &[u8]) -> io::Result<bool> {
        if block >= self.blocks || self.refuses_writes || self.lost_power {
            return Ok(false);
        }
        self.lost_power = self.writes_until_power_cut == Some(0);
        self.writes_until_power_cut = self.writes_until_power_cut.and_then(|n| n.checked_sub(1));
        let length = if self.lost_power {
            BLOCK_BYTES / 2
        } else {
            BLOCK_BYTES
        };
        self.at(block)?.write_all(&bytes[..length])?;
        self.blocks_written += 1;
        Ok(!self.lost_power)
    }
}

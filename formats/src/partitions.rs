//! Where on a card its FAT file system lies, however a PC or a camera laid the card out.
//!
//! The tables are those of the UEFI specification, chapter 5, and the boot sector that of
//! Microsoft's FAT specification, section 3.

use core::ops::Range;

/// The size of a block.
pub const BLOCK_BYTES: usize = 512;
type Block = [u8; BLOCK_BYTES];

const FAT_TYPES: [u8; 6] = [0x01, 0x04, 0x06, 0x0B, 0x0C, 0x0E];
const EXTENDED_TYPES: [u8; 3] = [0x05, 0x0F, 0x85];
const GPT_TYPE: u8 = 0xEE;
const EFI_TYPE: u8 = 0xEF;
/// C12A7328-F81F-11D2-BA4B-00A0C93EC93B, as it is stored.
const EFI_GUID: [u8; 16] = *b"\x28\x73\x2A\xC1\x1F\xF8\xD2\x11\xBA\x4B\x00\xA0\xC9\x3E\xC9\x3B";
/// As many as a GPT usually has room for. It also ends a chain of logical partitions that loops.
const MAX_PARTITIONS: u32 = 128;

/// Why a card has nothing to mount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoFat {
    /// It holds the file system of this name instead.
    Other(&'static str),
    /// Nothing on it was recognised.
    Unknown,
}

impl core::fmt::Display for NoFat {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        match self {
            Self::Other(name) => write!(f, "the card is formatted as {name}, not as FAT"),
            Self::Unknown => f.write_str("the card has no FAT partition"),
        }?;
        f.write_str(
            "; copy any files off it on a PC, then erase it by formatting it as FAT32 or \
             writing frazil.img to it",
        )
    }
}

/// The blocks of the card's FAT file system. `read` gives the block of a number.
pub fn find_fat<E>(
    read: impl FnMut(u32) -> Result<Block, E>,
) -> Result<Result<Range<u32>, NoFat>, E> {
    let mut search = Search {
        read,
        best: (Rank::Nothing, Err(NoFat::Unknown)),
    };
    search.card()?;
    Ok(search.best.1)
}

/// What a partition table says that a partition is for.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Fat,
    Efi,
    Other,
}

/// Which of several partitions the user means, likeliest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    LabelledFat,
    Fat,
    OtherFileSystem,
    /// Labelled as FAT, with no boot sector. Mounting it reports the damage.
    DamagedFat,
    /// macOS puts one before the user's partition, and no PC shows it.
    Efi,
    Nothing,
}

struct Search<R> {
    read: R,
    best: (Rank, Result<Range<u32>, NoFat>),
}

impl<E, R: FnMut(u32) -> Result<Block, E>> Search<R> {
    fn card(&mut self) -> Result<(), E> {
        let first = (self.read)(0)?;
        // A table outranks the boot sector that an earlier format may have left around it.
        if entries(&first).next().is_none() {
            return self.consider(Label::Other, 0, fat_blocks(&first).unwrap_or(1).into());
        }
        for entry in entries(&first) {
            match entry.kind {
                _ if self.best.0 == Rank::LabelledFat => break,
                GPT_TYPE => self.gpt()?,
                kind if EXTENDED_TYPES.contains(&kind) => self.logical(entry.start)?,
                _ => self.consider(entry.label(), entry.start.into(), entry.length.into())?,
            }
        }
        Ok(())
    }

    /// Each table of the chain places a partition from itself, and the next table from the first.
    fn logical(&mut self, first_table: u32) -> Result<(), E> {
        let mut next = Some(first_table);
        for _ in 0..MAX_PARTITIONS {
            let Some(table) = next.take() else { break };
            for entry in entries(&(self.read)(table)?) {
                if EXTENDED_TYPES.contains(&entry.kind) {
                    next = first_table.checked_add(entry.start);
                } else {
                    let start = u64::from(table) + u64::from(entry.start);
                    self.consider(entry.label(), start, entry.length.into())?;
                }
            }
        }
        Ok(())
    }

    fn gpt(&mut self) -> Result<(), E> {
        const ENTRY_BYTES: usize = 128;
        const IN_BLOCK: u32 = (BLOCK_BYTES / ENTRY_BYTES) as u32;
        let header = (self.read)(1)?;
        let [table, count, entry_bytes] =
            [72, 80, 84].map(|at| u32::from_le_bytes(field(&header, at)));
        if !header.starts_with(b"EFI PART") || entry_bytes as usize != ENTRY_BYTES {
            return Ok(());
        }
        for index in 0..count.min(MAX_PARTITIONS).div_ceil(IN_BLOCK) {
            let block = (self.read)(table.saturating_add(index))?;
            for entry in block.as_chunks::<ENTRY_BYTES>().0 {
                let [first, last] = [32, 40].map(|at| u64::from_le_bytes(field(entry, at)));
                let label = match field(entry, 0) {
                    EFI_GUID => Label::Efi,
                    kind if kind == [0; 16] => continue,
                    _ => Label::Other,
                };
                self.consider(label, first, last.saturating_add(1).saturating_sub(first))?;
            }
        }
        Ok(())
    }

    /// Judges a partition by what it holds: formatting one does not change its label.
    fn consider(&mut self, label: Label, start: u64, length: u64) -> Result<(), E> {
        let [Ok(start), Ok(end)] = [start, start.saturating_add(length)].map(u32::try_from) else {
            return Ok(());
        };
        let sector = (self.read)(start)?;
        let other = |name| (Rank::OtherFileSystem, Err(NoFat::Other(name)));
        let found = match (&field(&sector, 3), fat_blocks(&sector), label) {
            (b"EXFAT   ", ..) => other("exFAT"),
            (b"NTFS    ", ..) => other("NTFS"),
            (_, Some(_), Label::Fat) => (Rank::LabelledFat, Ok(start..end)),
            (_, Some(_), Label::Other) => (Rank::Fat, Ok(start..end)),
            (_, Some(_), Label::Efi) => (Rank::Efi, Ok(start..end)),
            (_, None, Label::Fat) => (Rank::DamagedFat, Ok(start..end)),
            (_, None, _) => return Ok(()),
        };
        if found.0 < self.best.0 {
            self.best = found;
        }
        Ok(())
    }
}

struct Entry {
    kind: u8,
    start: u32,
    length: u32,
}

impl Entry {
    fn label(&self) -> Label {
        match self.kind {
            EFI_TYPE => Label::Efi,
            kind if FAT_TYPES.contains(&kind) => Label::Fat,
            _ => Label::Other,
        }
    }
}

/// The partitions in an MBR. A boot sector has code or text there, which fails the status bytes.
fn entries(block: &Block) -> impl Iterator<Item = Entry> {
    let (entries, signature) = block[446..].as_chunks::<16>();
    let is_table = signature == [0x55, 0xAA] && entries.iter().all(|entry| entry[0] & 0x7F == 0);
    (entries.iter())
        .map(|entry| Entry {
            kind: entry[4],
            start: u32::from_le_bytes(field(entry, 8)),
            length: u32::from_le_bytes(field(entry, 12)),
        })
        .filter(move |entry| is_table && entry.kind != 0 && entry.length != 0)
}

/// The length of the FAT file system that starts with `sector`, if one does.
fn fat_blocks(sector: &Block) -> Option<u32> {
    let [sector_bytes, reserved, few] =
        [11, 14, 19].map(|at| u16::from_le_bytes(field(sector, at)));
    let (cluster_sectors, fats) = (sector[13], sector[16]);
    let is_fat = matches!(sector_bytes, 512 | 1024 | 2048 | 4096)
        && cluster_sectors.is_power_of_two()
        && reserved != 0
        && matches!(fats, 1 | 2);
    let sectors = match few {
        0 => u32::from_le_bytes(field(sector, 32)),
        _ => few.into(),
    };
    let blocks = sectors.checked_mul(u32::from(sector_bytes) / BLOCK_BYTES as u32);
    blocks.filter(|_| is_fat)
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    core::array::from_fn(|index| bytes[offset + index])
}

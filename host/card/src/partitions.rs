//! The partition table.

use std::io::Seek;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use frazil_formats::partitions::{BLOCK_BYTES, NoFat, find_fat};
use mbrman::{MBRHeader, MBRPartitionEntry};

use crate::Image;

const SECTOR_BYTES: u64 = BLOCK_BYTES as u64;
const MIB: u64 = 1 << 20;

/// The size of a new image.
pub const CARD_BYTES: u64 = 128 * MIB;
const BOOT_AREA: Range<u64> = MIB..8 * MIB;
const FILE_AREA: Range<u64> = 8 * MIB..CARD_BYTES;

/// The partition type that the boot ROM looks for (Cyclone V HPS manual, appendix A).
const BOOT_TYPE: u8 = 0xA2;
const FAT32_LBA_TYPE: u8 = 0x0C;
const DISK_SIGNATURE: [u8; 4] = *b"FRZL";

impl Image {
    /// Where the preloader and the kernel lie, in bytes.
    pub fn boot_partition(&self) -> Result<Range<u64>> {
        let mut reader = self.clone();
        reader.rewind()?;
        let table = MBRHeader::read_from(&mut reader).ok();
        let (_, entry) = (table.iter().flat_map(MBRHeader::iter))
            .find(|(_, entry)| entry.sys == BOOT_TYPE)
            .context("the image has no boot (0xA2) partition")?;
        let start = u64::from(entry.starting_lba);
        self.bytes_of(start..start + u64::from(entry.sectors), "boot")
    }

    /// Where the file system lies, in bytes. It is the one that the kernel mounts.
    pub fn file_partition(&self) -> Result<Range<u64>> {
        let read = |number| {
            let bytes = self.read_at(u64::from(number) * SECTOR_BYTES, BLOCK_BYTES);
            bytes.map(|bytes| std::array::from_fn(|index| bytes[index]))
        };
        match find_fat(read) {
            Ok(Ok(blocks)) => self.bytes_of(blocks.start.into()..blocks.end.into(), "FAT"),
            Ok(Err(other @ NoFat::Other(_))) => bail!("{other}"),
            Ok(Err(NoFat::Unknown)) => bail!("it is not a card image: it has no FAT partition"),
            Err(_) => bail!("it is not a card image, or it is cut short"),
        }
    }

    pub(crate) fn write_partition_table(&mut self) -> Result<()> {
        let mut table = MBRHeader::new(DISK_SIGNATURE);
        // Windows before version 10 shows only the first entry of a removable disk.
        table.partition_1 = entry(FAT32_LBA_TYPE, FILE_AREA);
        table.partition_2 = entry(BOOT_TYPE, BOOT_AREA);
        self.rewind()?;
        Ok(table.write_into(self)?)
    }

    fn bytes_of(&self, sectors: Range<u64>, description: &str) -> Result<Range<u64>> {
        let (start, end) = (sectors.start * SECTOR_BYTES, sectors.end * SECTOR_BYTES);
        ensure!(
            end <= self.size(),
            "the image is cut short: its {description} partition ends at byte {end} of {}",
            self.size()
        );
        Ok(start..end)
    }
}

fn entry(partition_type: u8, bytes: Range<u64>) -> MBRPartitionEntry {
    MBRPartitionEntry {
        sys: partition_type,
        starting_lba: (bytes.start / SECTOR_BYTES) as u32,
        sectors: ((bytes.end - bytes.start) / SECTOR_BYTES) as u32,
        ..MBRPartitionEntry::empty()
    }
}

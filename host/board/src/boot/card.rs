//! How the boot ROM finds a preloader on an SD card (Cyclone V HPS manual, appendix A, "Booting
//! and Configuration").

use crc::{CRC_32_BZIP2, Crc};

use crate::parts::BLOCK_BYTES;
use crate::ram::{halfword_at, word_at};
use crate::{Card, Violation};

pub(super) const COPIES: u32 = 4;
const SLOT_BYTES: usize = 64 * 1024;
/// The ROM keeps the top 4 KiB of on-chip RAM for itself.
const LARGEST_PRELOADER: usize = 60 * 1024;

const PARTITION_TABLE: usize = 446;
const PARTITION_ENTRY_BYTES: usize = 16;
const PARTITION_TYPE: usize = 4;
const PARTITION_START: usize = 8;
const MBR_SIGNATURE: [u8; 2] = [0x55, 0xAA];
const BOOT_PARTITION: u8 = 0xA2;

const HEADER: usize = 0x40;
const VERSION: usize = 0x44;
const LENGTH_IN_WORDS: usize = 0x46;
const CHECKSUM: usize = 0x4A;
pub(super) const ENTRY: usize = 0x4C;
const VALIDATION_WORD: u32 = 0x3130_5341;

/// A copy of the preloader that passed the ROM's checks.
pub(super) struct Preloader {
    pub copy: u32,
    pub code: Vec<u8>,
    /// Where its SDRAM calibration starts, if the image's maker left a note of that.
    pub calibration: Option<u32>,
}

/// The first valid copy from number `first` on.
pub(super) fn find_preloader(card: &mut Card, first: u32) -> Result<Preloader, Violation> {
    let start = first_block(card)?;
    let mut rejections = Vec::new();
    for copy in first..COPIES {
        let block = start + u64::from(copy) * (SLOT_BYTES / BLOCK_BYTES) as u64;
        let slot = read(card, block, SLOT_BYTES)?;
        match slot.as_deref().ok_or("cannot be read").and_then(validate) {
            Ok(code) => {
                return Ok(Preloader {
                    copy,
                    code: code.to_vec(),
                    calibration: slot.as_deref().and_then(frazil_card::calibration_address),
                });
            }
            Err(reason) => rejections.push(format!("copy {copy} {reason}")),
        }
    }
    Err(Violation::Boot(format!(
        "the card has no valid preloader: {}",
        rejections.join(", ")
    )))
}

/// The start of the partition of type 0xA2, or of a card that has no partition table.
fn first_block(card: &mut Card) -> Result<u64, Violation> {
    let Some(table) = read(card, 0, BLOCK_BYTES)?.filter(|mbr| mbr.ends_with(&MBR_SIGNATURE))
    else {
        return Ok(0);
    };
    table[PARTITION_TABLE..]
        .chunks_exact(PARTITION_ENTRY_BYTES)
        .find(|entry| entry[PARTITION_TYPE] == BOOT_PARTITION)
        .map(|entry| word_at(entry, PARTITION_START).into())
        .ok_or_else(|| Violation::Boot("the card has no partition of type 0xA2".into()))
}

fn read(card: &mut Card, first: u64, bytes: usize) -> Result<Option<Vec<u8>>, Violation> {
    let blocks = (first..).take(bytes / BLOCK_BYTES);
    let blocks: std::io::Result<Option<Vec<_>>> = blocks.map(|block| card.read(block)).collect();
    let blocks = blocks.map_err(|error| Violation::CardFile(error.to_string()))?;
    Ok(blocks.map(|blocks| blocks.concat()))
}

/// The preloader in a slot, or why there is none.
fn validate(slot: &[u8]) -> Result<&[u8], &'static str> {
    if word_at(slot, HEADER) != VALIDATION_WORD || slot[VERSION] != 0 {
        return Err("has no header");
    }
    let sum: u16 = slot[HEADER..CHECKSUM].iter().copied().map(u16::from).sum();
    if sum != halfword_at(slot, CHECKSUM) {
        return Err("has a wrong header checksum");
    }
    let length = 4 * usize::from(halfword_at(slot, LENGTH_IN_WORDS));
    if !(ENTRY + 4..=LARGEST_PRELOADER).contains(&length) {
        return Err("has an impossible length");
    }
    let crc = Crc::<u32>::new(&CRC_32_BZIP2).checksum(&slot[..length - 4]);
    if crc != word_at(slot, length - 4) {
        return Err("has a wrong CRC");
    }
    Ok(&slot[..length])
}

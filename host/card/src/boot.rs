//! The 0xA2 partition: four preloader slots, then the kernel (Cyclone V HPS manual, appendix A).

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::{Image, Preloader, uimage};

const SLOT_BYTES: usize = 64 << 10;
const SLOT_COUNT: usize = 4;
/// The boot ROM keeps the top 4 KiB of on-chip RAM for itself.
const MAX_PRELOADER_BYTES: usize = 60 << 10;
const KERNEL_OFFSET: usize = SLOT_COUNT * SLOT_BYTES;

// The names in the uImage.
const KERNEL: &str = "Frazil";
const OWN_PROGRAM: &str = "Own program";

const VALIDATION_WORD_OFFSET: usize = 0x40;
const VALIDATION_WORD: [u8; 4] = *b"AS01";

/// An image has no symbols, so the end of each slot, which no board reads, names the one routine
/// that an emulator must skip: the tag, its address, and the preloader's recipe.
const CALIBRATION_NOTE_OFFSET: usize = SLOT_BYTES - 16;
const CALIBRATION_TAG: &[u8] = b"DDRCALIB";

/// The address of the DDR calibration routine of the preloader in this 64 KiB slot, if it is ours.
pub fn calibration_address(slot: &[u8]) -> Option<u32> {
    let note = slot.get(CALIBRATION_NOTE_OFFSET..)?;
    let address = note.strip_prefix(CALIBRATION_TAG)?.first_chunk()?;
    Some(u32::from_le_bytes(*address))
}

/// Whether the image file at `path` boots the program in `elf`. One that cannot be read does not.
pub fn boots(path: &Path, elf: &[u8]) -> bool {
    /// Our images have the kernel's header within so many bytes. The file may be a whole card.
    const START_BYTES: u64 = 2 << 20;
    let compare = || {
        ensure!(path.is_file());
        let file = File::open(path)?;
        let mut image = Image::blank(file.metadata()?.len());
        io::copy(&mut file.take(START_BYTES), &mut image)?;
        // The header holds the program's length and CRC.
        Ok(uimage::from_elf(elf, KERNEL)?.starts_with(&image.program_header()?))
    };
    compare().unwrap_or(false)
}

impl Image {
    /// Whether the first slot looks like a preloader to the boot ROM.
    pub fn has_preloader(&self) -> Result<bool> {
        let Ok(area) = self.boot_partition() else {
            return Ok(false);
        };
        let offset = area.start + VALIDATION_WORD_OFFSET as u64;
        Ok(self.read_at(offset, VALIDATION_WORD.len())? == VALIDATION_WORD)
    }

    /// Whether the card boots with a preloader that was not built here, as a Linux image does.
    pub fn has_foreign_preloader(&self) -> Result<bool> {
        let slot = self.read_at(self.boot_partition()?.start, SLOT_BYTES)?;
        Ok(self.has_preloader()? && calibration_address(&slot).is_none())
    }

    /// Whether its preloader is the one that [`Preloader::obtain`] builds, and not an earlier one.
    pub fn has_current_preloader(&self) -> Result<bool> {
        let slot = self.read_at(self.boot_partition()?.start, SLOT_BYTES)?;
        Ok(self.has_preloader()? && slot.ends_with(&Preloader::recipe()))
    }

    /// Whether it boots a program that [`install_program`](Self::install_program) put there.
    pub fn has_own_program(&self) -> Result<bool> {
        Ok(uimage::is_named(&self.program_header()?, OWN_PROGRAM))
    }

    fn program_header(&self) -> Result<Vec<u8>> {
        let start = self.boot_partition()?.start + KERNEL_OFFSET as u64;
        Ok(self.read_at(start, uimage::HEADER_BYTES)?)
    }

    /// Writes all four copies of the preloader.
    pub fn install_preloader(&mut self, preloader: &Preloader) -> Result<()> {
        ensure!(
            preloader.code.len() <= MAX_PRELOADER_BYTES,
            "the preloader has {} bytes, and the boot ROM loads at most {MAX_PRELOADER_BYTES}",
            preloader.code.len()
        );
        let mut slot = preloader.code.clone();
        slot.resize(CALIBRATION_NOTE_OFFSET, 0);
        slot.extend(CALIBRATION_TAG);
        slot.extend(preloader.calibration_address.to_le_bytes());
        slot.extend(Preloader::recipe());
        self.write_boot_area(0, &slot.repeat(SLOT_COUNT))
    }

    /// Writes the program that the preloader starts.
    pub fn install_kernel(&mut self, elf: &[u8]) -> Result<()> {
        self.install_uimage(&uimage::from_elf(elf, KERNEL)?)
    }

    /// The same, for a program other than Frazil's kernel.
    pub fn install_program(&mut self, elf: &[u8]) -> Result<()> {
        self.install_uimage(&uimage::from_elf(elf, OWN_PROGRAM)?)
    }

    /// The same, for a program in U-Boot's own format.
    pub fn install_uimage(&mut self, uimage: &[u8]) -> Result<()> {
        self.write_boot_area(KERNEL_OFFSET, uimage)
    }

    fn write_boot_area(&mut self, offset: usize, bytes: &[u8]) -> Result<()> {
        let area = self.boot_partition()?;
        let needed = (offset + bytes.len()) as u64;
        ensure!(
            needed <= area.end - area.start,
            "the image's boot partition has {} bytes and needs {needed}",
            area.end - area.start
        );
        Ok(self.write_at(area.start + offset as u64, bytes)?)
    }
}

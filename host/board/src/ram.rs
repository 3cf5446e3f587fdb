//! SDRAM and on-chip RAM, which power up holding garbage.

use memmap2::MmapMut;

/// The granule of address translation, and of filling memory with garbage.
pub(crate) const PAGE_BYTES: u32 = 4096;

pub(crate) const SDRAM_BYTES: u32 = 1 << 30;
pub(crate) const ON_CHIP_BASE: u32 = 0xFFFF_0000;
pub(crate) const ON_CHIP_BYTES: u32 = 64 * 1024;

/// An address range that is not wholly RAM, or not mapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:#010x} is not in RAM")]
pub struct NotMemory(pub u32);

/// Both memories, end to end in one mapping. A page costs nothing until it is first touched.
pub(crate) struct Ram {
    bytes: MmapMut,
    touched: Vec<bool>,
    seed: u64,
}

impl Ram {
    pub fn new(seed: u64) -> Self {
        let length = (SDRAM_BYTES + ON_CHIP_BYTES) as usize;
        let bytes = MmapMut::map_anon(length).expect("the host has 1 GiB of address space");
        // They spare the host's own TLB. A host that has none is only slower.
        #[cfg(target_os = "linux")]
        let _ = bytes.advise(memmap2::Advice::HugePage);
        Self {
            bytes,
            touched: vec![false; length / PAGE_BYTES as usize],
            seed,
        }
    }

    /// Forgets everything, as a loss of power does.
    pub fn decay(&mut self) {
        self.touched.fill(false);
    }

    /// Forgets what SDRAM held, as it does once nothing refreshes it.
    pub fn decay_sdram(&mut self) {
        self.touched[..(SDRAM_BYTES / PAGE_BYTES) as usize].fill(false);
    }

    /// Each memory's physical address, size and place in the host, for a core to map.
    pub fn regions(&mut self) -> [(u32, u32, *mut u8); 2] {
        let sdram = self.bytes.as_mut_ptr();
        let on_chip = sdram.wrapping_add(SDRAM_BYTES as usize);
        [
            (0, SDRAM_BYTES, sdram),
            (ON_CHIP_BASE, ON_CHIP_BYTES, on_chip),
        ]
    }

    pub fn holds(address: u32, length: usize) -> bool {
        Self::index(address, length).is_some()
    }

    fn index(address: u32, length: usize) -> Option<usize> {
        let (offset, size, start) = match address.checked_sub(ON_CHIP_BASE) {
            Some(offset) => (offset, ON_CHIP_BYTES, SDRAM_BYTES),
            None => (address, SDRAM_BYTES, 0),
        };
        let room = size.checked_sub(offset)? as usize;
        (length <= room).then_some((start + offset) as usize)
    }

    /// The bytes at a physical address. Pages not seen before get their garbage now.
    pub fn slice(&mut self, address: u32, length: usize) -> Result<&mut [u8], NotMemory> {
        const PAGE: usize = PAGE_BYTES as usize;
        let start = Self::index(address, length).ok_or(NotMemory(address))?;
        for page in start / PAGE..(start + length).div_ceil(PAGE) {
            if !std::mem::replace(&mut self.touched[page], true) {
                fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ page as u64)
                    .fill(&mut self.bytes[page * PAGE..][..PAGE]);
            }
        }
        Ok(&mut self.bytes[start..][..length])
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), NotMemory> {
        self.slice(address, bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    pub fn word(&mut self, address: u32) -> Result<u32, NotMemory> {
        Ok(word_at(self.slice(address, 4)?, 0))
    }
}

/// The little-endian word at `offset`.
pub(crate) fn word_at(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[offset + index]))
}

/// The little-endian halfword at `offset`.
pub(crate) fn halfword_at(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

//! The system manager (Cyclone V HPS manual, "System Manager").

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::Refusal;
use crate::bits::{bit, field};

const PRELOADER_STATE: u32 = 0xC8;
const LAST_PRELOADER: u32 = 0xCC;
const RAM_BOOT_ENABLE: u32 = 0xE0;
const RAM_BOOT_ENTRY: u32 = 0xEC;
/// A word for each of the pins from GPIO48 on, in which 0 means that no peripheral has it.
const GENERAL_PINS: u32 = 0x480;
const FIRST_GENERAL_PIN: u32 = 48;
/// A word for each pin, in which 1 gives it to GPIO and 0 lends it to the FPGA.
const GPIO_OR_FPGA: u32 = 0x5D4;

const PRELOADER_VALID: u32 = 0x4953_5756;
const RAM_BOOT_KEY: u32 = 0xAE9E_FEBC;

static LAYOUT: Layout = Layout {
    offsets: &[
        0x010..=0x010, // watchdogs under a debugger
        0x020..=0x028, // FPGA interfaces
        0x030..=0x030, // scan manager
        0x040..=0x058, // I/O freezing
        0x060..=0x074, // Ethernet and DMA
        0x080..=0x09C, // the preloader's hand-off words
        0x0C0..=0x0D0, // the boot ROM's
        0x0E0..=0x0F0, // booting from on-chip RAM
        0x100..=0x118, // SD/MMC, NAND and USB
        0x140..=0x16C, // error correction
        0x400..=0x7FC, // pin multiplexing
    ],
    initial: &[(0x10, 0xF), (0x20, 1), (0x24, 0xFF)],
    // The silicon's revision, BSEL for a 3.3 V card with CSEL at 00, and two cores.
    constants: &[(0x00, 3), (0x04, 0), (0x14, 0xA5), (0x18, 1)],
};

pub(crate) struct SystemManager(Storage);

impl Default for SystemManager {
    fn default() -> Self {
        Self(Storage::new(&LAYOUT))
    }
}

impl SystemManager {
    /// Whether the multiplexers give a pin to its GPIO controller.
    pub fn is_gpio(&self, pin: u32) -> bool {
        let general = pin.checked_sub(FIRST_GENERAL_PIN);
        bit(self.0.get(GPIO_OR_FPGA + 4 * pin), 0)
            && general.is_none_or(|index| self.0.get(GENERAL_PINS + 4 * index) == 0)
    }

    /// The offset in on-chip RAM to which the boot ROM jumps after a warm reset, if it is told to.
    pub fn ram_boot_entry(&self) -> Option<u32> {
        (self.0.get(RAM_BOOT_ENABLE) == RAM_BOOT_KEY)
            .then(|| field(self.0.get(RAM_BOOT_ENTRY), 15, 0))
    }

    /// The copy of the preloader that the boot ROM tries first after a warm reset: the last one
    /// again if the program vouched for it in `initswstate`, else the next.
    pub fn next_preloader(&self) -> u32 {
        let vouched = self.0.get(PRELOADER_STATE) == PRELOADER_VALID;
        self.0.get(LAST_PRELOADER).saturating_add((!vouched).into())
    }

    pub fn record_preloader(&mut self, copy: u32) {
        self.0.set(LAST_PRELOADER, copy);
        self.0.set(PRELOADER_STATE, 0);
    }
}

impl Peripheral for SystemManager {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        self.0.load(offset)
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        self.0.store(offset, value)
    }

    /// A warm reset leaves it alone, so that one run can leave word for the next.
    fn reset(&mut self) {}

    fn reset_cold(&mut self) {
        self.0.reset();
    }
}

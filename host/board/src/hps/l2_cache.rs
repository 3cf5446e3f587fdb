//! The PL310 cache controller's registers (ARM DDI 0246, chapter 3). No cache is modelled, only
//! the rules for setting it up.

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::Refusal;
use crate::bits::{bit, field};
use crate::ram::SDRAM_BYTES;

const ID: u32 = 0x000;
const TYPE: u32 = 0x004;
const CONTROL: u32 = 0x100;
const AUXILIARY: u32 = 0x104;
const DATA_LATENCY: u32 = 0x10C;
const EVENT_CONTROL: u32 = 0x200;
const INTERRUPT_MASK: u32 = 0x214;
const INTERRUPT_CLEAR: u32 = 0x220;
/// Sync, then invalidate, clean, and both, by line and by way. Each is done at once.
const MAINTENANCE: [u32; 9] = [
    0x730, 0x770, 0x77C, 0x7B0, 0x7B8, 0x7BC, 0x7F0, 0x7F8, 0x7FC,
];
const FILTER_START: u32 = 0xC00;
const FILTER_END: u32 = 0xC04;

const ENABLE: u32 = 0;

static LAYOUT: Layout = Layout {
    offsets: &[
        CONTROL..=DATA_LATENCY,
        EVENT_CONTROL..=INTERRUPT_MASK,
        0x900..=0x93C, // lockdown by way
        0x950..=0x954, // lockdown by line
        FILTER_START..=FILTER_END,
        0xF40..=0xF40, // debug control
        0xF60..=0xF60, // prefetch control
        0xF80..=0xF80, // power control
    ],
    initial: &[
        (AUXILIARY, 0x0206_0000),
        (FILTER_START, 0x0010_0001),
        (FILTER_END, 0xC000_0000),
    ],
    // No interrupt is ever raised, masked or not.
    constants: &[
        (ID, 0x4100_30C9),
        (TYPE, 0x1E34_0340),
        (0x218, 0),
        (0x21C, 0),
        (INTERRUPT_CLEAR, 0),
    ],
};

pub(crate) struct L2Cache {
    registers: Storage,
}

impl Default for L2Cache {
    fn default() -> Self {
        Self {
            registers: Storage::new(&LAYOUT),
        }
    }
}

impl L2Cache {
    /// Whether the address filter keeps an address in SDRAM from reaching it.
    pub fn hides_sdram(&self, address: u32) -> bool {
        let start = self.registers.get(FILTER_START);
        let passes = bit(start, ENABLE) && field(address, 31, 20) >= field(start, 31, 20);
        address < SDRAM_BYTES && !passes
    }

    fn enabled(&self) -> bool {
        bit(self.registers.get(CONTROL), ENABLE)
    }
}

impl Peripheral for L2Cache {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        if MAINTENANCE.contains(&offset) {
            return Ok(0);
        }
        self.registers.load(offset)
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        match offset {
            AUXILIARY..=DATA_LATENCY if self.enabled() => Err(Refusal::misuse(
                "the register may be written only while the cache is disabled",
            )),
            INTERRUPT_CLEAR => Ok(()),
            _ if MAINTENANCE.contains(&offset) => Ok(()),
            _ => self.registers.store(offset, value),
        }
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}

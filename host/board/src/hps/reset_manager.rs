//! The reset manager (Cyclone V HPS manual, "Reset Manager").

use frazil_fabric::Bridge;

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::Refusal;
use crate::access::CORES;
use crate::bits::bit;

const STATUS: u32 = 0x00;
const CONTROL: u32 = 0x04;
const COUNTS: u32 = 0x08;
const MPU: u32 = 0x10;
const PERIPHERALS: u32 = 0x14;
const DMA_INTERFACES: u32 = 0x18;
const BRIDGES: u32 = 0x1C;
const MISCELLANEOUS: u32 = 0x20;
const SCRATCH: u32 = 0x54;

const REQUEST_COLD: u32 = 0;
const REQUEST_WARM: u32 = 1;
const SDRAM_SELF_REFRESH: u32 = 4;

static LAYOUT: Layout = Layout {
    offsets: &[CONTROL..=COUNTS, MPU..=MISCELLANEOUS, SCRATCH..=SCRATCH],
    initial: &[
        (CONTROL, 0x0010_0000),
        (COUNTS, 0x0008_0080),
        (MPU, 0b10),
        (PERIPHERALS, 0x3FFF_FFFF),
        (DMA_INTERFACES, 0xFF),
        (BRIDGES, 0b111),
    ],
    constants: &[],
};

/// Why the HPS was reset. The value is its bit in the status register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ResetCause {
    PowerOn = 0,
    ColdPin = 1,
    SoftwareCold = 4,
    WarmPin = 8,
    SoftwareWarm = 10,
    Watchdog0 = 14,
    Watchdog1 = 15,
}

impl ResetCause {
    pub fn is_cold(self) -> bool {
        matches!(self, Self::PowerOn | Self::ColdPin | Self::SoftwareCold)
    }
}

pub(crate) struct ResetManager {
    registers: Storage,
    causes: u32,
    /// A reset of the whole HPS that has been asked for.
    pub request: Option<ResetCause>,
    /// The cores whose reset bit has changed since the scheduler last looked.
    pub changed_cores: [bool; CORES],
}

impl Default for ResetManager {
    fn default() -> Self {
        Self {
            registers: Storage::new(&LAYOUT),
            causes: 0,
            request: None,
            changed_cores: [false; CORES],
        }
    }
}

impl ResetManager {
    pub fn record(&mut self, cause: ResetCause) {
        self.causes = 1 << cause as u32;
    }

    /// Reads and erases the status register.
    pub fn take_causes(&mut self) -> u32 {
        std::mem::take(&mut self.causes)
    }

    /// Whether a warm reset first has SDRAM refresh itself.
    pub fn keeps_sdram(&self) -> bool {
        bit(self.registers.get(CONTROL), SDRAM_SELF_REFRESH)
    }

    pub fn holds_core(&self, core: usize) -> bool {
        bit(self.registers.get(MPU), core as u32)
    }

    /// The value of `permodrst`.
    pub fn held_peripherals(&self) -> u32 {
        self.registers.get(PERIPHERALS)
    }

    pub fn release_peripheral(&mut self, reset_bit: u32) {
        let held = self.held_peripherals() & !(1 << reset_bit);
        self.registers.set(PERIPHERALS, held);
    }

    pub fn holds_bridge(&self, bridge: Bridge) -> bool {
        let index = match bridge {
            Bridge::Main => 0,
            Bridge::Lightweight => 1,
        };
        bit(self.registers.get(BRIDGES), index)
    }
}

impl Peripheral for ResetManager {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        match offset {
            STATUS => Ok(self.causes),
            _ => self.registers.load(offset),
        }
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        match offset {
            STATUS => self.causes &= !value,
            CONTROL => {
                if bit(value, REQUEST_COLD) {
                    self.request = Some(ResetCause::SoftwareCold);
                } else if bit(value, REQUEST_WARM) {
                    self.request = Some(ResetCause::SoftwareWarm);
                }
                let requests = 1 << REQUEST_COLD | 1 << REQUEST_WARM;
                self.registers.set(CONTROL, value & !requests);
            }
            MPU => {
                for core in 0..CORES {
                    self.changed_cores[core] |= self.holds_core(core) != bit(value, core as u32);
                }
                self.registers.set(MPU, value);
            }
            _ => self.registers.store(offset, value)?,
        }
        Ok(())
    }

    fn reset(&mut self) {
        let before = std::mem::take(self).registers;
        for offset in [CONTROL, COUNTS, SCRATCH] {
            self.registers.set(offset, before.get(offset));
        }
    }

    fn reset_cold(&mut self) {
        *self = Self::default();
    }
}

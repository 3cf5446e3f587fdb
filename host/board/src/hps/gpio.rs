//! A bank of general-purpose pins (Cyclone V HPS manual, "General-Purpose I/O Interface").

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::Refusal;
use crate::bits::{bit, flag};

pub(super) const PINS_IN_BANK: u32 = 29;
const ALL_PINS: u32 = (1 << PINS_IN_BANK) - 1;

const OUTPUT: u32 = 0x00;
const DIRECTION: u32 = 0x04;
const INTERRUPT_ENABLE: u32 = 0x30;
const INTERRUPT_MASK: u32 = 0x34;
const EDGE_TRIGGERED: u32 = 0x38;
const ACTIVE_HIGH: u32 = 0x3C;
const MASKED_STATUS: u32 = 0x40;
const RAW_STATUS: u32 = 0x44;
const DEBOUNCE: u32 = 0x48;
const END_OF_INTERRUPT: u32 = 0x4C;
const INPUT: u32 = 0x50;
const SYNCHRONISE: u32 = 0x60;

static LAYOUT: Layout = Layout {
    offsets: &[
        OUTPUT..=DIRECTION,
        INTERRUPT_ENABLE..=ACTIVE_HIGH,
        DEBOUNCE..=DEBOUNCE,
        SYNCHRONISE..=SYNCHRONISE,
    ],
    initial: &[],
    // Its identity, version and two words of build options.
    constants: &[
        (0x64, 0),
        (0x6C, 0x3230_382A),
        (0x70, 0x0003_9CFC),
        (0x74, 0x001F_F0F2),
    ],
};

pub(crate) struct Gpio {
    registers: Storage,
    /// Where the board takes each pin when nothing drives it.
    pulled: u32,
    edges: u32,
}

impl Default for Gpio {
    fn default() -> Self {
        Self {
            registers: Storage::new(&LAYOUT),
            pulled: ALL_PINS,
            edges: 0,
        }
    }
}

impl Gpio {
    /// The level that it drives on a pin, if that is an output.
    pub fn output(&self, pin: u32) -> Option<bool> {
        bit(self.registers.get(DIRECTION), pin).then(|| bit(self.registers.get(OUTPUT), pin))
    }

    pub fn pull(&mut self, pin: u32, high: bool) {
        self.pull_all(self.pulled & !(1 << pin) | flag(high, 1 << pin));
    }

    pub fn pull_all(&mut self, levels: u32) {
        let before = self.asserted();
        self.pulled = levels;
        self.edges |= self.asserted() & !before;
    }

    /// The inputs that are at the level which interrupts.
    fn asserted(&self) -> u32 {
        let get = |offset| self.registers.get(offset);
        !(self.pulled ^ get(ACTIVE_HIGH)) & get(INTERRUPT_ENABLE) & !get(DIRECTION)
    }

    fn raw_status(&self) -> u32 {
        let by_edge = self.registers.get(EDGE_TRIGGERED);
        self.edges & by_edge | self.asserted() & !by_edge
    }

    fn masked_status(&self) -> u32 {
        self.raw_status() & !self.registers.get(INTERRUPT_MASK)
    }
}

impl Peripheral for Gpio {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        let outputs = self.registers.get(DIRECTION);
        match offset {
            MASKED_STATUS => Ok(self.masked_status()),
            RAW_STATUS => Ok(self.raw_status()),
            INPUT => Ok(self.pulled & !outputs | self.registers.get(OUTPUT) & outputs),
            // Drivers clear one pin's interrupt by reading this first.
            END_OF_INTERRUPT => Ok(0),
            _ => self.registers.load(offset),
        }
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        match offset {
            MASKED_STATUS | RAW_STATUS | INPUT => return Err(Refusal::ReadOnly),
            END_OF_INTERRUPT => self.edges &= !value,
            _ => self.registers.store(offset, value & ALL_PINS)?,
        }
        self.edges &= self.registers.get(INTERRUPT_ENABLE) & self.registers.get(EDGE_TRIGGERED);
        Ok(())
    }

    fn reset(&mut self) {
        self.registers.reset();
        self.edges = 0;
    }

    fn irq(&self, _: usize) -> bool {
        self.masked_status() != 0
    }
}

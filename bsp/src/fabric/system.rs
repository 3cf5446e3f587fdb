//! The system block, through which the lightweight bridge and the interrupt lines are tested.

use core::time::Duration;

use frazil_boot::cpu;
use frazil_hal::timer;
use frazil_registers::system::Registers;
use tock_registers::interfaces::{Readable, Writeable};

use super::block::Blocks;

/// A line crosses to the interrupt controller within a few clocks.
const LINE_TIMEOUT: Duration = Duration::from_micros(200);

/// Registers that exist only to be tested.
pub struct System {
    registers: &'static Registers,
    pub(super) blocks: Blocks,
}

impl System {
    pub(super) fn new(registers: &'static Registers, blocks: Blocks) -> Self {
        Self { registers, blocks }
    }

    /// Sends `word` across the bridge, and returns what comes back.
    pub fn echo(&mut self, word: u32) -> u32 {
        self.registers.scratch.set(word);
        self.registers.scratch.get()
    }

    /// Whether the interrupt controller sees `line` rise when it is forced, and follow it back.
    ///
    /// Interrupts are masked meanwhile, since no handler could clear a forced one.
    pub fn is_connected(&mut self, line: u32) -> bool {
        if line >= u32::BITS {
            return false;
        }
        let is_seen = || self.blocks.bridges.is_pending(line);
        let is_high = || self.registers.irq_lines.get() >> line & 1 != 0;
        cpu::without_interrupts(|| {
            self.registers.irq_force.set(1 << line);
            let rose = timer::spin_until(LINE_TIMEOUT, || is_high() && is_seen());
            self.registers.irq_force.set(0);
            // The line's own block may be holding it high by now.
            let followed = timer::spin_until(LINE_TIMEOUT, || is_high() == is_seen());
            rose.and(followed).is_ok()
        })
    }
}

//! The GPU's command queue.

use core::time::Duration;

use frazil_hal::bridges::Line;
use frazil_hal::timer;
use frazil_registers::gpu::{IRQ, QUEUE_COMMANDS, Registers, Shape, Wake};
use tock_registers::interfaces::{Readable, Writeable};

use super::error::{Error, Result};

const QUEUE_LENGTH: u32 = QUEUE_COMMANDS as u32;
/// The doorbell costs a bridge access, so it is rung once for this many commands.
const BATCH: u32 = 32;
/// A queue full of the slowest command takes about 0.4 s.
const TIMEOUT: Duration = Duration::from_secs(1);

/// Draws shapes in indexed mode, while the processor carries on.
pub struct Gpu {
    registers: &'static Registers,
    line: Line<IRQ>,
    /// Counts of commands, modulo 2³²: written, rung for, and known to be drawn.
    written: u32,
    submitted: u32,
    completed: u32,
    has_stalled: bool,
}

impl Gpu {
    pub(super) fn new(registers: &'static Registers, line: Line<IRQ>) -> Self {
        let count = registers.submitted.get();
        let completed = registers.completed.get();
        Self {
            registers,
            line,
            written: count,
            submitted: count,
            completed,
            has_stalled: false,
        }
    }

    /// Queues `shape` in palette index `color`. If the GPU has stalled, [`finish`](Self::finish)
    /// says so.
    #[inline]
    pub fn draw(&mut self, shape: Shape, color: u8) {
        if self.backlog() >= QUEUE_LENGTH && !self.drain_to(QUEUE_LENGTH / 2) {
            return;
        }
        let slot = 2 * (self.written % QUEUE_LENGTH) as usize;
        let [first, second] = shape.encode(color);
        self.registers.queue[slot].set(first);
        self.registers.queue[slot + 1].set(second);
        self.written = self.written.wrapping_add(1);
        if self.written.wrapping_sub(self.submitted) >= BATCH {
            self.ring();
        }
    }

    /// Sleeps until every queued shape is in video RAM.
    pub fn finish(&mut self) -> Result {
        let is_done = self.backlog() == 0 || self.drain_to(0);
        if core::mem::take(&mut self.has_stalled) || !is_done {
            return Err(Error::Silent("GPU"));
        }
        Ok(())
    }

    fn backlog(&self) -> u32 {
        self.written.wrapping_sub(self.completed)
    }

    /// Device accesses to one slave keep their order, so the commands arrive before the doorbell.
    fn ring(&mut self) {
        self.registers.submitted.set(self.written);
        self.submitted = self.written;
    }

    fn drain_to(&mut self, backlog: u32) -> bool {
        if self.has_stalled {
            return false;
        }
        self.ring();
        self.registers
            .wake
            .write(Wake::ENABLE::SET + Wake::BACKLOG.val(backlog));
        let drained = timer::wait_for(&mut self.line, TIMEOUT, || {
            self.completed = self.registers.completed.get();
            self.written.wrapping_sub(self.completed) <= backlog
        });
        self.registers.wake.set(0);
        self.has_stalled = drained.is_err();
        drained.is_ok()
    }
}

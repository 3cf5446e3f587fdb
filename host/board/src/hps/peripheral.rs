//! What every peripheral model has in common.

use crate::ram::Ram;
use crate::time::{Cycles, NEVER};
use crate::{Refusal, Violation};

/// The circumstances of an access.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub now: Cycles,
    /// The core that makes it, for registers that are banked.
    pub core: usize,
}

/// A block of registers, and the behaviour behind them.
pub(crate) trait Peripheral {
    fn read(&mut self, offset: u32, context: Context) -> Result<u32, Refusal>;

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal>;

    /// Returns to the state after reset. What is outside the chip stays as it is.
    fn reset(&mut self);

    /// Also forgets what only a cold reset clears.
    fn reset_cold(&mut self) {}

    /// Whether the register at `offset` may be accessed a byte or halfword at a time.
    fn takes_narrow_access(&self, _offset: u32) -> bool {
        false
    }

    /// Writes the low `bytes` of `value` at `offset`, if [`Self::takes_narrow_access`] allows.
    fn write_narrow(
        &mut self,
        offset: u32,
        _bytes: u32,
        value: u32,
        context: Context,
    ) -> Result<(), Refusal> {
        self.write(offset, value, context)
    }

    /// When the peripheral will next do something by itself.
    fn next_event(&self) -> Cycles {
        NEVER
    }

    /// Does that; `now` is the time that [`Self::next_event`] gave.
    fn handle_event(&mut self, _now: Cycles, _ram: &mut Ram) -> Result<(), Violation> {
        Ok(())
    }

    /// The level of its interrupt line, which only private peripherals keep for each core.
    fn irq(&self, _core: usize) -> bool {
        false
    }
}

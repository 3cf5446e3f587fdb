//! The performance monitor's cycle counter (ARM DDI 0388I, chapter 11).

use crate::bits::bit;
use crate::time::Cycles;

const ENABLE: u32 = 0;
const RESET: u32 = 2;
const DIVIDE_BY_64: u32 = 3;
const CYCLE_COUNTER: u32 = 31;

#[derive(Clone, Copy, Default)]
pub(super) struct CycleCounter {
    control: u32,
    is_selected: bool,
    count: Cycles,
    since: Cycles,
}

impl CycleCounter {
    /// Counts on to the moment at which the core has been awake for `awake`.
    pub fn advance(&mut self, awake: Cycles) {
        let passed = awake.saturating_sub(std::mem::replace(&mut self.since, awake));
        if self.is_selected && bit(self.control, ENABLE) {
            self.count += passed;
        }
    }

    pub fn value(&self) -> u32 {
        (self.count >> (6 * u32::from(bit(self.control, DIVIDE_BY_64)))) as u32
    }

    pub fn set_control(&mut self, value: u32) {
        self.control = value;
        if bit(value, RESET) {
            self.count = 0;
        }
    }

    /// Turns it on or off, if `counters` names it.
    pub fn select(&mut self, counters: u32, on: bool) {
        if bit(counters, CYCLE_COUNTER) {
            self.is_selected = on;
        }
    }
}

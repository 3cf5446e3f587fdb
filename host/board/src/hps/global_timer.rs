//! The 64-bit timer that the cores share, each with a comparator of its own (ARM DDI 0407, 4.3).

use super::peripheral::{Context, Peripheral};
use crate::access::CORES;
use crate::bits::{bit, field};
use crate::ram::Ram;
use crate::time::{Cycles, NEVER, PERIPHERAL_TICK};
use crate::{Refusal, Violation};

const COUNTER_LOW: u32 = 0x00;
const COUNTER_HIGH: u32 = 0x04;
const CONTROL: u32 = 0x08;
const STATUS: u32 = 0x0C;
const COMPARATOR_LOW: u32 = 0x10;
const COMPARATOR_HIGH: u32 = 0x14;
const INCREMENT: u32 = 0x18;

const ENABLE: u32 = 0;
const COMPARE: u32 = 1;
const INTERRUPT: u32 = 2;
const AUTO_INCREMENT: u32 = 3;
const SHARED_CONTROL: u32 = 0xFF01;
const BANKED_CONTROL: u32 = 0x000E;

#[derive(Default)]
struct Comparator {
    control: u32,
    value: u64,
    increment: u32,
    flag: bool,
}

#[derive(Default)]
pub(crate) struct GlobalTimer {
    control: u32,
    /// The counter held `count` at the time `since`.
    count: u64,
    since: Cycles,
    comparators: [Comparator; CORES],
}

impl GlobalTimer {
    fn tick(&self) -> Cycles {
        PERIPHERAL_TICK * Cycles::from(field(self.control, 15, 8) + 1)
    }

    /// Brings the counter and the flags up to date.
    fn update(&mut self, now: Cycles) {
        if !bit(self.control, ENABLE) {
            self.since = now;
            return;
        }
        let ticks = now.saturating_sub(self.since) / self.tick();
        self.since += ticks * self.tick();
        self.count = self.count.wrapping_add(ticks);
        for comparator in &mut self.comparators {
            // From revision r2p0 on, the comparison is "greater than or equal".
            if bit(comparator.control, COMPARE) && self.count >= comparator.value {
                comparator.flag = true;
                if bit(comparator.control, AUTO_INCREMENT) && comparator.increment != 0 {
                    let step = u64::from(comparator.increment);
                    let steps = (self.count - comparator.value) / step + 1;
                    comparator.value = comparator.value.wrapping_add(steps.wrapping_mul(step));
                }
            }
        }
    }
}

fn half(value: u64, offset: u32) -> u32 {
    (value >> (offset % 8 * 8)) as u32
}

fn set_half(target: &mut u64, offset: u32, value: u32) {
    let shift = offset % 8 * 8;
    *target = *target & !(u64::from(u32::MAX) << shift) | u64::from(value) << shift;
}

impl Peripheral for GlobalTimer {
    fn read(&mut self, offset: u32, context: Context) -> Result<u32, Refusal> {
        self.update(context.now);
        let comparator = &self.comparators[context.core];
        Ok(match offset {
            COUNTER_LOW | COUNTER_HIGH => half(self.count, offset),
            CONTROL => self.control | comparator.control,
            STATUS => comparator.flag.into(),
            COMPARATOR_LOW | COMPARATOR_HIGH => half(comparator.value, offset),
            INCREMENT => comparator.increment,
            _ => return Err(Refusal::Unmodelled),
        })
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        self.update(context.now);
        let comparator = &mut self.comparators[context.core];
        match offset {
            COUNTER_LOW | COUNTER_HIGH if bit(self.control, ENABLE) => {
                return Err(Refusal::misuse("stop the timer before writing its counter"));
            }
            COUNTER_LOW | COUNTER_HIGH => set_half(&mut self.count, offset, value),
            CONTROL => {
                self.control = value & SHARED_CONTROL;
                comparator.control = value & BANKED_CONTROL;
            }
            STATUS => comparator.flag &= !bit(value, 0),
            COMPARATOR_LOW | COMPARATOR_HIGH => set_half(&mut comparator.value, offset, value),
            INCREMENT => comparator.increment = value,
            _ => return Err(Refusal::Unmodelled),
        }
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn next_event(&self) -> Cycles {
        let running = bit(self.control, ENABLE);
        self.comparators
            .iter()
            .filter(|comparator| running && bit(comparator.control, COMPARE) && !comparator.flag)
            .map(|comparator| comparator.value.saturating_sub(self.count).max(1))
            .map(|ticks| self.since.saturating_add(ticks.saturating_mul(self.tick())))
            .min()
            .unwrap_or(NEVER)
    }

    fn handle_event(&mut self, now: Cycles, _: &mut Ram) -> Result<(), Violation> {
        self.update(now);
        Ok(())
    }

    fn irq(&self, core: usize) -> bool {
        let comparator = &self.comparators[core];
        comparator.flag && bit(comparator.control, INTERRUPT)
    }
}

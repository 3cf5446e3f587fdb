//! A general-purpose timer (Cyclone V HPS manual, "Timer").

use super::countdown::Countdown;
use super::peripheral::{Context, Peripheral};
use crate::bits::{bit, field};
use crate::ram::Ram;
use crate::time::Cycles;
use crate::{Refusal, Violation};

const LOAD: u32 = 0x00;
const COUNTER: u32 = 0x04;
const CONTROL: u32 = 0x08;
const END_OF_INTERRUPT: u32 = 0x0C;
const INTERRUPT_STATUS: u32 = 0x10;
// The same for all the timers of a block, of which each here has one.
const ALL_INTERRUPTS: u32 = 0xA0;
const END_OF_ALL_INTERRUPTS: u32 = 0xA4;
const ALL_RAW_INTERRUPTS: u32 = 0xA8;
const VERSION: u32 = 0xAC;

const ENABLE: u32 = 0;
const USER_DEFINED_COUNT: u32 = 1;
const INTERRUPT_MASKED: u32 = 2;

pub(crate) struct Timer {
    tick: Cycles,
    load: u32,
    control: u32,
    counter: Countdown,
}

impl Timer {
    pub fn new(tick: Cycles) -> Self {
        Self {
            tick,
            load: 0,
            control: 0,
            counter: Countdown::default(),
        }
    }
}

impl Peripheral for Timer {
    fn read(&mut self, offset: u32, context: Context) -> Result<u32, Refusal> {
        self.counter.update(context.now);
        match offset {
            LOAD => Ok(self.load),
            COUNTER => Ok(self.counter.count),
            CONTROL => Ok(self.control),
            END_OF_INTERRUPT | END_OF_ALL_INTERRUPTS => {
                self.counter.flag = false;
                Ok(0)
            }
            INTERRUPT_STATUS | ALL_INTERRUPTS => Ok(self.irq(0).into()),
            ALL_RAW_INTERRUPTS => Ok(self.counter.flag.into()),
            VERSION => Ok(u32::from_be_bytes(*b"205*")),
            _ => Err(Refusal::Unmodelled),
        }
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        self.counter.update(context.now);
        match offset {
            LOAD => self.load = value,
            CONTROL => {
                if bit(value ^ self.control, ENABLE) {
                    self.counter.count = self.load;
                    self.counter.flag = false;
                }
                self.control = field(value, 2, 0);
            }
            // Silicon ignores this write, and U-Boot's timer_init makes it.
            COUNTER => {}
            END_OF_INTERRUPT | INTERRUPT_STATUS | ALL_INTERRUPTS..=VERSION => {
                return Err(Refusal::ReadOnly);
            }
            _ => return Err(Refusal::Unmodelled),
        }
        self.counter.tick = bit(self.control, ENABLE).then_some(self.tick);
        self.counter.reload = Some(if bit(self.control, USER_DEFINED_COUNT) {
            self.load
        } else {
            u32::MAX
        });
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self::new(self.tick);
    }

    fn next_event(&self) -> Cycles {
        self.counter.next_event()
    }

    fn handle_event(&mut self, now: Cycles, _: &mut Ram) -> Result<(), Violation> {
        self.counter.update(now);
        Ok(())
    }

    fn irq(&self, _: usize) -> bool {
        self.counter.flag && !bit(self.control, INTERRUPT_MASKED)
    }
}

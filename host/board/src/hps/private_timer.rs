//! Each core's private timer and private watchdog (ARM DDI 0407, 4.1 and 4.2).

use super::countdown::Countdown;
use super::peripheral::{Context, Peripheral};
use crate::access::CORES;
use crate::bits::{bit, field};
use crate::ram::Ram;
use crate::time::{Cycles, NEVER, PERIPHERAL_TICK};
use crate::{Refusal, Violation};

const LOAD: u32 = 0x00;
const COUNTER: u32 = 0x04;
const CONTROL: u32 = 0x08;
const STATUS: u32 = 0x0C;

const ENABLE: u32 = 0;
const AUTO_RELOAD: u32 = 1;
const INTERRUPT: u32 = 2;
const CONTROL_BITS: u32 = 0xFF07;

#[derive(Default)]
struct Timer {
    load: u32,
    control: u32,
    counter: Countdown,
}

#[derive(Default)]
pub(crate) struct PrivateTimers([Timer; CORES]);

impl PrivateTimers {
    fn timer(&mut self, context: Context) -> &mut Timer {
        let timer = &mut self.0[context.core];
        timer.counter.update(context.now);
        timer
    }
}

impl Peripheral for PrivateTimers {
    fn read(&mut self, offset: u32, context: Context) -> Result<u32, Refusal> {
        let timer = self.timer(context);
        match offset {
            LOAD => Ok(timer.load),
            COUNTER => Ok(timer.counter.count),
            CONTROL => Ok(timer.control),
            STATUS => Ok(timer.counter.flag.into()),
            _ => Err(Refusal::Unmodelled),
        }
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        let timer = self.timer(context);
        match offset {
            LOAD => (timer.load, timer.counter.count) = (value, value),
            COUNTER => timer.counter.count = value,
            CONTROL => timer.control = value & CONTROL_BITS,
            STATUS => timer.counter.flag &= !bit(value, 0),
            _ => return Err(Refusal::Unmodelled),
        }
        let tick = PERIPHERAL_TICK * Cycles::from(field(timer.control, 15, 8) + 1);
        timer.counter.tick = bit(timer.control, ENABLE).then_some(tick);
        timer.counter.reload = bit(timer.control, AUTO_RELOAD).then_some(timer.load);
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn next_event(&self) -> Cycles {
        let events = self.0.iter().map(|timer| timer.counter.next_event());
        events.min().unwrap_or(NEVER)
    }

    fn handle_event(&mut self, now: Cycles, _: &mut Ram) -> Result<(), Violation> {
        for timer in &mut self.0 {
            timer.counter.update(now);
        }
        Ok(())
    }

    fn irq(&self, core: usize) -> bool {
        self.0[core].counter.flag && bit(self.0[core].control, INTERRUPT)
    }
}

const WATCHDOG_MODE: u32 = 3;
const RESET_STATUS: u32 = 0x10;
const DISABLE: u32 = 0x14;

/// They start as a second pair of timers, and only that mode is modelled.
#[derive(Default)]
pub(crate) struct PrivateWatchdogs(PrivateTimers);

impl Peripheral for PrivateWatchdogs {
    fn read(&mut self, offset: u32, context: Context) -> Result<u32, Refusal> {
        match offset {
            RESET_STATUS => Ok(0),
            DISABLE => Err(Refusal::WriteOnly),
            _ => self.0.read(offset, context),
        }
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        match offset {
            CONTROL if bit(value, WATCHDOG_MODE) => {
                Err(Refusal::misuse("only its timer mode is modelled"))
            }
            RESET_STATUS | DISABLE => Ok(()),
            _ => self.0.write(offset, value, context),
        }
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    fn next_event(&self) -> Cycles {
        self.0.next_event()
    }

    fn handle_event(&mut self, now: Cycles, ram: &mut Ram) -> Result<(), Violation> {
        self.0.handle_event(now, ram)
    }

    fn irq(&self, core: usize) -> bool {
        self.0.irq(core)
    }
}

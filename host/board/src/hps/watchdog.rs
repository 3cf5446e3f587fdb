//! An L4 watchdog (Cyclone V HPS manual, "Watchdog Timer").

use super::peripheral::{Context, Peripheral};
use crate::bits::{bit, field, flag};
use crate::ram::Ram;
use crate::time::{Cycles, NEVER, OSCILLATOR_TICK};
use crate::{Refusal, Violation};

const CONTROL: u32 = 0x00;
const TIMEOUT_RANGE: u32 = 0x04;
const COUNTER: u32 = 0x08;
const RESTART: u32 = 0x0C;
const INTERRUPT_STATUS: u32 = 0x10;
const END_OF_INTERRUPT: u32 = 0x14;

const FIRST_CONSTANT: u32 = 0xE4;
const LAST_CONSTANT: u32 = 0xFC;
/// Its build options, its version and its type.
const CONSTANTS: [u32; 7] = [
    0,
    0,
    0xFF,
    0x7FFF_FFFF,
    0x10FF_0254,
    0x3130_362A,
    0x4457_0120,
];

const ENABLE: u32 = 0;
const INTERRUPT_FIRST: u32 = 1;
const RESTART_KEY: u32 = 0x76;
/// 1.34 s: the shortest period that honours the boot ROM's promise of at least a second.
const BOOT_ROM_RANGE: u32 = 0x99;

pub(crate) struct Watchdog {
    interrupt_first: bool,
    timeout_range: u32,
    /// [`NEVER`] until it is enabled.
    deadline: Cycles,
    interrupt: bool,
    /// Whether it demands a warm reset.
    pub expired: bool,
}

impl Default for Watchdog {
    fn default() -> Self {
        Self {
            interrupt_first: true,
            timeout_range: 0xFF,
            deadline: NEVER,
            interrupt: false,
            expired: false,
        }
    }
}

fn period(range: u32) -> Cycles {
    OSCILLATOR_TICK << (16 + range)
}

impl Watchdog {
    /// Starts it as the boot ROM does, assuming the least forgiving settings.
    pub fn start_as_boot_rom(&mut self, now: Cycles) {
        self.interrupt_first = false;
        self.timeout_range = BOOT_ROM_RANGE;
        self.restart(now);
    }

    fn enabled(&self) -> bool {
        self.deadline != NEVER
    }

    fn restart(&mut self, now: Cycles) {
        self.deadline = now + period(field(self.timeout_range, 3, 0));
    }
}

impl Peripheral for Watchdog {
    fn read(&mut self, offset: u32, context: Context) -> Result<u32, Refusal> {
        Ok(match offset {
            CONTROL => {
                flag(self.enabled(), 1 << ENABLE) | flag(self.interrupt_first, 1 << INTERRUPT_FIRST)
            }
            TIMEOUT_RANGE => self.timeout_range,
            COUNTER if self.enabled() => ((self.deadline - context.now) / OSCILLATOR_TICK) as u32,
            COUNTER => i32::MAX as u32,
            RESTART => return Err(Refusal::WriteOnly),
            INTERRUPT_STATUS => self.interrupt.into(),
            END_OF_INTERRUPT => {
                self.interrupt = false;
                0
            }
            FIRST_CONSTANT..=LAST_CONSTANT => CONSTANTS[(offset - FIRST_CONSTANT) as usize / 4],
            _ => return Err(Refusal::Unmodelled),
        })
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        match offset {
            CONTROL => {
                self.interrupt_first = bit(value, INTERRUPT_FIRST);
                // Only a reset stops it again.
                if bit(value, ENABLE) && !self.enabled() {
                    self.deadline = context.now + period(field(self.timeout_range, 7, 4));
                }
            }
            TIMEOUT_RANGE => self.timeout_range = field(value, 7, 0),
            RESTART if value != RESTART_KEY => {
                return Err(Refusal::misuse("only the value 0x76 restarts the watchdog"));
            }
            RESTART if self.enabled() => {
                self.interrupt = false;
                self.restart(context.now);
            }
            RESTART => {}
            COUNTER | INTERRUPT_STATUS | END_OF_INTERRUPT | FIRST_CONSTANT..=LAST_CONSTANT => {
                return Err(Refusal::ReadOnly);
            }
            _ => return Err(Refusal::Unmodelled),
        }
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn next_event(&self) -> Cycles {
        self.deadline
    }

    fn handle_event(&mut self, now: Cycles, _: &mut Ram) -> Result<(), Violation> {
        self.expired = self.interrupt || !self.interrupt_first;
        self.interrupt = self.interrupt_first;
        self.restart(now);
        Ok(())
    }

    fn irq(&self, _: usize) -> bool {
        self.interrupt
    }
}

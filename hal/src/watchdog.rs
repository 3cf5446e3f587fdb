//! Watchdog 0 (Cyclone V HPS manual, "Watchdog Timer"). The boot ROM starts it, and start-up stops
//! it before the program's entry.

use core::time::Duration;

use tock_registers::interfaces::Writeable;
use tock_registers::register_structs;
use tock_registers::registers::{ReadWrite, WriteOnly};

use crate::peripherals::Watchdog0;
use crate::registers::registers_at;
use crate::reset::Module;

pub(crate) const BASE: usize = 0xFFD0_2000;

register_structs! {
    Registers {
        (0x00 => control: ReadWrite<u32>),
        (0x04 => ranges: ReadWrite<u32>),
        (0x08 => _reserved0),
        (0x0C => restart: WriteOnly<u32>),
        (0x10 => @END),
    }
}

/// 2^16 ticks of 25 MHz. Each further range doubles it.
const SHORTEST_PERIOD: Duration = Duration::from_nanos(40 << 16);
const LONGEST_RANGE: u32 = 15;
/// Enabled, with no warning interrupt before the reset.
const RESET_ON_FIRST_TIMEOUT: u32 = 1;
const RESTART_KEY: u32 = 0x76;

fn registers() -> &'static Registers {
    // SAFETY: this is the watchdog's address.
    unsafe { registers_at(BASE) }
}

/// Resets the processor unless it is fed in time.
pub struct Watchdog(Watchdog0);

impl Watchdog {
    /// Starts it, with the shortest period of 2.6 ms × 2ⁿ that is at least `period`, up to 86 s.
    pub fn start(watchdog: Watchdog0, period: Duration) -> Self {
        let range = (0..LONGEST_RANGE).find(|range| SHORTEST_PERIOD * (1 << range) >= period);
        let range = range.unwrap_or(LONGEST_RANGE);
        // The first period has a field of its own.
        registers().ranges.set(range << 4 | range);
        registers().control.set(RESET_ON_FIRST_TIMEOUT);
        feed();
        Self(watchdog)
    }

    /// Starts a new period. Call it only where real progress was made.
    pub fn feed(&self) {
        feed();
    }

    /// The same as a function, for a driver to call during its long but bounded waits.
    pub fn feeder(&self) -> fn() {
        feed
    }
}

fn feed() {
    registers().restart.set(RESTART_KEY);
}

/// Nothing but a reset stops it.
pub(crate) fn stop() {
    Module::Watchdog0.hold();
    Module::Watchdog0.release();
}

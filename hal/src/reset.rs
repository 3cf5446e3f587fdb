//! The reset manager (Cyclone V HPS manual, "Reset Manager"), and why the processor started.
//!
//! The boot ROM erases the manager's own record of that, and a warm reset takes two rounds through
//! the ROM. So the answer comes from two of the system manager's hand-off words, which only a cold
//! reset clears: what our preloader saw of the ROM's record, and what the last run was doing.

use frazil_boot::cpu;
use tock_registers::interfaces::{ReadWriteable, Readable, Writeable};
use tock_registers::registers::ReadWrite;
use tock_registers::{register_bitfields, register_structs};

use crate::peripherals::Resets;
use crate::registers::registers_at;

const BASE: usize = 0xFFD0_5000;
/// Hand-off words 6 and 7.
const HAND_OFF: usize = 0xFFD0_8098;

register_structs! {
    Registers {
        (0x00 => _reserved0),
        (0x04 => control: ReadWrite<u32, Control::Register>),
        (0x08 => _reserved1),
        (0x10 => cores: ReadWrite<u32, Cores::Register>),
        (0x14 => modules: ReadWrite<u32>),
        (0x18 => _reserved2),
        (0x1C => bridges: ReadWrite<u32, Bridges::Register>),
        (0x20 => @END),
    },
    HandOff {
        (0x00 => seen: ReadWrite<u32>),
        (0x04 => last_run: ReadWrite<u32>),
        (0x08 => @END),
    }
}

register_bitfields![u32,
    Control [WARM 1],
    Cores [SECOND 1],
    Bridges [MAIN 0, LIGHTWEIGHT 1, FPGA_TO_HPS 2],
];

// Bits of the manager's status.
const POWER_ON: u32 = 1 << 0;
/// The pin, the FPGA, its configuration, or software.
const OTHER_COLD: u32 = 0b1111 << 1;
/// The pin, the FPGA, or a debugger in either of two ways.
const FROM_OUTSIDE: u32 = 1 << 8 | 1 << 9 | 0b11 << 18;
const SOFTWARE_WARM: u32 = 1 << 10;
const WATCHDOGS: u32 = 0b1111 << 12;

// What a run leaves in `last_run`.
const RUNNING: u32 = u32::from_be_bytes(*b"RUNS");
const REBOOTED: u32 = u32::from_be_bytes(*b"BOOT");
const CRASHED: u32 = u32::from_be_bytes(*b"FAIL");

fn registers() -> &'static Registers {
    // SAFETY: this is the reset manager's address.
    unsafe { registers_at(BASE) }
}

fn hand_off() -> &'static HandOff {
    // SAFETY: these are the words' addresses.
    unsafe { registers_at(HAND_OFF) }
}

/// Why the processor last started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The power came on.
    PowerOn,
    /// The cold reset button, or another cold reset.
    Cold,
    /// The warm reset button, or a debugger.
    Warm,
    /// [`Reset::reboot`].
    Reboot,
    /// A panic or an exception.
    Crash,
    /// The watchdog was not fed.
    Watchdog,
}

impl Cause {
    /// Whether SDRAM may still hold what the last run left.
    pub fn is_warm(self) -> bool {
        !matches!(self, Self::PowerOn | Self::Cold)
    }

    fn from_hand_off(seen: u32, last_run: u32) -> Self {
        match last_run {
            CRASHED => Self::Crash,
            REBOOTED => Self::Reboot,
            _ if seen & WATCHDOGS != 0 => Self::Watchdog,
            _ if seen & FROM_OUTSIDE != 0 => Self::Warm,
            // With no witness, a hang is the guess that does not repeat itself.
            RUNNING => Self::Watchdog,
            _ if seen & SOFTWARE_WARM != 0 => Self::Warm,
            _ if seen & OTHER_COLD != 0 && seen & POWER_ON == 0 => Self::Cold,
            _ => Self::PowerOn,
        }
    }
}

/// Restarts the processor, and knows why it started.
pub struct Reset {
    _resets: Resets,
    cause: Cause,
}

impl Reset {
    /// Reads the cause, and leaves word that this run has begun.
    pub fn new(resets: Resets) -> Self {
        let hand_off = hand_off();
        let cause = Cause::from_hand_off(hand_off.seen.get(), hand_off.last_run.get());
        hand_off.seen.set(0);
        hand_off.last_run.set(RUNNING);
        Self {
            _resets: resets,
            cause,
        }
    }

    /// Why the processor last started.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// Restarts the processor from the boot ROM. The FPGA keeps its design.
    pub fn reboot(&mut self) -> ! {
        restart(REBOOTED)
    }
}

pub(crate) fn restart_after_crash() -> ! {
    restart(CRASHED)
}

/// It takes no lock, since a crash may hold it. Whoever else writes `control` wants the same.
fn restart(last_run: u32) -> ! {
    cpu::mask_interrupts();
    hand_off().last_run.set(last_run);
    cpu::complete_accesses();
    registers().control.modify(Control::WARM::SET);
    loop {
        cpu::wait_for_interrupt();
    }
}

/// A block with a reset of its own. The value is its bit.
#[derive(Clone, Copy)]
pub(crate) enum Module {
    Watchdog0 = 6,
    I2c0 = 12,
    I2c1 = 13,
    Uart0 = 16,
    SdMmc = 22,
    Gpio0 = 25,
    Gpio1 = 26,
    Gpio2 = 27,
}

impl Module {
    pub fn hold(self) {
        change_modules(|held| held | 1 << self as u32);
    }

    pub fn release(self) {
        change_modules(|held| held & !(1 << self as u32));
    }
}

/// Every driver has a bit in this one register.
fn change_modules(change: impl FnOnce(u32) -> u32) {
    let modules = &registers().modules;
    critical_section::with(|_| modules.set(change(modules.get())));
    cpu::complete_accesses();
}

pub(crate) fn release_second_core() {
    cpu::complete_accesses();
    registers().cores.modify(Cores::SECOND::CLEAR);
}

/// Holds the two HPS-to-FPGA bridges in reset, or lets them go. The third is never used.
pub(crate) fn hold_bridges(held: bool) {
    let both = Bridges::MAIN.val(held.into()) + Bridges::LIGHTWEIGHT.val(held.into());
    registers().bridges.write(both + Bridges::FPGA_TO_HPS::SET);
    cpu::complete_accesses();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As with another preloader, or a ROM that keeps its record from ours.
    #[test]
    fn the_last_run_alone_tells_a_hang_from_a_reboot_a_crash_and_power_on() {
        for seen in [0, SOFTWARE_WARM] {
            let causes = [RUNNING, REBOOTED, CRASHED].map(|run| Cause::from_hand_off(seen, run));
            assert_eq!(causes, [Cause::Watchdog, Cause::Reboot, Cause::Crash]);
        }
        assert_eq!(Cause::from_hand_off(0, 0), Cause::PowerOn);
    }
}

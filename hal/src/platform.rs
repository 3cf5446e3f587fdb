//! The Cyclone V, as start-up needs to know it.

use core::ops::RangeInclusive;

use frazil_boot::{Platform, cpu};

use crate::{bridges, cores, interrupt, reset, timer, uart, watchdog};

/// Everything from the main bridge's window upwards is a device.
pub const DEVICES: RangeInclusive<usize> = bridges::MAIN_WINDOW..=0xFFFF_FFFF;

/// The chip, with SDRAM at 0. A program for another Cortex-A9 can start from this, and declare the
/// result with [`frazil_boot::platform!`].
pub const CYCLONE_V: Platform = Platform {
    watchdog: watchdog::BASE,
    private_peripherals: 0xFFFE_C000,
    l2_controller: 0xFFFE_F000,
    second_core_reset_vector: Some(0),
    devices: &[DEVICES],
    buffered_devices: &bridges::WINDOWS,
    prepare,
    second_main: cores::serve,
    interrupt: interrupt::serve,
    halt,
};

/// The linker takes this one unless the program declares its own.
#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
#[used]
static FRAZIL_DEFAULT_PLATFORM: Platform = CYCLONE_V;

unsafe fn prepare() {
    if frazil_boot::platform().watchdog != 0 {
        watchdog::stop();
    }
    interrupt::start();
    timer::start();
    // SAFETY: the program has not started, so nothing is in a critical section.
    unsafe { cpu::unmask_interrupts() };
}

unsafe fn halt(report: &str) -> ! {
    uart::write_last_words(report);
    reset::restart_after_crash()
}

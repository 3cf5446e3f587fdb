//! What start-up must know about the machine.

use core::ops::RangeInclusive;

/// A Cortex-A9 machine, and what its drivers do around the program. Only start-up may call those.
#[repr(C)]
pub struct Platform {
    /// The base of a DesignWare watchdog that is running at entry, or 0. `_start` reads this field
    /// before there is a stack, so it comes first.
    pub watchdog: usize,
    /// The base of the MPCore's private region: SCU, GIC and timers.
    pub private_peripherals: usize,
    /// The base of the PL310.
    pub l2_controller: usize,
    /// Where the second core fetches its first instruction, if that is RAM.
    pub second_core_reset_vector: Option<usize>,
    /// The addresses of devices. A write to one is complete only once the device has it.
    pub devices: &'static [RangeInclusive<usize>],
    /// Those among them whose writes may be buffered on the way, for speed.
    pub buffered_devices: &'static [RangeInclusive<usize>],
    /// Runs on core 0 before the program's entry, with caches on and interrupts masked.
    pub prepare: unsafe fn(),
    /// Runs on core 1 in the same state, once the program lets it out of reset.
    pub second_main: unsafe fn() -> !,
    /// Handles an IRQ on either core.
    pub interrupt: unsafe fn(),
    /// Shows a crash report without relying on interrupts or locks, and ends the run.
    pub halt: unsafe fn(&str) -> !,
}

/// Declares the program's [`Platform`], in place of the default that its chip's crate gives.
///
/// # Safety
///
/// Start-up writes to the addresses given, so they must be those of the machine.
#[macro_export]
macro_rules! platform {
    (unsafe { $platform:expr }) => {
        #[unsafe(no_mangle)]
        static FRAZIL_PLATFORM: $crate::Platform = $platform;
    };
}

/// The program's [`Platform`].
#[cfg(any(target_os = "none", fuzzing))]
pub fn platform() -> &'static Platform {
    // SAFETY: `platform!` defines this symbol, immutable and with this type.
    unsafe extern "Rust" {
        safe static FRAZIL_PLATFORM: Platform;
    }
    &FRAZIL_PLATFORM
}

/// The program's [`Platform`].
///
/// # Panics
///
/// Always: the host has no hardware to drive.
#[cfg(not(any(target_os = "none", fuzzing)))]
pub fn platform() -> &'static Platform {
    panic!("drivers run on the board only")
}

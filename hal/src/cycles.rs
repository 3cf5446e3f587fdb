//! The processor's cycle counter (Arm DDI 0388I, chapter 11).

use crate::peripherals::Monitor;

/// Counts core 0's cycles at 800 MHz. Its clock stops while it sleeps, and so does the count.
pub struct CycleCounter(Monitor);

impl CycleCounter {
    /// Starts it.
    pub fn new(monitor: Monitor) -> Self {
        #[cfg(target_os = "none")]
        // SAFETY: PMCR and PMCNTENSET steer nothing but the counters.
        unsafe {
            const ENABLE: u32 = 1 << 0;
            const CYCLES: u32 = 1 << 31;
            core::arch::asm!(
                "mcr p15, 0, {}, c9, c12, 0",
                "mcr p15, 0, {}, c9, c12, 1",
                in(reg) ENABLE,
                in(reg) CYCLES,
                options(nostack, preserves_flags),
            );
        }
        Self(monitor)
    }

    /// The count, which wraps after 5.4 s awake.
    pub fn now(&self) -> u32 {
        #[cfg(target_os = "none")]
        // SAFETY: this only reads PMCCNTR, once the instructions before it are done.
        unsafe {
            let count;
            core::arch::asm!("isb", "mrc p15, 0, {}, c9, c13, 0", out(reg) count, options(nostack));
            count
        }
        #[cfg(not(target_os = "none"))]
        0
    }
}

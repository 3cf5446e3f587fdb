//! The few processor instructions that drivers need. On the host there are none.

/// Runs one instruction, which the compiler may not move memory accesses across.
macro_rules! instruction {
    ($text:literal) => {
        #[cfg(target_os = "none")]
        // SAFETY: each instruction given here leaves registers and memory as they are.
        unsafe {
            core::arch::asm!($text, options(nostack, preserves_flags));
        }
    };
}

/// Waits until every earlier memory access is complete.
#[inline]
pub fn complete_accesses() {
    instruction!("dsb sy");
}

/// Sleeps until an interrupt is pending, even a masked one.
#[inline]
pub fn wait_for_interrupt() {
    complete_accesses();
    instruction!("wfi");
    // A fuzzer's stand-ins for the devices take their turn here.
    #[cfg(fuzzing)]
    // SAFETY: interrupts may be taken wherever a program sleeps.
    unsafe {
        (crate::platform().interrupt)();
    }
}

/// Lets this core take interrupts, and takes any that is pending.
///
/// # Safety
///
/// No caller may be relying on them being masked.
#[inline]
pub unsafe fn unmask_interrupts() {
    instruction!("cpsie i");
    // Without it, the architecture lets a pending interrupt wait until it is masked again.
    instruction!("isb");
}

/// Masks this core's interrupts, and tells whether it was taking them.
#[inline]
pub fn mask_interrupts() -> bool {
    #[cfg(target_os = "none")]
    let were_taken = !aarch32_cpu::register::Cpsr::read().i();
    #[cfg(not(target_os = "none"))]
    let were_taken = false;
    instruction!("cpsid i");
    were_taken
}

/// Runs `work` with this core's interrupts masked.
#[inline]
pub fn without_interrupts<T>(work: impl FnOnce() -> T) -> T {
    let were_taken = mask_interrupts();
    let result = work();
    if were_taken {
        // SAFETY: they were unmasked on entry, so no caller relies on the mask.
        unsafe { unmask_interrupts() };
    }
    result
}

/// Keeps an earlier write to a device clear of the exclusive access that follows: erratum 782772.
/// An atomic operation that releases has such a barrier of its own.
#[inline]
pub fn before_exclusive_access() {
    core::sync::atomic::fence(core::sync::atomic::Ordering::SeqCst);
}

//! The `critical-section` crate's lock: this core's interrupts masked, and the other core kept out.

use core::sync::atomic::{AtomicU32, Ordering};

use aarch32_cpu::asm::core_id;

use crate::cpu;

const NOBODY: u32 = u32::MAX;
// What `release` has to undo.
const NOTHING: u8 = 0;
const LOCK_ONLY: u8 = 1;
const LOCK_AND_MASK: u8 = 2;

static LOCK: spin::Mutex<()> = spin::Mutex::new(());
/// Only the holder ever writes its own number here, so a relaxed load tells whether it is us.
static HOLDER: AtomicU32 = AtomicU32::new(NOBODY);

struct BothCores;
critical_section::set_impl!(BothCores);

// SAFETY: masking keeps this core's handlers out and the lock the other core, whose acquire and
// release order the accesses. A section inside another takes and gives back neither.
unsafe impl critical_section::Impl for BothCores {
    #[inline(never)]
    unsafe fn acquire() -> u8 {
        let were_taken = cpu::mask_interrupts();
        let core = core_id();
        if HOLDER.load(Ordering::Relaxed) == core {
            return NOTHING;
        }
        cpu::before_exclusive_access();
        core::mem::forget(LOCK.lock());
        HOLDER.store(core, Ordering::Relaxed);
        if were_taken { LOCK_AND_MASK } else { LOCK_ONLY }
    }

    unsafe fn release(undo: u8) {
        if undo != NOTHING {
            HOLDER.store(NOBODY, Ordering::Relaxed);
            // SAFETY: `acquire` locked it on this core, and forgot the guard.
            unsafe { LOCK.force_unlock() };
        }
        if undo == LOCK_AND_MASK {
            // SAFETY: they were unmasked when the section began.
            unsafe { cpu::unmask_interrupts() };
        }
    }
}

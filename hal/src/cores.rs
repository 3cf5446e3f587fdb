//! Sharing work with the second core, which otherwise sleeps.

use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, Ordering};
use core::time::Duration;

use frazil_boot::cpu;

use crate::peripherals::Core1;
use crate::{interrupt, reset, timer};

const START_TIMEOUT: Duration = Duration::from_millis(100);
/// How long core 1 may go on after core 0 has done its own share.
const WORK_TIMEOUT: Duration = Duration::from_secs(2);

type Work<'a> = &'a mut (dyn FnMut() + Send);

static RUNNING: AtomicBool = AtomicBool::new(false);
/// Points to a [`Work`] on core 0's stack, from when it is offered until it is done.
static OFFERED: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());

/// Core 1, waiting for work.
pub struct SecondCore(Core1);

impl SecondCore {
    /// Lets it out of reset, and waits until it is ready or plainly will not be.
    pub fn start(core: Core1) -> Self {
        Self::start_with(core, reset::release_second_core)
    }

    /// The same on another machine, on which `release` lets it go.
    pub fn start_with(core: Core1, release: fn()) -> Self {
        release();
        let core = Self(core);
        // `is_running` tells the outcome.
        let _ = timer::wait_until(START_TIMEOUT, || core.is_running());
        core
    }

    /// Whether it started. If not, [`join`](Self::join) runs everything on core 0.
    pub fn is_running(&self) -> bool {
        RUNNING.load(Ordering::Acquire)
    }

    /// Runs `here` on this core and `there` on the other, and returns when both are done.
    ///
    /// Each sees everything written before the call, and the caller sees everything that they wrote.
    ///
    /// # Panics
    ///
    /// If `there` takes two seconds longer than `here`.
    pub fn join<A, B: Send>(
        &mut self,
        here: impl FnOnce() -> A,
        there: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if !self.is_running() {
            return (here(), there());
        }
        let (mut there, mut result_there) = (Some(there), None);
        let mut work: Work = &mut || result_there = there.take().map(|there| there());
        OFFERED.store((&raw mut work).cast(), Ordering::Release);
        interrupt::wake(1);

        let result_here = here();
        let done = timer::wait_until(WORK_TIMEOUT, || OFFERED.load(Ordering::Acquire).is_null());
        // Core 1 still borrows from this frame if it is late, so there is no way to carry on.
        done.expect("core 1 did not finish");
        (result_here, result_there.expect("core 1 ran its work"))
    }
}

/// The life of core 1. It keeps interrupts masked, and uses them only to end its sleep.
///
/// # Safety
///
/// Only start-up may call it, once, on core 1.
pub(crate) unsafe fn serve() -> ! {
    interrupt::start_this_core();
    timer::start_this_core();
    RUNNING.store(true, Ordering::Release);
    interrupt::wake(0);
    loop {
        cpu::wait_for_interrupt();
        interrupt::acknowledge(|_| {});
        let offered = OFFERED.load(Ordering::Acquire).cast::<Work>();
        // SAFETY: `join` keeps the work alive and untouched until the pointer is null again. Its
        // release and this acquire hand the data over, and the pair below hands it back. Both
        // compile to DMB, which also covers erratum 761319; the SCU keeps the caches coherent.
        if let Some(work) = unsafe { offered.as_mut() } {
            work();
            OFFERED.store(ptr::null_mut(), Ordering::Release);
            interrupt::wake(0);
        }
    }
}

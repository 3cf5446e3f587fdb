//! The state that a core shares with the hooks Unicorn calls while it runs.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::ptr::NonNull;

use super::cycle_counter::CycleCounter;
use super::exception::Exception;
use super::hooks::Peripherals;
use crate::Violation;
use crate::bus::Bus;
use crate::time::Cycles;

/// Translating a block searches the whole TLB, so it is only as large as the program needs.
pub(super) const TLB_ENTRIES: RangeInclusive<u32> = 1024..=16_384;

/// Why a hook stopped the core.
pub(super) enum Exit {
    /// Its time is up, or it can take an interrupt.
    Pause,
    Breakpoint,
    Exception(Exception),
    Violation(Violation),
}

/// Translated code reaches the fields before `core`, as `struct link` in translator/link.h.
#[derive(Default)]
#[repr(C)]
pub(super) struct Link {
    /// The core's own clock, which includes the block of instructions being run.
    pub time: Cell<Cycles>,
    /// From when the block hook has to look closer: `limit`, or 0 while an interrupt waits.
    pub watch: Cell<Cycles>,
    /// The address after the block being run.
    pub block_end: Cell<u32>,
    /// The fewest entries that tuned code wants in the TLB: a power of two.
    pub tlb_entries: Cell<u32>,
    /// Whether our passes go over the code that Unicorn translates.
    is_tuned: bool,
    peripherals: Peripherals,
    pub core: usize,
    /// The part of `time` that was not spent on instructions.
    pub waited: Cell<Cycles>,
    /// The part of `waited` that was spent asleep, with the clock stopped.
    pub slept: Cell<Cycles>,
    /// When the scheduler wants the core back.
    pub turn_end: Cell<Cycles>,
    /// When the core must stop: the end of its turn, or an earlier event.
    pub limit: Cell<Cycles>,
    /// The breakpoint that the core is resuming from, and must not stop at again.
    pub resuming_from: Cell<Option<u32>>,
    /// TLB misses since the TLB last had the chance to grow.
    pub misses: Cell<u32>,
    /// Whether the core has been told to stop, though it may not have yet.
    pub stopping: Cell<bool>,
    cycle_counter: Cell<CycleCounter>,
    exit: Cell<Option<Exit>>,
    bus: Cell<Option<NonNull<Bus>>>,
}

impl Link {
    /// Runs `work` on the cycle counter, brought up to date.
    pub fn cycle_counter<T>(&self, work: impl FnOnce(&mut CycleCounter) -> T) -> T {
        let mut counter = self.cycle_counter.get();
        counter.advance(self.time.get() - self.slept.get());
        let result = work(&mut counter);
        self.cycle_counter.set(counter);
        result
    }

    pub fn new(core: usize, now: Cycles, is_tuned: bool) -> Self {
        let link = Self {
            core,
            is_tuned,
            tlb_entries: Cell::new(*TLB_ENTRIES.start()),
            ..Self::default()
        };
        link.wait(now);
        link
    }

    pub fn wait(&self, cycles: Cycles) {
        self.time.set(self.time.get() + cycles);
        self.waited.set(self.waited.get() + cycles);
    }

    /// Works out from the bus's state how far the core may run.
    #[inline]
    pub fn plan(&self, bus: &Bus) {
        let limit = if bus.needs_scheduler() {
            0
        } else {
            self.turn_end.get().min(bus.next_disturbance())
        };
        self.limit.set(limit);
        self.watch.set(if bus.irq(self.core) { 0 } else { limit });
    }

    /// Notes why the core stops. A pause gives way to any other reason, and else the first stands.
    pub fn stop(&self, exit: Exit) {
        self.stopping.set(true);
        self.watch.set(0);
        self.exit.set(match self.exit.take() {
            None | Some(Exit::Pause) => Some(exit),
            earlier => earlier,
        });
    }

    pub fn take_exit(&self) -> Option<Exit> {
        self.stopping.set(false);
        self.exit.take()
    }

    /// Lends the bus to the hooks that are called during `run`.
    pub fn lend<T>(&self, bus: &mut Bus, run: impl FnOnce() -> T) -> T {
        self.bus.set(Some(bus.into()));
        let result = run();
        self.bus.set(None);
        result
    }

    #[inline(always)]
    pub fn with_bus<T>(&self, access: impl FnOnce(&mut Bus) -> T) -> T {
        let mut bus = self
            .bus
            .take()
            .expect("hooks run only while the bus is lent");
        // SAFETY: the pointer is set only inside `lend`, which holds the exclusive borrow that it
        // came from. It is out of its cell until `access` returns, so this reference is the only one.
        let result = access(unsafe { bus.as_mut() });
        self.bus.set(Some(bus));
        result
    }
}

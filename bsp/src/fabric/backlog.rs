//! Carries a block's events from its interrupt handler to the main loop.

use frazil_hal::sync::Shared;
use heapless::Deque;
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::registers::ReadWrite;

/// A bounded queue that drops nothing: while it is full the block's interrupt is off, and further
/// events wait in the block's own queue.
pub struct Backlog<T, const N: usize>(Shared<Deque<T, N>>);

impl<T, const N: usize> Backlog<T, N> {
    pub const fn new() -> Self {
        Self(Shared::new(Deque::new()))
    }

    /// Empties the block's queue through `next`, whose last read drops the interrupt line.
    pub fn fill(&self, irq_enable: &ReadWrite<u32>, next: impl FnMut() -> Option<T>) {
        self.0.with(|events| {
            let room = N - events.len();
            events.extend(core::iter::from_fn(next).take(room));
            if events.is_full() {
                irq_enable.set(0);
                // The write is posted: reading it back drops the line before the interrupt ends.
                irq_enable.get();
            }
        });
    }

    pub fn take(&self, irq_enable: &ReadWrite<u32>) -> Option<T> {
        self.0.with(|events| {
            if events.is_full() {
                irq_enable.set(1);
            }
            events.pop_front()
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.with(|events| events.is_empty())
    }
}

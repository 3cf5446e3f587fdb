//! Data shared between the main loop, interrupt handlers and the two cores.

use core::cell::RefCell;

use critical_section::Mutex;

/// A value that is only touched inside a critical section.
pub struct Shared<T>(Mutex<RefCell<T>>);

impl<T> Shared<T> {
    /// Wraps `value`.
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(RefCell::new(value)))
    }

    /// Runs `work` on the value. It must be brief.
    ///
    /// # Panics
    ///
    /// If `work` asks for the same value again.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        critical_section::with(|section| work(&mut self.0.borrow_ref_mut(section)))
    }
}

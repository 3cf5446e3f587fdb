//! Large buffers that cost nothing until they are used.

use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicBool, Ordering};

use bytemuck::Zeroable;

/// RAM that start-up does not zero, as it must every ordinary static, slowly and with the caches
/// off. Make one with [`reserve!`](crate::reserve).
pub struct Reserve<T: 'static> {
    ram: &'static Uninitialised<T>,
    taken: AtomicBool,
}

/// The RAM behind a [`Reserve`].
pub struct Uninitialised<T>(UnsafeCell<MaybeUninit<T>>);

// SAFETY: the one `Reserve` over it hands out one reference, once.
unsafe impl<T: Send> Sync for Uninitialised<T> {}

impl<T> Uninitialised<T> {
    #[doc(hidden)]
    pub const fn uninit() -> Self {
        Self(UnsafeCell::new(MaybeUninit::uninit()))
    }
}

impl<T: Zeroable> Reserve<T> {
    /// # Safety
    ///
    /// Nothing else may use `ram`.
    #[doc(hidden)]
    pub const unsafe fn new(ram: &'static Uninitialised<T>) -> Self {
        Self {
            ram,
            taken: AtomicBool::new(false),
        }
    }

    /// Zeroes the RAM and hands it over, the first time only.
    // The flag makes the reference unique.
    #[expect(clippy::mut_from_ref)]
    pub fn take(&'static self) -> Option<&'static mut T> {
        // Releasing too puts a DMB before the exclusive access: erratum 782772.
        if self.taken.swap(true, Ordering::AcqRel) {
            return None;
        }
        let value = self.ram.0.get().cast::<T>();
        // SAFETY: this runs once, nothing else uses the RAM, and all zeros are a valid `T`.
        unsafe {
            value.write_bytes(0, 1);
            Some(&mut *value)
        }
    }
}

/// A [`Reserve`] for a static: `static GRID: Reserve<Grid> = reserve!(Grid);`
#[macro_export]
macro_rules! reserve {
    ($type:ty) => {{
        #[cfg_attr(target_os = "none", unsafe(link_section = ".uninit.reserve"))]
        static RAM: $crate::Uninitialised<$type> = $crate::Uninitialised::uninit();
        // SAFETY: `RAM` cannot be named outside this block.
        unsafe { $crate::Reserve::new(&RAM) }
    }};
}

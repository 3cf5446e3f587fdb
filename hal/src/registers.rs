//! From an address to the registers there.

/// The register block at `address`.
///
/// # Safety
///
/// `T` must describe the hardware there, in volatile cells only.
pub unsafe fn registers_at<T>(address: usize) -> &'static T {
    // SAFETY: devices are mapped for ever, and volatile cells may be shared.
    unsafe { &*core::ptr::with_exposed_provenance(address) }
}

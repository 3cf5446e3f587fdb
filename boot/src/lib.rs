//! From the preloader's jump to `main`: vectors, stacks, MMU, caches, the second core and crashes.
//!
//! A program marks its start with [`entry`], and links with `-Tlink.x`. Its chip's crate gives the
//! [`Platform`], and this one gives `critical-section` its implementation. The parts that touch the
//! processor exist on the ARM target only; the rest also builds on the host, for tests.

#![no_std]

pub mod black_box;
pub mod cpu;
mod platform;
mod reserve;
mod stamp;

#[cfg(target_os = "none")]
mod crash;
#[cfg(target_os = "none")]
mod critical;
#[cfg(target_os = "none")]
mod l2_cache;
#[cfg(target_os = "none")]
mod layout;
#[cfg(target_os = "none")]
mod mmu;
#[cfg(target_os = "none")]
mod scu;
#[cfg(target_os = "none")]
mod start;

pub use frazil_boot_macros::entry;
pub use platform::{Platform, platform};
pub use reserve::{Reserve, Uninitialised};
pub use stamp::Stamp;

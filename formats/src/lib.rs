//! What the firmware and the host must read alike, so that a script or a card that works with one
//! works with the other.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod colors;
pub mod partitions;
pub mod typing;

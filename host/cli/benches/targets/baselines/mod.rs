//! The usual ways to do the same work, to run beside ours.

pub mod reiter;
pub mod tree;

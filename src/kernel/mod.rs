//! Start-up and the main loop.

#![forbid(unsafe_code)]

mod frames;
mod inputs;
mod main_loop;
mod shell;
mod start;

pub use start::start;

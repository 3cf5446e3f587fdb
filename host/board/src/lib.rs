//! A strict virtual DE1-SoC: two Cortex-A9 cores on Unicorn, models of the HPS's peripherals, and
//! Frazil's RTL behind the bridges.
//!
//! Where silicon would hang, or carry on wrongly, a [`Board`] stops with a [`Fault`]. Its time is
//! emulated and repeats exactly. The models share no constants with the firmware's drivers, so
//! that one slip cannot hide in both.

mod access;
mod bits;
mod board;
mod boot;
mod bridges;
mod bus;
mod config;
mod cpu;
mod debug;
mod elf;
mod fault;
mod hps;
mod parts;
mod profile;
mod ram;
mod scheduler;
mod semihosting;
mod time;

pub use board::{Board, Reset, Stats};
pub use config::{Config, Defect, Fpga, Program};
pub use cpu::Registers;
pub use elf::ElfError;
pub use fault::{BridgeProblem, Fault, Place, Refusal, Violation};
pub use frazil_fabric::Bridge;
pub use parts::{Card, I2cPart, Moment};
pub use profile::{Costs, Stack};
pub use ram::NotMemory;
pub use scheduler::Stop;

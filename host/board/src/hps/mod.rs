//! The hard processor system's peripherals, and the wires between them.

mod chip;
mod clock_manager;
mod countdown;
mod fpga_manager;
mod gic;
mod global_timer;
mod gpio;
mod i2c;
mod interconnect;
mod l2_cache;
mod map;
mod peripheral;
mod pins;
mod private_timer;
mod reset_manager;
mod scan_manager;
mod scu;
mod sdmmc;
mod sdram_controller;
mod storage;
mod system_manager;
mod timer;
mod uart;
mod watchdog;
mod wiring;

pub(crate) use self::map::{FIRST_FPGA_INTERRUPT, Hps, MPCORE_BASE, UART_INTERRUPT};
pub(crate) use self::reset_manager::ResetCause;

//! The kernel on the host, with stand-ins for its devices.

mod devices;

use std::cell::RefCell;

use frazil_bsp::Board;
use frazil_bsp::sensors::Accelerometers;
use frazil_kernel::card::{Card, Staging};
use frazil_kernel::commands::System;
pub use frazil_kernel::console::Discard;
use frazil_kernel::devices::{Devices, Fpga};

/// The largest save fits in this.
pub const SAVE_BYTES: usize = Staging::BYTES;

/// Runs `work` on the one system.
pub fn with_system(work: impl FnOnce(&mut System)) {
    thread_local!(static SYSTEM: RefCell<Box<System>> = RefCell::new(start()));
    SYSTEM.with_borrow_mut(|system| work(system));
}

fn start() -> Box<System> {
    devices::power_on();
    let board = Board::take().expect("there is one system");
    let devices = Devices {
        fpga: Fpga(board.fpga.open()),
        card: Card(board.card),
        second_core: board.second_core,
        accelerometers: Accelerometers::new(
            board.accelerometer_bus,
            board.header_bus,
            board.ticker,
        ),
    };
    assert!(
        devices.fpga.is_ready(),
        "launch and fire would be out of reach"
    );
    Box::new(System::new(devices, board.reset, board.cycles))
}

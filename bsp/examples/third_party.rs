//! Reads the accelerometer with a published driver, which knows only `embedded-hal`.

#![no_std]
#![no_main]

use adxl345_eh_driver::{Driver, address};
use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    let mut sensor = Driver::new(board.accelerometer_bus, Some(address::SECONDARY)).unwrap();
    loop {
        board.delay.delay_ms(100);
        // In metres a second squared.
        let (x, y, z) = sensor.get_accel().unwrap();
        write!(board.uart, "x={x:.1} y={y:.1} z={z:.1}\r\n").unwrap();
    }
}

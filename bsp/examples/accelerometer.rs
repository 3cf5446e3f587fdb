//! Prints the board's acceleration in g, ten times a second.

#![no_std]
#![no_main]

use frazil_bsp::prelude::*;
use frazil_bsp::sensors::{Acceleration, Accelerometers};
use frazil_bsp::{Board, entry};

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    let mut sensors = Accelerometers::new(board.accelerometer_bus, board.header_bus, board.ticker);
    sensors.run(100);
    loop {
        board.delay.delay_ms(100);
        let mut latest = None;
        sensors.update(|_time, sample| latest = Some(sample));
        if let Err(fault) = sensors.source() {
            write!(board.uart, "{fault}\r\n").unwrap();
        } else if let Some(Acceleration { x, y, z }) = latest {
            let [x, y, z] = [x, y, z].map(|axis| axis as f32 / Acceleration::G as f32);
            write!(board.uart, "x={x:.2} y={y:.2} z={z:.2}\r\n").unwrap();
        }
    }
}

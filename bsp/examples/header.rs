//! Fills an I2C memory on the LTC header, such as an FM24CL16, and reads it back, each in one
//! transaction.

#![no_std]
#![no_main]

use embedded_hal::i2c::Operation::{Read, Write};
use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

const ADDRESS: u8 = 0x50;
const FIRST_CELL: [u8; 1] = [0];

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    let written: [u8; 256] = core::array::from_fn(|index| !index as u8);
    let mut found = [0; 256];
    loop {
        let bus = &mut board.header_bus;
        let outcome = bus
            .transaction(ADDRESS, &mut [Write(&FIRST_CELL), Write(&written)])
            .and_then(|()| bus.transaction(ADDRESS, &mut [Write(&FIRST_CELL), Read(&mut found)]));
        match outcome {
            Ok(()) => write!(board.uart, "same: {}\r\n", found == written).unwrap(),
            Err(error) => write!(board.uart, "{error}\r\n").unwrap(),
        }
        board.delay.delay_ms(1000);
    }
}

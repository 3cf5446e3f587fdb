//! Blinks the HPS's own LED, and keeps it lit while the HPS's key is held.

#![no_std]
#![no_main]

use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    loop {
        if board.key.is_low().unwrap() {
            board.led.set_high().unwrap();
        } else {
            board.led.toggle().unwrap();
        }
        board.delay.delay_ms(250);
    }
}

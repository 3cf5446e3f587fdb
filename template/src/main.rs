//! A program for the DE1-SoC: a light runs along the red LEDs.

#![no_std]
#![no_main]

use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    write!(board.uart, "Hello from my program\r\n").unwrap();

    // The LEDs, the switches, the mouse and the monitor are behind the FPGA.
    let mut fabric = board.fpga.start(&mut board.card).unwrap();
    let mut led = 0;
    loop {
        fabric.panel.set_leds(1 << led);
        board.delay.delay_ms(100);
        led = (led + 1) % 10;
    }
}

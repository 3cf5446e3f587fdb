//! Sends back whatever is typed, in capitals.

#![no_std]
#![no_main]

use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

#[entry]
fn main() -> ! {
    let mut uart = Board::take().unwrap().uart;
    write!(uart, "Type something.\r\n").unwrap();
    let mut buffer = [0; 64];
    loop {
        // An error is a minute of silence, or noise on the wire.
        let Ok(count) = uart.read(&mut buffer) else {
            continue;
        };
        let typed = &mut buffer[..count];
        typed.make_ascii_uppercase();
        uart.write_all(typed).unwrap();
    }
}

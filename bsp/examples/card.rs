//! Counts the board's starts in a file on the SD card.

#![no_std]
#![no_main]

use frazil_bsp::card::{Error, Volume};
use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

const FILE: &str = "starts.bin";

fn count_start(volume: &mut Volume) -> Result<u32, Error> {
    let mut bytes = [0; 4];
    if volume.size(FILE)?.is_some() {
        volume.read(FILE, 0, &mut bytes)?;
    }
    let starts = u32::from_le_bytes(bytes) + 1;
    volume.replace(FILE, &starts.to_le_bytes())?;
    Ok(starts)
}

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    match board.card.mounted(count_start) {
        Ok(starts) => write!(board.uart, "start number {starts}\r\n").unwrap(),
        Err(error) => write!(board.uart, "{FILE}: {error}\r\n").unwrap(),
    }
    loop {
        board.delay.delay_ms(1000);
    }
}

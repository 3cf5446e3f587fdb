//! Counts a timer's interrupts, a thousand a second, and prints the count ten times a second.

#![no_std]
#![no_main]

use frazil_bsp::hal::interrupt::Handler;
use frazil_bsp::hal::peripherals::PrivateTimer;
use frazil_bsp::hal::sync::Shared;
use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

static TICKS: Shared<u32> = Shared::new(0);

struct Count;

impl Handler<PrivateTimer> for Count {
    fn on_interrupt() {
        TICKS.with(|ticks| *ticks += 1);
    }
}

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    board.ticker.start::<Count>(1000);
    loop {
        board.delay.delay_ms(100);
        let ticks = TICKS.with(|ticks| *ticks);
        write!(board.uart, "ticks={ticks}\r\n").unwrap();
    }
}

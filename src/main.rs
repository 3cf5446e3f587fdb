//! The firmware: the kernel, on the DE1-SoC.

#![no_std]
#![no_main]

use frazil_bsp::{Board, entry};

#[entry]
fn main() -> ! {
    frazil_kernel::kernel::start(Board::take().expect("nothing ran before this"))
}

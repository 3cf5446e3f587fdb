//! Counts the primes below 20,000, half of them on each core.

#![no_std]
#![no_main]

use frazil_bsp::prelude::*;
use frazil_bsp::{Board, entry};

fn primes_in(numbers: core::ops::Range<u32>) -> usize {
    let is_prime = |&n: &u32| (2..=n.isqrt()).all(|divisor| n % divisor != 0);
    numbers.filter(is_prime).count()
}

#[entry]
fn main() -> ! {
    let mut board = Board::take().unwrap();
    // The closures may borrow from this function, since `join` waits for both.
    let (middle, end) = core::hint::black_box((10_000, 20_000));
    let (low, high) = (board.second_core).join(|| primes_in(2..middle), || primes_in(middle..end));
    write!(board.uart, "{low} + {high} primes\r\n").unwrap();
    loop {
        board.delay.delay_ms(1000);
    }
}

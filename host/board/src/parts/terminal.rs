//! The terminal on UART0's wires, at 115200 8N1.

use std::collections::VecDeque;

use crate::time::{Cycles, NEVER, SECOND};

pub(crate) const BITS_PER_FRAME: Cycles = 10;
pub(crate) const TERMINAL_BAUD: u64 = 115_200;
pub(crate) const TERMINAL_FRAME: Cycles = BITS_PER_FRAME * SECOND / TERMINAL_BAUD;

#[derive(Default)]
pub(crate) struct Terminal {
    typed: VecDeque<u8>,
    /// When the first of `typed` will have arrived.
    arrival: Cycles,
    pub shown: Vec<u8>,
}

impl Terminal {
    pub fn send(&mut self, bytes: &[u8], now: Cycles) {
        if self.typed.is_empty() {
            self.arrival = now + TERMINAL_FRAME;
        }
        self.typed.extend(bytes);
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    /// The byte whose stop bit has ended by `now`, if there is one.
    pub fn take_arrived(&mut self, now: Cycles) -> Option<u8> {
        let byte = self.typed.pop_front_if(|_| self.arrival <= now)?;
        self.arrival = now + TERMINAL_FRAME;
        Some(byte)
    }

    pub fn next_arrival(&self) -> Cycles {
        if self.typed.is_empty() {
            NEVER
        } else {
            self.arrival
        }
    }
}

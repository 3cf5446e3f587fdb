//! The board's switches, keys, LEDs and HEX displays.

use frazil_hal::bridges::{self, Line};
use frazil_hal::interrupt::{self, Handler};
use frazil_registers::panel::{Change, DIGITS, IRQ, OFFSET, Registers, SWITCH_COUNT};
use tock_registers::interfaces::{Readable, Writeable};

use super::backlog::Backlog;
use crate::input::Input;

/// The segments of 0 to 9, with segment a in bit 0.
const NUMERALS: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
const LARGEST_NUMBER: u32 = 10_u32.pow(DIGITS as u32) - 1;

static CHANGES: Backlog<Input, 32> = Backlog::new();

/// The controls and lights on the board itself.
pub struct Panel {
    registers: &'static Registers,
}

impl Panel {
    pub(super) fn new(registers: &'static Registers, mut line: Line<IRQ>) -> Self {
        registers.irq_enable.set(1);
        interrupt::bind::<_, Self>(&mut line);
        Self { registers }
    }

    /// Whether [`next_input`](Self::next_input) has something to give.
    pub fn has_work(&self) -> bool {
        !CHANGES.is_empty()
    }

    /// The next change of a switch or key. Switches that are on at the start come as changes too.
    pub fn next_input(&mut self) -> Option<Input> {
        CHANGES.take(&self.registers.irq_enable)
    }

    /// Lights LEDRn for each bit n.
    pub fn set_leds(&mut self, lit: u16) {
        self.registers.leds.set(lit.into());
    }

    /// Shows a number on the HEX displays, 999,999 at most, or blanks them for `None`.
    pub fn show_number(&mut self, number: Option<u32>) {
        for (display, segments) in self.registers.hex.iter().zip(segments(number)) {
            display.set(segments.into());
        }
    }
}

/// HEX0 first, without leading zeros.
fn segments(number: Option<u32>) -> [u8; DIGITS] {
    let mut rest = number.map(|number| number.min(LARGEST_NUMBER));
    core::array::from_fn(|_| {
        let Some(number) = rest else { return 0 };
        rest = (number >= 10).then_some(number / 10);
        NUMERALS[number as usize % 10]
    })
}

impl Handler<Line<IRQ>> for Panel {
    fn on_interrupt() {
        // SAFETY: only `new` binds this handler, with the bridges open to our design.
        let registers: &Registers = unsafe { bridges::lightweight(OFFSET) };
        CHANGES.fill(&registers.irq_enable, || {
            let change = registers.change.extract();
            let (control, on) = (
                change.read(Change::CONTROL) as u8,
                change.is_set(Change::ON),
            );
            let input = match control.checked_sub(SWITCH_COUNT as u8) {
                Some(index) => Input::Key { index, pressed: on },
                None => Input::Switch { index: control, on },
            };
            change.is_set(Change::VALID).then_some(input)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_have_no_leading_zeros_and_stop_at_six_nines() {
        assert_eq!(segments(None), [0; 6]);
        assert_eq!(segments(Some(0)), [0x3F, 0, 0, 0, 0, 0]);
        assert_eq!(segments(Some(4096)), [0x7D, 0x6F, 0x3F, 0x66, 0, 0]);
        assert_eq!(segments(Some(1_000_000)), [0x6F; 6]);
    }
}

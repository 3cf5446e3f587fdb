//! The cursor and the buttons' state.

use frazil_registers::video::{HEIGHT, WIDTH};

use super::packet::Packet;
use crate::input::{Button, Input, Pixel};

const LAST_COLUMN: u16 = WIDTH as u16 - 1;
const LAST_ROW: u16 = HEIGHT as u16 - 1;

/// In the order of a packet's button bits.
const BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::Middle];

/// A movement, every button and the wheel.
pub const MAX_INPUTS_A_PACKET: usize = 1 + BUTTONS.len() + 1;

/// Turns packets, which carry state and counts, into events at screen positions.
#[derive(Debug)]
pub struct Pointer {
    x: u16,
    y: u16,
    buttons: u8,
}

impl Default for Pointer {
    fn default() -> Self {
        Self {
            x: Pixel::CENTRE.x,
            y: Pixel::CENTRE.y,
            buttons: 0,
        }
    }
}

impl Pointer {
    /// Movement comes first, so that a click lands where the packet leaves the cursor.
    pub fn apply(&mut self, packet: Packet, emit: &mut impl FnMut(Input)) {
        let Packet { dx, dy, wheel, .. } = packet;
        if (dx, dy) != (0, 0) {
            self.x = self.x.saturating_add_signed(dx).min(LAST_COLUMN);
            self.y = self.y.saturating_add_signed(dy).min(LAST_ROW);
            let (x, y) = (self.x, self.y);
            emit(Input::Moved { x, y, dx, dy });
        }
        self.set_buttons(packet.buttons, emit);
        if wheel != 0 {
            emit(Input::Wheel(wheel));
        }
    }

    pub fn release_buttons(&mut self, emit: &mut impl FnMut(Input)) {
        self.set_buttons(0, emit);
    }

    fn set_buttons(&mut self, buttons: u8, emit: &mut impl FnMut(Input)) {
        let changed = self.buttons ^ buttons;
        self.buttons = buttons;
        for (bit, button) in BUTTONS.into_iter().enumerate() {
            if changed & (1 << bit) != 0 {
                emit(Input::Button {
                    button,
                    pressed: buttons & (1 << bit) != 0,
                    x: self.x,
                    y: self.y,
                });
            }
        }
    }
}

//! Turns a terminal's bytes into keys.

use super::inbox::INTERRUPT;

const ESCAPE: u8 = 0x1B;
const CTRL_A: u8 = 0x01;
const CTRL_E: u8 = 0x05;
const CTRL_U: u8 = 0x15;
const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7F;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printable character, or part of one that is not ASCII.
    Byte(u8),
    Enter,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    EraseLine,
    Interrupt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Decoder {
    #[default]
    Plain,
    AfterReturn,
    AfterEscape,
    /// After `ESC O`, which the keypad sends in application mode.
    AfterShift,
    /// After `ESC [ [`, with which Linux's console starts F1 to F5.
    BeforeFunctionKey,
    /// Within `ESC [`, with the number that it has spelled so far.
    InSequence(u8),
}

impl Decoder {
    /// Sequences that mean nothing here are swallowed. A control character ends a broken one and
    /// keeps its meaning, so Enter always works.
    pub fn feed(&mut self, byte: u8) -> Option<Key> {
        match (core::mem::take(self), byte) {
            (Self::AfterReturn, b'\n') => None,
            (Self::AfterEscape, b'[') => self.become_state(Self::InSequence(0)),
            (Self::AfterEscape, b'O') => self.become_state(Self::AfterShift),
            (Self::AfterShift, b'M' | b'X' | b'j'..=b'y') => plain_key(keypad_byte(byte)),
            (Self::AfterShift, b' '..=b'~') => {
                *self = Self::InSequence(0);
                self.feed(byte)
            }
            (Self::InSequence(0), b'[') => self.become_state(Self::BeforeFunctionKey),
            // rxvt ends a shifted key with `$`.
            (Self::BeforeFunctionKey, b'@'..=b'~') | (Self::InSequence(_), b'$') => None,
            (Self::InSequence(number), b'0'..=b'9') => {
                let number = number.saturating_mul(10).saturating_add(byte - b'0');
                self.become_state(Self::InSequence(number))
            }
            (state @ Self::InSequence(_), b' '..=b'?') => self.become_state(state),
            (Self::InSequence(number), b'@'..=b'~') => sequence_key(number, byte),
            (_, ESCAPE) => self.become_state(Self::AfterEscape),
            (_, b'\r') => {
                *self = Self::AfterReturn;
                Some(Key::Enter)
            }
            _ => plain_key(byte),
        }
    }

    fn become_state(&mut self, state: Self) -> Option<Key> {
        *self = state;
        None
    }
}

fn plain_key(byte: u8) -> Option<Key> {
    Some(match byte {
        b'\n' => Key::Enter,
        b'\t' => Key::Tab,
        BACKSPACE | DELETE => Key::Backspace,
        CTRL_A => Key::Home,
        CTRL_E => Key::End,
        CTRL_U => Key::EraseLine,
        INTERRUPT => Key::Interrupt,
        b' '.. => Key::Byte(byte),
        _ => return None,
    })
}

/// What a key of the keypad sends in numeric mode, from its last byte in application mode.
fn keypad_byte(last: u8) -> u8 {
    match last {
        b'M' => b'\n',
        b'X' => b'=',
        _ => last - (b'p' - b'0'),
    }
}

/// The keys of xterm, PuTTY and the Linux console.
fn sequence_key(number: u8, last: u8) -> Option<Key> {
    Some(match (last, number) {
        (b'A', _) => Key::Up,
        (b'B', _) => Key::Down,
        (b'C', _) => Key::Right,
        (b'D', _) => Key::Left,
        (b'H', _) | (b'~', 1 | 7) => Key::Home,
        (b'F', _) | (b'~', 4 | 8) => Key::End,
        (b'~', 3) => Key::Delete,
        _ => return None,
    })
}

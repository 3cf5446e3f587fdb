//! What the user does with the mouse and the board's controls.

use frazil_registers::video::{HEIGHT, WIDTH};

/// A pixel on the screen, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    /// Its column, below 640.
    pub x: u16,
    /// Its row, below 480.
    pub y: u16,
}

impl Pixel {
    /// The middle of the screen, where the cursor starts.
    pub const CENTRE: Self = Self {
        x: WIDTH as u16 / 2,
        y: HEIGHT as u16 / 2,
    };
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The left one.
    Left,
    /// The right one.
    Right,
    /// The middle one, or the wheel.
    Middle,
}

/// One thing that the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The mouse moved.
    Moved {
        /// The cursor's new column.
        x: u16,
        /// The cursor's new row.
        y: u16,
        /// Counts to the right, whether or not the screen's edge stopped the cursor.
        dx: i16,
        /// Counts downwards, likewise.
        dy: i16,
    },
    /// A mouse button changed.
    Button {
        /// Which one.
        button: Button,
        /// It went down.
        pressed: bool,
        /// The cursor's column.
        x: u16,
        /// The cursor's row.
        y: u16,
    },
    /// The wheel turned so many notches towards the user.
    Wheel(i8),
    /// A slide switch changed.
    Switch {
        /// 0 to 9.
        index: u8,
        /// It went on.
        on: bool,
    },
    /// A push button changed.
    Key {
        /// 0 to 3.
        index: u8,
        /// It went down.
        pressed: bool,
    },
}

impl Input {
    /// Where the left button went down, if that is what this is.
    pub fn click(self) -> Option<Pixel> {
        match self {
            Self::Button {
                button: Button::Left,
                pressed: true,
                x,
                y,
            } => Some(Pixel { x, y }),
            _ => None,
        }
    }
}

/// How the controls stand after all the inputs so far.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// Where the cursor is.
    pub cursor: Pixel,
    buttons: u16,
    switches: u16,
    keys: u16,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            cursor: Pixel::CENTRE,
            buttons: 0,
            switches: 0,
            keys: 0,
        }
    }
}

impl Controls {
    /// Takes in one more input.
    pub fn apply(&mut self, input: Input) {
        let set = |bits: &mut u16, index: u8, on: bool| {
            *bits = *bits & !(1 << index) | u16::from(on) << index;
        };
        match input {
            Input::Moved { x, y, .. } => self.cursor = Pixel { x, y },
            Input::Button {
                button, pressed, ..
            } => set(&mut self.buttons, button as u8, pressed),
            Input::Switch { index, on } => set(&mut self.switches, index, on),
            Input::Key { index, pressed } => set(&mut self.keys, index, pressed),
            Input::Wheel(_) => {}
        }
    }

    /// Counts every button and key as released.
    pub fn let_go(&mut self) {
        (self.buttons, self.keys) = (0, 0);
    }

    /// Whether a mouse button is held.
    pub fn is_held(&self, button: Button) -> bool {
        self.buttons >> button as u8 & 1 != 0
    }

    /// Whether a push button is held.
    pub fn is_key_held(&self, index: u8) -> bool {
        self.keys >> index & 1 != 0
    }

    /// Bit n is set while SWn is on.
    pub fn switches(&self) -> u16 {
        self.switches
    }
}

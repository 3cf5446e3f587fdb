//! The hand on the PS/2 mouse. The mouse reports only movement, so the hand keeps count of where
//! the cursor must be.

use std::time::Duration;

use frazil_board::Fpga;
use frazil_fabric::Picture;
use frazil_fabric::mouse::Mouse;

use super::Session;
use crate::Error;
use crate::script::{Button, Point};

/// Long enough for a self-test and a handshake. A program without a driver never answers.
const SETTLE_LIMIT: Duration = Duration::from_secs(3);

/// A drag reports its position about this many pixels apart, as a brisk hand would.
const DRAG_STRIDE: i32 = 8;

impl Session {
    pub(super) fn click(&mut self, at: Point, button: Button) -> Result<(), Error> {
        self.move_to(at)?;
        self.set_button(button, true)?;
        self.set_button(button, false)
    }

    pub(super) fn drag(&mut self, from: Point, to: Point) -> Result<(), Error> {
        self.move_to(from)?;
        self.set_button(Button::Left, true)?;
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let strides = dx.abs().max(dy.abs()) / DRAG_STRIDE + 1;
        for stride in 1..=strides {
            self.move_to(Point {
                x: from.x + dx * stride / strides,
                y: from.y + dy * stride / strides,
            })?;
        }
        self.set_button(Button::Left, false)
    }

    pub(super) fn move_to(&mut self, to: Point) -> Result<(), Error> {
        let from = match self.cursor {
            Some(known) => known,
            None => self.push_into_corner()?,
        };
        self.cursor = Some(to);
        if from != to {
            self.report(|mouse| mouse.move_by(to.x - from.x, to.y - from.y))?;
        }
        Ok(())
    }

    pub(super) fn set_button(&mut self, button: Button, pressed: bool) -> Result<(), Error> {
        self.gesture(|mouse| mouse.set_button(button, pressed))
    }

    /// Does something to the mouse, and gives the firmware time to react.
    pub(super) fn gesture(&mut self, gesture: impl FnOnce(&mut Mouse)) -> Result<(), Error> {
        self.report(gesture)?;
        self.let_react()
    }

    /// A gesture after which the cursor could be anywhere.
    pub(super) fn blind_gesture(&mut self, gesture: impl FnOnce(&mut Mouse)) -> Result<(), Error> {
        self.cursor = None;
        self.gesture(gesture)
    }

    fn push_into_corner(&mut self) -> Result<Point, Error> {
        self.report(|mouse| mouse.move_by(-(Picture::WIDTH as i32), -(Picture::HEIGHT as i32)))?;
        Ok(Point { x: 0, y: 0 })
    }

    /// Does something to the mouse, and waits until it has told the board.
    fn report(&mut self, gesture: impl FnOnce(&mut Mouse)) -> Result<(), Error> {
        gesture(self.board.fabric_mut().mouse());
        let heard = matches!(self.board.fpga(), Fpga::Ours)
            && self.pass_until(SETTLE_LIMIT, |session| {
                session.board.fabric_mut().mouse().is_settled()
            })?;
        if !heard {
            self.cursor = None;
        }
        Ok(())
    }
}

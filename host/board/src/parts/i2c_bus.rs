//! Two wires, and any number of parts on them (NXP UM10204).

use std::any::Any;

use super::motion::Motion;
use crate::Violation;
use crate::time::Cycles;

/// A part that is cut off in mid-byte may need eight clocks, and one more to see no acknowledgement.
const CLOCKS_TO_LET_GO: u8 = 9;

/// The time, and how the board is being moved.
#[derive(Clone, Copy)]
pub struct Moment {
    pub(crate) now: Cycles,
    pub(crate) motion: Motion,
}

/// A part with byte registers behind an I2C address. The first byte of a write chooses the register,
/// and each later byte moves on to the next.
pub trait I2cPart: Any {
    /// Whether it answers to `address`. If so, a transfer starts.
    fn acknowledges(&mut self, address: u8, moment: Moment) -> bool;
    /// Gives a register's value.
    fn read(&mut self, register: u8) -> Result<u8, Violation>;
    /// Takes a register's new value.
    fn write(&mut self, register: u8, value: u8, moment: Moment) -> Result<(), Violation>;
    /// Forgets what it would with its power off.
    fn power_cycle(&mut self) {}
}

struct Attached {
    part: Box<dyn I2cPart>,
    register: u8,
}

#[derive(Default)]
pub(crate) struct I2cBus {
    pub motion: Motion,
    /// Something holds SCL low.
    pub is_clock_held: bool,
    /// A switch parts the controller from the parts.
    pub is_cut_off: bool,
    /// The pins belong to GPIO, and not to the controller.
    pub is_borrowed: bool,
    /// It runs along a cable, on which SCL takes as long to fall as the specification allows.
    pub has_slow_edges: bool,
    parts: Vec<Attached>,
    /// The part that was addressed, and whether the next byte written chooses its register.
    addressed: Option<(usize, bool)>,
    /// How many more clocks a part wants before it lets go of SDA.
    owed_clocks: u8,
    is_clock_low: bool,
}

impl I2cBus {
    pub fn attach(&mut self, part: Box<dyn I2cPart>) {
        self.parts.push(Attached { part, register: 0 });
    }

    pub fn detach<T: I2cPart>(&mut self) {
        (self.parts).retain(|attached| !(&*attached.part as &dyn Any).is::<T>());
        (self.addressed, self.owed_clocks) = (None, 0);
    }

    pub fn part<T: I2cPart>(&mut self) -> Option<&mut T> {
        let mut parts = self.parts.iter_mut();
        parts.find_map(|attached| (&mut *attached.part as &mut dyn Any).downcast_mut())
    }

    pub fn power_cycle(&mut self) {
        (self.parts.iter_mut()).for_each(|attached| attached.part.power_cycle());
        (self.addressed, self.owed_clocks) = (None, 0);
    }

    pub fn has_parts(&self) -> bool {
        !self.is_cut_off && !self.parts.is_empty()
    }

    /// Sends a start and an address, and tells whether any part acknowledged it.
    pub fn start(&mut self, address: u8, reads: bool, now: Cycles) -> bool {
        let (moment, is_reached) = (self.moment(now), !self.is_cut_off && !self.is_borrowed);
        let mut parts = self.parts.iter_mut();
        let found = parts.position(|it| is_reached && it.part.acknowledges(address, moment));
        self.addressed = found.map(|index| (index, !reads));
        found.is_some()
    }

    /// Sends a byte, and tells whether it was acknowledged.
    pub fn write(&mut self, byte: u8, now: Cycles) -> Result<bool, Violation> {
        let moment = self.moment(now);
        let Some((index, chooses)) = &mut self.addressed else {
            return Ok(false);
        };
        let Attached { part, register } = &mut self.parts[*index];
        if std::mem::take(chooses) {
            *register = byte;
        } else {
            part.write(*register, byte, moment)?;
            *register = register.wrapping_add(1);
        }
        Ok(true)
    }

    pub fn read(&mut self) -> Result<u8, Violation> {
        let Some((index, _)) = self.addressed else {
            return Ok(u8::MAX);
        };
        let Attached { part, register } = &mut self.parts[index];
        let byte = part.read(*register)?;
        *register = register.wrapping_add(1);
        Ok(byte)
    }

    pub fn stop(&mut self) {
        self.addressed = None;
    }

    /// The master has vanished. A part that it was talking to is left holding SDA low.
    pub fn abandon(&mut self) {
        if self.addressed.take().is_some() {
            self.hold_data();
        }
    }

    pub fn hold_data(&mut self) {
        self.owed_clocks = CLOCKS_TO_LET_GO;
    }

    pub fn is_data_held(&self) -> bool {
        self.owed_clocks > 0 && self.has_parts()
    }

    /// SCL as GPIO leaves it. A part moves on as it falls.
    pub fn drive_clock(&mut self, high: bool) {
        let falls = !std::mem::replace(&mut self.is_clock_low, !high) && !high;
        if falls && !self.is_cut_off && !self.is_clock_held {
            self.owed_clocks = self.owed_clocks.saturating_sub(1);
        }
    }

    fn moment(&self, now: Cycles) -> Moment {
        let motion = self.motion;
        Moment { now, motion }
    }
}

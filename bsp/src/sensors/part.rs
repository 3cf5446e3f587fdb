//! What the two accelerometers have in common.

use embedded_hal::i2c::{Error, ErrorKind, I2c};

/// What an accelerometer reads, in units of [`Acceleration::G`]. It points up when at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Acceleration {
    /// Along the part's x axis.
    pub x: i32,
    /// Along its y axis.
    pub y: i32,
    /// Out of its face.
    pub z: i32,
}

impl Acceleration {
    /// Standard gravity.
    pub const G: i32 = 4096;
}

/// A kind of accelerometer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    /// The board's own.
    Adxl345,
    /// The one that can be plugged into the LTC header.
    Mpu6050,
}

/// Consecutive registers that hold a data-ready flag and then the three axes.
pub type Block = [u8; 8];

/// A part that is measuring, and how to read it.
#[derive(Clone, Copy)]
pub struct Part {
    pub chip: Chip,
    pub address: u8,
    /// The first register of its [`Block`].
    pub block: u8,
    /// Gives the sample in a block, unless it has been read before.
    pub decode: fn(Block) -> Option<Acceleration>,
}

/// Whether there is a device at `address` whose `register` holds `identity`.
pub fn identify<B: I2c>(
    bus: &mut B,
    address: u8,
    register: u8,
    identity: u8,
) -> Result<bool, B::Error> {
    let mut found = [0];
    match bus.write_read(address, &[register], &mut found) {
        Ok(()) => Ok(found == [identity]),
        Err(error) if matches!(error.kind(), ErrorKind::NoAcknowledge(_)) => Ok(false),
        Err(error) => Err(error),
    }
}

//! What is wired to the HPS's pins: the microSD card, the terminal and the I2C buses.

mod adxl345;
mod card;
mod i2c_bus;
mod motion;
mod mpu6050;
mod sd_protocol;
pub(crate) mod terminal;

pub(crate) use adxl345::Adxl345;
pub(crate) use card::BLOCK_BYTES;
pub use card::Card;
pub(crate) use i2c_bus::I2cBus;
pub use i2c_bus::{I2cPart, Moment};
pub(crate) use mpu6050::Mpu6050;
pub(crate) use sd_protocol::{Response, SdCard, Trouble};

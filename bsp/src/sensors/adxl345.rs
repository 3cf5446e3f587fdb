//! The board's own accelerometer (Analog Devices ADXL345 data sheet, "Register Map").

use embedded_hal::i2c::I2c;

use super::part::{Acceleration, Block, Chip, Part, identify};

const ADDRESS: u8 = 0x53;

const DEVICE_ID: u8 = 0x00;
const RATE: u8 = 0x2C;
const POWER: u8 = 0x2D;
const INTERRUPT_ENABLE: u8 = 0x2E;
/// The format and then the data follow it.
const INTERRUPT_SOURCE: u8 = 0x30;
const FORMAT: u8 = 0x31;

const IDENTITY: u8 = 0xE5;
const MEASURE: u8 = 1 << 3;
const DATA_READY: u8 = 1 << 7;
const FULL_RESOLUTION: u8 = 1 << 3;
const RANGE_16_G: u8 = 3;
const COUNTS_PER_G: i32 = 256;

const RATE_100_HZ: u8 = 0x0A;
/// Each code doubles the rate. 800 Hz is the most that the part supports on a 400 kHz bus.
const MOST_DOUBLINGS: u8 = 3;

/// Has the part measure at least `hertz` times a second, as far as it can, if it is there.
pub fn start<B: I2c>(bus: &mut B, hertz: u32) -> Result<Option<Part>, B::Error> {
    if !identify(bus, ADDRESS, DEVICE_ID, IDENTITY)? {
        return Ok(None);
    }
    let doublings = (0..MOST_DOUBLINGS).find(|doublings| 100 << doublings >= hertz);
    for setting in [
        [FORMAT, FULL_RESOLUTION | RANGE_16_G],
        [RATE, RATE_100_HZ + doublings.unwrap_or(MOST_DOUBLINGS)],
        [INTERRUPT_ENABLE, DATA_READY],
        [POWER, MEASURE],
    ] {
        bus.write(ADDRESS, &setting)?;
    }
    Ok(Some(Part {
        chip: Chip::Adxl345,
        address: ADDRESS,
        block: INTERRUPT_SOURCE,
        decode,
    }))
}

fn decode([source, _format, x0, x1, y0, y1, z0, z1]: Block) -> Option<Acceleration> {
    let [x, y, z] = [[x0, x1], [y0, y1], [z0, z1]]
        .map(|bytes| i32::from(i16::from_le_bytes(bytes)) * (Acceleration::G / COUNTS_PER_G));
    (source & DATA_READY != 0).then_some(Acceleration { x, y, z })
}

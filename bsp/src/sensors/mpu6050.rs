//! A motion sensor on a cable, as in a glove (InvenSense MPU-6050 register map). Only its
//! accelerometer is used.

use embedded_hal::i2c::I2c;

use super::part::{Acceleration, Block, Chip, Part, identify};

/// With its AD0 pin low, and high.
const ADDRESSES: [u8; 2] = [0x68, 0x69];

const RATE_DIVIDER: u8 = 0x19;
const FILTER: u8 = 0x1A;
const ACCELEROMETER_RANGE: u8 = 0x1C;
const INTERRUPT_ENABLE: u8 = 0x38;
/// The data follow it.
const INTERRUPT_STATUS: u8 = 0x3A;
const POWER: u8 = 0x6B;
const WHO_AM_I: u8 = 0x75;

const IDENTITY: u8 = 0x68;
const AWAKE_ON_GYROSCOPE_CLOCK: u8 = 1;
/// With this filter the part samples at 1 kHz.
const BANDWIDTH_44_HZ: u8 = 3;
const RANGE_8_G: u8 = 2 << 3;
const COUNTS_PER_G: i32 = 4096;
const DATA_READY: u8 = 1 << 0;

/// Has the part measure a thousand times a second, if it is there.
///
/// A reset would take 100 ms, so every register that matters is written instead.
pub fn start<B: I2c>(bus: &mut B) -> Result<Option<Part>, B::Error> {
    for address in ADDRESSES {
        if !identify(bus, address, WHO_AM_I, IDENTITY)? {
            continue;
        }
        for setting in [
            [POWER, AWAKE_ON_GYROSCOPE_CLOCK],
            [FILTER, BANDWIDTH_44_HZ],
            [RATE_DIVIDER, 0],
            [ACCELEROMETER_RANGE, RANGE_8_G],
            [INTERRUPT_ENABLE, DATA_READY],
        ] {
            bus.write(address, &setting)?;
        }
        return Ok(Some(Part {
            chip: Chip::Mpu6050,
            address,
            block: INTERRUPT_STATUS,
            decode,
        }));
    }
    Ok(None)
}

fn decode([status, x0, x1, y0, y1, z0, z1, _temperature]: Block) -> Option<Acceleration> {
    let [x, y, z] = [[x0, x1], [y0, y1], [z0, z1]]
        .map(|bytes| i32::from(i16::from_be_bytes(bytes)) * (Acceleration::G / COUNTS_PER_G));
    (status & DATA_READY != 0).then_some(Acceleration { x, y, z })
}

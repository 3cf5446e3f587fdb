//! The board's accelerometer, on I2C0 (Analog Devices ADXL345 data sheet, "Register Map").

use super::i2c_bus::{I2cPart, Moment};
use super::motion::{latest_sample, unmodelled};
use crate::Violation;
use crate::bits::{bit, field};
use crate::time::{Cycles, SECOND};

const NAME: &str = "ADXL345";
const ADDRESS: u8 = 0x53;

const DEVICE_ID: u8 = 0x00;
const FIRST_SETTING: u8 = 0x1D;
const OFFSET_X: u8 = 0x1E;
const TAP_AXES: u8 = 0x2A;
const RATE: u8 = 0x2C;
const POWER: u8 = 0x2D;
const INTERRUPT_ENABLE: u8 = 0x2E;
const INTERRUPT_MAP: u8 = 0x2F;
const INTERRUPT_SOURCE: u8 = 0x30;
const FORMAT: u8 = 0x31;
const FIRST_DATA: u8 = 0x32;
const LAST_DATA: u8 = 0x37;
const FIFO_CONTROL: u8 = 0x38;
const FIFO_STATUS: u8 = 0x39;

const IDENTITY: u8 = 0xE5;
const RATE_100_HZ: u8 = 0x0A;
const FASTEST_RATE: u32 = 0x0F;
const FASTEST_PERIOD: Cycles = SECOND / 3200;
const MEASURE: u32 = 3;
const LEFT_JUSTIFIED: u32 = 2;
const FULL_RESOLUTION: u32 = 3;
const DATA_READY: u8 = 1 << 7;

const COUNTS_PER_G: f64 = 256.0;
const OFFSET_STEPS_PER_G: f64 = 64.0;
/// RMS noise in counts up to 100 Hz; beyond, it grows with the root of the rate.
const NOISE_COUNTS: [f64; 3] = [0.75, 0.75, 1.1];

pub(crate) struct Adxl345 {
    pub missing: bool,
    pub frozen: bool,
    seed: u64,
    registers: [u8; FIFO_STATUS as usize + 1],
    measuring_since: Cycles,
    sampled_at: Option<Cycles>,
}

impl Adxl345 {
    pub fn new(seed: u64) -> Self {
        let mut sensor = Self {
            missing: false,
            frozen: false,
            seed,
            registers: [0; _],
            measuring_since: 0,
            sampled_at: None,
        };
        sensor.power_cycle();
        sensor
    }

    fn get(&self, register: u8) -> u32 {
        self.registers[usize::from(register)].into()
    }

    fn sample(&mut self, Moment { now, motion }: Moment) {
        let rate = field(self.get(RATE), 3, 0);
        let period = FASTEST_PERIOD << (FASTEST_RATE - rate);
        let latest = latest_sample(self.measuring_since, period, now);
        let Some(time) = latest.filter(|_| latest != self.sampled_at) else {
            return;
        };
        self.sampled_at = latest;
        let bandwidth = f64::from(1 << rate.saturating_sub(RATE_100_HZ.into()));
        let noise = NOISE_COUNTS.map(|counts| counts * bandwidth.sqrt() / COUNTS_PER_G);
        for (axis, g) in (motion.measure(time, self.seed, noise).into_iter()).enumerate() {
            let offset = self.registers[usize::from(OFFSET_X) + axis].cast_signed();
            let counts = self.encode(g + f64::from(offset) / OFFSET_STEPS_PER_G);
            self.registers[usize::from(FIRST_DATA) + 2 * axis..][..2]
                .copy_from_slice(&counts.to_le_bytes());
        }
        self.registers[usize::from(INTERRUPT_SOURCE)] |= DATA_READY;
    }

    /// Ten bits span the range of ±2, 4, 8 or 16 g, unless full resolution adds a bit a step.
    fn encode(&self, g: f64) -> i16 {
        let format = self.get(FORMAT);
        let range = field(format, 1, 0);
        let bits = 10 + range * u32::from(bit(format, FULL_RESOLUTION));
        let full_scale = f64::from(1 << (bits - 1));
        let counts = (g / f64::from(2 << range) * full_scale).round();
        let counts = counts.clamp(-full_scale, full_scale - 1.0) as i16;
        if bit(format, LEFT_JUSTIFIED) {
            counts << (16 - bits)
        } else {
            counts
        }
    }
}

impl I2cPart for Adxl345 {
    fn acknowledges(&mut self, address: u8, moment: Moment) -> bool {
        if bit(self.get(POWER), MEASURE) && !self.frozen {
            self.sample(moment);
        }
        address == ADDRESS && !self.missing
    }

    fn read(&mut self, register: u8) -> Result<u8, Violation> {
        match register {
            FIRST_DATA..=LAST_DATA => self.registers[usize::from(INTERRUPT_SOURCE)] &= !DATA_READY,
            DEVICE_ID | FIRST_SETTING..=FIFO_STATUS => {}
            _ => return Err(unmodelled(NAME, "read", register)),
        }
        Ok(self.registers[usize::from(register)])
    }

    fn write(
        &mut self,
        register: u8,
        value: u8,
        Moment { now, .. }: Moment,
    ) -> Result<(), Violation> {
        match register {
            RATE | POWER => self.measuring_since = now,
            FIFO_CONTROL if field(value.into(), 7, 6) == 0 => {}
            FIRST_SETTING..=TAP_AXES | INTERRUPT_ENABLE | INTERRUPT_MAP | FORMAT => {}
            _ => return Err(unmodelled(NAME, "written", register)),
        }
        self.registers[usize::from(register)] = value;
        Ok(())
    }

    fn power_cycle(&mut self) {
        self.registers.fill(0);
        self.registers[usize::from(DEVICE_ID)] = IDENTITY;
        self.registers[usize::from(RATE)] = RATE_100_HZ;
    }
}

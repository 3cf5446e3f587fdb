//! A motion sensor that can be plugged into I2C1 (InvenSense MPU-6000 and MPU-6050 register map,
//! RM-MPU-6000A). Its gyroscope and thermometer read 0.

use super::i2c_bus::{I2cPart, Moment};
use super::motion::{latest_sample, unmodelled};
use crate::Violation;
use crate::bits::{bit, field};
use crate::time::{Cycles, SECOND};

const NAME: &str = "MPU6050";
const ADDRESS: u8 = 0x68;

const RATE_DIVIDER: u8 = 0x19;
const FILTER: u8 = 0x1A;
const ACCELEROMETER_RANGE: u8 = 0x1C;
const INTERRUPT_PIN: u8 = 0x37;
const INTERRUPT_ENABLE: u8 = 0x38;
const INTERRUPT_STATUS: u8 = 0x3A;
const FIRST_DATA: u8 = 0x3B;
const LAST_DATA: u8 = 0x48;
const USER_CONTROL: u8 = 0x6A;
const POWER: u8 = 0x6B;
const STANDBY: u8 = 0x6C;
const WHO_AM_I: u8 = 0x75;

const SLEEP: u32 = 6;
const RESET: u32 = 7;
const DATA_READY: u8 = 1 << 0;

const COUNTS_PER_G: f64 = 16384.0;
/// The accelerometer's bandwidth for each setting of the filter.
const BANDWIDTH_HZ: [f64; 8] = [260.0, 184.0, 94.0, 44.0, 21.0, 10.0, 5.0, 260.0];
const NOISE_G_PER_ROOT_HZ: f64 = 400e-6;

pub(crate) struct Mpu6050 {
    seed: u64,
    registers: [u8; WHO_AM_I as usize + 1],
    awake_since: Cycles,
    sampled_at: Option<Cycles>,
}

impl Mpu6050 {
    pub fn new(seed: u64) -> Self {
        let mut sensor = Self {
            seed,
            registers: [0; _],
            awake_since: 0,
            sampled_at: None,
        };
        sensor.power_cycle();
        sensor
    }

    fn get(&self, register: u8) -> u32 {
        self.registers[usize::from(register)].into()
    }

    fn sample(&mut self, Moment { now, motion }: Moment) {
        let filter = field(self.get(FILTER), 2, 0);
        let undivided_hz = if matches!(filter, 0 | 7) { 8000 } else { 1000 };
        let period = SECOND / undivided_hz * Cycles::from(self.get(RATE_DIVIDER) + 1);
        let latest = latest_sample(self.awake_since, period, now);
        let Some(time) = latest.filter(|_| latest != self.sampled_at) else {
            return;
        };
        self.sampled_at = latest;
        let noise = [NOISE_G_PER_ROOT_HZ * BANDWIDTH_HZ[filter as usize].sqrt(); 3];
        let scale = COUNTS_PER_G / f64::from(1 << field(self.get(ACCELEROMETER_RANGE), 4, 3));
        for (axis, g) in (motion.measure(time, !self.seed, noise).into_iter()).enumerate() {
            self.registers[usize::from(FIRST_DATA) + 2 * axis..][..2]
                .copy_from_slice(&((g * scale).round() as i16).to_be_bytes());
        }
        self.registers[usize::from(INTERRUPT_STATUS)] |=
            self.registers[usize::from(INTERRUPT_ENABLE)] & DATA_READY;
    }
}

fn is_setting(register: u8) -> bool {
    matches!(
        register,
        RATE_DIVIDER..=ACCELEROMETER_RANGE | INTERRUPT_PIN | INTERRUPT_ENABLE | USER_CONTROL..=STANDBY
    )
}

impl I2cPart for Mpu6050 {
    fn acknowledges(&mut self, address: u8, moment: Moment) -> bool {
        if !bit(self.get(POWER), SLEEP) {
            self.sample(moment);
        }
        address == ADDRESS
    }

    fn read(&mut self, register: u8) -> Result<u8, Violation> {
        let index = usize::from(register);
        match register {
            INTERRUPT_STATUS => Ok(std::mem::take(&mut self.registers[index])),
            FIRST_DATA..=LAST_DATA | WHO_AM_I => Ok(self.registers[index]),
            _ if is_setting(register) => Ok(self.registers[index]),
            _ => Err(unmodelled(NAME, "read", register)),
        }
    }

    fn write(
        &mut self,
        register: u8,
        value: u8,
        Moment { now, .. }: Moment,
    ) -> Result<(), Violation> {
        if !is_setting(register) {
            return Err(unmodelled(NAME, "written", register));
        }
        self.registers[usize::from(register)] = value;
        if register == POWER {
            self.awake_since = now;
            if bit(value.into(), RESET) {
                self.power_cycle();
            }
        }
        Ok(())
    }

    fn power_cycle(&mut self) {
        self.registers.fill(0);
        self.registers[usize::from(WHO_AM_I)] = ADDRESS;
        self.registers[usize::from(POWER)] = 1 << SLEEP;
    }
}

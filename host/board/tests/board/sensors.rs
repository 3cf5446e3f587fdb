//! The I2C controllers and the motion sensors on them.

use frazil_board::{Defect, I2cPart, Moment, Violation};

use crate::program::{MILLISECOND, Probe, assert_says};

const CONTROL: u32 = 0x00;
const TARGET: u32 = 0x04;
const DATA: u32 = 0x10;
const FAST_HIGH: u32 = 0x1C;
const FAST_LOW: u32 = 0x20;
const EVENTS: u32 = 0x34;
const ENABLE: u32 = 0x6C;
const SDA_HOLD: u32 = 0x7C;
const ABORT_SOURCE: u32 = 0x80;
const READ: u32 = 1 << 8;
const STOP: u32 = 1 << 9;
const ABORTED: u32 = 1 << 6;
const STOP_SEEN: u32 = 1 << 9;
const GPIO1: u32 = 0xFF70_9000;
const DIRECTION: u32 = GPIO1 + 4;
const HEADER_SELECT: u32 = 1 << (40 - 29);
const FIFO_ENTRIES: usize = 64;

struct Master {
    probe: Probe,
    base: u32,
}

impl Master {
    fn new(controller: u32, address: u32) -> Self {
        let mut probe = Probe::new();
        probe.release(12 + controller);
        probe.release(26);
        probe.write(DIRECTION, HEADER_SELECT);
        let base = 0xFFC0_4000 + 0x1000 * controller;
        for (offset, value) in [
            (CONTROL, 0x65),
            (TARGET, address),
            (FAST_HIGH, 90),
            (FAST_LOW, 160),
            (SDA_HOLD, 30),
            (ENABLE, 1),
        ] {
            probe.write(base + offset, value);
        }
        Self { probe, base }
    }

    /// Measuring at 100 Hz, with full resolution in the range of ±4 g.
    fn adxl345() -> Self {
        let mut master = Self::new(0, 0x53);
        master.send(&[0x31, 0x09]);
        master.send(&[0x2D, 0x08]);
        master
    }

    fn send(&mut self, commands: &[u32]) {
        for (index, command) in commands.iter().enumerate() {
            let stop = if index + 1 == commands.len() { STOP } else { 0 };
            self.set(DATA, command | stop);
        }
        self.probe.wait(MILLISECOND);
    }

    fn set(&mut self, offset: u32, value: u32) {
        self.probe.write(self.base + offset, value);
    }

    fn get(&mut self, offset: u32) -> u32 {
        self.probe.read(self.base + offset)
    }

    fn read<const N: usize>(&mut self, register: u32) -> [u8; N] {
        self.send(&[&[register], &[READ; N][..]].concat());
        std::array::from_fn(|_| self.get(DATA) as u8)
    }

    /// The ADXL345's next sample, in counts.
    fn sample(&mut self) -> [i16; 3] {
        self.probe.wait(10 * MILLISECOND);
        let bytes: [u8; 6] = self.read(0x32);
        [0, 2, 4].map(|at| i16::from_le_bytes([bytes[at], bytes[at + 1]]))
    }
}

#[test]
fn the_adxl345_reads_gravity_at_256_counts_per_g() {
    let mut master = Master::adxl345();
    assert_eq!(master.read(0x00), [0xE5]);
    for (right, bottom, expected) in [
        (0.0, 0.0, [0, 0, 256]),
        (30.0, 0.0, [-128, 0, 222]),
        (0.0, 90.0, [0, 256, 0]),
        (-90.0, -90.0, [181, -181, 0]),
    ] {
        master.probe.board.set_tilt(right, bottom);
        let sample = master.sample();
        let close = sample
            .iter()
            .zip(expected)
            .all(|(got, ideal)| got.abs_diff(ideal) <= 4);
        assert!(close, "{sample:?} is not {expected:?}");
    }
}

#[test]
fn its_noise_repeats_from_board_to_board_and_shaking_swings_z() {
    let swing = |shake| {
        let mut master = Master::adxl345();
        master.probe.board.shake(shake);
        let z = [(); 16].map(|()| master.sample()[2]);
        (z.iter().max().unwrap() - z.iter().min().unwrap(), z)
    };
    assert!((1..10).contains(&swing(0.0).0));
    assert_eq!(swing(0.0), swing(0.0));
    assert!((490..520).contains(&swing(1.0).0));
}

#[test]
fn data_is_ready_once_a_period_unless_the_sensor_is_stuck() {
    let mut master = Master::adxl345();
    let ready = |master: &mut Master| master.read::<1>(0x30)[0] >> 7 == 1;
    master.sample();
    assert!(!ready(&mut master));
    master.probe.wait(10 * MILLISECOND);
    assert!(ready(&mut master));
    master.probe.board.inject(Defect::StuckAccelerometer);
    assert_eq!(master.sample(), master.sample());
    assert!(!ready(&mut master));
}

#[test]
fn a_missing_sensor_aborts_the_transfer() {
    let mut master = Master::new(0, 0x53);
    master.probe.board.inject(Defect::MissingAccelerometer);
    master.send(&[0x00, READ]);
    assert_eq!(
        (master.get(EVENTS) & ABORTED, master.get(ABORT_SOURCE)),
        (ABORTED, 1)
    );
}

#[test]
fn on_a_stuck_bus_the_transfer_ends_only_after_repair() {
    let mut master = Master::new(0, 0x53);
    master.probe.board.inject(Defect::StuckI2cBus);
    master.send(&[0x00, READ]);
    assert_eq!(master.get(EVENTS) & (ABORTED | STOP_SEEN), 0);
    master.probe.board.repair();
    master.probe.wait(MILLISECOND);
    assert_eq!(master.get(DATA), 0xE5);
}

#[test]
fn an_mpu6050_answers_on_i2c1_once_plugged_in_and_woken() {
    let mut master = Master::new(1, 0x68);
    master.probe.board.plug_mpu6050(true);
    assert_eq!((master.read(0x75), master.read(0x3F)), ([0x68], [0, 0]));
    master.send(&[0x6B, 1]);
    assert!(i16::from_be_bytes(master.read(0x3F)).abs_diff(16384) < 500);
}

#[test]
fn changing_the_target_while_enabled_stops_the_board() {
    let mut master = Master::new(0, 0x53);
    let message = master.probe.refused_write(master.base + TARGET, 0x68);
    assert_says(&message, "only while the controller is disabled");
}

#[test]
fn a_command_with_settings_that_cannot_work_stops_the_board() {
    for (register, value, enable, rule) in [
        (TARGET, 0x53, 0, "the controller is disabled"),
        (CONTROL, 0x24, 1, "only master mode"),
        (CONTROL, 0x75, 1, "7-bit addresses"),
        (TARGET, 0x1053, 1, "7-bit addresses"),
        (FAST_LOW, 60, 1, "400000 at most"),
    ] {
        let mut master = Master::new(0, 0x53);
        master.set(ENABLE, 0);
        master.set(register, value);
        master.set(ENABLE, enable);
        assert_says(&master.probe.refused_write(master.base + DATA, 0), rule);
    }
}

#[test]
fn misusing_a_fifo_stops_the_board() {
    let mut master = Master::new(0, 0x53);
    let message = master.probe.refused_read(master.base + DATA);
    assert_says(&message, "the receive FIFO is empty");

    let mut master = Master::new(0, 0x53);
    master.probe.board.inject(Defect::StuckI2cBus);
    // The first leaves the FIFO for the wires at once.
    (0..=FIFO_ENTRIES).for_each(|_| master.set(DATA, READ));
    let message = master.probe.refused_write(master.base + DATA, READ);
    assert_says(&message, "the transmit FIFO is full");

    let mut master = Master::new(0, 0x53);
    (0..FIFO_ENTRIES).for_each(|_| master.send(&[0x00, READ]));
    master.set(DATA, READ);
    let message = master.probe.fault_within(MILLISECOND);
    assert_says(&message, "receive FIFO overflowed");
}

#[test]
fn a_sensors_reserved_register_stops_the_board() {
    for (controller, address, part) in [(0, 0x53, "ADXL345"), (1, 0x68, "MPU6050")] {
        for (command, verb) in [(READ, "read"), (0, "written")] {
            let mut master = Master::new(controller, address);
            master.probe.board.plug_mpu6050(true);
            master.set(DATA, 0x05);
            master.set(DATA, command | STOP);
            let message = master.probe.fault_within(MILLISECOND);
            assert_says(&message, &format!("the {part}'s register 0x05 is reserved"));
            assert_says(&message, verb);
        }
    }
}

#[test]
fn the_header_needs_its_switch_driven_and_a_long_hold() {
    let mut master = Master::new(1, 0x68);
    master.probe.board.plug_mpu6050(true);
    master.probe.write(DIRECTION, 0);
    master.send(&[0x75]);
    assert_eq!(master.get(ABORT_SOURCE), 1);

    master.probe.write(DIRECTION, HEADER_SELECT);
    for (offset, value) in [(ENABLE, 0), (SDA_HOLD, 1), (ENABLE, 1)] {
        master.set(offset, value);
    }
    assert_says(&master.probe.refused_write(master.base + DATA, 0), "300 ns");
}

#[test]
fn a_part_that_is_cut_off_holds_sda_until_gpio_clocks_it() {
    const SDA: u32 = 1 << (55 - 29);
    const SCL: u32 = 1 << (56 - 29);
    const SCL_FUNCTION: u32 = 0xFFD0_8480 + 4 * (56 - 48);
    let mut master = Master::adxl345();
    master.set(DATA, 0x32);
    master.set(DATA, READ);
    master.probe.wait(MILLISECOND);
    let probe = &mut master.probe;
    let held = probe.read(0xFFD0_5014);
    probe.write(0xFFD0_5014, held | 1 << 12);

    for (function, is_free) in [(1, false), (0, true)] {
        probe.write(SCL_FUNCTION, function);
        for direction in [SCL, 0].repeat(9) {
            probe.write(DIRECTION, direction);
        }
        assert_eq!(probe.read(GPIO1 + 0x50) & SDA != 0, is_free);
    }
}

/// Answers with its own address.
struct Echo(u8);

impl I2cPart for Echo {
    fn acknowledges(&mut self, address: u8, _: Moment) -> bool {
        address == self.0
    }

    fn read(&mut self, _: u8) -> Result<u8, Violation> {
        Ok(self.0)
    }

    fn write(&mut self, _: u8, _: u8, _: Moment) -> Result<(), Violation> {
        Ok(())
    }
}

#[test]
fn a_bus_takes_any_number_of_parts() {
    let mut master = Master::new(1, 0);
    (0x20..0x24).for_each(|address| master.probe.board.plug_i2c(Echo(address)));
    for address in 0x20..0x24 {
        for (offset, value) in [(ENABLE, 0), (TARGET, address), (ENABLE, 1)] {
            master.set(offset, value);
        }
        assert_eq!(master.read(0), [address as u8]);
    }
}

//! Configuring the FPGA from the HPS.

use frazil_board::{Defect, Fpga};
use frazil_card::bitstream::Header;

use crate::program::{MILLISECOND, Probe, assert_says};

const STATUS: u32 = 0xFF70_6000;
const CONTROL: u32 = STATUS + 0x04;
const CLOCK_COUNT: u32 = STATUS + 0x08;
const GENERAL_INPUT: u32 = STATUS + 0x14;
const MONITOR: u32 = STATUS + 0x850;
const DATA: u32 = 0xFFB9_0000;

const ENABLE: u32 = 1;
const PULL_CONFIG: u32 = 1 << 2;
const DATA_ENABLE: u32 = 1 << 8;
const WIDE_COMPRESSED: u32 = 1 << 9 | 3 << 6;

/// A foreign design has been cleared away, and the data port is open.
fn ready_for_data(msel: u8, format: u32) -> Probe {
    let mut probe = Probe::with(|config| (config.fpga, config.msel) = (Fpga::Foreign, msel));
    for (control, mode) in [(ENABLE | PULL_CONFIG, 1), (ENABLE, 2)] {
        probe.write(CONTROL, format | control);
        probe.wait(MILLISECOND);
        assert_eq!(probe.read(STATUS), u32::from(msel) << 3 | mode);
    }
    probe.write(CONTROL, format | ENABLE | DATA_ENABLE);
    probe
}

/// Sends a bitstream and the closing clocks, and gives nSTATUS and CONF_DONE.
fn finish(probe: &mut Probe, header: Header) -> u32 {
    for &word in header.stand_in()[..Header::BYTES].as_chunks().0 {
        probe.write(DATA, u32::from_le_bytes(word));
    }
    probe.write_repeatedly(DATA, 0, header.least_bytes() as u32 / 4);
    let monitor = probe.read(MONITOR) & 3;
    probe.write(CONTROL, ENABLE);
    probe.write(CLOCK_COUNT, 4);
    probe.wait(MILLISECOND);
    monitor
}

#[test]
fn the_whole_sequence_starts_our_design_until_the_power_goes() {
    let identity = Probe::new().read(GENERAL_INPUT);
    for (msel, format) in [(0b01010, WIDE_COMPRESSED), (0b00000, 0), (0b00110, 2 << 6)] {
        let mut probe = ready_for_data(msel, format);
        assert_ne!(probe.read(GENERAL_INPUT), identity);
        let header = Header {
            is_compressed: msel & 0b10 != 0,
            ..Header::OURS
        };
        assert_eq!(finish(&mut probe, header), 3);
        assert_eq!(
            (probe.read(STATUS) & 7, probe.board.fpga()),
            (4, Fpga::Ours)
        );
        assert_eq!(probe.read(GENERAL_INPUT), identity);
        probe.board.power_cycle();
        assert_eq!(probe.board.fpga(), Fpga::Foreign);
    }
}

#[test]
fn a_rejected_bitstream_pulls_nstatus_low() {
    let mut probe = ready_for_data(0b01010, WIDE_COMPRESSED);
    probe.board.inject(Defect::FailedConfiguration);
    assert_eq!(
        (finish(&mut probe, Header::OURS), probe.board.fpga()),
        (0, Fpga::Blank)
    );
}

#[test]
fn with_the_factory_msel_the_fpga_ignores_the_hps() {
    let mut probe = ready_for_data(0b10010, WIDE_COMPRESSED);
    assert_eq!(
        (finish(&mut probe, Header::OURS), probe.board.fpga()),
        (1, Fpga::Blank)
    );
}

#[test]
fn steps_out_of_order_or_a_wrong_format_stop_the_board() {
    let message = ready_for_data(0b01010, 0).refused_write(DATA, 0);
    assert_says(&message, "MSEL 01010 needs cfgwdth = 1 and cdratio = 3");

    let mut probe = Probe::with(|config| config.fpga = Fpga::Blank);
    probe.write(CONTROL, WIDE_COMPRESSED | ENABLE | DATA_ENABLE);
    assert_says(&probe.refused_write(DATA, 0), "pulse nCONFIG");

    let mut probe = ready_for_data(0b00000, 0);
    probe.write(CONTROL, ENABLE);
    assert_says(&probe.refused_write(DATA, 0), "needs en and axicfgen set");

    let message = ready_for_data(0b00000, 0).refused_write(CLOCK_COUNT, 4);
    assert_says(&message, "axicfgen clear");

    let mut probe = Probe::new();
    probe.write(CONTROL, ENABLE | PULL_CONFIG);
    assert_says(
        &probe.refused_write(CONTROL, ENABLE),
        "nCONFIG was released",
    );

    let mut probe = Probe::new();
    probe.write(0xFFD0_501C, 0);
    let message = probe.refused_write(CONTROL, ENABLE | PULL_CONFIG);
    assert_says(&message, "put the bridges in reset");
}

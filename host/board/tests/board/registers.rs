//! The registers that Intel's own drivers use beyond ours.

use crate::program::{MILLISECOND, Probe};

const UART: u32 = 0xFFC0_2000;
const GPIO1: u32 = 0xFF70_9000;
const GIC_CPU: u32 = 0xFFFE_C100;
const GIC: u32 = 0xFFFE_D000;

/// Each block's address, and its documented registers that may be read (HPS manual, chapter 31).
#[rustfmt::skip]
const READABLE: [(u32, &[(u32, u32)]); 10] = [
    (UART, &[(0x00, 0x1C), (0x30, 0xA8), (0xF4, 0xFC)]),
    (0xFFC0_4000, &[(0x00, 0x08), (0x14, 0x20), (0x2C, 0xA0), (0xF4, 0xFC)]),
    (0xFF70_4000, &[(0x00, 0x54), (0x5C, 0x78), (0x80, 0x80), (0x88, 0x98), (0x100, 0x104)]),
    (GPIO1, &[(0x00, 0x04), (0x30, 0x50), (0x60, 0x64), (0x6C, 0x74)]),
    (0xFFC0_8000, &[(0x00, 0x10), (0xA0, 0xAC)]),
    (0xFFD0_3000, &[(0x00, 0x08), (0x10, 0x14), (0xE4, 0xFC)]),
    (0xFFD0_4000, &[(0x00, 0x14), (0x40, 0x74), (0x80, 0xB0), (0xC0, 0xDC)]),
    (0xFF70_6000, &[(0x00, 0x18), (0x830, 0x844), (0x850, 0x850), (0x860, 0x860), (0x86C, 0x874)]),
    (0xFFFE_C600, &[(0x00, 0x0C), (0x20, 0x30)]),
    (GIC, &[(0x000, 0x008), (0xD00, 0xD1C), (0xFD0, 0xFFC)]),
];

#[test]
fn every_documented_register_answers() {
    let mut probe = Probe::new();
    probe.write(0xFFD0_5014, 0);
    for (base, ranges) in READABLE {
        for offset in ranges
            .iter()
            .flat_map(|&(first, last)| (first..=last).step_by(4))
        {
            probe.board.read_register(base + offset).unwrap();
        }
    }
}

#[test]
fn the_uarts_shadow_registers_work_the_real_ones() {
    let mut probe = Probe::new();
    for (shadow, value) in [(0x98, 0), (0x98, 1), (0x9C, 2), (0xA0, 3)] {
        probe.write(UART + shadow, value);
        assert_eq!(probe.read(UART + shadow), value);
    }
    assert_eq!(
        (probe.read(UART + 0x08) >> 6, probe.read(UART + 0x9C)),
        (3, 2)
    );

    // Halted, and then in loopback.
    probe.write(UART + 0xA4, 1);
    probe.write(UART + 0x34, 0x5A);
    probe.wait(MILLISECOND);
    assert_eq!(probe.read(UART + 0x80), 1);
    probe.write(UART + 0x10, 1 << 4);
    probe.write(UART + 0xA4, 0);
    probe.wait(MILLISECOND);
    assert_eq!(
        (probe.read(UART + 0x30), probe.board.uart_take()),
        (0x5A, vec![])
    );

    probe.write(UART + 0x88, 1);
    assert_eq!(probe.read(UART + 0x0C), 0);
}

#[test]
fn the_hps_key_interrupts_in_group_1_as_intels_library_sets_it_up() {
    const KEY: u32 = 1 << (54 - 29);
    const ID: u32 = 197;
    let mut probe = Probe::new();
    probe.release(26);
    let (word, bit) = (ID / 32 * 4, 1 << (ID % 32));
    for (address, value) in [
        (GPIO1 + 0x38, KEY),
        (GPIO1 + 0x30, KEY),
        (GIC + 0x80 + word, u32::MAX),
        (GIC + 0x100 + word, bit),
        (GIC + 0x800 + ID / 4 * 4, 0x0101_0101),
        (GIC, 3),
        (GIC_CPU + 4, 0xF8),
        (GIC_CPU, 3),
    ] {
        probe.write(address, value);
    }
    assert_eq!(probe.read(GIC_CPU + 0xC), 1023);
    probe.board.press_hps_key(true);
    probe.board.press_hps_key(false);
    assert_eq!(probe.read(GIC_CPU + 0xC), 1022);
    probe.write(GIC_CPU, 7);
    assert_eq!(probe.read(GIC_CPU + 0xC), ID);
    probe.write(GPIO1 + 0x4C, KEY);
    assert_eq!(probe.read(GPIO1 + 0x40), 0);
}

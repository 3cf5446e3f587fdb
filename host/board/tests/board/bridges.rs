//! Both bridges, onto the real RTL.

use frazil_board::{Bridge, Defect};
use frazil_registers::{BLOCK_BYTES, BLOCKS};

use crate::program::{MICROSECOND, Probe, assert_says, run};

const VIDEO_RAM: u32 = 0xC000_0000;
const LIGHTWEIGHT: u32 = 0xFF20_0000;

fn open_bridges() -> Probe {
    let mut probe = Probe::new();
    probe.write(0xFFD0_501C, 0);
    probe.write(0xFF80_0000, 0x19);
    probe
}

#[test]
fn bytes_halfwords_and_words_reach_video_ram() {
    let board = run("open_bridges; poke MAIN_BRIDGE+8, 0x11223344
        mov r0, #0xAA; strb r0, [r12, #1]; ldr r0, [r12]; ldrh r1, [r12, #2]");
    assert_eq!(board.registers(0).r[..2], [0x1122_AA44, 0x1122]);
}

#[test]
fn a_write_stays_posted_until_time_passes_or_its_own_bridge_is_read() {
    let landed = |probe: &Probe| probe.board.fabric().video_ram()[0];
    let mut probe = open_bridges();
    probe.write(VIDEO_RAM, 1);
    probe.wait(10 * MICROSECOND);
    assert_eq!(landed(&probe), 1);
    probe.write(VIDEO_RAM, 2);
    probe.read(LIGHTWEIGHT);
    assert_eq!(landed(&probe), 1);
    assert_eq!((probe.read(VIDEO_RAM), landed(&probe)), (2, 2));
}

/// What each of a run of like accesses takes by the board's own timer, in nanoseconds.
fn nanoseconds_each(instruction: &str, address: u32) -> f64 {
    let board = run(&format!(
        "open_bridges; ldr r1, ={address}; mov r0, #0; poke GLOBAL_TIMER+8, 1
        .rept 500; {instruction} r0, [r1]; .endr
        peek r0, GLOBAL_TIMER"
    ));
    f64::from(board.registers(0).r[0]) * 5.0 / 500.0
}

/// The table is that of docs/virtual-board.md: MB/s, and the bytes in a transaction.
#[test]
fn accesses_take_what_they_were_measured_to_take_on_a_real_board() {
    for (instruction, address, measured) in [
        ("ldr", VIDEO_RAM, &[(127.0, 32.0), (32.0, 8.0)][..]),
        ("ldr", LIGHTWEIGHT, &[(76.0, 32.0), (20.0, 8.0)]),
        ("str", VIDEO_RAM, &[(305.0, 32.0)]),
        ("str", LIGHTWEIGHT, &[(114.0, 32.0)]),
    ] {
        let ours = nanoseconds_each(instruction, address);
        for (rate, bytes) in measured {
            let theirs = 1e3 * bytes / rate;
            assert!(
                (ours / theirs - 1.0).abs() < 0.04,
                "{instruction} at {address:#x} takes {ours} ns, and not {theirs}"
            );
        }
    }
}

/// These rates were left out of the fit. Their call and their timer cancel in a difference.
#[test]
fn a_lone_read_is_as_much_slower_on_the_lightweight_bridge_as_on_a_real_board() {
    let ours = nanoseconds_each("ldr", LIGHTWEIGHT) - nanoseconds_each("ldr", VIDEO_RAM);
    for (lightweight, main) in [(6.7, 8.9), (9.4, 14.0)] {
        let theirs = 4e3 / lightweight - 4e3 / main;
        assert!((ours / theirs - 1.0).abs() < 0.15, "{ours} ns, {theirs}");
    }
}

#[test]
fn flipped_bits_spoil_only_their_own_addresses() {
    let mut probe = open_bridges();
    probe.write(VIDEO_RAM, 0);
    probe.write(VIDEO_RAM + 4, 0);
    probe.board.inject(Defect::FlippedBits {
        bridge: Bridge::Main,
        offsets: 4..8,
        mask: 0x100,
    });
    assert_eq!(
        (probe.read(VIDEO_RAM), probe.read(VIDEO_RAM + 4)),
        (0, 0x100)
    );
    probe.board.repair();
    assert_eq!(probe.read(VIDEO_RAM + 4), 0);
}

#[test]
fn a_failed_assertion_in_the_rtl_stops_the_board() {
    let gpu = BLOCKS.iter().find(|block| block.name == "gpu").unwrap();
    let doorbell = LIGHTWEIGHT + (gpu.index * BLOCK_BYTES) as u32;
    let mut probe = open_bridges();
    probe.write(doorbell, 100_000);
    assert_says(&probe.fault_within(10 * MICROSECOND), "the GPU's doorbell");
}

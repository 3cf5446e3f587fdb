//! The watchdog, the reset manager and the power switch.

use std::time::Duration;

use crate::program::{MILLISECOND, Probe, assert_says, run};

const WATCHDOG: u32 = 0xFFD0_2000;
const STATUS: u32 = 0xFFD0_5000;
/// Where the preloader adds up the ROM's copies of the status.
const CAUSES: u32 = 0xFFD0_8098;
const RAM_BOOT: u32 = 0xFFD0_80E0;
const RESET_CONTROL: u32 = 0xFFD0_5004;
const SOMEWHERE_IN_SDRAM: u32 = 0x30_0000;

#[test]
fn the_watchdog_runs_from_the_start_and_its_reset_keeps_sdram() {
    let mut probe = Probe::new();
    probe.write(SOMEWHERE_IN_SDRAM, 42);
    probe.write(CAUSES, 0);
    probe.wait(10_735 * MILLISECOND);
    assert_eq!(probe.board.stats().resets, 0);
    probe.wait(5 * MILLISECOND);
    assert_eq!(probe.board.stats().resets, 1);
    assert_eq!(
        (probe.read(CAUSES), probe.read(SOMEWHERE_IN_SDRAM)),
        (1 << 14, 42)
    );
}

#[test]
fn a_kick_starts_the_period_that_was_chosen() {
    let mut probe = Probe::new();
    probe.write(WATCHDOG + 4, 0x00);
    probe.wait(10 * MILLISECOND);
    probe.write(WATCHDOG + 0xC, 0x76);
    probe.wait(2 * MILLISECOND);
    assert_eq!(probe.board.stats().resets, 0);
    probe.wait(MILLISECOND);
    assert_eq!(probe.board.stats().resets, 1);
}

#[test]
fn clearing_its_enable_bit_does_not_stop_the_watchdog() {
    let mut board = run("poke WATCHDOG, 0");
    board.run_for(Duration::from_secs(11)).unwrap();
    assert_eq!(board.stats().resets, 1);
}

#[test]
fn a_warm_reset_straight_to_the_card_fails_on_the_running_plls() {
    let mut probe = Probe::new();
    probe.write(RAM_BOOT, 0);
    probe.write(RESET_CONTROL, 2);
    assert_says(&probe.fault_within(MILLISECOND), "clocks the card too fast");
}

#[test]
fn sdram_is_lost_in_a_warm_reset_without_the_handshake() {
    let mut probe = Probe::new();
    probe.write(SOMEWHERE_IN_SDRAM, 42);
    probe.write(RESET_CONTROL, 2);
    probe.wait(MILLISECOND);
    assert_ne!(probe.read(SOMEWHERE_IN_SDRAM), 42);
}

#[test]
fn the_rom_erases_the_status_and_only_a_cold_reset_the_hand_off_words() {
    let mut probe = Probe::new();
    for (request, causes) in [(2, 1 << 10 | 1), (1, 1 << 4)] {
        probe.write(RESET_CONTROL, request);
        probe.wait(MILLISECOND);
        assert_eq!((probe.read(STATUS), probe.read(CAUSES)), (0, causes));
    }
}

#[test]
fn a_power_cycle_forgets_memory_faults_and_totals() {
    let mut probe = Probe::new();
    probe.write(SOMEWHERE_IN_SDRAM, 42);
    probe.wait(MILLISECOND);
    probe.refused_write(0x4000_0000, 0);
    probe.board.power_cycle();
    let stats = probe.board.stats();
    assert_eq!((stats.instructions, stats.emulated_us), ([0, 0], 0));
    assert_eq!(probe.board.now(), MILLISECOND);
    assert_ne!(probe.read(SOMEWHERE_IN_SDRAM), 42);
    assert_eq!(probe.read(CAUSES), 1);
}

//! Each mistake stops the board with a plain message, the PC and the symbol.

use frazil_board::{Board, Config, ElfError, Fpga, Program};

use crate::program::{MILLISECOND, assemble, assert_says, board, config, run, symbol};

/// `source` labels its faulty instruction `mistake`.
#[track_caller]
fn assert_stops_with(fpga: Fpga, source: &str, message: &str) {
    let mut board = Board::new(Config {
        fpga,
        ..config(source)
    })
    .unwrap();
    let fault = board.run_for(MILLISECOND).expect_err("the board stops");
    assert_says(&fault.to_string(), message);
    let pc = symbol(&board, "mistake");
    assert_says(
        &fault.to_string(),
        &format!("(core 0, pc={pc:#010x} in mistake+0x0)"),
    );
    assert_eq!(board.run_for(MILLISECOND), Err(fault));
}

#[track_caller]
fn assert_stops(source: &str, message: &str) {
    assert_stops_with(Fpga::Ours, source, message);
}

fn read(address: &str) -> String {
    format!("ldr r0, ={address}; nop; mistake: ldr r1, [r0]; nop")
}

fn write(address: &str) -> String {
    format!("ldr r0, ={address}; nop; mistake: str r1, [r0]; nop")
}

#[test]
fn a_bridge_in_reset_stops_the_board() {
    assert_stops(
        &format!("poke REMAP, 0x19; {}", read("LIGHTWEIGHT_BRIDGE")),
        "lightweight bridge at 0xff200000: the bridge is in reset",
    );
}

#[test]
fn an_invisible_bridge_stops_the_board() {
    let set_up = "poke RESET_MANAGER+0x1C, 0; poke REMAP, 0x11";
    assert_stops(
        &format!("{set_up}; {}", write("MAIN_BRIDGE")),
        "at 0xc0000000: the bridge is invisible",
    );
}

#[test]
fn a_bridge_into_a_blank_fpga_stops_the_board() {
    let source = format!("open_bridges; {}", write("MAIN_BRIDGE"));
    assert_stops_with(Fpga::Blank, &source, "the FPGA is blank");
}

#[test]
fn a_transaction_with_no_answer_stops_the_board() {
    let source = format!("open_bridges; {}", read("LIGHTWEIGHT_BRIDGE"));
    assert_stops_with(Fpga::Foreign, &source, "the AXI transaction got no answer");
}

#[test]
fn a_peripheral_in_reset_stops_the_board() {
    assert_stops(
        &read("0xFFC04000"),
        "I2C0 at 0xffc04000: it is still in reset; clear bit 12",
    );
}

#[test]
fn an_unmodelled_register_stops_the_board() {
    assert_stops(&read("UART+0xB0"), "UART0 at 0xffc020b0: no register");
    assert_stops(
        &write("0x40000000"),
        "nothing is modelled at address 0x40000000",
    );
}

#[test]
fn reading_a_write_only_register_stops_the_board() {
    assert_stops(&read("REMAP"), "the register is write-only");
}

#[test]
fn writing_a_read_only_register_stops_the_board() {
    assert_stops(&write("UART+0x14"), "the register is read-only");
}

#[test]
fn a_narrow_access_to_a_wide_register_stops_the_board() {
    assert_stops(
        "ldr r0, =WATCHDOG; mistake: ldrb r1, [r0]",
        "only aligned 32-bit",
    );
}

#[test]
fn sending_at_a_wrong_baud_rate_stops_the_board() {
    let set_up = "poke UART+0xC, 0x83; poke UART, 27; poke UART+0xC, 3";
    assert_stops(
        &format!("{set_up}; {}", write("UART")),
        "UART0 is set to 231481 8N1, and the terminal to 115200 8N1",
    );
}

#[test]
fn receiving_with_wrong_framing_stops_the_board() {
    let mut board = run("poke UART+0xC, 0x1A");
    board.uart_send(b"x");
    let fault = board.run_for(MILLISECOND).unwrap_err();
    assert_says(&fault.to_string(), "115740 7E1");
}

#[test]
fn a_peripheral_must_be_mapped_device_and_execute_never() {
    let with = |attributes| format!("enable_mmu; map UART, {attributes}; {}", read("UART+0x14"));
    run(&with("DEVICE|EXECUTE_NEVER"));
    assert_stops(
        &with("NORMAL|EXECUTE_NEVER"),
        "0xffc02014 must be mapped Device and execute-never, but is Normal memory",
    );
    assert_stops(&with("DEVICE"), "but is executable");
    let manager = "enable_mmu; mov r0, #3; mcr p15, 0, r0, c3, c0, 0";
    assert_stops(
        &format!(
            "{manager}; map UART, DEVICE|EXECUTE_NEVER; {}",
            write("UART")
        ),
        "execute-never is ignored",
    );
}

#[test]
fn a_bridge_window_must_be_mapped_device() {
    let set_up = "open_bridges; enable_mmu; map MAIN_BRIDGE, NORMAL|EXECUTE_NEVER";
    assert_stops(
        &format!("{set_up}; {}", write("MAIN_BRIDGE+8")),
        "0xc0000008 must be mapped Device",
    );
}

#[test]
fn ending_an_interrupt_that_was_not_acknowledged_stops_the_board() {
    assert_stops(
        &format!("mov r1, #27; {}", write("GIC_CPU+0x10")),
        "not the value last acknowledged",
    );
}

#[test]
fn a_write_that_silicon_would_ignore_stops_the_board() {
    for (set_up, register, rule) in [
        ("mov r1, #1", "WATCHDOG+0xC", "only the value 0x76"),
        ("poke GLOBAL_TIMER+8, 1", "GLOBAL_TIMER", "stop the timer"),
        ("poke L2_CACHE+0x100, 1", "L2_CACHE+0x104", "is disabled"),
    ] {
        assert_stops(&format!("{set_up}; {}", write(register)), rule);
    }
}

#[test]
fn a_feature_that_is_not_modelled_stops_the_board() {
    for (register, value, feature) in [
        ("UART+0x70", 1, "test mode"),
        ("PRIVATE_TIMER+0x28", 8, "only its timer mode"),
        ("GIC_CPU", 9, "FIQ"),
    ] {
        assert_stops(&format!("mov r1, #{value}; {}", write(register)), feature);
    }
    let mut board = board(".arch_extension sec; smc #0");
    let fault = board.run_for(MILLISECOND).unwrap_err();
    assert_says(&fault.to_string(), "secure monitor call");
}

#[test]
fn losing_the_preloaders_address_filter_stops_the_board() {
    assert_stops(
        &format!("poke L2_CACHE+0xC00, 0x100001; {}", write("0")),
        "0x00000000 is not SDRAM",
    );
}

#[test]
fn jumping_into_a_peripheral_stops_the_board() {
    let fault = board("ldr pc, =UART").run_for(MILLISECOND).unwrap_err();
    assert_says(&fault.to_string(), "jumped to 0xffc02000");
}

#[test]
fn ram_starts_as_garbage_that_the_seed_decides() {
    let elf = assemble("peek r0, 0x3FFFFFFC; peek r1, cleared; .bss; cleared: .word 0; .text");
    let words = |seed| {
        let config = Config::new(Program::Elf(elf.clone()));
        let mut board = Board::new(Config { seed, ..config }).unwrap();
        board.run_for(MILLISECOND).unwrap();
        board.registers(0).r[..2].to_vec()
    };
    assert!(!words(1).contains(&0));
    assert_eq!(words(1), words(1));
    assert_ne!(words(1), words(2));
}

#[test]
fn files_that_are_not_arm_programs_are_refused() {
    let refusal = |bytes: &[u8]| Board::new(Config::new(Program::Elf(bytes.to_vec()))).err();
    let elf = assemble("");
    assert!(matches!(refusal(b"#!/bin/sh"), Some(ElfError::Format(_))));
    assert!(matches!(refusal(&elf[..100]), Some(ElfError::Format(_))));

    const MACHINE: usize = 18;
    const ENTRY_TOP_BYTE: usize = 27;
    let changed = |offset: usize, value| {
        let mut elf = elf.clone();
        elf[offset] = value;
        refusal(&elf)
    };
    assert_eq!(changed(MACHINE, 3), Some(ElfError::NotArm));
    assert!(matches!(
        changed(ENTRY_TOP_BYTE, 0x80),
        Some(ElfError::OutsideMemory(_))
    ));
}

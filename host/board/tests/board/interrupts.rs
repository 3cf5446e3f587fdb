//! The interrupt controller and the timers.

use frazil_board::Defect;

use crate::program::{LR, MICROSECOND, MILLISECOND, Probe, board, run, symbol};

const GIC: u32 = 0xFFFE_D000;
const GIC_CPU: u32 = 0xFFFE_C100;
const ACKNOWLEDGE: u32 = GIC_CPU + 0x0C;
const END: u32 = GIC_CPU + 0x10;
const SPURIOUS: u32 = 1023;

/// Counts interrupts in r0, with the last one's ID in r1, running `clear` before it ends each.
fn counting_handler(clear: &str) -> String {
    format!(
        "mov r0, #0; cpsie i; b halt
        on_irq: peek r1, GIC_CPU+0xC; add r0, #1; {clear}
        ldr r12, =GIC_CPU; str r1, [r12, #0x10]; subs pc, lr, #4"
    )
}

fn enabled_gic() -> Probe {
    let mut probe = Probe::new();
    probe.write(GIC, 1);
    probe.write(GIC_CPU + 4, 0xF8);
    probe.write(GIC_CPU, 1);
    probe
}

#[test]
fn the_global_timer_wakes_a_sleeping_core_on_time() {
    let board = run("enable_gic; poke GIC+0x100, 1 << 27
        poke GLOBAL_TIMER+0x10, 150000; poke GLOBAL_TIMER+8, 7
        wfi; peek r0, GLOBAL_TIMER; peek r1, GIC_CPU+0xC");
    let [count, id, ..] = board.registers(0).r;
    assert!((150_000..150_005).contains(&count), "{count}");
    assert_eq!(id, 27);
}

#[test]
fn periodic_timers_interrupt_at_their_rates() {
    let private = "poke GIC+0x100, 1 << 29; poke PRIVATE_TIMER, 9499; poke PRIVATE_TIMER+8, 0x107";
    let global = "poke GIC+0x100, 1 << 27
        poke GLOBAL_TIMER+0x10, 19000; poke GLOBAL_TIMER+0x18, 19000; poke GLOBAL_TIMER+8, 0xF";
    // The preloader leaves this one running, and only a start loads the count.
    let oscillator = "poke GIC+0x118, 1 << 9; poke GIC+0x8C8, 1 << 8
        poke 0xFFD00008, 0; poke 0xFFD00000, 2374; poke 0xFFD00008, 3";
    for (set_up, clear, id) in [
        (private, "poke PRIVATE_TIMER+0xC, 1", 29),
        (global, "poke GLOBAL_TIMER+0xC, 1", 27),
        (oscillator, "peek r2, 0xFFD0000C", 201),
    ] {
        // Each has a period of 95 µs.
        let board = run(&format!(
            "enable_gic; {set_up}; {}",
            counting_handler(clear)
        ));
        assert_eq!(board.registers(0).r[..2], [10, id]);
    }
}

#[test]
fn a_masked_interrupt_is_taken_as_soon_as_it_is_unmasked() {
    let board = run("enable_gic; poke GIC+0xF00, 2 << 24 | 5
        mov r0, #100; 1: subs r0, #1; bne 1b
        cpsie i; unmasked: nop; b unmasked
        on_irq: peek r1, GIC_CPU+0xC");
    let registers = board.registers(0);
    assert_eq!(registers.r[LR], symbol(&board, "unmasked") + 4);
    assert_eq!((registers.r[1], registers.cpsr & 0x9F), (5, 0x92));
}

#[test]
fn a_software_interrupt_wakes_the_other_core_and_names_its_sender() {
    let board = run(
        "enable_gic; start_core_1 second; wfi; peek r0, GIC_CPU+0xC; b halt
        second: poke GIC+0xF00, 1 << 16 | 3",
    );
    assert_eq!(board.registers(0).r[0], 1 << 10 | 3);
}

#[test]
fn private_interrupts_are_banked() {
    let board = run(
        "poke GIC+0x100, 1 << 29; poke PRIVATE_TIMER, 77; start_core_1 look
        look: peek r0, GIC+0x100; peek r1, PRIVATE_TIMER",
    );
    assert_eq!(board.registers(0).r[..2], [1 << 29 | 0xFFFF, 77]);
    assert_eq!(board.registers(1).r[..2], [0xFFFF, 0]);
}

#[test]
fn only_a_more_urgent_interrupt_preempts() {
    let mut probe = enabled_gic();
    probe.write(GIC + 0x400, 0x40_80_80);
    let send = |probe: &mut Probe, id: u32| probe.write(GIC + 0xF00, 2 << 24 | id);
    send(&mut probe, 0);
    assert_eq!(probe.read(ACKNOWLEDGE), 0);
    send(&mut probe, 1);
    assert_eq!(probe.read(ACKNOWLEDGE), SPURIOUS);
    send(&mut probe, 2);
    assert_eq!(probe.read(ACKNOWLEDGE), 2);
    probe.write(END, 2);
    probe.write(END, 0);
    assert_eq!(probe.read(ACKNOWLEDGE), 1);
}

#[test]
fn a_level_interrupt_needs_a_target_and_returns_until_its_cause_is_gone() {
    const UART_INTERRUPT_ENABLE: u32 = 0xFFC0_2004;
    let mut probe = enabled_gic();
    probe.write(GIC + 0x118, 1 << 2);
    probe.write(UART_INTERRUPT_ENABLE, 2);
    assert_eq!(probe.read(ACKNOWLEDGE), SPURIOUS);
    probe.write(GIC + 0x8C0, 1 << 16);
    for _ in 0..2 {
        assert_eq!(probe.read(ACKNOWLEDGE), 194);
        probe.write(END, 194);
    }
    probe.write(UART_INTERRUPT_ENABLE, 0);
    assert_eq!(probe.read(ACKNOWLEDGE), SPURIOUS);
}

#[test]
fn a_storm_interrupts_at_its_period_until_it_is_repaired() {
    let mut board = board(&format!(
        "enable_gic; poke GIC+0x118, 1 << 2
        ldr r0, =GIC+0x800+194; mov r1, #1; strb r1, [r0]; {}",
        counting_handler("")
    ));
    let period = 3 * MICROSECOND;
    board.inject(Defect::InterruptStorm { period });
    board.run_for(MILLISECOND).unwrap();
    board.repair();
    board.run_for(MILLISECOND).unwrap();
    assert_eq!(board.registers(0).r[..2], [333, 194]);
}

//! Exceptions: what they keep, what they report, and what is left of that after the reset.

use std::fs;

use frazil::Session;

use super::assert_says;
use super::boot::hang;
use super::patch::{
    LOAD_R1_FROM_R0, PC, PUSH_R0_TO_R12, SLEEP, SPARE_CODE, STORE_R1_AT_R0, UNDEFINED,
    UNMASK_INTERRUPTS, ZERO_R0, address_of, back, divert, replace_hash, run_to,
};
use crate::helpers::{Console, boot, paused};

/// The report of a crash, which must come at once and again after the reset.
fn report(session: &mut Session) -> String {
    let notes = session.notes();
    let report = notes.iter().find(|note| note.starts_with("crash: "));
    let report = report.unwrap_or_else(|| panic!("{notes:?}"));
    assert_says(&notes, &format!("note: the last run ended with {report}"));
    assert_eq!(session.value("status", "reset_cause"), "crash");
    let (report, build) = report.rsplit_once(" (build ").expect(report);
    assert!(session.ok("log").trim_end().ends_with(build));
    report["crash: ".len()..].to_owned()
}

/// The report when `hash` runs `code`, and the address of that code.
fn crash(code: &[u32]) -> (String, u32) {
    let mut session = boot();
    let address = replace_hash(&mut session, code);
    session.refused("hash");
    (report(&mut session), address)
}

#[test]
fn an_undefined_instruction_names_its_address() {
    let (report, start) = crash(&[ZERO_R0, ZERO_R0, UNDEFINED]);
    assert_eq!(
        report,
        format!("core 0: undefined instruction, pc={:#010x}", start + 8)
    );
}

#[test]
fn a_data_abort_names_the_access_and_its_instruction() {
    for (instruction, access) in [(LOAD_R1_FROM_R0, "reading"), (STORE_R1_AT_R0, "writing")] {
        let (report, start) = crash(&[ZERO_R0, instruction]);
        let pc = start + 4;
        assert_eq!(
            report,
            format!("core 0: data abort {access} 0x00000000 (not mapped), pc={pc:#010x}")
        );
    }
}

#[test]
fn a_stack_overflow_names_the_instruction_that_went_too_deep() {
    let (report, start) = crash(&[PUSH_R0_TO_R12, back(1)]);
    assert!(report.starts_with("core 0: stack overflow at "), "{report}");
    assert!(report.ends_with(&format!("pc={start:#010x}")), "{report}");
}

#[test]
fn a_crash_of_the_second_core_names_that_core() {
    let mut session = paused("snow");
    divert(&mut session, 1, &[ZERO_R0, PUSH_R0_TO_R12, back(1)], |_| {});
    session.wait_for_boot().unwrap();
    let report = report(&mut session);
    assert!(report.starts_with("core 1: stack overflow at "), "{report}");
    assert!(
        report.ends_with(&format!("pc={:#010x}", SPARE_CODE + 4)),
        "{report}"
    );
}

/// The kernel panics when the second core does not finish its share of a step.
#[test]
fn a_panic_names_its_line() {
    const INTERRUPT_INTERFACE_CONTROL: u32 = 0xFFFE_C100;
    let mut session = paused("snow");
    divert(
        &mut session,
        1,
        &[STORE_R1_AT_R0, SLEEP, back(1)],
        |registers| {
            registers.r[..2].copy_from_slice(&[INTERRUPT_INTERFACE_CONTROL, 0]);
        },
    );
    session.refused("step 200");

    let report = report(&mut session);
    let place = report.strip_prefix("core 0: panic at ").expect(&report);
    let [file, line, _column, message, ..] = Vec::from_iter(place.split(':'))[..] else {
        panic!("{report}");
    };
    let source = fs::read_to_string(file).unwrap();
    let line = source
        .lines()
        .nth(line.parse::<usize>().unwrap() - 1)
        .unwrap();
    assert_eq!(message, " core 1 did not finish");
    assert!(line.contains(message.trim()), "{report} is not at {line}");
}

#[test]
fn the_log_outlives_a_crash_and_the_crash_is_reported_once() {
    let mut session = paused("launch");
    let log = session.ok("@frames 5\nlog");
    replace_hash(&mut session, &[UNDEFINED]);
    session.refused("hash");
    let survived = format!("{} log entries survived", log.lines().count());
    assert_says(&session.notes(), &survived);
    assert!(session.ok("log").starts_with(&log));

    hang(&mut session);
    assert_eq!(session.value("status", "reset_cause"), "watchdog");
    assert!(!session.notes().concat().contains("crash"));
    assert!(!session.ok("@power-cycle\nlog").starts_with(&log));
}

#[test]
fn records_that_sdram_did_not_keep_are_reported_lost() {
    /// As in boot/link.ld.
    const BLACK_BOX: u32 = 9 << 20;
    let mut session = boot();
    replace_hash(&mut session, &[UNDEFINED]);
    session.submit("hash");
    let entry = address_of(&mut session, "kmain");
    run_to(&mut session, entry);

    // One bit in every 16 bytes decays.
    let mut bytes = vec![0; 16 << 10];
    session
        .board()
        .read_memory(0, BLACK_BOX, &mut bytes)
        .unwrap();
    bytes.iter_mut().step_by(16).for_each(|byte| *byte ^= 4);
    session.board().write_memory(0, BLACK_BOX, &bytes).unwrap();

    session.wait_for_boot().unwrap();
    let notes = session.notes();
    assert_says(&notes, "the log and any crash record were lost");
    assert!(!notes.concat().contains("ended with"), "{notes:?}");
}

/// Today's handlers may happen to leave a register alone, so this spoils all that the procedure
/// call standard lets them.
#[test]
fn an_interrupt_keeps_every_register_of_the_code_that_it_interrupts() {
    const FLAGS_AND_ROUNDING: u32 = 0xF0C0_0000;
    let mut session = paused("snow");
    divert(
        &mut session,
        0,
        &[UNMASK_INTERRUPTS, SLEEP, back(1)],
        |registers| {
            registers.d = std::array::from_fn(|index| 0x0101_0101_0101_0101 * index as u64);
            registers.fpscr |= FLAGS_AND_ROUNDING;
        },
    );
    let before = session.board().registers(0);

    let handler = address_of(&mut session, "_irq_handler");
    run_to(&mut session, handler);
    let mut spoilt = session.board().registers(0);
    for index in (0..8).chain(16..32) {
        spoilt.d[index] = !spoilt.d[index];
    }
    spoilt.fpscr ^= FLAGS_AND_ROUNDING;
    session.board().set_registers(0, &spoilt);

    run_to(&mut session, SPARE_CODE + 8);
    let mut after = session.board().registers(0);
    after.r[PC] = before.r[PC];
    assert_eq!(after, before);
}

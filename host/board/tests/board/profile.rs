//! The profiler, on programs whose costs can be counted by eye.

use frazil_board::{Board, Costs, Stop};

use crate::program::{MILLISECOND, board};

/// `sweep` reads one word from each line of r0 bytes. Every label would count as a function.
const SWEEP: &str = "b halt
    .balign 32; sweep: mov r1, #0x200000
    1: ldr r2, [r1], #32; subs r0, #32; bne 1b
    bx lr";

fn profiled(source: &str) -> Board {
    let mut board = board(source);
    board.start_profile();
    assert_eq!(board.run_for(MILLISECOND), Ok(Stop::Elapsed));
    board
}

fn costs(board: &Board, tail: &[&str]) -> Costs {
    let tail = Vec::from_iter(tail.iter().map(ToString::to_string));
    let stacks = board.profile();
    let stack = stacks.iter().find(|stack| stack.functions.ends_with(&tail));
    stack
        .unwrap_or_else(|| panic!("no {tail:?} in {stacks:?}"))
        .costs
}

#[test]
fn a_second_sweep_misses_only_the_caches_that_it_overflows() {
    for (kib, misses_l1, misses_l2) in [(16, 0, 0), (64, 1, 0), (1024, 1, 1)] {
        let lines = kib * 1024 / 32;
        let board = profiled(&format!(
            "bl cold; bl warm; b halt
            cold: mov r4, lr; mov r0, #{kib} << 10; bl sweep; bx r4
            warm: mov r4, lr; mov r0, #{kib} << 10; bl sweep; bx r4
            {SWEEP}"
        ));
        // The first also fetches the function's one line of code.
        let expected = |l1_misses, l2_misses| Costs {
            instructions: 3 * lines + 2,
            l1_misses,
            l2_misses,
        };
        assert_eq!(
            costs(&board, &["cold", "sweep"]),
            expected(lines + 1, lines + 1)
        );
        assert_eq!(
            costs(&board, &["warm", "sweep"]),
            expected(misses_l1 * lines, misses_l2 * lines)
        );
        assert_eq!(costs(&board, &["warm"]).instructions, 4);
    }
}

#[test]
fn profiling_counts_every_instruction_and_changes_nothing() {
    let source = "mov r1, #0x200000; mov r3, #0; blx thumb; b halt
        .thumb; .thumb_func; thumb: movw r0, #30000
        1: tst r0, #1; itee eq; streq r0, [r1]; ldrne r2, [r1]; addne r3, r2; subs r0, #1; bne 1b
        bx lr; .balign 4; .arm";
    let (watched, mut alone) = (profiled(source), board(source));
    alone.run_for(MILLISECOND).unwrap();
    assert_eq!(watched.registers(0).r[3], 15_000 * 15_001);
    assert_eq!(watched.stats(), alone.stats());
    let counted = watched
        .profile()
        .into_iter()
        .map(|stack| stack.costs.instructions);
    assert_eq!(counted.sum::<u64>(), alone.stats().instructions[0]);
}

//! The passes over translated code, against Unicorn without them.

use std::fmt::Write;

use fastrand::Rng;
use frazil_board::{Board, Config, Stop};

use crate::program::{MILLISECOND, config};

/// Folds r0 into r11, in a way that no later value undoes.
const FOLD: &str = "eor r11, r0, r11, ror #7; add r11, r11, r11, lsl #2";
const START: &str = "
    mov r0, #0xF00000; mcr p15, 0, r0, c1, c0, 2; isb; mov r0, #1 << 30; vmsr fpexc, r0
    mov r11, #0";

/// Runs `source` both ways, and compares the registers and the counts at its end.
fn assert_runs_alike(source: &str) {
    let tuned = config(&format!("{START}\n{source}"));
    let exact = Config {
        exact: true,
        ..Config::new(tuned.program.clone())
    };
    let [tuned, exact] = [tuned, exact].map(|config| {
        let mut board = Board::new(config).unwrap();
        while !board.cores_asleep() {
            assert_eq!(board.run_for(MILLISECOND / 10), Ok(Stop::Elapsed));
        }
        (board.registers(0).r, board.stats().instructions)
    });
    assert_eq!(tuned, exact);
    assert_ne!(tuned.0[11], 0);
}

#[test]
fn conditional_instructions_run_alike() {
    const CONDITIONS: &str = "eq ne cs cc mi pl vs vc hi ls ge lt gt le al";
    const FORMS: &str = "mov? A, B|mvns? A, B, lsr #3|add? A, B, C|adds? A, B, C, ror D|\
        adcs? A, B, C|sbc? A, B, C|rsbs? A, B, #0|eors? A, B, C, lsl D|cmp? A, B|cmn? A, #1|\
        tst? A, B, asr #31|mul? A, B, C|mlas? A, B, C, D|umulls? r1, r2, A, B|smlal? r3, r4, A, B|\
        clz? A, B|movt? A, #77|bfi? A, B, #5, #9|qadd? A, B, C|ssat? A, #9, B|usat? A, #7, B, asr #20|\
        ssat? A, #32, B|usat? A, #31, B|smlabb? A, B, C, D|msr? apsr_nzcvq, A|\
        vcmp.f32 s1, s2; vmrs? apsr_nzcv, fpscr|uadd8? A, B, C|\
        sel? A, B, C|vmov? s1, A|vmov? A, s2|vmov?.f32 s2, s1|vneg?.f32 s1, s2|vmov? d1, A, B|\
        vadd?.f32 s2, s2, s1|str? A, [r9]|ldr? A, [r9]";
    let mut random = Rng::with_seed(1);
    let mut source = String::from("mov r9, #0x200000; mov r10, #100; vmov d0, r9, r9\n");
    source += "vmov d1, r9, r9\nagain:\n";
    let [conditions, forms] = [CONDITIONS.split(' '), FORMS.split('|')].map(Vec::from_iter);
    for line in 0..2000 {
        let condition = random.choice(&conditions).unwrap();
        let mut text = random.choice(&forms).unwrap().replace('?', condition);
        for operand in ["A", "B", "C", "D"] {
            text = text.replace(operand, &format!("r{}", random.u8(1..7)));
        }
        writeln!(source, "{text}").unwrap();
        if line % 4 == 0 {
            let register = 1 + line / 4 % 6;
            writeln!(source, "mrs r0, apsr; eor r0, r{register}; {FOLD}").unwrap();
            writeln!(source, "mov r{register}, r11, asr #{}", random.u8(1..33)).unwrap();
        }
    }
    assert_runs_alike(&format!("{source} subs r10, #1; bne again"));
}

/// Every operation on every pair of `operands`, in each rounding mode and with flushing to zero,
/// with its result and its flags. `x`, `y` and `z` are registers of the `kind`.
fn assert_floats_run_alike(kind: &str, [x, y, z]: [&str; 3], operands: &[u64]) {
    const INEXACT: u32 = 1 << 4;
    let arithmetic =
        ["add", "sub", "mul", "div"].map(|name| format!("v{name}.{kind} {z}, {x}, {y}"));
    let comparisons = ["cmp", "cmpe"].map(|name| format!("v{name}.{kind} {x}, {y}"));
    let to_integer = ["s32", "u32"].map(|integer| format!("vcvt.{integer}.{kind} s4, {x}"));
    let to_real = ["s32", "u32"].map(|integer| format!("vcvt.{kind}.{integer} {z}, s0"));
    let mut source = String::from("b 1f; .balign 8; operands:\n");
    for operand in operands {
        writeln!(source, ".quad {operand}").unwrap();
    }
    source += "1: ldr r5, =operands; vmov d2, r11, r11; b 1f; .ltorg; 1:\n";
    let bytes = 8 * operands.len();
    let modes = [0, 1 << 22, 2 << 22, 3 << 22, 1 << 24, 1 << 25].map(|mode| mode | INEXACT);
    for fpscr in [0].into_iter().chain(modes) {
        writeln!(
            source,
            "mov r4, #{}; movt r4, #{}",
            fpscr & 0xFFFF,
            fpscr >> 16
        )
        .unwrap();
        writeln!(source, "movw r6, #{bytes}; 1: movw r7, #{bytes}; 2:").unwrap();
        source += "add r0, r5, r6; vldr d0, [r0, #-8]; add r0, r5, r7; vldr d1, [r0, #-8]\n";
        for operation in [&arithmetic[..], &comparisons, &to_integer, &to_real].concat() {
            writeln!(
                source,
                "vmsr fpscr, r4; {operation}; vmrs r0, fpscr; {FOLD}"
            )
            .unwrap();
            writeln!(source, "vmov r0, s4; {FOLD}; vmov r0, s5; {FOLD}").unwrap();
        }
        source += "subs r7, #8; bne 2b; subs r6, #8; bne 1b\n";
    }
    assert_runs_alike(&source);
}

/// With either sign: the edges of the integers' ranges, and values that round.
fn ordinary() -> impl Iterator<Item = f64> {
    let sizes = [
        0.0,
        0.1,
        0.5,
        1.0,
        3.0,
        1e9,
        2_147_483_648.0,
        4_294_967_296.0,
    ];
    sizes.into_iter().flat_map(|size| [size, -size])
}

#[test]
fn single_precision_runs_alike() {
    let least = f32::MIN_POSITIVE;
    let extremes = [
        least / 3.0,
        least,
        -1.5 * least,
        1f32.next_down(),
        f32::MAX,
        f32::INFINITY,
    ];
    let reals = ordinary().map(|real| real as f32).chain(extremes);
    let bits = reals.map(f32::to_bits).chain([0x7FC0_0001, 0xFF80_0001]);
    assert_floats_run_alike(
        "f32",
        ["s0", "s2", "s4"],
        &Vec::from_iter(bits.map(u64::from)),
    );
}

#[test]
fn double_precision_runs_alike() {
    let least = f64::MIN_POSITIVE;
    let extremes = [
        least / 3.0,
        least,
        -1.5 * least,
        1f64.next_down(),
        f64::MAX,
        f64::INFINITY,
    ];
    let bits = ordinary().chain(extremes).map(f64::to_bits);
    let bits = bits.chain([0x7FF8 << 48 | 1, 0xFFF0 << 48 | 1]);
    assert_floats_run_alike("f64", ["d0", "d1", "d2"], &Vec::from_iter(bits));
}

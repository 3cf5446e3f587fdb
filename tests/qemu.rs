//! Start-up, the MMU, the GIC, the timer and the fault handlers, on a Cortex-A9 that others wrote.

use std::path::PathBuf;
use std::sync::LazyLock;

use frazil_toolchain::{Program, build_firmware, firmware_target_dir};
use xshell::{Shell, cmd};

static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| build_firmware(Program::Example("qemu"), &firmware_target_dir()).unwrap());

/// Runs hal/examples/qemu.rs, which must find the machine healthy, and returns what it says next.
fn run_with_fault(letter: &str) -> String {
    let (shell, program) = (Shell::new().unwrap(), &*PROGRAM);
    let output = cmd!(
        shell,
        "timeout 60 qemu-system-arm -M vexpress-a9 -smp 2 -m 256M"
    )
    .args([
        "-display", "none", "-monitor", "none", "-serial", "stdio", "-nic", "none",
    ])
    .args([
        "-audiodev",
        "none,id=silence",
        "-global",
        "pl041.audiodev=silence",
        "-kernel",
    ])
    .arg(program)
    .stdin(letter)
    .read()
    .unwrap();
    let rest = output.strip_prefix("healthy\n");
    rest.unwrap_or_else(|| panic!("{output}")).to_owned()
}

fn assert_blames_the_culprit(letter: &str, cause: &str) {
    let output = run_with_fault(letter);
    let (culprit, report) = output.split_once('\n').unwrap();
    let pc = culprit.strip_prefix("culprit ").unwrap();
    assert!(report.starts_with("crash: core 0: "), "{output}");
    assert!(report.contains(cause) && report.ends_with(pc), "{output}");
}

#[test]
fn both_cores_start_and_sleep_on_the_timer() {
    assert_eq!(run_with_fault("-"), "no fault");
}

#[test]
fn an_undefined_instruction_names_its_address() {
    assert_blames_the_culprit("u", "undefined instruction");
}

#[test]
fn a_null_pointer_is_caught() {
    assert_blames_the_culprit("n", "data abort writing 0x00000000 (not mapped)");
}

#[test]
fn code_cannot_be_written() {
    assert_blames_the_culprit("c", "(not permitted)");
}

#[test]
fn data_cannot_be_run() {
    assert_blames_the_culprit("x", "prefetch abort (not permitted)");
}

#[test]
fn a_stack_overflow_hits_the_guard() {
    assert_blames_the_culprit("s", "stack overflow");
}

#[test]
fn a_panic_names_its_line() {
    let report = run_with_fault("p");
    let (_, line) = report.rsplit_once("asked for on line ").unwrap();
    assert!(
        report.contains(&format!("panic at hal/examples/qemu.rs:{line}:")),
        "{report}"
    );
}

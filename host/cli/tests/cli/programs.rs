//! Other people's programs: in C with semihosting, and in Rust from the template.

use std::fs;
use std::path::Path;
use std::process::Command;

use frazil_toolchain::{copy_template, workspace_root};
use tempfile::TempDir;

use crate::{FRAZIL, frazil, frazil_in};

/// Builds a C program with newlib's own semihosting start-up, as Intel's samples do.
fn compile(folder: &Path, state: &str, body: &str) {
    let source = format!("#include <stdio.h>\nint main(void) {{ {body} }}\n");
    fs::write(folder.join("p.c"), source).unwrap();
    let built = Command::new("arm-none-eabi-gcc")
        .args(["-mcpu=cortex-a9", state, "--specs=rdimon.specs"])
        .args(["-Wl,-Ttext-segment=0x100000", "p.c", "-o", "p.elf"])
        .current_dir(folder)
        .status();
    assert!(built.unwrap().success());
}

#[test]
fn printf_and_the_exit_status_come_through_semihosting() {
    let folder = TempDir::new().unwrap();
    let run = |options: &[&str]| {
        let arguments = [&["run", "--headless", "--elf", "p.elf"], options].concat();
        frazil_in(folder.path(), &arguments, "@frames 1")
    };
    for (state, status) in [("-marm", 0), ("-mthumb", 42)] {
        let body = format!(
            r#"printf("%d\n%s", 6 * 7, fopen("p.c", "r") ? "open" : "shut"); return {status};"#
        );
        compile(folder.path(), state, &body);
        let outcome = run(&["--semihosting"]);
        assert_eq!(
            (outcome.status, &*outcome.stdout),
            (status, "42\nshut"),
            "{outcome:?}"
        );
    }
    let outcome = run(&[]);
    assert_eq!(outcome.status, 3);
    assert!(outcome.stderr.contains("add --semihosting"), "{outcome:?}");

    compile(folder.path(), "-marm", r#"for (;;) asm("wfi");"#);
    assert_eq!(run(&["--semihosting", "--timeout", "1"]).status, 4);
}

#[test]
fn a_run_that_gives_the_program_no_time_fails() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("p.elf"), frazil::FIRMWARE).unwrap();
    for script in ["", "# nothing\n@leds\n"] {
        let outcome = frazil_in(
            folder.path(),
            &["run", "--headless", "--elf", "p.elf"],
            script,
        );
        assert_eq!(outcome.status, 2);
        assert!(outcome.stderr.contains("never ran"), "{outcome:?}");
    }
}

#[test]
fn msel_rehearses_the_factorys_switches() {
    let outcome = frazil(&["run", "--headless", "--msel", "10010"], "status");
    assert!(
        outcome.stderr.contains("MSEL switches are 10010"),
        "{outcome:?}"
    );
    assert!(outcome.stdout.contains("fpga=mismatch"), "{outcome:?}");
    for wrong in ["1010", "01012", "+1010"] {
        assert_eq!(
            frazil(&["run", "--headless", "--msel", wrong], "").status,
            2
        );
    }
}

#[test]
fn a_copy_of_the_template_runs_with_cargo_and_boots_from_a_card() {
    const GREETING: &str = "Hello from my program";
    let home = TempDir::new().unwrap();
    let folder = home.path().join("my \"first\" program");
    copy_template(&folder, FRAZIL.as_ref()).unwrap();
    fs::write(folder.join("look.txt"), "@frames 15\n@leds\n").unwrap();
    let target = workspace_root().join("target/template");
    let ran = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--", "--headless", "look.txt"])
        .env("CARGO_TARGET_DIR", &target)
        .current_dir(&folder)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success() && said.contains(GREETING), "{said}");
    assert!(!said.contains("warning"), "{said}");
    assert_eq!(ran.stdout, b"leds=0000000100\n");

    let elf = target.join("armv7a-none-eabihf/debug/my-program");
    let change = |options: &[&str]| {
        let outcome = frazil_in(&folder, &[&["image", "card.img"], options].concat(), "");
        assert_eq!(outcome.status, 0, "{outcome:?}");
        let boot = ["run", "--raw", "--image", "card.img", "--timeout", "1"];
        frazil_in(&folder, &boot, "").stdout
    };
    assert!(change(&["--elf", elf.to_str().unwrap()]).contains(GREETING));
    assert!(change(&["--add", "look.txt"]).contains(GREETING));
    assert!(change(&[]).contains("Type help"));
}

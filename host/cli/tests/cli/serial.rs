//! `frazil run --pty` and `frazil console`, with each other and with picocom.

use std::process::Command;

use anyhow::Result;
use frazil_testkit::Process;

use crate::{FRAZIL, frazil};

/// A board, and the name of its serial device.
fn board(flags: &[&str]) -> Result<(Process, String)> {
    let mut board = Process::start(Command::new(FRAZIL).args(["run", "--pty"]).args(flags))?;
    let port = board.announced("Serial port: ")?;
    Ok((board, port))
}

#[test]
fn picocom_works_as_it_comes() -> Result<()> {
    let (mut board, port) = board(&["--no-browser", "--port", "0"])?;
    board.wait_for("frazil> ")?;
    let mut picocom = Process::start(Command::new("picocom").args(["-b", "115200", &port]))?;
    picocom.wait_for("Terminal ready")?;
    picocom.type_keys("pause\rset alphx\x7fa 2\rget al\t\r")?;
    picocom.wait_for("alpha=2\r\nok\r\nfrazil> ")?;

    let second = frazil(&["console", &port], "status\n");
    assert_eq!(second.status, 2, "{second:?}");

    // What is left typed must not reach the next user's script.
    picocom.type_keys("set alpha 1")?;
    picocom.wait_for("set alpha 1")?;
    picocom.type_keys("\x01\x18")?;
    assert!(picocom.wait()?.success());
    assert_eq!(
        frazil(&["console", &port], "get alpha\n").stdout,
        "alpha=2\n"
    );

    board.interrupt()?;
    assert!(board.wait()?.success());
    Ok(())
}

#[test]
fn a_script_gives_over_the_cable_what_it_gives_headless() -> Result<()> {
    let (_board, port) = board(&["--headless"])?;
    let script = "pause\r\nscene snow\r\n# grow\r\nstep 20\r\n@frames 1\r\ndump\r\n\
                  set alpha 9\r\n@expect 2.6\r\n@quiet status\r\nhash\r\n";
    let cabled = frazil(&["console", &port, "-", "--keep-going"], script);
    let headless = frazil(&["run", "--headless", "-", "--keep-going"], script);
    assert!(headless.stdout.starts_with("col,row\n"), "{headless:?}");
    assert_eq!(
        (cabled.status, cabled.stdout, cabled.stderr),
        (1, headless.stdout, headless.stderr)
    );

    let click = frazil(&["console", &port], "@click 1 1\n");
    assert_eq!(click.status, 1);
    assert!(
        click.stderr.contains("needs the virtual board"),
        "{click:?}"
    );
    Ok(())
}

#[test]
fn giving_up_leaves_the_console_free() -> Result<()> {
    let (_board, port) = board(&["--headless"])?;
    let long = frazil(&["console", &port, "--timeout", "1"], "step 1000000\n");
    assert_eq!(long.status, 4, "{long:?}");
    let next = frazil(&["console", &port], "get alpha\n");
    assert_eq!((next.status, &*next.stdout), (0, "alpha=1\n"), "{next:?}");
    Ok(())
}

#[test]
fn a_terminal_shows_the_log_as_text_and_a_lost_board_as_a_fault() -> Result<()> {
    let (board, port) = board(&["--headless"])?;
    // util-linux's `script` gives the program a terminal.
    let mut terminal = Process::start(
        Command::new("script")
            .args(["--quiet", "--return", "/dev/null", "--command"])
            .arg(r#"exec "$FRAZIL" console "$PORT""#)
            .envs([("FRAZIL", FRAZIL), ("PORT", &port), ("SHELL", "/bin/sh")]),
    )?;
    terminal.wait_for("frazil> ")?;
    terminal.type_keys("pause\rscene snow\rlog\r")?;
    let screen = terminal.wait_for("INFO scene snow (")?;
    assert!(screen.contains("(src/kernel/start.rs:"), "{screen}");
    assert!(!screen.contains("defmt "), "{screen}");

    drop(board);
    assert_eq!(terminal.wait()?.code(), Some(3));
    Ok(())
}

#[test]
fn a_crash_is_traced_to_its_source_line() -> Result<()> {
    let mut board =
        Process::start(Command::new(FRAZIL).args(["run", "--headless", "--pty", "--gdb", "0"]))?;
    let undefined_instruction =
        "set *(unsigned *)&'frazil_kernel::commands::scene::seed' = 0xe7f000f0";
    crate::debugging::gdb(
        &mut board,
        &["set language c", undefined_instruction, "detach"],
    )?;
    let port = board.announced("Serial port: ")?;

    let run = frazil(&["console", &port, "--keep-going"], "seed 1 1\nlog\n");
    assert_eq!(run.status, 1);
    let place = "at frazil_kernel::commands::scene::seed (";
    assert!(run.stderr.contains("undefined instruction"), "{run:?}");
    assert!(run.stderr.contains(place), "{run:?}");
    assert!(run.stderr.contains("(src/commands/scene.rs:"), "{run:?}");
    assert_eq!(run.stdout.matches("started after").count(), 2, "{run:?}");
    Ok(())
}

#[test]
fn another_build_s_log_is_not_decoded() -> Result<()> {
    const NOTE_NAME: &[u8] = b"\x03\0\0\0GNU\0";
    let mut elf = frazil::FIRMWARE.to_vec();
    let name = elf
        .windows(NOTE_NAME.len())
        .position(|bytes| bytes == NOTE_NAME);
    elf[name.unwrap() + NOTE_NAME.len()] ^= 1;
    let other = tempfile::NamedTempFile::new()?;
    std::fs::write(&other, elf)?;
    let other = other.path().to_str().unwrap();

    let (_board, port) = board(&["--headless", "--elf", other])?;
    let log = frazil(&["console", &port], "log\n").stdout;
    assert!(log.starts_with("defmt ") && !log.contains("INFO"), "{log}");
    assert_eq!(log.matches("from another build").count(), 1, "{log}");
    let log = frazil(&["console", &port, "--elf", other], "log\n").stdout;
    assert!(log.contains("INFO started after power-on"), "{log}");
    Ok(())
}

#[test]
fn what_is_no_serial_port_or_no_program_is_wrong_usage() {
    for arguments in [
        &["console", "missing"][..],
        &["console", "/dev/null"],
        &["console", "/dev/null", "--elf", "/dev/null"],
    ] {
        let run = frazil(arguments, "");
        assert_eq!(run.status, 2, "{run:?}");
        assert!(run.stderr.contains(arguments[1]), "{run:?}");
    }
}

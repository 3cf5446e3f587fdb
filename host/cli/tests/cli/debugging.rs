//! `--gdb` with the real GDB, `--elf` with the C example, and `--trace`.

use std::fs;
use std::net::TcpListener;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use frazil_testkit::Process;
use signal_hook::consts::SIGINT;
use tempfile::TempDir;

use crate::{FRAZIL, frazil, frazil_in};

/// Starts GDB on a board that waits for it, with no symbol file of its own.
fn start_gdb(board: &mut Process, commands: &[&str]) -> Result<Process> {
    let connect = board.announced("Waiting for GDB: ")?;
    assert!(connect.starts_with("target remote 127.0.0.1:"), "{connect}");
    let commands = [&[connect.as_str()], commands].concat();
    Process::start(
        Command::new("gdb-multiarch")
            .current_dir(frazil_toolchain::workspace_root())
            .args(["--batch", "--nx"])
            .args(commands.iter().flat_map(|command| ["-ex", command])),
    )
}

/// Runs GDB's commands to their end, and returns what it printed.
pub fn gdb(board: &mut Process, commands: &[&str]) -> Result<String> {
    let mut gdb = start_gdb(board, commands)?;
    gdb.wait()?;
    Ok(gdb.read("stdout")? + &gdb.read("stderr")?)
}

fn debugged(flags: &[&str]) -> Result<Process> {
    Process::start(Command::new(FRAZIL).args(["run", "--gdb", "0"]).args(flags))
}

/// Builds examples/c in `folder`, and returns the ELF file's name.
fn c_example(folder: &Path, defines: &str) -> Result<String> {
    let elf = folder.join("switches.elf").display().to_string();
    let make = Command::new("make")
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/c"))
        .args([format!("OUT={elf}"), format!("DEFINES={defines}")])
        .output()?;
    ensure!(make.status.success(), "{make:?}");
    Ok(elf)
}

#[track_caller]
fn assert_shows(transcript: &str, texts: &[&str]) {
    let mut rest = transcript;
    for text in texts {
        let found = rest.split_once(text);
        (_, rest) = found.unwrap_or_else(|| panic!("no `{text}` in its place in:\n{transcript}"));
    }
}

#[test]
fn gdb_stops_the_firmware_at_rust_source_and_sees_both_cores() -> Result<()> {
    let mut board = debugged(&["--headless"])?;
    board.type_keys("pause\nseed 100 100\nget alpha\n")?;
    let transcript = gdb(
        &mut board,
        &[
            "break frazil_kernel::commands::scene::seed",
            "continue",
            "list",
            "backtrace",
            "info threads",
            "next",
            "detach",
        ],
    )?;
    assert_shows(
        &transcript,
        &[
            "Breakpoint 1, frazil_kernel::commands::scene::seed",
            "arguments.integer(",
            "frazil_kernel::kernel::",
            "Thread 1.2",
        ],
    );
    board.wait_for("alpha=1\n").map(drop)
}

#[test]
fn gdb_steps_a_c_program_and_changes_its_registers_and_memory() -> Result<()> {
    let folder = TempDir::new()?;
    let script = folder.path().join("script.txt").display().to_string();
    fs::write(&script, "@frames 1\n@switch 0 on\n")?;
    let elf = c_example(folder.path(), "")?;
    let mut board = debugged(&["--headless", "--elf", &elf, &script])?;
    let transcript = gdb(
        &mut board,
        &[
            "print/x $pc",
            "stepi",
            "print $sp == &stack_top",
            "set $d31 = 1.5",
            "tbreak show_switches",
            "continue",
            "print switches",
            "print $d31",
            "set variable switches = 0x2aa",
            "next",
            "next",
            "x/x 0xffc02000",
            "finish",
            "continue",
        ],
    )?;
    let values = ["$1 = 0x100000", "$2 = 1", "$3 = 1", "$4 = 1.5"];
    assert_shows(&transcript, &values);
    assert_shows(
        &transcript,
        &["PANEL_LEDS = switches", "print(\"switches", "main ()"],
    );
    assert_shows(&transcript, &["Cannot access memory at address 0xffc02000"]);
    assert_shows(&transcript, &["exited normally"]);
    assert!(board.wait()?.success());
    assert_shows(
        &board.read("stderr")?,
        &["Hello from C", "switches 1010101010"],
    );
    Ok(())
}

#[test]
fn ctrl_c_in_gdb_halts_the_board_and_the_user_can_still_leave_it() -> Result<()> {
    let mut board = debugged(&["--no-browser", "--port", "0"])?;
    let mut gdb = start_gdb(&mut board, &["continue", "shell read -r line"])?;
    board.wait_for("frazil> ")?;
    gdb.interrupt()?;
    gdb.wait_for("SIGINT")?;
    board.type_keys("\x1d")?;
    assert!(board.wait()?.success());
    Ok(())
}

#[test]
fn kill_in_gdb_ends_the_run() -> Result<()> {
    let folder = TempDir::new()?;
    let mut board = debugged(&["--raw", "--elf", &c_example(folder.path(), "")?])?;
    gdb(&mut board, &["kill"])?;
    assert!(board.wait()?.success());
    Ok(())
}

#[test]
fn a_port_in_use_is_wrong_usage() -> Result<()> {
    let taken = TcpListener::bind("127.0.0.1:0")?;
    let port = taken.local_addr()?.port().to_string();
    let run = frazil(&["run", "--headless", "--gdb", &port], "");
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains(&port), "{run:?}");
    Ok(())
}

#[test]
fn the_c_example_copies_the_switches_to_the_leds() -> Result<()> {
    let folder = TempDir::new()?;
    let elf = c_example(folder.path(), "")?;
    let run = frazil(
        &["run", "--headless", "--elf", &elf],
        "@switch 9 on\n@leds\n",
    );
    assert_eq!((run.status, &*run.stdout), (0, "leds=1000000000\n"));
    assert_eq!(run.stderr, "Hello from C\nswitches 1000000000\n");
    Ok(())
}

#[test]
fn a_forgotten_bridge_is_named_and_gdb_may_examine_the_place() -> Result<()> {
    let folder = TempDir::new()?;
    let elf = c_example(folder.path(), "-DFORGET_THE_BRIDGE")?;
    let run = frazil(&["run", "--raw", "--elf", &elf], "");
    assert_eq!((run.status, &*run.stdout), (3, "Hello from C\r\n"));
    assert_shows(
        &run.stderr,
        &["bridge", "reset", "at main (", "switches.c:"],
    );

    let mut board = debugged(&["--headless", "--elf", &elf])?;
    board.type_keys("@frames 9\n")?;
    let transcript = gdb(&mut board, &["continue", "detach"])?;
    assert_shows(&transcript, &["SIGBUS", "PANEL_CONTROLS"]);
    assert_eq!(board.wait()?.code(), Some(3));
    Ok(())
}

/// When a one-bit signal of a VCD file takes each of its levels, in nanoseconds.
fn changes(waveform: &str, signal: &str) -> Vec<(u64, bool)> {
    let words = |line| Vec::from_iter(str::split_whitespace(line));
    let code = waveform.lines().find_map(|line| match words(line)[..] {
        ["$var", _, "1", code, name, "$end"] if name == signal => Some(code),
        _ => None,
    });
    let mut now = 0;
    let mut changes = Vec::new();
    for line in waveform.lines() {
        match line.split_at_checked(1) {
            Some(("#", time)) => now = time.parse().unwrap(),
            Some((level @ ("0" | "1"), own)) if Some(own) == code => {
                changes.push((now, level == "1"));
            }
            _ => {}
        }
    }
    changes
}

#[test]
fn a_trace_shows_the_one_mouse_packet_that_was_sent_while_it_ran() -> Result<()> {
    const FRAME_BITS: usize = 11;
    let folder = TempDir::new()?;
    let script = "pause\n@nudge 1 1\n@trace on\n@nudge 5 -7\n@trace off\n@nudge 2 2\n";
    let flags = ["run", "--headless", "--trace", "a.vcd"];
    let run = frazil_in(folder.path(), &flags, script);
    assert_eq!(run.status, 0, "{run:?}");

    let waveform = fs::read_to_string(folder.path().join("a.vcd"))?;
    let data = changes(&waveform, "ps2_data_i");
    let level_at = |time| data.iter().rfind(|change| change.0 <= time).unwrap().1;
    let clock = changes(&waveform, "ps2_clock_i");
    let falls = clock.iter().filter(|(_, is_high)| !is_high);
    let bits = Vec::from_iter(falls.map(|&(time, _)| u8::from(level_at(time))));
    let byte = |frame: &[u8]| frame[1..9].iter().rfold(0, |byte, bit| byte << 1 | bit);
    assert_eq!(
        Vec::from_iter(bits.chunks(FRAME_BITS).map(byte)),
        [8, 5, 7, 0]
    );
    assert_eq!(
        changes(&waveform, "hsync_n"),
        [],
        "skipped clocks leave it unknown"
    );
    Ok(())
}

#[test]
fn ctrl_c_completes_a_headless_run_s_files_wherever_its_script_comes_from() -> Result<()> {
    const START: &str = "pause\n@trace on\n@record a.gif\n@leds\n";
    for (source, piped) in [
        ("script.txt", ""),
        ("-", START),
        ("-", &format!("{START}@frames 100000\n")),
    ] {
        let folder = TempDir::new()?;
        fs::write(
            folder.path().join("script.txt"),
            format!("{START}@frames 100000\n"),
        )?;
        let mut board = Process::start(
            Command::new(FRAZIL)
                .args(["run", "--headless", "--trace", "a.vcd", source])
                .current_dir(&folder),
        )?;
        board.type_keys(piped)?;
        board.wait_for("leds=")?;
        board.interrupt()?;
        assert_eq!(board.wait()?.signal(), Some(SIGINT));
        assert!(folder.path().join("a.vcd").is_file() && folder.path().join("a.gif").is_file());
        assert_eq!(fs::read_dir(&folder)?.count(), 3, "a draft is left");
    }
    Ok(())
}

#[test]
fn a_trace_needs_both_its_file_and_its_lines() {
    for (flags, script, status, message) in [
        (&[][..], "@trace on", 1, "needs `frazil run --trace"),
        (
            &["--trace", "a.vcd"],
            "@trace off",
            1,
            "no trace is running",
        ),
        (&["--trace", "a.vcd"], "", 0, "no waveform was written"),
        (&["--trace", "a.fst"], "", 2, "must end in .vcd"),
        (&["--trace", "no/a.vcd"], "", 2, "cannot write no/a.vcd"),
    ] {
        let run = frazil(&[&["run", "--headless"], flags].concat(), script);
        assert!(
            run.status == status && run.stderr.contains(message),
            "{run:?}"
        );
    }
}

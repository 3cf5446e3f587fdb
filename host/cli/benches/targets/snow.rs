//! The snow scene: its cost on the ARM and in the FPGA, and how soon the console answers.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use frazil::{Options, Session};
use frazil_models::snow::{COLUMNS, ROWS};

use crate::baselines;
use crate::{Report, Target};

const PER_CELL: &str = "instructions/cell/step";
const FRAME_MS: f64 = 16.8;

pub fn measure(report: &mut Report) -> Result<()> {
    let session = &mut Session::boot(Options::default())?;

    let plate = instructions(session, "preset ribs\nstep 100", 100)?;
    let what = "Ribbed plate, steps 100 to 200";
    report.figure(what, plate.iter().sum(), PER_CELL, Target::AtMost(6.0));

    let ice = session.run("dump")?.lines().count() - 1;
    let (textbook, its_ice) = baselines::reiter::run()?;
    ensure!(
        ice.abs_diff(its_ice) < ice / 100,
        "the baseline grew {its_ice} cells of ice, and ours {ice}"
    );
    report.figure(
        "The textbook's step, in C",
        textbook,
        PER_CELL,
        Target::None,
    );
    let ratio = textbook / plate.iter().sum::<f64>();
    report.figure("That against ours", ratio, "times", Target::None);

    let young = instructions(session, "", 100)?;
    let what = "Default flake, steps 1 to 100";
    report.figure(what, young.iter().sum(), PER_CELL, Target::AtMost(1.5));

    let [first, second] = instructions(session, &many_seeds(), 800)?;
    let what = "48 flakes, steps 1 to 800";
    report.figure(what, first + second, PER_CELL, Target::AtMost(3.5));
    let share = 100.0 * first.max(second) / (first + second);
    report.figure("The busier core's share", share, "%", Target::AtMost(60.0));

    let gravner = instructions(session, &format!("preset fern\n{}", many_seeds()), 200)?;
    let what = "48 Gravner-Griffeath ferns, steps 1 to 200";
    report.figure(what, gravner.iter().sum(), PER_CELL, Target::AtMost(8.0));

    let what = "Dense pass in llvm-mca's Cortex-A9";
    report.figure(what, mca_cycles()?, "cycles/cell", Target::AtMost(4.0));

    let what = "Slowest answer at speed 1000";
    let target = Target::AtMost(FRAME_MS);
    report.figure(what, slowest_answer(session)?, "emulated ms", target);

    let what = "Engine fpga, driven by the firmware";
    let target = Target::AtLeast(4700.0);
    report.figure(what, fpga_rate(session)?, "steps/emulated s", target);
    Ok(())
}

/// Eight by six seeds, evenly spread.
pub fn many_seeds() -> String {
    let seeds = (0..48).map(|index| (20 + 40 * (index % 8), 20 + 40 * (index / 8)));
    seeds.fold("clear".into(), |script, (col, row)| {
        format!("{script}\nplant {col} {row}")
    })
}

/// Each core's instructions for a cell and step, with drawing, the HUD and the console.
fn instructions(session: &mut Session, setup: &str, steps: usize) -> Result<[f64; 2]> {
    session.run(&format!("pause\nreset\n{setup}\n@frames 2"))?;
    let before = session.board().stats().instructions;
    session.run(&format!("step {steps}"))?;
    let after = session.board().stats().instructions;
    Ok([0, 1].map(|core| (after[core] - before[core]) as f64 / (steps * COLUMNS * ROWS) as f64))
}

/// Analyses the very file that is assembled into the firmware. Its body is marked with its size.
fn mca_cycles() -> Result<f64> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let output = Command::new("llvm-mca")
        .args([
            "-mtriple=armv7a-none-eabihf",
            "-mcpu=cortex-a9",
            "-mattr=+neon",
        ])
        .arg(root.join("models/src/snow/fast/diffuse.s"))
        .output()
        .context("cannot run llvm-mca")?;
    // It reports a line that it cannot parse, but analyses the rest and succeeds.
    let complaints = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success() && !complaints.contains("error"),
        "{complaints}"
    );
    let text = String::from_utf8(output.stdout)?;
    let number_after = |label: &str| {
        let word = text.split_once(label)?.1.split_whitespace().next()?;
        word.parse::<f64>().ok()
    };
    let cells = || Some(number_after("Iterations:")? * number_after("Code Region -")?);
    let cycles = || Some(number_after("Total Cycles:")? / cells()?);
    cycles().context("llvm-mca's report is not as expected")
}

/// From the first byte of a command to the last of its `ok`, under each engine's heaviest load.
fn slowest_answer(session: &mut Session) -> Result<f64> {
    let mut slowest = Duration::ZERO;
    for load in [
        "",
        "set engine fpga",
        "preset hexagon",
        "preset hexagon\nset draw cpu",
        "set lattice square\nset alpha 2.6\nset radius 100",
        "preset fern\nset sigma 0.01",
        "set view vapour",
        "set grid large\npreset hexagon",
    ] {
        let seeds = many_seeds();
        session.run(&format!("pause\nreset\n{load}\n{seeds}"))?;
        session.run("set stop off\nset speed 1000\nplay")?;
        for _ in 0..20 {
            let start = session.board().now();
            session.run("get rng")?;
            slowest = slowest.max(session.board().now() - start);
        }
    }
    Ok(slowest.as_secs_f64() * 1000.0)
}

/// Steps a second on the FPGA's engine, with scan-out, its driver, the HUD and the console.
fn fpga_rate(session: &mut Session) -> Result<f64> {
    const STEPS: u32 = 3000;
    session.run("pause\nreset\nset engine fpga")?;
    let start = session.board().now();
    session.run(&format!("step {STEPS}"))?;
    Ok(f64::from(STEPS) / (session.board().now() - start).as_secs_f64())
}

//! How the heavy scenes keep up with the clock on the wall.

use std::time::Instant;

use anyhow::Result;
use frazil::{Options, Session};

use crate::board::watch;
use crate::{Report, Target};

/// Five emulated seconds.
const FRAMES: u32 = 300;
const FPGA_STEPS: u32 = 600;

const SCENES: [(&str, &str, Target); 5] = [
    ("dla, default", "scene dla", Target::AtLeast(1.0)),
    (
        "dla, preset fractal",
        "scene dla\npreset fractal",
        Target::AtLeast(1.0),
    ),
    (
        "snow, preset fern at speed 10",
        "preset fern\nset speed 10",
        Target::AtLeast(1.0),
    ),
    (
        "dla, 200,000 walkers",
        "scene dla\nset walkers 200000",
        Target::AtLeast(0.8),
    ),
    ("The ocean's tour", "scene ocean", Target::AtLeast(0.5)),
];

pub fn measure(report: &mut Report) -> Result<()> {
    for (what, script, target) in SCENES {
        let session = &mut Session::boot(Options::default())?;
        session.run(script)?;
        let start = session.board().now();
        let wall = watch(session, FRAMES)?;
        let pace = (session.board().now() - start).div_duration_f64(wall);
        report.figure(what, pace, "times real time", target);
    }

    let session = &mut Session::boot(Options::default())?;
    session.run("pause\nreset\nset engine fpga")?;
    let start = Instant::now();
    session.run(&format!("step {FPGA_STEPS}"))?;
    let rate = f64::from(FPGA_STEPS) / start.elapsed().as_secs_f64();
    report.figure(
        "snow, engine fpga",
        rate,
        "steps a wall second",
        Target::AtLeast(280.0),
    );
    Ok(())
}

//! The ocean's renderer and its school.

use std::time::Instant;

use anyhow::Result;
use frazil::{Options, Session};

use crate::{Report, Target};

/// The default scene's tour is sampled this often, over one whole round.
const STEPS_APART: u32 = 60;
const SAMPLES: u32 = 64;
/// Steps for a school to form, and steps over which its cost is taken.
const SETTLING: u32 = 300;
const MEASURED: u32 = 100;

pub fn measure(report: &mut Report) -> Result<()> {
    let session = &mut Session::boot(Options::default())?;
    session.run("pause\nscene ocean\nstep 1")?;
    let (mut busiest, mut slowest) = (Vec::new(), 0.0f64);
    for _ in 0..SAMPLES {
        session.run(&format!("step {}", STEPS_APART - 1))?;
        let start = Instant::now();
        let [first, second] = instructions(session, "step 1")?;
        slowest = slowest.max(start.elapsed().as_secs_f64());
        busiest.push(first.max(second) as f64 / 1e6);
    }
    const UNIT: &str = "million instructions";
    let mean = busiest.iter().sum::<f64>() / f64::from(SAMPLES);
    let worst = busiest.into_iter().fold(0.0, f64::max);
    report.figure(
        "Busier core, mean frame of the tour",
        mean,
        UNIT,
        Target::AtMost(10.0),
    );
    report.figure(
        "Busier core, worst frame of the tour",
        worst,
        UNIT,
        Target::AtMost(10.0),
    );
    report.figure(
        "Slowest frame of the tour",
        1.0 / slowest,
        "frames a second",
        Target::AtLeast(15.0),
    );

    let [few, many] = [300, 2000].map(|fish| step_cost(session, fish));
    let (few, many) = (few?, many?);
    report.figure("A step of 300 fish", few / 1e6, UNIT, Target::None);
    report.figure(
        "A step of 2,000 fish against 300",
        many / few,
        "times",
        Target::AtMost(8.0),
    );
    Ok(())
}

/// On each core.
fn instructions(session: &mut Session, script: &str) -> Result<[u64; 2]> {
    let before = session.board().stats().instructions;
    session.run(script)?;
    let after = session.board().stats().instructions;
    Ok([0, 1].map(|core| after[core] - before[core]))
}

/// Without the picture, which `step` draws once however many steps it takes.
fn step_cost(session: &mut Session, fish: u32) -> Result<f64> {
    session.run(&format!(
        "reset\ncamera 0 -5 0 0 0\nset fish {fish}\nclear\nstep {SETTLING}"
    ))?;
    let mut total =
        |script: &str| instructions(session, script).map(|cores| cores.iter().sum::<u64>() as f64);
    let with_steps = total(&format!("step {}", MEASURED + 1))?;
    Ok((with_steps - total("step 1")?) / f64::from(MEASURED))
}

//! An estimate of the processor's part of each scene's frame on a real board, from instructions,
//! simulated misses and waits for the bridges.

use anyhow::Result;
use frazil::{Options, Session};
use frazil_board::Costs;

use crate::board::scene_names;
use crate::{Report, Target};

const CYCLES_IN_MS: f64 = 800_000.0;
// Assumed: no board has been measured.
const L2_CYCLES: u64 = 25;
const SDRAM_CYCLES: u64 = 100;
const STEPS: u32 = 10;

pub fn measure(report: &mut Report) -> Result<()> {
    let session = &mut Session::boot(Options::default())?;
    for scene in scene_names(session)? {
        session.run(&format!("pause\nscene {scene}\nstep 60"))?;
        // The profile's caches start empty, so the first step only fills them.
        session.board().start_profile();
        session.run("step")?;
        let before = totals(session);
        session.run(&"step\n".repeat(STEPS as usize))?;
        let cores = before.into_iter().zip(totals(session));
        let cycles = cores.map(|(before, after)| [0, 1, 2].map(|kind| after[kind] - before[kind]));
        let busier = cycles.max_by_key(|kinds| kinds.iter().sum::<u64>());
        let [run, misses, bridges] = busier.unwrap_or_default().map(|cycles| cycles as f64);
        let all = run + misses + bridges;

        let what = format!("{scene}: a step and its picture, on the busier core");
        let ms = all / f64::from(STEPS) / CYCLES_IN_MS;
        report.figure(&what, ms, "estimated ms", Target::None);
        for (what, part) in [("misses", misses), ("bridges", bridges)] {
            let what = format!("The {what}' share of that");
            report.figure(&what, 100.0 * part / all, "%", Target::None);
        }
    }
    Ok(())
}

/// Each core's cycles of instructions, of waiting for memory and of waiting for the bridges.
fn totals(session: &mut Session) -> [[u64; 3]; 2] {
    let mut cores = [Costs::default(); 2];
    for stack in session.board().profile() {
        cores[stack.core] += stack.costs;
    }
    let bridges = session.board().stats().bridge_waits;
    [0, 1].map(|core| {
        let costs = cores[core];
        let misses = L2_CYCLES * costs.l1_misses + SDRAM_CYCLES * costs.l2_misses;
        [costs.instructions, misses, bridges[core]]
    })
}

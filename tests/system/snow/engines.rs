//! The FPGA's engine against the ARM's.

use fastrand::Rng;

use super::appearance;
use crate::helpers::{Console, paused};

/// A line that changes the scene. Seeds favour the borders and corners.
fn random_change(rng: &mut Rng) -> String {
    let mut near_edge = |size: u32| [0, size - 1, rng.u32(..size)][rng.usize(..3)];
    let (col, row) = (near_edge(320), near_edge(240));
    match rng.u32(..9) {
        0 => format!("set alpha {:.3}", (3.5 * rng.f64()).min(2.6)),
        1 => format!("set beta {:.3}", 0.99 * rng.f64().sqrt()),
        2 => format!("set gamma {:.4}", rng.f64().powi(2)),
        3 => format!("set radius {}", rng.u32(..300).saturating_sub(60)),
        4 => format!("set color {}", ["red", "gold", "ice"][rng.usize(..3)]),
        _ => format!("plant {col} {row}"),
    }
}

#[test]
fn random_scripts_give_the_same_hash_after_every_step_and_the_same_picture() {
    let (mut arm, mut fpga) = (paused("snow"), paused("snow"));
    for (seed, alpha) in [(1, 1.0), (2, 2.6)] {
        let mut rng = Rng::with_seed(seed);
        let start = format!("reset\nset hud off\nset alpha {alpha}\nset beta 0.85\nset gamma 0.1");
        arm.ok(&start);
        fpga.ok(&format!("{start}\nset engine fpga"));
        for _ in 0..8 {
            let changes = [(); 3].map(|()| random_change(&mut rng)).join("\n");
            let script = format!("{changes}\nstep\nhash");
            assert_eq!(fpga.ok(&script), arm.ok(&script), "seed {seed}: {script}");
        }
        assert_eq!(fpga.ok("step 20\nstatus"), arm.ok("step 20\nstatus"));
        fpga.ok("set engine cpu");
        assert!(appearance(&mut fpga) == appearance(&mut arm), "seed {seed}");
    }
}

#[test]
fn changing_engine_in_mid_growth_leaves_no_trace() {
    const START: &str = "reset\nset hud off\npreset fall\nplant 0 0";
    let mut session = paused("snow");
    session.ok(&format!("{START}\nstep 45"));
    let expected = (session.ok("dump"), appearance(&mut session));
    session.ok(&format!(
        "{START}\nstep 10\nset engine fpga\nstep 20\nset engine cpu\nstep 15"
    ));
    assert!(appearance(&mut session) == expected.1);
    assert_eq!(session.ok("set engine fpga\ndump"), expected.0);
    assert_eq!(session.ok("hash"), expected.1.0);
}

#[test]
fn the_fpga_stops_at_the_border_too() {
    let mut session = paused("snow");
    session
        .ok("set engine fpga\nclear\npreset hexagon\nplant 314 120\nset speed 9\nplay\n@frames 3");
    assert_eq!(session.value("status", "step"), "5");
}

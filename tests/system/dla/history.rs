//! `dump growth`, and the present size in `status`.

use frazil::Session;

use super::{aggregate, number, small_crowd, table};
use crate::helpers::{Console, paused};

fn history(session: &mut Session) -> Vec<[f64; 3]> {
    table(session, "dump growth", "step,particles,rg")
}

fn radius_of_gyration(particles: &[[f64; 3]]) -> f64 {
    let mean = |of: &dyn Fn(&[f64; 3]) -> f64| {
        particles.iter().map(of).sum::<f64>() / particles.len() as f64
    };
    let (x, y) = (mean(&|at| at[0]), mean(&|at| at[1]));
    mean(&|at| (at[0] - x).powi(2) + (at[1] - y).powi(2)).sqrt()
}

#[test]
fn each_row_is_the_cluster_as_it_was_and_the_last_is_the_present() {
    let mut session = paused("dla");
    session.ok("set mode single\nstep 1234");
    let (rows, particles) = (history(&mut session), aggregate(&mut session));
    assert!((64..=129).contains(&rows.len()), "{}", rows.len());
    assert!(rows[0] == [0.0, 1.0, 0.0] && rows.is_sorted_by(|a, b| a[0] < b[0]));
    for &[step, count, radius] in &rows {
        assert_eq!(count, step + 1.0);
        let expected = radius_of_gyration(&particles[..count as usize]);
        assert!((radius - expected).abs() < 0.01, "{radius} for {expected}");
    }
    let present = ["step", "particles", "rg"].map(|name| number(&mut session, name));
    assert!(rows.last() == Some(&present) && present[0] == 1234.0);
}

#[test]
fn the_history_is_the_same_whether_played_or_stepped() {
    let mut session = small_crowd();
    session.ok("set decay 2\nset speed 7\nplay\n@frames 25\npause");
    let (played, steps) = (history(&mut session), number(&mut session, "step"));
    assert!(!played.is_sorted_by_key(|[_, count, _]| *count as u32));
    session.ok(&format!("clear\nseed 320 240\nstep {steps}"));
    assert_eq!(history(&mut session), played);
}

#[test]
fn the_history_starts_again_with_the_cluster() {
    let mut session = small_crowd();
    for (line, first) in [
        ("respawn", [30.0, 1.0, 0.0]),
        ("set mode laplace", [60.0, 1.0, 0.0]),
        ("set layout top", [90.0, 1.0, 0.0]),
        ("clear", [0.0, 0.0, 0.0]),
    ] {
        session.ok(&format!("step 30\n{line}"));
        assert_eq!(history(&mut session), [first], "{line}");
    }
}

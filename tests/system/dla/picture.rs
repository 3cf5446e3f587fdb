//! What the monitor shows.

use std::collections::BTreeSet;

use frazil::Session;
use frazil_fabric::Picture;

use super::{aggregate, number, small_crowd, walkers};
use crate::helpers::{Console, paused};

const BARE: &str = "set hud off\nset cursor off";

/// The pixels that differ from the top left one.
fn lit(session: &mut Session) -> BTreeSet<(usize, usize)> {
    let picture = session.picture().unwrap();
    let all = (0..Picture::WIDTH).flat_map(|x| (0..Picture::HEIGHT).map(move |y| (x, y)));
    all.filter(|&(x, y)| picture.pixel(x, y) != picture.pixel(0, 0))
        .collect()
}

#[test]
fn the_screen_shows_exactly_the_aggregate_and_the_walkers() {
    let mut session = paused("dla");
    session.ok(&format!(
        "{BARE}\nset walkers 1000\nset stride 8\nline 100 90 400 100\nstep 60"
    ));
    let stuck = aggregate(&mut session).into_iter();
    let stuck = BTreeSet::from_iter(stuck.map(|[x, y, _]| (x as usize, y as usize)));
    let free = walkers(&mut session).into_iter();
    let free = BTreeSet::from_iter(free.map(|[_, x, y]| (x as usize, y as usize)));
    assert!(lit(&mut session) == &stuck | &free);
    session.ok("set show-walkers off");
    assert!(lit(&mut session) == stuck);
    session.ok("clear");
    assert!(lit(&mut session).is_empty());
}

#[test]
fn a_dense_crowd_leaves_nothing_behind() {
    let mut session = paused("dla");
    session.ok(&format!(
        "{BARE}\nset walkers 150000\nstep 3\nset show-walkers off"
    ));
    let stuck = aggregate(&mut session).into_iter();
    assert!(lit(&mut session) == stuck.map(|[x, y, _]| (x as usize, y as usize)).collect());
    // At random, 150,000 walkers cover 1 − e^−0.488 of the pixels.
    session.ok("set show-walkers on");
    let covered = lit(&mut session).len() as f64 / (640.0 * 480.0);
    assert!(
        (covered.min(1.0 - covered) - 0.386).abs() < 0.005,
        "{covered}"
    );
}

#[test]
fn decaying_particles_are_green_and_dim_with_their_shade() {
    let mut session = small_crowd();
    session.ok(&format!("{BARE}\nset decay 8\nstep 110"));
    let picture = session.picture().unwrap();
    let looks = BTreeSet::from_iter(aggregate(&mut session).into_iter().map(|[x, y, shade]| {
        let [red, green, blue] = picture.pixel(x as usize, y as usize);
        assert!(green > red && green > blue);
        (shade as u8, green)
    }));
    assert!(
        looks.len() > 10 && looks.iter().is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1),
        "{looks:?}"
    );
    assert!(session.ok("set palette ember").is_empty() && session.picture().unwrap() != picture);
}

#[test]
fn the_picture_does_not_depend_on_how_often_it_was_drawn() {
    let mut session = small_crowd();
    session.ok(BARE);
    for mode in ["crowd", "single", "laplace"] {
        let start = format!("set mode {mode}\nclear\nseed 320 240");
        session.ok(&format!("{start}\nstep 100\nseed 300 220\nstep 100"));
        let expected = session.picture().unwrap();
        let steps = "step 20\n".repeat(5);
        session.ok(&format!(
            "{start}\nset graph on\n{steps}seed 300 220\nset graph off\n{steps}"
        ));
        assert_eq!(session.picture().unwrap(), expected, "{mode}");
    }
}

#[test]
fn the_view_zooms_out_to_hold_a_single_cluster() {
    let mut session = paused("dla");
    session.ok(&format!(
        "{BARE}\nset mode single\nclear\nseed 320 10\nstep 1000"
    ));
    let top = aggregate(&mut session)
        .iter()
        .fold(0.0, |top, [_, y, _]| y.min(top));
    assert!(top < -10.0);
    let highest = lit(&mut session).into_iter().map(|(_, y)| y).min().unwrap();
    assert!((16..32).contains(&highest), "{highest}");
}

#[test]
fn the_hud_shows_the_running_estimate_of_the_dimension() {
    let mut session = paused("dla");
    session.ok("set mode single");
    for (lines, estimator) in [
        ("step 500", "gyration"),
        ("step 500", "gyration"),
        ("seed 9 9", "boxes"),
    ] {
        session.ok(&format!("{lines}\n@frames 2"));
        assert_eq!(session.value("status", "estimator"), estimator);
        let expected = format!(
            "dimension {:.2} by {estimator}",
            number(&mut session, "dimension")
        );
        let text = session.board().fabric_mut().text();
        assert!(text.contains(&expected), "{text}");
    }
}

#[test]
fn every_preset_grows_something_to_see() {
    let mut session = paused("dla");
    let presets = session.ok("preset");
    for name in presets.lines().filter_map(|line| line.split(':').next()) {
        session.ok(&format!("reset\n{BARE}\nset show-walkers off"));
        session.ok(&format!("preset {name}\nstep 20"));
        let stuck = number(&mut session, "stuck");
        assert!(
            stuck > 0.0 && lit(&mut session).len() as f64 > stuck / 2.0,
            "{name}"
        );
    }
}

//! The large grid, and the single flake.

use frazil_models::snow::{Cell, Domain, Lattice};

use super::ice;
use crate::helpers::{Console, paused};

#[test]
fn a_flake_is_the_same_on_every_grid_until_it_feels_the_border() {
    let mut session = paused("snow");
    for (setup, steps) in [
        ("preset star", 200),
        ("set alpha 2.6\nset beta 0.6\nset radius 12", 40),
        ("preset fern", 200),
    ] {
        let grids = [
            ("small", Domain::SMALL),
            ("large", Domain::LARGE),
            ("single", Domain::SINGLE),
        ];
        let [small, large, single] = grids.map(|(grid, domain)| {
            session.ok(&format!("reset\n{setup}\nset grid {grid}\nstep {steps}"));
            let from_centre = |cell: Cell| Lattice::Hex.between(domain.centre(), cell);
            let flake = Vec::from_iter(ice(&mut session).into_iter().map(from_centre));
            (flake, session.value("status", "crystal"))
        });
        assert!(
            small.0.len() > 100 && small == large && small == single,
            "{setup}"
        );
    }
}

#[test]
fn a_change_of_grid_starts_afresh_from_the_centre_and_keeps_the_weather() {
    let mut session = paused("snow");
    session.ok("set beta 0.7\nplant 9 9\nstep 20\nset grid large");
    assert_eq!(session.ok("dump\nget beta"), "col,row\n640,480\nbeta=0.7\n");
    assert_eq!(session.value("status", "step"), "0");
    let grown = session.ok("plant 1279 959\nstep 5\ndump");
    assert!(grown.ends_with("1279,959\n"));
    assert_eq!(session.ok("set grid large\ndump"), grown);
}

#[test]
fn the_single_flake_says_why_it_takes_no_noise_and_no_other_seed() {
    let mut session = paused("snow");
    let before = session.ok("preset fern\nset grid single\nstep 30\ndump");
    for (line, cause) in [
        ("set sigma 0.01", "symmetry"),
        ("seed 100 100", "set grid large"),
        ("set engine fpga", "grid small"),
    ] {
        assert!(session.refused(line).contains(cause), "{line}");
    }
    assert_eq!(session.ok("@click 100 100\ndump"), before);
    assert!(session.notes().concat().contains("one flake"));
    assert_eq!(
        session.ok("clear\n@click 100 100\ndump"),
        "col,row\n1200,1200\n"
    );
}

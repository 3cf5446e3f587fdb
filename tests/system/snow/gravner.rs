//! The Gravner-Griffeath model.

use std::time::Duration;

use super::{assert_twelvefold, ice};
use crate::helpers::{Console, paused};

#[test]
fn the_fern_attaches_the_published_count_and_keeps_its_mass() {
    let mut session = paused("snow");
    session.ok("preset fern");
    // The seed, and 76,799 cells of 0.635 as rounded to 26 fraction bits.
    let mass = session.value("status", "mass");
    assert!((mass.parse::<f64>().unwrap() - 48_768.365).abs() < 1e-3);
    session.ok("step 500");
    let flake = ice(&mut session);
    assert_eq!(flake.len(), 1513);
    assert_twelvefold(&flake);
    assert_eq!(session.value("status", "mass"), mass);
}

#[test]
fn noise_follows_its_seed() {
    let mut session = paused("snow");
    let [first, other, again] = [7, 8, 7].map(|rng| {
        session.ok(&format!("reset\npreset fern\nset rng {rng}"));
        session.ok("set sigma 0.01\nstep 3\nhash")
    });
    assert!(first == again && first != other);
}

#[test]
fn dump_mass_lists_each_store() {
    let mut session = paused("snow");
    session.ok("preset fern\nset rho 0.7\nset kappa 0.25\nset mu 0.5\nset gg-gamma 0");
    session.ok("clear\nplant 0 0\nstep");
    // The whole table takes minutes to cross the cable.
    session.send(b"dump mass\r");
    session.board().run_for(Duration::from_millis(30)).unwrap();
    let text = String::from_utf8(session.board().uart_take()).unwrap();
    let expected = [
        "col,row,attached,boundary,crystal,vapour",
        "0,0,1,0.0000,1.0000,0.0000",
        "0,1,0,0.2625,0.1750,0.2625",
        "0,2,0,0.0000,0.0000,0.7000",
    ];
    assert!(text.contains(&expected.join("\r\n")), "{text}");
}

#[test]
fn only_the_ice_carries_over_from_one_model_to_the_other() {
    let mut session = paused("snow");
    let grown = session.ok("step 40\ndump");
    assert_eq!(session.ok("set model gravner\ndump"), grown);
    let count = ice(&mut session).len() as f64;
    let mass = count + 0.5 * (320.0 * 240.0 - count);
    assert_eq!(session.value("status", "mass"), format!("{mass:.4}"));
    assert_eq!(session.ok("set model reiter\ndump"), grown);
}

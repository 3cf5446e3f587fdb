//! The aggregation scene, and the accelerometers that steer it.

mod growth;
mod history;
mod picture;
mod sensors;

use frazil::Session;

use crate::helpers::{Console, paused};

/// The scene with few walkers in a small box, which is cheap to emulate.
fn small_crowd() -> Session {
    let mut session = paused("dla");
    session.ok("set walkers 1500\nset box-width 100\nset box-height 80\nclear\nseed 320 240");
    session
}

#[track_caller]
fn number(session: &mut Session, name: &str) -> f64 {
    session.value("status", name).parse().unwrap()
}

/// The rows of a `dump` with this header.
fn table(session: &mut Session, command: &str, header: &str) -> Vec<[f64; 3]> {
    let text = session.ok(command);
    let mut lines = text.lines();
    assert_eq!(lines.next(), Some(header));
    let fields = |line: &str| Vec::from_iter(line.split(',').map(|field| field.parse().unwrap()));
    lines.map(|line| fields(line).try_into().unwrap()).collect()
}

fn aggregate(session: &mut Session) -> Vec<[f64; 3]> {
    table(session, "dump", "x,y,shade")
}

fn walkers(session: &mut Session) -> Vec<[f64; 3]> {
    table(session, "dump walkers", "id,x,y")
}

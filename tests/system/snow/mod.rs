//! Scene snow.

mod engines;
mod gravner;
mod grids;
mod growth;
mod picture;
mod saving;
mod stopping;
mod view;

use std::collections::BTreeSet;

use frazil::Session;
use frazil_models::snow::Cell;

use crate::helpers::Console;

/// What `dump` lists.
fn ice(session: &mut Session) -> Vec<Cell> {
    let dump = session.ok("dump");
    let (header, rows) = dump.split_once('\n').expect("a header");
    let mark = match header {
        "col,row" => "",
        "col,row,neighbours" => ",8",
        _ => panic!("{header}"),
    };
    let rows = rows.lines().map(|row| row.strip_suffix(mark).unwrap());
    let pairs = rows.map(|row| row.split_once(',').unwrap());
    let cells = pairs.map(|(col, row)| Cell::new(col.parse().unwrap(), row.parse().unwrap()));
    cells.collect()
}

/// Everything that a user can see of the scene's state.
fn appearance(session: &mut Session) -> (String, Vec<u8>) {
    let hash = session.ok("hash");
    (hash, session.picture().unwrap().into_rgb())
}

/// A turn by 60° and one mirror, in axial coordinates, generate all the hexagon's symmetries.
fn assert_twelvefold(flake: &[Cell]) {
    let axial = |cell: &Cell| {
        let q = cell.col as i32 - 160;
        (q, cell.row as i32 - 120 - q.div_euclid(2))
    };
    let flake = BTreeSet::from_iter(flake.iter().map(axial));
    for &(q, r) in &flake {
        let is_symmetric = flake.contains(&(-r, q + r)) && flake.contains(&(r, q));
        assert!(is_symmetric, "({q}, {r}) lacks a twin");
    }
}

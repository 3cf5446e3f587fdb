//! The snow models against published results, float64 and each other.

mod engines;
mod gravner;
mod picture;
mod reiter;
mod sheet;
mod textbook;

use std::collections::BTreeSet;

use frazil_models::snow::Cell;

/// Runs a test on a stack that holds the models' grids, which the firmware keeps in statics.
fn with_room(test: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(64 << 20);
        builder.spawn_scoped(scope, test).unwrap();
    });
}

/// Axial coordinates (q, r) about the centre.
fn axial(cell: Cell) -> (i32, i32) {
    let q = cell.col as i32 - 160;
    (q, cell.row as i32 - 120 - q.div_euclid(2))
}

/// A turn by 60° and one mirror generate all twelve symmetries of the hexagon.
fn assert_twelvefold(ice: impl IntoIterator<Item = Cell>) {
    let ice: BTreeSet<_> = ice.into_iter().map(axial).collect();
    for &(q, r) in &ice {
        assert!(ice.contains(&(-r, q + r)), "({q}, {r}) has no turned twin");
        assert!(ice.contains(&(r, q)), "({q}, {r}) has no mirrored twin");
    }
}

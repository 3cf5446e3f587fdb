//! Snow crystals on a grid of 320 by 240 cells.
//!
//! [`Plain`] is the definition of Reiter's automaton (Chaos, Solitons & Fractals 23, 2005).
//! [`Fast`] and the FPGA's engine are held to it bit for bit. [`gravner`] is a second model.

mod cell;
mod fast;
pub mod gravner;
mod plain;
mod state;
mod weather;

pub use cell::{COLUMNS, Cell, Lattice, ROWS};
pub use fast::{Fast, Job};
pub use plain::{Plain, stepped};
pub use state::{Growth, ONE, State};
pub use weather::Weather;

/// Adds to a list of cells that has room for every cell it could be given.
fn push<T, const CELLS: usize>(list: &mut heapless::Vec<T, CELLS>, cell: T) {
    let pushed = list.push(cell);
    debug_assert!(pushed.is_ok(), "a list holds each cell at most once");
}

//! Snow crystals: two models, their engines and their picture.
//!
//! [`Plain`] is the definition of Reiter's automaton (Chaos, Solitons & Fractals 23, 2005).
//! [`Fast`] and the FPGA's engine run it on the small grid, bit for bit. A [`Sheet`] runs it on any
//! other [`Domain`], and the second model, [`gravner`], on all of them.

mod cell;
mod domain;
mod fast;
pub mod gravner;
pub mod picture;
mod plain;
mod sheet;
mod state;
mod weather;

pub use cell::{COLUMNS, Cell, Lattice, ROWS};
pub use domain::Domain;
pub use fast::Fast;
pub use plain::{Plain, stepped};
pub use sheet::{Model, Sheet};
pub use state::{Growth, ONE, State, Tag};
pub use weather::Weather;

/// Half of a step's work, for one core.
pub type Job<'a> = &'a mut (dyn FnMut() + Send);

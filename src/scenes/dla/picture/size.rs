//! The size of the picture.

use frazil_models::dla::{HEIGHT, WIDTH};

pub const COLUMNS: usize = WIDTH as usize;
pub const ROWS: usize = HEIGHT as usize;

/// A row of palette indices, four to a word as in video RAM.
pub type Row = [u32; COLUMNS / 4];

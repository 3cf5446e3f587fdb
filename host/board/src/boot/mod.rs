//! From a reset to the first instruction of the program.

mod card;
mod rom;
mod stand_in;

pub(crate) use rom::{Source, start};

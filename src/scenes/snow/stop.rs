//! When `stop` pauses play: at the border, then after each further spell of growth, and for good
//! before the sky is solid ice.

use serde::{Deserialize, Serialize};

use super::grid::Grid;

/// The ice that a spell adds, and the ice of a full sky, in tenths of the grid. One plate that
/// just touches the border covers 56%.
const SPELL: u32 = 1;
const FULL: u32 = 6;

#[derive(Default, Serialize, Deserialize)]
pub struct Stop {
    /// The count of ice at which the spell ends, once ice has grown onto the border.
    spell_end: Option<u32>,
}

impl Stop {
    /// Starts a spell now.
    pub fn at_border(grid: &Grid) -> Self {
        Self {
            spell_end: Some(grid.ice() + tenths(grid, SPELL)),
        }
    }

    /// Why the step that has just been taken is one to pause after, if it is.
    pub fn after_step(
        &mut self,
        grid: &Grid,
        reached_border: bool,
        is_playing: bool,
    ) -> Option<&'static str> {
        let reason = match self.spell_end {
            None if reached_border => "ice has reached the border",
            Some(end) if is_playing && grid.ice() >= end => {
                "ice has covered another tenth of the sky"
            }
            _ => return None,
        };
        *self = Self::at_border(grid);
        Some(reason)
    }

    /// Whether there is no room to play on.
    pub fn is_full(&self, grid: &Grid) -> bool {
        match grid.domain().is_folded {
            true => self.spell_end.is_some(),
            false => grid.ice() >= tenths(grid, FULL),
        }
    }
}

fn tenths(grid: &Grid, count: u32) -> u32 {
    (grid.domain().columns * grid.domain().rows) as u32 / 10 * count
}

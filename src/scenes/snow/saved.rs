//! The scene as a checksum and as a saved state.
//!
//! Cells are written column by column, with their vapour as a difference from the cell before: the
//! field is smooth, and small numbers take few bytes. Version 1 has every cell of the small grid.
//! Version 2 has only the disturbed ones, the heights of Reiter's ice, the view and the history.

use core::mem::replace;
use core::ops::Range;

use frazil_models::snow::gravner::Masses;
use frazil_models::snow::{Cell, State};

use super::palette::Palette;
use super::parameters::{COLOR, STOP};
use super::stop::Stop;
use super::{Growth, Snow, View};
use crate::Result;
use crate::scenes::play::Play;
use crate::scenes::{Checksum, Context, Saved, StateReader, StateWriter};

pub const VERSION: u16 = 2;

/// A cell of the Gravner-Griffeath model starts with a number, whose low bits tell what it is.
const KIND_BITS: u32 = 2;
/// The rest is the difference in vapour.
const FREE: i64 = 0;
/// The same, and its boundary and crystal masses follow.
const BOUNDARY: i64 = 1;
/// The rest is its mass, and its ink follows.
const ATTACHED: i64 = 2;

impl Saved for Snow {
    /// Tags are left out: they belong to the picture, not the model.
    fn hash(&mut self, context: &mut Context, checksum: &mut Checksum) -> Result {
        let grid = &self.grid;
        for cell in grid.domain().computed() {
            checksum.word(grid.get(cell, context.fpga)?.s());
            if grid.config().is_gravner() {
                let stores = grid.masses(cell).stores().map(u32::to_le_bytes);
                checksum.bytes(stores.as_flattened());
            }
        }
        Ok(())
    }

    fn save(&mut self, context: &mut Context, state: &mut StateWriter) -> Result {
        state.put(&(self.story_step, self.noise_step))?;
        self.palette.save(state)?;
        let (grid, mut last) = (&self.grid, 0);
        let mut difference = |word: u32| word.wrapping_sub(replace(&mut last, word)) as i32;
        for col in grid.domain().computed_columns() {
            let rows = grid.disturbed_rows(col);
            state.put(&rows)?;
            for cell in rows.map(|row| Cell::new(col, row)) {
                if !grid.config().is_gravner() {
                    state.put(&difference(grid.get(cell, context.fpga)?.to_bits()))?;
                    continue;
                }
                let [boundary, crystal, vapour] = grid.masses(cell).stores();
                let mut lead = |kind| i64::from(difference(vapour)) << KIND_BITS | kind;
                match grid.tag(cell, context.fpga)? {
                    Some(tag) => {
                        state.put(&(i64::from(crystal) << KIND_BITS | ATTACHED, tag.ink()))
                    }
                    None if boundary | crystal == 0 => state.put(&lead(FREE)),
                    None => state.put(&(lead(BOUNDARY), boundary, crystal)),
                }?;
            }
        }
        state.put(&(&self.stop, &self.view, &self.growth))
    }

    fn load(&mut self, version: u16, state: &mut StateReader, context: &mut Context) -> Result {
        let had_reached_border = version == 1 && state.take()?;
        (self.story_step, self.noise_step) = state.take()?;
        self.palette = Palette::load(context.get(COLOR), state)?;
        self.load_cells(version, state, context)?;
        if version > 1 {
            self.stop = state.take()?;
            self.view = state.take_if(|view: &View| view.suits(&self.grid))?;
            self.growth =
                state.take_if(|growth: &Growth| growth.suits(&self.grid, context.step()))?;
            return Ok(());
        }
        if !self.grid.config().is_gravner() {
            self.grid.raise_by_shape(context.fpga)?;
        }
        if had_reached_border {
            self.stop = Stop::at_border(&self.grid);
            // Version 1 does not tell whether play had stopped there.
            if context.get(STOP) {
                context.run.play.shift(Play::Playing, Play::Halted);
            }
        }
        Ok(())
    }
}

impl Snow {
    fn load_cells(
        &mut self,
        version: u16,
        state: &mut StateReader,
        context: &mut Context,
    ) -> Result {
        let (domain, mut word) = (self.grid.domain(), 0u32);
        for col in domain.computed_columns() {
            let all = domain.computed_rows(col);
            let is_inside = |rows: &Range<usize>| {
                rows.is_empty() || all.start <= rows.start && rows.end <= all.end
            };
            let rows = if version == 1 {
                all
            } else {
                state.take_if(is_inside)?
            };
            for cell in rows.map(|row| Cell::new(col, row)) {
                let is_known =
                    |ink: Option<u8>| ink.is_none_or(|ink| self.palette.color_of(ink).is_some());
                if self.grid.config().is_gravner() {
                    let (ink, masses) = take_masses(version, state, &mut word)?;
                    if !masses.is_possible() || !is_known(ink) {
                        return Err(StateReader::damaged());
                    }
                    self.grid.set_masses(cell, masses, ink.unwrap_or_default());
                } else {
                    word = word.wrapping_add_signed(state.take()?);
                    let loaded = State::from_bits(word);
                    if loaded.to_bits() != word || !is_known(loaded.tag().map(|tag| tag.ink())) {
                        return Err(StateReader::damaged());
                    }
                    self.grid.set(cell, loaded, context.fpga)?;
                }
            }
        }
        Ok(())
    }
}

/// Reads a cell of the Gravner-Griffeath model, with its ink if it is attached.
fn take_masses(
    version: u16,
    state: &mut StateReader,
    last: &mut u32,
) -> Result<(Option<u8>, Masses)> {
    let mut vapour = |difference: i32| {
        *last = last.wrapping_add_signed(difference);
        *last
    };
    let (ink, (boundary, crystal), vapour) = if version == 1 {
        let (ink, solids, difference) = state.take()?;
        (ink, solids, vapour(difference))
    } else {
        let lead: i64 = state.take()?;
        let rest = lead >> KIND_BITS;
        match lead & ((1 << KIND_BITS) - 1) {
            FREE => (None, (0, 0), vapour(rest as i32)),
            BOUNDARY => (None, state.take()?, vapour(rest as i32)),
            ATTACHED => (Some(state.take()?), (0, rest as u32), 0),
            _ => return Err(StateReader::damaged()),
        }
    };
    let is_attached = Option::is_some(&ink);
    Ok((
        ink,
        Masses {
            is_attached,
            boundary,
            crystal,
            vapour,
        },
    ))
}

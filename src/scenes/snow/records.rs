//! The cells written out: as tables, as a checksum and as a saved state.

use core::fmt::{self, Display};

use frazil_models::snow::gravner::{Masses, UNIT};
use frazil_models::snow::{COLUMNS, Cell, ONE, ROWS, State};

use super::grid::Grid;
use super::palette::Palette;
use super::parameters::Engine;
use crate::console::Output;
use crate::devices::Fpga;
use crate::scenes::{Checksum, StateReader, StateWriter};
use crate::{Result, refuse};

/// Writes the cell at `index` and then `mark` if it is ice, and tells whether there are more cells.
pub fn ice_row(
    grid: &Grid,
    index: usize,
    mark: &str,
    fpga: &mut Fpga,
    out: &mut dyn Output,
) -> Result<bool> {
    let cell @ Cell { col, row } = Cell::from_index(index);
    if grid.get(cell, fpga)?.is_ice() {
        writeln!(out, "{col},{row}{mark}");
    }
    Ok(has_next(index))
}

/// The same for a cell that is not ice, with its water.
pub fn field_row(grid: &Grid, index: usize, fpga: &mut Fpga, out: &mut dyn Output) -> Result<bool> {
    let cell @ Cell { col, row } = Cell::from_index(index);
    let state = grid.get(cell, fpga)?;
    if !state.is_ice() {
        let water = match grid.config().engine {
            Engine::Gravner => decimal(stores(grid.masses(cell)).map(u64::from).iter().sum(), UNIT),
            Engine::Arm | Engine::Fpga => decimal(state.s().into(), ONE),
        };
        writeln!(out, "{col},{row},{water}");
    }
    Ok(has_next(index))
}

/// The same for any cell, with its masses.
pub fn mass_row(grid: &Grid, index: usize, out: &mut dyn Output) -> Result<bool> {
    if grid.config().engine != Engine::Gravner {
        refuse!("only model gravner has masses; try dump ice or dump field");
    }
    let cell @ Cell { col, row } = Cell::from_index(index);
    let masses = grid.masses(cell);
    let [b, c, d] = stores(masses).map(|mass| decimal(mass.into(), UNIT));
    writeln!(
        out,
        "{col},{row},{},{b},{c},{d}",
        u8::from(masses.ink.is_some())
    );
    Ok(has_next(index))
}

fn has_next(index: usize) -> bool {
    index + 1 < COLUMNS * ROWS
}

/// Takes in every cell. Inks are left out: they belong to the picture, not the model.
pub fn hash(grid: &Grid, fpga: &mut Fpga, checksum: &mut Checksum) -> Result {
    for cell in Cell::all() {
        checksum.word(grid.get(cell, fpga)?.s());
        if grid.config().engine == Engine::Gravner {
            for mass in stores(grid.masses(cell)) {
                checksum.word(mass);
            }
        }
    }
    Ok(())
}

/// Writes every cell, with its vapour as a difference from the cell before: the field is smooth,
/// and small numbers take few bytes.
pub fn save(grid: &Grid, fpga: &mut Fpga, state: &mut StateWriter) -> Result {
    let mut last = 0;
    let mut difference = |word: u32| word.wrapping_sub(core::mem::replace(&mut last, word)) as i32;
    for cell in Cell::all() {
        if grid.config().engine == Engine::Gravner {
            let masses = grid.masses(cell);
            let vapour = difference(masses.vapour);
            state.put(&(masses.ink, masses.boundary, masses.crystal, vapour))?;
        } else {
            state.put(&difference(grid.get(cell, fpga)?.to_bits()))?;
        }
    }
    Ok(())
}

/// Reads what `save` wrote into a cleared grid, and counts the ice.
pub fn load(
    grid: &mut Grid,
    palette: &Palette,
    fpga: &mut Fpga,
    state: &mut StateReader,
) -> Result<u32> {
    let (mut word, mut ice) = (0u32, 0);
    for cell in Cell::all() {
        let (ink, is_valid) = if grid.config().engine == Engine::Gravner {
            let (ink, boundary, crystal, difference) = state.take()?;
            word = word.wrapping_add_signed(difference);
            let masses = Masses {
                ink,
                boundary,
                crystal,
                vapour: word,
            };
            grid.set_masses(cell, masses);
            (ink, masses.is_possible())
        } else {
            word = word.wrapping_add_signed(state.take()?);
            let loaded = State::from_bits(word);
            grid.set(cell, loaded, fpga)?;
            (loaded.ink(), loaded.to_bits() == word)
        };
        if !is_valid || ink.is_some_and(|ink| !palette.has(ink)) {
            return Err(StateReader::damaged());
        }
        ice += u32::from(ink.is_some());
    }
    Ok(ice)
}

fn stores(masses: Masses) -> [u32; 3] {
    [masses.boundary, masses.crystal, masses.vapour]
}

/// `value` / `one` to four decimals, without the cost of formatting a float.
fn decimal(value: u64, one: u32) -> impl Display {
    const SCALE: u32 = 10_000;
    let scaled = ((value * u64::from(SCALE) + u64::from(one / 2)) >> one.ilog2()) as u32;
    fmt::from_fn(move |f| write!(f, "{}.{:04}", scaled / SCALE, scaled % SCALE))
}

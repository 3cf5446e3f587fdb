//! Reiter's automaton as it is defined, with no thought for speed.

use core::ops::{Index, IndexMut};

use super::{COLUMNS, Cell, Growth, ONE, ROWS, State, Tag, Weather};

/// The reference model. Index it by [`Cell`] to read a cell, or to seed one with [`State::ice`].
#[derive(Clone, PartialEq, Eq)]
pub struct Plain {
    cells: [[State; ROWS]; COLUMNS],
}

impl Plain {
    /// A grid with s = `beta` everywhere.
    pub fn new(beta: u32) -> Self {
        Self {
            cells: [[State::vapour(beta as i32); ROWS]; COLUMNS],
        }
    }

    /// Follows a change of β.
    pub fn shift(&mut self, difference: i32) {
        for state in self.cells.as_flattened_mut() {
            *state = state.shifted(difference);
        }
    }

    /// Steps all cells at once. Those that freeze take `tag`.
    pub fn step(&mut self, weather: &Weather, tag: impl Into<Tag>) -> Growth {
        let (before, tag) = (self.clone(), tag.into());
        let mut receptive = [[false; ROWS]; COLUMNS];
        for ice in Cell::all().filter(|&cell| before[cell].is_ice()) {
            for cell in weather.lattice.neighbours(ice).chain([ice]) {
                receptive[cell.col][cell.row] = true;
            }
        }
        let is_receptive = |cell: Cell| receptive[cell.col][cell.row];

        let mut growth = Growth::default();
        for cell in Cell::all().filter(|&cell| !before[cell].is_ice()) {
            self[cell] = stepped(cell, weather, tag, |cell| before[cell], is_receptive);
            if self[cell].is_ice() {
                growth.count(cell.is_on_border());
            }
        }
        growth
    }
}

/// One cell after a step, from the grid before it. If it freezes, it takes `tag`.
///
/// Ice and its neighbours are receptive. With u = 0 on receptive cells, u = β beyond the grid and
/// u = s elsewhere: s′ = s + γ·receptive + k·(Σ₆u − 6u).
pub fn stepped(
    cell: Cell,
    weather: &Weather,
    tag: Tag,
    before: impl Fn(Cell) -> State,
    is_receptive: impl Fn(Cell) -> bool,
) -> State {
    let u = |cell: Option<Cell>| match cell {
        Some(cell) if is_receptive(cell) => 0,
        Some(cell) => before(cell).s() as i32,
        None => weather.beta as i32,
    };
    let (offsets, own) = (weather.lattice.offsets(cell.col).iter(), u(Some(cell)));
    let laplacian = offsets.map(|&to| u(cell.offset(to)) - own).sum();
    let added = weather.gamma * u32::from(is_receptive(cell));
    let s = (before(cell).s() + added) as i32 + weather.diffusion(laplacian);

    if before(cell).is_ice() {
        before(cell)
    } else if weather.holds(cell) {
        State::vapour(weather.beta as i32)
    } else if s < ONE as i32 {
        State::vapour(s)
    } else {
        State::ice(tag)
    }
}

impl Index<Cell> for Plain {
    type Output = State;

    fn index(&self, cell: Cell) -> &State {
        &self.cells[cell.col][cell.row]
    }
}

impl IndexMut<Cell> for Plain {
    fn index_mut(&mut self, cell: Cell) -> &mut State {
        &mut self.cells[cell.col][cell.row]
    }
}

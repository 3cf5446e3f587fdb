//! Reiter's automaton as the ARM runs it, bit-exact with [`Plain`](super::Plain).
//!
//! The grid holds only u, so the dense pass is pure diffusion, in place: 310 KiB, which stays
//! in the L2 cache. The few receptive cells that are not yet ice keep their s in lists. The grid
//! is cut into strips of eight columns; the cores share the strips, and skip those that the
//! disturbance has not reached.

mod column;
mod diffuse;
mod frontier;
mod site;
mod strip;

use self::column::Column;
use self::site::WIDTH;
use self::strip::Strip;
use super::{COLUMNS, Cell, Growth, Job, Lattice, State, Weather};

const STRIPS: usize = COLUMNS / WIDTH;

/// The fast engine. It is large, and all zeros when new, to suit a `static`.
pub struct Fast {
    strips: [Strip; STRIPS],
    lattice: Lattice,
    beta: i32,
    /// What lies beside the grid: all β.
    outside: Column,
    /// What each core carries from strip to strip; see [`diffuse`](diffuse::diffuse).
    sums: [Column; 2],
}

impl Default for Fast {
    fn default() -> Self {
        Self::new()
    }
}

impl Fast {
    /// An empty hexagonal grid with β = 0.
    pub const fn new() -> Self {
        Self {
            strips: [const { Strip::new() }; STRIPS],
            lattice: Lattice::Hex,
            beta: 0,
            outside: Column::filled(0),
            sums: [Column::filled(0); 2],
        }
    }

    /// Sets s = β everywhere, on the weather's lattice.
    pub fn clear(&mut self, weather: &Weather) {
        self.lattice = weather.lattice;
        self.beta = weather.beta as i32;
        self.outside = Column::filled(self.beta);
        for strip in &mut self.strips {
            strip.clear(self.beta);
        }
    }

    /// Moves every cell that is not ice by the change in β.
    pub fn set_beta(&mut self, beta: u32) {
        let difference = beta as i32 - self.beta;
        self.beta = beta as i32;
        if difference != 0 {
            self.outside = Column::filled(self.beta);
            for strip in &mut self.strips {
                strip.shift(difference, self.beta);
            }
        }
    }

    /// The state of a cell. Tags are not kept.
    pub fn get(&self, cell: Cell) -> State {
        self.strips[cell.col / WIDTH].get(cell)
    }

    /// The water that is free to diffuse, u.
    pub fn vapour(&self, cell: Cell) -> u32 {
        self.strips[cell.col / WIDTH].u(cell) as u32
    }

    /// Seeds or restores a cell. Ice stays as it is.
    pub fn set(&mut self, cell: Cell, state: State) {
        let strip = &mut self.strips[cell.col / WIDTH];
        if !state.is_ice() {
            strip.set_s(cell, state.s() as i32, self.beta);
        } else if !strip.get(cell).is_ice() {
            strip.freeze(cell);
            self.surround(cell);
        }
    }

    /// Steps all cells at once. Those that freeze are told to `on_ice`.
    ///
    /// `join` must run both jobs to their end, in any order or at the same time. A new β takes
    /// effect as by [`Fast::set_beta`]; the lattice is the one given to [`Fast::clear`].
    pub fn step(
        &mut self,
        weather: &Weather,
        join: impl FnOnce(Job, Job),
        mut on_ice: impl FnMut(Cell),
    ) -> Growth {
        self.set_beta(weather.beta);
        let weather = &Weather {
            lattice: self.lattice,
            ..*weather
        };
        let seam = self.plan();
        let (outside, [left_sum, right_sum]) = (&self.outside, &mut self.sums);
        left_sum.set_to_sum(outside, self.strips[0].first_column());
        let (left, right) = self.strips.split_at_mut(seam);
        let east_of_seam = *right.first().map_or(outside, Strip::first_column);
        right_sum.set_to_sum(
            left.last().map_or(outside, Strip::last_column),
            &east_of_seam,
        );
        join(
            &mut || sweep(left, 0, (left_sum, &east_of_seam), weather),
            &mut || sweep(right, seam, (right_sum, outside), weather),
        );

        let mut growth = Growth::default();
        for index in 0..STRIPS {
            let mut done = 0;
            while let Some(cell) = self.strips[index].fresh_cell(index * WIDTH, done) {
                self.surround(cell);
                growth.count(cell.is_on_border());
                on_ice(cell);
                done += 1;
            }
        }
        growth
    }

    /// Wakes the strips that can change, and finds the seam that halves their work.
    fn plan(&mut self) -> usize {
        let mut middles = [0; STRIPS];
        let mut total = 0;
        let mut west = false;
        for (index, middle) in middles.iter_mut().enumerate() {
            let east = self.strips.get(index + 1).is_some_and(|it| it.disturbed);
            let strip = &mut self.strips[index];
            strip.awake = west | strip.disturbed | east;
            west = strip.disturbed;
            *middle = total + strip.work() / 2;
            total += strip.work();
        }
        middles.partition_point(|&work| work < total / 2)
    }

    fn surround(&mut self, ice: Cell) {
        for cell in self.lattice.neighbours(ice) {
            self.strips[cell.col / WIDTH].make_receptive(cell);
        }
    }
}

/// Steps a run of strips, numbered from `first`, from the sum at its western end.
fn sweep(
    mut strips: &mut [Strip],
    first: usize,
    (west, east_end): (&mut Column, &Column),
    weather: &Weather,
) {
    // A strip sleeps only between calm ones, so across it `west` stays right: all 2β.
    let mut first_col = first * WIDTH;
    while let Some((strip, rest)) = strips.split_first_mut() {
        if strip.awake {
            let east = rest.first().map_or(east_end, Strip::first_column);
            strip.step(first_col, (west, east), weather);
        }
        first_col += WIDTH;
        strips = rest;
    }
}

/// Adds to a list of cells that has room for every cell it could be given.
fn push<T, const CELLS: usize>(list: &mut heapless::Vec<T, CELLS>, cell: T) {
    let pushed = list.push(cell);
    debug_assert!(pushed.is_ok(), "a list holds each cell at most once");
}

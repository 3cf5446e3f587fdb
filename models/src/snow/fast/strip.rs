//! A few columns of the grid, with all that is needed to step them on either core.

use heapless::Vec;

use super::column::{BODY, Column, WORDS};
use super::diffuse::diffuse;
use super::frontier::Frontier;
use super::push;
use super::site::{SITES, Site, WIDTH};
use crate::snow::{Cell, ONE, ROWS, State, Weather};

const CELLS: usize = WIDTH * ROWS;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Kind {
    /// Not receptive: u = s.
    Vapour,
    /// Beside ice: u = 0, and s is in the frontier list.
    Frontier,
    /// u = 0.
    Ice,
}

pub struct Strip {
    u: [Column; WIDTH],
    kinds: [Kind; SITES],
    frontier: Frontier,
    /// Ice on the grid's border. Other ice has only receptive neighbours, so its u stays 0 by
    /// itself; into this, vapour leaks from beyond the grid.
    border_ice: Vec<Site, CELLS>,
    /// What froze in the last step.
    fresh: Vec<Site, CELLS>,
    /// False only while every cell is vapour at exactly β.
    pub disturbed: bool,
    /// Whether this step can change the strip.
    pub awake: bool,
}

impl Strip {
    pub const fn new() -> Self {
        Self {
            u: [Column::filled(0); WIDTH],
            kinds: [Kind::Vapour; SITES],
            frontier: Frontier::new(),
            border_ice: Vec::new(),
            fresh: Vec::new(),
            disturbed: false,
            awake: false,
        }
    }

    pub fn clear(&mut self, beta: i32) {
        self.u.fill(Column::filled(beta));
        self.kinds.fill(Kind::Vapour);
        self.frontier.clear();
        self.border_ice.clear();
        self.fresh.clear();
        self.disturbed = false;
    }

    pub fn first_column(&self) -> &Column {
        &self.u[0]
    }

    pub fn last_column(&self) -> &Column {
        &self.u[WIDTH - 1]
    }

    /// The cost of a step, in cells of the dense pass. A frontier cell costs about two.
    pub fn work(&self) -> usize {
        usize::from(self.awake) * (CELLS + 2 * self.frontier.len())
    }

    pub fn fresh_cell(&self, first_col: usize, index: usize) -> Option<Cell> {
        self.fresh.get(index).map(|site| site.cell(first_col))
    }

    pub fn u(&self, cell: Cell) -> i32 {
        self.u[cell.col % WIDTH].0[Column::word_of(cell.row)]
    }

    pub fn get(&self, cell: Cell) -> State {
        let site = Site::of(cell);
        match self.kinds[site.0] {
            Kind::Vapour => State::vapour(self.u(cell)),
            Kind::Frontier => State::vapour(self.frontier.get(site)),
            Kind::Ice => State::ice(0),
        }
    }

    /// Gives a cell that is not ice a new s.
    pub fn set_s(&mut self, cell: Cell, s: i32, beta: i32) {
        let site = Site::of(cell);
        match self.kinds[site.0] {
            Kind::Vapour => {
                self.disturbed |= s != beta;
                self.replace_u(cell, s);
            }
            Kind::Frontier => self.frontier.set(site, s),
            Kind::Ice => {}
        }
    }

    #[inline]
    pub fn make_receptive(&mut self, cell: Cell) {
        let site = Site::of(cell);
        if self.kinds[site.0] == Kind::Vapour {
            self.kinds[site.0] = Kind::Frontier;
            self.disturbed = true;
            let s = self.replace_u(cell, 0);
            self.frontier.add(site, s);
        }
    }

    /// Turns a cell that is not ice into ice. Its neighbours are the caller's concern.
    pub fn freeze(&mut self, cell: Cell) {
        let site = Site::of(cell);
        self.make_receptive(cell);
        self.frontier.remove(site);
        self.mark_ice(site, cell);
    }

    /// Follows a change of β to `beta`.
    pub fn shift(&mut self, difference: i32, beta: i32) {
        let shifted = |s: i32| State::vapour(s + difference).s() as i32;
        for site in Site::all() {
            if self.kinds[site.0] == Kind::Vapour {
                let u = self.u_mut(site);
                *u = shifted(*u);
            }
        }
        self.frontier.update(|_, s| shifted(s));
        for column in &mut self.u {
            column.set_outside(beta);
            column.refresh_halos();
        }
    }

    /// Steps the strip between its neighbours. `west` and `east` are as for [`diffuse`].
    pub fn step(
        &mut self,
        first_col: usize,
        (west, east): (&mut Column, &Column),
        weather: &Weather,
    ) {
        let beta = weather.beta as i32;
        self.fresh.clear();
        diffuse(west, &mut self.u, east, weather);
        for site in &self.border_ice {
            words_mut(&mut self.u)[site.0] = 0;
        }
        if weather.radius != 0 {
            self.hold(first_col, weather);
        }
        let (u, fresh) = (words_mut(&mut self.u), &mut self.fresh);
        self.frontier
            .absorb(u, weather.gamma as i32, |site| push(fresh, site));
        if weather.overshoots() {
            self.clamp();
        }
        for index in 0..self.fresh.len() {
            let site = self.fresh[index];
            self.mark_ice(site, site.cell(first_col));
        }
        self.u.iter_mut().for_each(Column::refresh_halos);
        if !self.disturbed {
            // A disturbance comes in from the side, one column in a step.
            let is_calm = |column: &Column| column.0.iter().all(|&u| u == beta);
            self.disturbed = !(is_calm(self.first_column()) && is_calm(self.last_column()));
        }
    }

    /// Puts the cells outside the radius back to β.
    fn hold(&mut self, first_col: usize, weather: &Weather) {
        let beta = weather.beta as i32;
        for col in first_col..first_col + WIDTH {
            let free = weather.free_rows(col);
            for row in (0..free.start.min(ROWS)).chain(free.end..ROWS) {
                let site = Site::of(Cell::new(col, row));
                let is_vapour = self.kinds[site.0] == Kind::Vapour;
                *self.u_mut(site) = if is_vapour { beta } else { 0 };
            }
        }
        // The sparse pass has yet to add γ.
        let held = beta - weather.gamma as i32;
        let holds = |site: Site| weather.holds(site.cell(first_col));
        self.frontier
            .update(|site, s| if holds(site) { held } else { s });
    }

    /// Above α = 2, vapour can fall below 0, or freeze far from any ice.
    fn clamp(&mut self) {
        for (col, column) in self.u.iter_mut().enumerate() {
            for word in BODY {
                let u = &mut column.0[word];
                if !(0..ONE as i32).contains(u) && core::mem::take(u) > 0 {
                    push(&mut self.fresh, Site(col * WORDS + word));
                }
            }
        }
    }

    fn mark_ice(&mut self, site: Site, cell: Cell) {
        self.kinds[site.0] = Kind::Ice;
        self.disturbed = true;
        if cell.is_on_border() {
            push(&mut self.border_ice, site);
        }
    }

    fn u_mut(&mut self, site: Site) -> &mut i32 {
        &mut words_mut(&mut self.u)[site.0]
    }

    fn replace_u(&mut self, cell: Cell, u: i32) -> i32 {
        let old = core::mem::replace(self.u_mut(Site::of(cell)), u);
        if Column::is_in_halo(Column::word_of(cell.row)) {
            self.u[cell.col % WIDTH].refresh_halos();
        }
        old
    }
}

fn words_mut(columns: &mut [Column; WIDTH]) -> &mut [i32; SITES] {
    bytemuck::must_cast_mut(columns)
}

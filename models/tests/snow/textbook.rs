//! Both models as their papers state them: every cell of any domain, a phase at a time.

use frazil_models::snow::gravner::{Climate, FULL, Masses, Rate, UNIT};
use frazil_models::snow::{Cell, Domain, Lattice, Model, ONE, Weather};

/// For Reiter, s is `vapour`.
#[derive(Clone)]
pub struct Textbook {
    domain: Domain,
    calm: u32,
    masses: Vec<Masses>,
}

impl Textbook {
    pub fn new(domain: Domain, calm: u32) -> Self {
        let vapour = Masses {
            vapour: calm,
            ..Masses::default()
        };
        let masses = vec![vapour; domain.columns * domain.rows];
        Self {
            domain,
            calm,
            masses,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let domain = self.domain;
        (0..domain.columns)
            .flat_map(move |col| domain.rows_of(col).map(move |row| Cell::new(col, row)))
    }

    pub fn get(&self, cell: Cell) -> Masses {
        self.masses[cell.col * self.domain.rows + cell.row]
    }

    pub fn at(&mut self, cell: Cell) -> &mut Masses {
        &mut self.masses[cell.col * self.domain.rows + cell.row]
    }

    pub fn set_calm(&mut self, model: Model, calm: u32) {
        let difference = calm as i32 - std::mem::replace(&mut self.calm, calm) as i32;
        let most = if model == Model::Reiter {
            ONE - 1
        } else {
            FULL
        };
        for masses in self
            .masses
            .iter_mut()
            .filter(|it| !it.is_attached && difference != 0)
        {
            masses.vapour = masses.vapour.saturating_add_signed(difference).min(most);
        }
    }

    pub fn step_reiter(&mut self, weather: &Weather) {
        self.set_calm(Model::Reiter, weather.beta);
        let mut diffusing = self.clone();
        for cell in self
            .cells()
            .filter(|&cell| self.get(cell).is_attached || self.touching(cell) > 0)
        {
            diffusing.at(cell).vapour = 0;
        }
        let before = self.clone();
        for cell in before.free_cells() {
            let around = diffusing
                .around(cell)
                .map(|it| it.map_or(weather.beta, |it| it.vapour) as i32);
            let laplacian = around.sum::<i32>() - 6 * diffusing.get(cell).vapour as i32;
            let added = weather.gamma * u32::from(before.touching(cell) > 0);
            let s = (before.get(cell).vapour + added) as i32 + weather.diffusion(laplacian);
            let s = if weather.holds(cell) {
                weather.beta
            } else {
                s.max(0) as u32
            };
            let masses = self.at(cell);
            (masses.vapour, masses.is_attached) = (s, s >= ONE);
        }
    }

    pub fn step_gravner(&mut self, climate: &Climate) {
        let before = self.clone();
        let boundary = Vec::from_iter(
            before
                .free_cells()
                .filter(|&cell| before.touching(cell) > 0),
        );
        for cell in before.free_cells() {
            for other in before.around(cell).flatten().filter(|it| !it.is_attached) {
                let vapour = &mut self.at(cell).vapour;
                *vapour = *vapour + other.vapour / 7 - before.get(cell).vapour / 7;
            }
        }
        for &cell in &boundary {
            let Masses {
                boundary,
                crystal,
                vapour,
                ..
            } = self.at(cell);
            transfer(climate.kappa.of(*vapour), vapour, crystal);
            transfer(*vapour, vapour, boundary);
        }
        let frozen = self.clone();
        for cell in boundary {
            let masses = self.at(cell);
            let around = frozen.around(cell).flatten().chain([*masses]);
            let is_dry = around.map(|it| u64::from(it.vapour)).sum::<u64>() < climate.theta.into();
            let Masses {
                is_attached,
                boundary,
                crystal,
                vapour,
            } = masses;
            *is_attached = match frozen.touching(cell) {
                ..=2 => *boundary >= climate.beta,
                3 => *boundary >= UNIT || is_dry && *boundary >= climate.alpha,
                _ => true,
            };
            if *is_attached {
                *crystal = crystal.saturating_add(boundary.saturating_add(*vapour));
                (*boundary, *vapour) = (0, 0);
            } else {
                transfer(climate.mu.of(*boundary), boundary, vapour);
                transfer(climate.gamma.of(*crystal), crystal, vapour);
            }
        }
    }

    pub fn perturb(&mut self, sigma: Rate, mut random: impl FnMut() -> u32) {
        for cells in self.masses.chunks_mut(32) {
            let coins = random();
            for (coin, Masses { vapour, .. }) in cells.iter_mut().enumerate() {
                *vapour = match coins >> coin & 1 {
                    0 => *vapour - sigma.of(*vapour),
                    _ => vapour.saturating_add(sigma.of(*vapour)).min(FULL),
                };
            }
        }
    }

    fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| !self.get(cell).is_attached)
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = Option<Masses>> {
        Lattice::Hex
            .offsets(cell.col)
            .iter()
            .map(move |&(cols, rows)| {
                let next = Cell::new(
                    cell.col.wrapping_add_signed(cols),
                    cell.row.wrapping_add_signed(rows),
                );
                self.domain.contains(next).then(|| self.get(next))
            })
    }

    fn touching(&self, cell: Cell) -> usize {
        self.around(cell)
            .flatten()
            .filter(|it| it.is_attached)
            .count()
    }
}

fn transfer(amount: u32, from: &mut u32, to: &mut u32) {
    let amount = amount.min(FULL.saturating_sub(*to));
    (*from, *to) = (*from - amount, *to + amount);
}

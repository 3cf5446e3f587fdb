//! The sheet against the textbook: on rectangles, and a wedge against the whole hexagon.

use frazil_models::snow::gravner::{Masses, Rate, mass};
use frazil_models::snow::{Cell, Domain, Lattice, Model, Sheet, Weather};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::engines::in_turn;
use crate::gravner::{FERN, Parameters, climate};
use crate::textbook::Textbook;

#[derive(Clone, Debug)]
enum Action {
    /// The cell's place across and down, from 0 to 1.
    Seed(f64, f64),
    Steps(Air, u16),
    /// Copies the disturbed cells into a cleared sheet, as `save` and `load` do.
    Reload,
}

#[derive(Clone, Copy, Debug)]
struct Air {
    /// α, β and γ.
    reiter: [f64; 3],
    radius: u32,
    gravner: Parameters,
    sigma: f64,
}

struct Pair {
    sheet: Box<Sheet>,
    textbook: Textbook,
    domain: Domain,
    model: Model,
    calm: u32,
}

impl Pair {
    fn new(domain: Domain, model: Model) -> Self {
        let mut pair = Self {
            sheet: bytemuck::zeroed_box(),
            textbook: Textbook::new(domain, 0),
            domain,
            model,
            calm: 0,
        };
        pair.sheet.clear(domain, model, 0);
        pair
    }

    fn seed(&mut self, cell: Cell) {
        self.sheet.set(cell, Masses::SEED);
        for image in self.domain.images(self.domain.fold(cell)) {
            if !self.textbook.get(image).is_attached {
                *self.textbook.at(image) = Masses::SEED;
            }
        }
    }

    fn step(&mut self, air: Air) {
        let (before, mut told) = (self.textbook.clone(), Vec::new());
        let growth = if self.model == Model::Reiter {
            let [alpha, beta, gamma] = air.reiter;
            let weather = Weather {
                radius: air.radius,
                centre: self.domain.centre(),
                ..Weather::new(Lattice::Hex, alpha, beta, gamma)
            };
            self.calm = weather.beta;
            self.textbook.step_reiter(&weather);
            self.sheet
                .step_reiter(&weather, in_turn, |cell| told.push(cell))
        } else {
            self.calm = mass(air.gravner[0]);
            self.textbook.set_calm(self.model, self.calm);
            self.sheet.set_calm(self.calm);
            let climate = climate(air.gravner);
            self.textbook.step_gravner(&climate);
            let growth = self.sheet.step_gravner(&climate, in_turn, |cell, mass| {
                assert_eq!(mass, self.textbook.get(cell).crystal);
                told.push(cell);
            });
            if air.sigma != 0.0 && !self.domain.is_folded {
                let coins = |mut state: u32| {
                    move || {
                        state = state.wrapping_mul(0x9E37_79B9).rotate_left(13);
                        state
                    }
                };
                self.textbook
                    .perturb(Rate::new(air.sigma), coins(self.calm | 1));
                self.sheet
                    .perturb(Rate::new(air.sigma), coins(self.calm | 1));
            }
            growth
        };
        told.sort();
        assert_eq!(
            told,
            Vec::from_iter(
                self.ice()
                    .into_iter()
                    .filter(|&cell| !before.get(cell).is_attached)
            )
        );
        assert_eq!(growth.frozen as usize, told.len());
        let is_at_edge = |&cell: &Cell| self.domain.neighbours(cell).count() < 6;
        assert_eq!(growth.reached_border, told.iter().any(is_at_edge));
    }

    fn reload(&mut self) {
        let cells = |col| {
            self.sheet
                .disturbed_rows(col)
                .map(move |row| Cell::new(col, row))
        };
        let cells = self.domain.computed_columns().flat_map(cells);
        let kept = Vec::from_iter(cells.map(|cell| (cell, self.textbook.get(cell))));
        self.sheet.clear(self.domain, self.model, self.calm);
        for (cell, masses) in kept {
            let is_reiters_ice = self.model == Model::Reiter && masses.is_attached;
            self.sheet
                .set(cell, if is_reiters_ice { Masses::SEED } else { masses });
        }
    }

    fn ice(&self) -> Vec<Cell> {
        let cells = self.textbook.cells();
        cells
            .filter(|&cell| self.textbook.get(cell).is_attached)
            .collect()
    }

    fn assert_same(&self) {
        let mut total = 0;
        for cell in self.textbook.cells() {
            let (ours, expected) = (self.sheet.get(cell), self.textbook.get(cell));
            if self.model == Model::Gravner {
                assert_eq!(ours, expected, "{cell:?}");
                total += expected.stores().map(u64::from).iter().sum::<u64>();
            } else {
                let s = |it: Masses| (!it.is_attached).then(|| it.boundary + it.vapour);
                assert_eq!(s(ours), s(expected), "{cell:?}");
            }
        }
        assert!(self.model == Model::Reiter || self.sheet.total_mass() == total);
    }
}

fn airs() -> impl Strategy<Value = Air> {
    let part = || prop_oneof![2 => 0.0..0.05, 1 => 0.0..1.0, 1 => Just(0.0), 1 => Just(1.0)];
    let reiter = (
        prop_oneof![0.0..2.6, Just(2.0), Just(2.6)],
        0.0..0.99,
        part(),
    );
    let gravner = (
        0.0..2.0,
        prop_oneof![0.0..2.0, Just(8.0)],
        [(); 5].map(|()| part()),
    );
    let (radius, sigma) = (
        prop_oneof![Just(0), 1..40u32],
        prop_oneof![3 => Just(0.0), 1 => part()],
    );
    (reiter, radius, gravner, sigma).prop_map(|(reiter, radius, (rho, beta, rest), sigma)| {
        let [alpha, theta, kappa, mu, gamma] = rest;
        let gravner = [rho, beta, alpha, theta, kappa, mu, gamma];
        Air {
            reiter: reiter.into(),
            radius,
            gravner,
            sigma,
        }
    })
}

fn actions() -> impl Strategy<Value = Action> {
    let place = || prop_oneof![Just(0.0), Just(1.0), Just(0.5), 0.0..1.0];
    prop_oneof![
        3 => (place(), place()).prop_map(|(across, down)| Action::Seed(across, down)),
        4 => (airs(), 1..25u16).prop_map(|(air, count)| Action::Steps(air, count)),
        1 => Just(Action::Reload),
    ]
}

/// The larger ones are worth sharing between the cores.
fn domains() -> impl Strategy<Value = Domain> {
    prop_oneof![
        (1..16usize, 2..70usize).prop_map(|(fours, rows)| Domain::rectangle(4 * fours, rows)),
        (2..16usize).prop_map(|pairs| Domain::hexagon(2 * pairs)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 80,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 400,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_sheet_is_bit_exact_with_the_textbook(
        domain in domains(),
        model in prop_oneof![Just(Model::Reiter), Just(Model::Gravner)],
        actions in prop::collection::vec(actions(), 1..12),
    ) {
        let mut pair = Pair::new(domain, model);
        for action in actions {
            match action {
                Action::Seed(..) if domain.is_folded => pair.seed(domain.centre()),
                Action::Seed(across, down) => {
                    let index = |part: f64, count: usize| (part * (count - 1) as f64) as usize;
                    pair.seed(Cell::new(index(across, domain.columns), index(down, domain.rows)));
                }
                Action::Steps(air, count) => (0..count).for_each(|_| pair.step(air)),
                Action::Reload => pair.reload(),
            }
            pair.assert_same();
        }
    }
}

#[test]
fn a_twelfth_grows_the_whole_flake_up_to_the_border_and_beyond() {
    for (model, steps) in [(Model::Reiter, 200), (Model::Gravner, 200)] {
        let mut pair = Pair::new(Domain::hexagon(46), model);
        let mut gravner = FERN;
        gravner[0] = 1.7;
        let air = Air {
            reiter: [1.0, 0.7, 0.002],
            radius: 0,
            gravner,
            sigma: 0.0,
        };
        pair.seed(pair.domain.centre());
        (0..steps).for_each(|_| pair.step(air));
        pair.assert_same();
        assert!(pair.ice().contains(&Cell::new(46, 0)), "{model:?}");
    }
}

#[test]
fn a_young_flake_disturbs_only_the_cells_around_it() {
    let mut sheet: Box<Sheet> = bytemuck::zeroed_box();
    let domain = Domain::LARGE;
    sheet.clear(domain, Model::Gravner, mass(FERN[0]));
    sheet.set(domain.centre(), Masses::SEED);
    for _ in 0..20 {
        sheet.step_gravner(&climate(FERN), in_turn, |_, _| {});
    }
    let disturbed: usize = domain
        .computed_columns()
        .map(|col| sheet.disturbed_rows(col).len())
        .sum();
    // Nothing travels faster than a cell a step.
    assert!((100..=3 * 21 * 22 + 1).contains(&disturbed), "{disturbed}");
}

//! Reiter's automaton against his paper and against float64.

use frazil_models::snow::{COLUMNS, Cell, Fast, Lattice, ONE, Plain, ROWS, State, Weather};

use crate::engines::in_turn;
use crate::{assert_twelvefold, axial, with_room};

/// α, β, γ, steps, ice cells.
const FLAKES: [(f64, f64, f64, u32, usize); 6] = [
    (1.0, 0.4, 0.001, 800, 1513),
    (1.0, 0.4, 0.001, 1641, 5299),
    (1.0, 0.35, 0.001, 1000, 1261),
    (1.0, 0.8, 0.01, 100, 4111),
    (2.003, 0.3, 0.0001, 1000, 1351),
    (1.0, 0.0, 1.0, 80, 19441),
];

fn plain_flake(weather: &Weather, steps: u32) -> Vec<Cell> {
    let mut model = Plain::new(weather.beta);
    model[Cell::CENTRE] = State::ice(1);
    for _ in 0..steps {
        model.step(weather, 1);
    }
    Cell::all().filter(|&cell| model[cell].is_ice()).collect()
}

/// Grows a flake from the centre until `is_done(model, steps)`.
fn fast_flake(weather: &Weather, is_done: impl Fn(&Fast, u32) -> bool) -> (Vec<Cell>, u32) {
    let mut model = Fast::new();
    model.clear(weather);
    model.set(Cell::CENTRE, State::ice(1));
    let mut steps = 0;
    while !is_done(&model, steps) {
        model.step(weather, in_turn, drop);
        steps += 1;
    }
    let ice = Cell::all().filter(|&cell| model.get(cell).is_ice());
    (ice.collect(), steps)
}

/// The same automaton in float64, sharing no code with the models. The grid has a rim at β.
fn float_flake(alpha: f64, beta: f64, gamma: f64, steps: u32) -> Vec<Cell> {
    const STRIDE: usize = ROWS + 2;
    let at = |cell: Cell| (cell.col + 1) * STRIDE + cell.row + 1;
    let around = |i: usize, col: usize| {
        let beside = i + col % 2;
        let (west, east) = (beside - STRIDE, beside + STRIDE);
        [i - 1, i + 1, west - 1, west, east - 1, east]
    };
    let mut s = vec![beta; (COLUMNS + 2) * STRIDE];
    s[at(Cell::CENTRE)] = 1.0;
    let (mut u, mut added) = (s.clone(), vec![0.0; s.len()]);
    for _ in 0..steps {
        u.copy_from_slice(&s);
        for i in (0..s.len()).filter(|&i| s[i] >= 1.0) {
            for receptive in around(i, i / STRIDE - 1).into_iter().chain([i]) {
                (u[receptive], added[receptive]) = (0.0, gamma);
            }
        }
        for col in 0..COLUMNS {
            for i in (0..ROWS).map(|row| at(Cell::new(col, row))) {
                let sum: f64 = around(i, col).iter().map(|&next| u[next]).sum();
                s[i] = (s[i] + added[i] + alpha / 12.0 * (sum - 6.0 * u[i])).max(0.0);
            }
        }
    }
    Cell::all().filter(|&cell| s[at(cell)] >= 1.0).collect()
}

#[test]
fn flakes_match_float64_cell_for_cell_with_exact_symmetry() {
    with_room(|| {
        for (alpha, beta, gamma, steps, count) in FLAKES {
            let weather = Weather::new(Lattice::Hex, alpha, beta, gamma);
            let (ice, _) = fast_flake(&weather, |_, step| step == steps);
            assert_eq!(ice.len(), count, "{weather:?}");
            assert!(ice == float_flake(alpha, beta, gamma, steps), "{weather:?}");
            assert_twelvefold(ice);
        }
    });
}

#[test]
fn the_plain_model_matches_float64() {
    with_room(|| {
        for (alpha, beta, gamma, steps, _) in [FLAKES[0], FLAKES[3], FLAKES[5]] {
            let ice = plain_flake(&Weather::new(Lattice::Hex, alpha, beta, gamma), steps);
            assert!(ice == float_flake(alpha, beta, gamma, steps), "β = {beta}");
        }
    });
}

#[test]
fn reiters_forms_reach_80_cells_at_the_known_step_and_size() {
    with_room(|| {
        for (beta, gamma, steps, count) in [
            (0.0, 1.0, 80, 19441),
            (0.35, 0.0, 2474, 3349),
            (0.4, 0.001, 1641, 5299),
            (0.8, 0.002, 159, 5863),
            (0.95, 0.0, 80, 11857),
            (0.8, 0.01, 159, 11887),
        ] {
            let weather = Weather {
                radius: 100,
                ..Weather::new(Lattice::Hex, 1.0, beta, gamma)
            };
            let tip = Cell::new(160, 40);
            let (ice, taken) = fast_flake(&weather, |model, _| model.get(tip).is_ice());
            assert_eq!((taken, ice.len()), (steps, count), "β = {beta}");
        }
    });
}

#[test]
fn one_step_reproduces_reiters_figure_2() {
    // His rows, each a line of constant r; the seven inner cells depend on nothing else.
    let before: [&[f64]; 5] = [
        &[1.0, 1.0, 1.0],
        &[0.5, 1.0, 1.0, 1.0],
        &[0.2, 0.5, 1.0, 1.0, 1.0],
        &[0.2, 0.2, 0.5, 1.0],
        &[0.2, 0.2, 0.5],
    ];
    let cell = |line: usize, place: usize| {
        let r = line as i32 - 2;
        let q = place as i32 - 2 - r.min(0);
        Cell::all().find(|&cell| axial(cell) == (q, r)).unwrap()
    };
    with_room(|| {
        let weather = Weather::new(Lattice::Hex, 1.0, 0.2, 0.1);
        let mut model = Plain::new(weather.beta);
        for (line, values) in before.iter().enumerate() {
            for (place, s) in values.iter().enumerate() {
                model[cell(line, place)] = State::from_bits((s * f64::from(ONE)) as u32);
            }
        }
        model.step(&weather, 1);
        for (line, place, after) in [(2, 1, 0.633), (3, 1, 0.350), (3, 2, 0.617)] {
            let s = f64::from(model[cell(line, place)].s()) / f64::from(ONE);
            assert!((s - after).abs() < 5e-4, "{s} for {after}");
        }
    });
}

#[test]
fn symmetry_stays_exact_where_diffusion_overshoots() {
    with_room(|| {
        let weather = Weather {
            radius: 100,
            ..Weather::new(Lattice::Hex, 2.6, 0.4, 0.0001)
        };
        let (ice, _) = fast_flake(&weather, |_, step| step == 600);
        assert!(ice.len() > 1000);
        assert_twelvefold(ice);
    });
}

#[test]
fn the_square_lattice_grows_a_full_square_when_all_neighbours_freeze() {
    with_room(|| {
        let weather = Weather::new(Lattice::Square, 1.0, 0.0, 1.0);
        assert_eq!(weather.k, 1 << 16);
        assert_eq!(plain_flake(&weather, 10).len(), 21 * 21);
    });
}

#[test]
fn cells_touch_as_documented() {
    let mut touching: Vec<_> = Lattice::Hex.neighbours(Cell::new(161, 120)).collect();
    touching.sort();
    let expected = [
        (160, 120),
        (160, 121),
        (161, 119),
        (161, 121),
        (162, 120),
        (162, 121),
    ];
    assert_eq!(touching, expected.map(|(col, row)| Cell::new(col, row)));
}

//! The fast engine against the plain model.

use frazil_models::snow::{COLUMNS, Cell, Fast, Job, Lattice, Plain, ROWS, State, Weather};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::with_room;

/// Runs the right half first: the result must not depend on the order.
pub fn in_turn(left: Job, right: Job) {
    right();
    left();
}

#[derive(Clone, Debug)]
enum Action {
    Seed(Cell),
    Steps(Weather, u8),
    /// Copies the state into a cleared engine, as `load` and a change of engine do.
    Reload,
}

/// Favours the borders, and where strips and vector bands meet.
fn cells() -> impl Strategy<Value = Cell> {
    let col = prop_oneof![0..2usize, COLUMNS - 2..COLUMNS, 158..162usize, 0..COLUMNS];
    let row = prop_oneof![0..2usize, ROWS - 2..ROWS, 58..62usize, 0..ROWS];
    (col, row).prop_map(|(col, row)| Cell::new(col, row))
}

fn weathers(lattice: Lattice) -> impl Strategy<Value = Weather> {
    let alpha = prop_oneof![0.0..2.6, Just(2.0), Just(2.6)];
    let beta = prop_oneof![0.0..0.99, Just(0.99)];
    let gamma = prop_oneof![0.0..0.1, 0.0..1.0, Just(1.0)];
    let radius = prop_oneof![Just(0), 1..220u32];
    (alpha, beta, gamma, radius).prop_map(move |(alpha, beta, gamma, radius)| Weather {
        radius,
        ..Weather::new(lattice, alpha, beta, gamma)
    })
}

fn runs() -> impl Strategy<Value = (Weather, Vec<Action>)> {
    prop_oneof![3 => Just(Lattice::Hex), 1 => Just(Lattice::Square)].prop_flat_map(|lattice| {
        let action = prop_oneof![
            4 => cells().prop_map(Action::Seed),
            4 => (weathers(lattice), 1..12u8).prop_map(|(weather, n)| Action::Steps(weather, n)),
            1 => Just(Action::Reload),
        ];
        (weathers(lattice), prop::collection::vec(action, 12))
    })
}

fn assert_same(fast: &Fast, plain: &Plain) {
    for cell in Cell::all() {
        assert_eq!(fast.get(cell), plain[cell], "{cell:?}");
    }
}

fn play(mut now: Weather, actions: Vec<Action>) {
    let (mut fast, mut plain) = (Fast::new(), Plain::new(now.beta));
    fast.clear(&now);
    for action in actions {
        match action {
            Action::Seed(cell) if plain[cell].is_ice() => {}
            Action::Seed(cell) => {
                plain[cell] = State::ice(0);
                fast.set(cell, State::ice(0));
            }
            Action::Steps(weather, count) => {
                plain.shift(weather.beta as i32 - now.beta as i32);
                now = weather;
                for _ in 0..count {
                    let mut fresh = Vec::new();
                    let growth = fast.step(&now, in_turn, |cell| fresh.push(cell));
                    assert_eq!(growth, plain.step(&now, 0));
                    assert_eq!(fresh.len(), growth.frozen as usize);
                    assert!(fresh.iter().all(|&cell| plain[cell].is_ice()));
                }
            }
            Action::Reload => {
                fast.clear(&now);
                Cell::all().for_each(|cell| fast.set(cell, plain[cell]));
            }
        }
        assert_same(&fast, &plain);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_fast_engine_is_bit_exact_with_the_plain_model((weather, actions) in runs()) {
        with_room(|| play(weather, actions));
    }
}

#[test]
fn free_rows_are_exactly_the_rows_not_held() {
    for lattice in [Lattice::Hex, Lattice::Square] {
        for radius in (0..=400).step_by(7).chain([1, 2, 100]) {
            let weather = Weather {
                radius,
                ..Weather::new(lattice, 1.0, 0.4, 0.0)
            };
            for col in 0..COLUMNS {
                let free = (0..ROWS).filter(|&row| !weather.holds(Cell::new(col, row)));
                assert!(
                    free.eq(weather.free_rows(col).take_while(|&row| row < ROWS)),
                    "{weather:?}, column {col}"
                );
            }
        }
    }
}

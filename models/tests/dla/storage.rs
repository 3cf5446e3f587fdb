//! Saving and loading each model.

use frazil_models::dla::crowd::Rules;
use frazil_models::dla::{Bounds, Cluster, Crowd, Laplace, Lean, Single, Sticking};
use proptest::prelude::any;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::crowd::{RULES, run};
use crate::{seeded, state};

fn load(model: &mut dyn Cluster, parts: &[Vec<u8>]) -> Option<()> {
    let mut parts = parts.iter();
    model.clear(99);
    model.load(&mut || parts.next().map(Vec::as_slice))
}

/// A loaded model carries on exactly, and a damaged one is refused or still runs.
fn check<T: Cluster>(mut model: Box<T>, advance: impl Fn(&mut T, usize)) {
    advance(&mut model, 200);
    let saved = state(&*model);
    advance(&mut model, 200);
    let expected = state(&*model);
    load(&mut *model, &saved).unwrap();
    advance(&mut model, 200);
    assert!(state(&*model) == expected && expected != saved);
    assert_eq!(load(&mut *model, &saved[..saved.len() - 1]), None);

    let model = std::cell::RefCell::new(model);
    let mut runner = TestRunner::new(Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    // Only the field comes after the fifth part, and it is all alike.
    let damage = (0..saved.len().min(5), any::<Index>(), any::<u8>());
    let outcome = runner.run(&damage, |(part, place, byte)| {
        let (mut damaged, mut model) = (saved.clone(), model.borrow_mut());
        *place.get_mut(&mut damaged[part]) = byte;
        if load(&mut **model, &damaged).is_some() {
            advance(&mut model, 5);
            model.respawn();
            assert_eq!(model.stuck(), 0);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_crowd_is_restored_exactly_and_survives_damage() {
    let mut crowd = seeded::<Crowd>(1);
    crowd.confine(Bounds::centred(60, 60));
    crowd.populate(1000);
    crowd.confine(Bounds::SCREEN);
    let rules = Rules { decay: 9, ..RULES };
    check(crowd, |crowd, steps| run(crowd, rules, steps));
}

#[test]
fn a_single_cluster_is_restored_exactly_and_survives_damage() {
    check(seeded::<Single>(1), |single, steps| {
        (0..steps).for_each(|_| single.step(Lean::LEVEL, Sticking::CERTAIN).unwrap());
    });
}

#[test]
fn a_discharge_is_restored_exactly_and_survives_damage() {
    check(seeded::<Laplace>(1), |laplace, steps| {
        (0..steps).for_each(|_| laplace.step(1.5, Lean::LEVEL).unwrap());
    });
}

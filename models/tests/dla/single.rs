//! One walker at a time.

use frazil_models::dla::single::MAX_SEEDS;
use frazil_models::dla::{Cluster, Halt, Lean, Line, Pixel, Single, Sticking};

use crate::{
    empty, gyration, lopsidedness, mean, mean_and_error, offsets, particles, seeded, state,
};

fn grown(stream: u32, count: usize, lean: Lean) -> Box<Single> {
    let mut single = seeded::<Single>(stream);
    (0..count).for_each(|_| single.step(lean, Sticking::CERTAIN).unwrap());
    single
}

/// The mean radius of gyration of some clusters, and their mean dimension.
fn measured(probability: f64, count: usize, clusters: u32) -> [f64; 2] {
    let all = Vec::from_iter((1..=clusters).map(|stream| {
        let (mut single, sticking) = (seeded::<Single>(stream), Sticking::new(probability));
        (0..count).for_each(|_| single.step(Lean::LEVEL, sticking).unwrap());
        gyration(&*single)
    }));
    [
        mean(all.iter().map(|one| one.radius())),
        mean(all.iter().map(|one| one.dimension().unwrap())),
    ]
}

/// The means of cos nθ and sin nθ over the particles, for the orders at which a drift, unequal
/// axes and a square grid would show.
fn harmonics(single: &Single) -> Vec<f64> {
    let offsets = offsets(single);
    let angles = Vec::from_iter(offsets.iter().step_by(10).map(|[x, y]| y.atan2(*x)));
    let both = |order: f64| {
        [f64::cos, f64::sin].map(|wave| mean(angles.iter().map(|angle| wave(order * angle))))
    };
    [1.0, 2.0, 4.0].into_iter().flat_map(both).collect()
}

#[test]
fn twenty_clusters_of_100_000_have_dimension_1_71_and_no_preferred_direction() {
    let clusters = (1..=20).map(|stream| grown(stream, 100_000, Lean::LEVEL));
    let (dimensions, harmonics): (Vec<_>, Vec<_>) = clusters
        .map(|single| (gyration(&*single).dimension().unwrap(), harmonics(&single)))
        .unzip();
    let dimension = mean(dimensions);
    assert!((dimension - 1.71).abs() <= 0.02, "{dimension}");
    for which in 0..harmonics[0].len() {
        let (size, error) = mean_and_error(&Vec::from_iter(harmonics.iter().map(|all| all[which])));
        assert!(
            size.abs() < 3.0 * error,
            "harmonic {which}: {size} ± {error}"
        );
    }
}

/// Meakin, Physical Review A 27, 1983.
#[test]
fn less_sticking_thickens_the_branches_and_leaves_the_dimension() {
    let radii = [1.0, 0.25, 0.05].map(|sticking| measured(sticking, 3000, 3)[0]);
    assert!(
        radii.is_sorted_by(|wide, narrow| 0.9 * wide > *narrow),
        "{radii:?}"
    );
    let [_, small] = measured(0.01, 2000, 3);
    assert!(small > 1.9, "{small}");
    let [_, large] = measured(0.25, 60_000, 6);
    assert!((large - 1.71).abs() < 0.04, "{large}");
}

#[test]
fn each_particle_touches_an_earlier_one_and_overlaps_none() {
    // Seeds so far apart share the cells of the grids.
    for (seeds, probability) in [(&[0][..], 1.0), (&[0], 0.05), (&[-2048, 0, 2048], 1.0)] {
        let (mut single, sticking) = (empty::<Single>(1), Sticking::new(probability));
        for &x in seeds {
            single.plant(Pixel::CENTRE.moved((x, 0)).into()).unwrap();
        }
        (0..4000).for_each(|_| single.step(Lean::LEVEL, sticking).unwrap());
        let places = offsets(&*single);
        for (index, [x, y]) in places.iter().enumerate().skip(seeds.len()) {
            let squares = places[..index]
                .iter()
                .map(|[a, b]| (x - a).powi(2) + (y - b).powi(2));
            let nearest = squares.fold(f64::MAX, f64::min).sqrt();
            assert!((nearest - 1.0).abs() < 1e-3, "particle {index}: {nearest}");
        }
    }
}

#[test]
fn a_tilted_cluster_grows_uphill() {
    let [x, y] = lopsidedness(&*grown(1, 5000, Lean::from_degrees(90.0, 0.0)));
    assert!(x < -0.5 && y.abs() < -x / 2.0, "{x}, {y}");
    let [x, y] = lopsidedness(&*grown(1, 5000, Lean::from_degrees(0.0, -90.0)));
    assert!(y > 0.5 && x.abs() < y / 2.0, "{x}, {y}");
}

#[test]
fn nothing_sticks_without_a_seed() {
    assert_eq!(
        empty::<Single>(1).step(Lean::LEVEL, Sticking::CERTAIN),
        Err(Halt::NoSeed)
    );
}

#[test]
fn a_cleared_or_respawned_model_grows_as_a_new_one_does() {
    let expected = particles(&*grown(5, 2000, Lean::LEVEL));
    let mut single = grown(1, 20_000, Lean::from_degrees(40.0, 40.0));
    single.respawn();
    single.restart_stream(5);
    (0..2000).for_each(|_| single.step(Lean::LEVEL, Sticking::CERTAIN).unwrap());
    assert!(particles(&*single) == expected);

    single.clear(5);
    single.plant(Pixel::CENTRE.into()).unwrap();
    (0..2000).for_each(|_| single.step(Lean::LEVEL, Sticking::CERTAIN).unwrap());
    assert!(particles(&*single) == expected);
}

#[test]
fn a_line_of_seeds_that_does_not_fit_changes_nothing() {
    let row = |y, last| Line {
        from: Pixel::new(0, y),
        to: Pixel::new(last, y),
    };
    let mut single = empty::<Single>(1);
    (0..MAX_SEEDS as i32 / 640).for_each(|y| single.plant(row(y, 639)).unwrap());
    let before = state(&*single);
    assert_eq!(single.plant(row(400, 639)), Err(Halt::Full));
    assert_eq!(single.plant(row(400, 9000)), Err(Halt::OutOfRoom));
    assert!(state(&*single) == before);
}

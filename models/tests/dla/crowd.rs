//! Many walkers at once.

use std::collections::{HashMap, HashSet};

use frazil_models::dla::crowd::Rules;
use frazil_models::dla::{Bounds, Cluster, Crowd, FAINTEST, FRESH, Lean, Line, Pixel, Sticking};

use crate::{empty, gyration, mean, mean_and_error, particles, state};

pub const RULES: Rules = Rules {
    stride: 2.0,
    threshold: 15,
    sticking: Sticking::CERTAIN,
    decay: 0,
    lean: Lean::LEVEL,
};

fn crowd(arena: Bounds, walkers: usize, seeds: &[Line]) -> Box<Crowd> {
    let mut crowd = empty::<Crowd>(1);
    crowd.confine(arena);
    crowd.populate(walkers);
    seeds.iter().for_each(|&line| crowd.plant(line).unwrap());
    crowd
}

pub fn run(crowd: &mut Crowd, rules: Rules, steps: usize) {
    for _ in 0..steps {
        crowd.step(rules, |first, second| {
            first.walk();
            second.walk();
        });
    }
}

/// The places, by id, of the walkers that are too far from the walls to feel them.
fn far_from_walls(crowd: &Crowd) -> Vec<(usize, [f64; 2])> {
    let middle = Bounds::SCREEN.grown(-100);
    let walkers = crowd
        .walkers()
        .filter(|(_, at)| middle.contains(at.pixel()));
    walkers.map(|(id, at)| (id, at.point().to_f64())).collect()
}

fn displacements(crowd: &Crowd, starts: &[(usize, [f64; 2])]) -> [Vec<f64>; 2] {
    [0, 1].map(|axis| {
        let now = |id: usize| crowd.slots()[id].point().to_f64()[axis];
        starts
            .iter()
            .map(|&(id, start)| now(id) - start[axis])
            .collect()
    })
}

#[test]
fn level_walkers_go_nowhere_and_their_variance_grows_linearly() {
    let mut crowds = [1, 2, 3, 4].map(|stream| {
        let mut crowd = crowd(Bounds::SCREEN, 200_000, &[]);
        if stream > 1 {
            crowd.restart_stream(stream);
        }
        (far_from_walls(&crowd), crowd)
    });
    for steps in [50.0, 100.0, 150.0, 200.0] {
        let (mut across, mut down) = (Vec::new(), Vec::new());
        for (starts, crowd) in &mut crowds {
            run(crowd, RULES, 50);
            let [x, y] = displacements(crowd, starts);
            across.extend(x);
            down.extend(y);
        }
        // A uniform step within ±2 has a variance of 4/3.
        let expected = steps * 4.0 / 3.0;
        for axis in [&across, &down] {
            let (drift, error) = mean_and_error(axis);
            assert!(drift.abs() < 3.5 * error, "{drift} ± {error}");
            let variance = mean(axis.iter().map(|moved| moved * moved));
            assert!((variance / expected - 1.0).abs() < 0.02, "{variance}");
        }
        let covariance = mean(across.iter().zip(&down).map(|(x, y)| x * y));
        assert!(covariance.abs() < 0.015 * expected, "{covariance}");
    }
}

#[test]
fn walkers_with_nearby_ids_move_independently() {
    let mut crowd = crowd(Bounds::SCREEN, 200_000, &[]);
    let starts = Vec::from_iter(crowd.walkers().map(|(id, at)| (id, at.point().to_f64())));
    run(&mut crowd, RULES, 1);
    let steps = displacements(&crowd, &starts);
    for gap in (1..=16).chain([21, 34, 55, 89, 144, 256, 65_536]) {
        for (one, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let pairs = steps[one].iter().zip(&steps[other][gap..]);
            let (covariance, error) = mean_and_error(&Vec::from_iter(pairs.map(|(a, b)| a * b)));
            assert!(
                covariance.abs() < 4.0 * error,
                "ids {gap} apart: {covariance} ± {error}"
            );
        }
    }
}

#[test]
fn tilted_walkers_drift_downhill_in_proportion_to_the_angle() {
    const STEPS: usize = 10;
    for (stride, degrees, expected) in [
        (2.0, [90.0, 0.0], [0.5, 0.0]),
        (2.0, [0.0, -45.0], [0.0, -0.25]),
        (7.0, [-30.0, 60.0], [-1.0, 2.0]),
        (1.0, [90.0, 90.0], [0.0, 0.0]),
    ] {
        let mut crowd = crowd(Bounds::SCREEN, 100_000, &[]);
        let starts = far_from_walls(&crowd);
        let lean = Lean::from_degrees(degrees[0], degrees[1]);
        run(
            &mut crowd,
            Rules {
                stride,
                lean,
                ..RULES
            },
            STEPS,
        );
        for (axis, expected) in displacements(&crowd, &starts).iter().zip(expected) {
            let (drift, error) = mean_and_error(axis);
            let miss = drift - expected * STEPS as f64;
            assert!(miss.abs() < 3.5 * error, "{degrees:?}: {drift} ± {error}");
        }
    }
}

#[test]
fn walls_reflect_and_neither_catch_nor_gather_walkers() {
    let arena = Bounds::centred(17, 16);
    for stride in [1.0, 2.0, 16.0] {
        let mut crowd = crowd(arena, 54_400, &[]);
        run(
            &mut crowd,
            Rules {
                stride,
                threshold: 1,
                ..RULES
            },
            30,
        );
        assert_eq!((crowd.size(), crowd.free()), (0, 54_400));
        let mut counts = HashMap::new();
        for (_, walker) in crowd.walkers() {
            *counts.entry(walker.pixel()).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 17 * 16);
        assert!(counts.keys().all(|&pixel| arena.contains(pixel)));
        // For an even spread, χ² per pixel is 1 ± 0.09, and the rim's mean count 200 ± 1.6.
        let chi_squared = mean(
            counts
                .values()
                .map(|&count| f64::from(count - 200).powi(2) / 200.0),
        );
        counts.retain(|&pixel, _| !arena.grown(-1).contains(pixel));
        let rim = mean(counts.into_values().map(f64::from));
        assert!(
            chi_squared < 1.3 && (rim - 200.0).abs() < 6.0,
            "{chi_squared}, {rim}"
        );
    }
}

#[test]
fn a_closed_wall_one_pixel_thick_lets_no_walker_through() {
    const RADIUS: i32 = 30;
    type Distance = fn(i32, i32) -> i32;
    let square: (_, Distance) = ([(1, 1), (-1, 1), (-1, -1), (1, -1)], i32::max);
    // Its pixels touch only at their corners.
    let diamond: (_, Distance) = (Pixel::SIDES, |x, y| x + y);
    for (corners, distance) in [square, diamond] {
        let corners = corners.map(|(x, y)| Pixel::CENTRE.moved((RADIUS * x, RADIUS * y)));
        let wall = [0, 1, 2, 3].map(|side| Line {
            from: corners[side],
            to: corners[(side + 1) % 4],
        });
        let is_inside = |at: Pixel| distance((at.x - 320).abs(), (at.y - 240).abs()) < RADIUS;
        // At the highest threshold the wall is too dim to catch anything, and can only block.
        for (stride, threshold) in [(2.0, 120), (16.0, 120), (16.0, 15)] {
            let mut crowd = crowd(Bounds::centred(100, 100), 4000, &wall);
            let insiders = |crowd: &Crowd| {
                let free = crowd.walkers().map(|(_, walker)| walker.pixel());
                let stuck = particles(crowd).into_iter().map(|it| it.at.rounded());
                free.chain(stuck).filter(|&at| is_inside(at)).count()
            };
            let before = insiders(&crowd);
            let lean = Lean::from_degrees(60.0, -20.0);
            for _ in 0..100 {
                run(
                    &mut crowd,
                    Rules {
                        stride,
                        threshold,
                        lean,
                        ..RULES
                    },
                    1,
                );
                assert_eq!(insiders(&crowd), before, "stride {stride}");
            }
            assert_eq!(crowd.stuck() > 0, threshold == 15);
        }
    }
}

#[test]
fn fast_walkers_stick_on_the_side_of_a_wall_that_they_came_from() {
    let wall = Line {
        from: Pixel::new(320, 0),
        to: Pixel::new(320, 479),
    };
    let mut crowd = crowd(Bounds::SCREEN, 50_000, &[wall]);
    let before = crowd.slots().to_vec();
    run(
        &mut crowd,
        Rules {
            stride: 16.0,
            ..RULES
        },
        1,
    );
    let gone = before
        .iter()
        .zip(crowd.slots())
        .filter(|(_, now)| !Bounds::SCREEN.contains(now.pixel()));
    let expected = Vec::from_iter(gone.map(|(then, _)| 320 + (then.pixel().x - 320).signum()));
    let columns = Vec::from_iter(particles(&*crowd)[480..].iter().map(|it| it.at.rounded().x));
    assert!(columns.len() > 300);
    assert_eq!(columns, expected);
}

#[test]
fn a_walker_sticks_only_where_its_neighbours_reach_the_threshold() {
    let bar = Line {
        from: Pixel::new(300, 240),
        to: Pixel::new(340, 240),
    };
    for (threshold, neighbours) in [(15, 1), (16, 2), (45, 3)] {
        let mut crowd = crowd(Bounds::centred(80, 80), 2000, &[bar]);
        run(&mut crowd, Rules { threshold, ..RULES }, 200);
        let (mut earlier, mut fewest) = (HashSet::new(), usize::MAX);
        for particle in particles(&*crowd) {
            let at = particle.at.rounded();
            if !particle.is_seed {
                let around = Bounds::of(at).grown(1).pixels();
                fewest = fewest.min(around.filter(|pixel| earlier.contains(pixel)).count());
            }
            assert!(earlier.insert(at), "two particles at {at:?}");
        }
        assert_eq!(fewest, neighbours);
    }
}

#[test]
fn a_walker_that_touches_sticks_with_the_given_probability() {
    let rows = Vec::from_iter((0..480).step_by(8).map(|y| Line {
        from: Pixel::new(0, y),
        to: Pixel::new(639, y),
    }));
    let caught = |probability| {
        let (mut crowd, sticking) = (crowd(Bounds::SCREEN, 0, &rows), Sticking::new(probability));
        let mut count = 0;
        // So few walkers seldom claim the same pixel.
        for _ in 0..20 {
            crowd.populate(0);
            crowd.populate(3000);
            run(&mut crowd, Rules { sticking, ..RULES }, 1);
            count += crowd.stuck();
        }
        count as f64
    };
    let all = caught(1.0);
    for probability in [0.1, 0.5] {
        let share = caught(probability) / all;
        assert!((share / probability - 1.0).abs() < 0.06, "{share}");
    }
}

#[test]
fn less_sticking_grows_a_denser_cluster() {
    let radii = [1.0, 0.2, 0.03].map(|probability| {
        let mut crowd = crowd(Bounds::centred(200, 200), 3000, &[Pixel::CENTRE.into()]);
        let sticking = Sticking::new(probability);
        while crowd.stuck() < 1000 {
            run(&mut crowd, Rules { sticking, ..RULES }, 1);
        }
        gyration(&*crowd).radius()
    });
    assert!(
        radii.is_sorted_by(|wide, narrow| 0.9 * wide > *narrow),
        "{radii:?}"
    );
}

#[test]
fn a_stuck_particle_keeps_each_shade_for_the_decay_time_and_then_walks_again() {
    let mut crowd = crowd(Bounds::centred(16, 16), 1, &[Pixel::CENTRE.into()]);
    let shades = (0..5000).map(|_| {
        run(&mut crowd, Rules { decay: 3, ..RULES }, 1);
        (crowd.free() == 0).then(|| crowd.particle(1).shade)
    });
    let life = Vec::from_iter(shades.skip_while(Option::is_none).map_while(|shade| shade));
    assert_eq!(
        life,
        Vec::from_iter((FAINTEST..=FRESH).rev().flat_map(|shade| [shade; 3]))
    );
}

#[test]
fn cyclic_growth_keeps_its_particles_and_seeds_and_never_dies_down() {
    let seeds = [Pixel::CENTRE, Pixel::new(300, 220)];
    let mut crowd = crowd(Bounds::centred(64, 64), 800, &seeds.map(Line::from));
    for _ in 0..200 {
        let mut has_grown = false;
        for _ in 0..100 {
            run(&mut crowd, Rules { decay: 2, ..RULES }, 1);
            assert_eq!(crowd.walkers().count() + crowd.stuck(), 800);
            has_grown |= crowd.stuck() > 0 && crowd.particle(crowd.size() - 1).shade == FRESH;
        }
        assert!(has_grown);
        for (particle, seed) in particles(&*crowd).iter().zip(seeds) {
            assert_eq!((particle.at, particle.shade), (seed.into(), FRESH));
        }
    }
}

#[test]
fn a_box_with_more_walkers_than_pixels_fills_up_and_keeps_the_rest_free() {
    let mut crowd = crowd(Bounds::centred(16, 16), 5000, &[Pixel::CENTRE.into()]);
    run(&mut crowd, RULES, 30);
    assert_eq!((crowd.stuck(), crowd.free()), (255, 5000 - 255));
}

#[test]
fn the_outcome_does_not_depend_on_how_the_work_is_shared() {
    let grow = |stream, split, second_first: bool| {
        let mut crowd = crowd(Bounds::centred(120, 90), 0, &[Pixel::CENTRE.into()]);
        crowd.restart_stream(stream);
        crowd.populate(5000);
        for _ in 0..150 {
            crowd.step_split(Rules { decay: 4, ..RULES }, split, |first, second| {
                let teams = if second_first {
                    [second, first]
                } else {
                    [first, second]
                };
                teams.into_iter().for_each(|team| team.walk());
            });
        }
        assert!(crowd.stuck() > 100);
        state(&*crowd)
    };
    let expected = grow(1, 2500, false);
    for (split, second_first) in [
        (0, false),
        (1, true),
        (2500, true),
        (4321, true),
        (5000, false),
    ] {
        assert!(grow(1, split, second_first) == expected, "split at {split}");
    }
    assert!(grow(2, 2500, false) != expected);
}

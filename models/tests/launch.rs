//! The integer projectile model against the same equations in float64.

use frazil_models::launch::fixed::{MAX_VELOCITY, POSITION_BITS, VELOCITY_BITS};
use frazil_models::launch::{
    self, Forces, Generator, Packet, Pair, Particle, Pass, SLOTS, Scatter, Solver, Tile, aim,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A flight as a user states it.
#[derive(Clone, Copy, Debug)]
struct Flight {
    origin: Pair<f64>,
    velocity: Pair<f64>,
    gravity: f64,
    drag: f64,
}

impl Flight {
    fn forces(self) -> Forces {
        Forces::new(0.0, self.gravity, self.drag)
    }

    fn packet(self) -> Packet {
        Packet {
            count: 1,
            origin: self.origin.to_fixed(POSITION_BITS),
            velocity: self.velocity.to_fixed(VELOCITY_BITS),
            ..Packet::default()
        }
    }

    fn in_integers(self) -> impl Iterator<Item = Particle> {
        self.follow(self.packet().emit(0, &mut Generator::new(1)))
    }

    fn follow(self, start: Option<Particle>) -> impl Iterator<Item = Particle> {
        std::iter::successors(start, move |particle| particle.step(self.forces()))
    }

    fn in_float64(self) -> impl Iterator<Item = Pair<f64>> {
        let (mut position, mut velocity) = (self.origin, self.velocity);
        std::iter::repeat_with(move || {
            let before = position;
            position = position.zip(velocity, |position, velocity| position + velocity);
            velocity.x -= self.drag * velocity.x;
            velocity.y += self.gravity - self.drag * velocity.y;
            before
        })
    }

    fn largest_error(self, integers: impl Iterator<Item = Particle>) -> f64 {
        let error = |(particle, exact): (Particle, Pair<f64>)| {
            let position = particle.position.to_real(POSITION_BITS);
            (position.x - exact.x).hypot(position.y - exact.y)
        };
        let errors = integers.zip(self.in_float64()).map(error);
        errors.fold(0.0, f64::max)
    }
}

/// Values of every magnitude up to `limit`: slow flights last longest, and gather most error.
fn up_to(limit: f64) -> impl Strategy<Value = f64> {
    (-limit..=limit, 0..6).prop_map(|(value, decades)| value / 10_f64.powi(decades))
}

fn points() -> impl Strategy<Value = Pair<f64>> {
    (0.0..639.0, 0.0..479.0).prop_map(|(x, y)| Pair::new(x, y))
}

fn flights() -> impl Strategy<Value = Flight> {
    (points(), up_to(90.0), up_to(90.0), up_to(2.0), up_to(1.0)).prop_map(
        |(origin, vx, vy, gravity, drag)| Flight {
            origin,
            velocity: Pair::new(vx, vy),
            gravity,
            drag: drag.abs(),
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_flight_stays_within_half_a_pixel_for_100_steps(flight in flights()) {
        // High above the screen, a push upwards has room to reach the speed limit.
        let unsaturated = flight.in_integers().take_while(|it| it.velocity.y.abs() < MAX_VELOCITY);
        prop_assert!(flight.largest_error(unsaturated.take(101)) < 0.5);
    }

    #[test]
    fn a_mirrored_launch_gives_a_mirrored_flight(flight in flights()) {
        let centre = Pair::new(320.0, 240.0);
        let flight = Flight { origin: centre, ..flight };
        let mirrored = Flight {
            velocity: flight.velocity.map(|value| -value),
            gravity: -flight.gravity,
            ..flight
        };
        for (one, other) in flight.in_integers().zip(mirrored.in_integers()).take(300) {
            let sum = one.position.zip(other.position, |a, b| a + b);
            prop_assert_eq!(sum, centre.to_fixed(POSITION_BITS + 1));
            prop_assert_eq!(one.velocity, other.velocity.map(|value| -value));
        }
    }

    #[test]
    fn an_aimed_shot_lands_in_its_pixel(flight in flights(), target in points()) {
        let centre = target.map(|value| value.floor() + 0.5);
        if let Some(velocity) = aim(flight.origin, centre, flight.forces(), 10.0) {
            let mut pixels = Flight { velocity, ..flight }.in_integers().take(200).map(Particle::pixel);
            prop_assert!(pixels.any(|pixel| pixel == target.map(|value| value as i32)));
        }
    }
}

#[test]
fn the_default_packet_stays_within_half_a_pixel_to_the_end() {
    for drag in [0.0, 0.13] {
        let first = Flight {
            origin: Pair::new(0.0, 0.0),
            velocity: Pair::new(4.6, 8.9),
            gravity: -0.2,
            drag,
        };
        let packet = Packet {
            count: 256,
            fan: Packet::fan(Pair::new(1.0, 1.0), 256),
            ..first.packet()
        };
        for index in 0..packet.count {
            let velocity = first.velocity.map(|v| v + f64::from(index) / 256.0);
            let flight = Flight { velocity, ..first };
            let path = || flight.follow(packet.emit(index, &mut Generator::new(1)));
            let exact_steps = flight.in_float64().take_while(|at| at.y >= 0.0).count();
            assert!(path().count().abs_diff(exact_steps) <= 1);
            assert!(flight.largest_error(path()) < 0.5);
        }
    }
}

#[test]
fn the_whole_screen_is_in_reach_of_the_default_origin() {
    for drag in [0.0, 0.13] {
        for (x, y) in [(0, 0), (639, 0), (0, 479), (639, 479), (320, 240), (1, 470)] {
            let target = Pair::new(x, y).map(|value| f64::from(value) + 0.5);
            let shot = aim(Pair::default(), target, Forces::new(0.0, -0.2, drag), 10.0);
            assert!(shot.is_some(), "({x}, {y}) with drag {drag}");
        }
    }
}

#[test]
fn full_drag_puts_distant_targets_out_of_reach() {
    let forces = Forces::new(0.0, -0.2, 1.0);
    let shot = aim(Pair::default(), Pair::new(600.0, 9.0), forces, 10.0);
    assert_eq!(shot, None);
}

#[test]
fn velocity_saturates_rather_than_wraps() {
    let fast = Pair::new(MAX_VELOCITY, -MAX_VELOCITY);
    let particle = Particle {
        position: Pair::new(320.0, 240.0).to_fixed(POSITION_BITS),
        velocity: fast,
    };
    let pushed = particle.step(Forces::new(2.0, -2.0, 0.0)).unwrap();
    assert_eq!(pushed.velocity, fast);
}

/// A particle from (`x`, `y`), step by step to its end.
fn thrown(x: f64, y: f64, velocity: Pair<f64>, forces: Forces) -> Vec<Particle> {
    let start = Particle {
        position: Pair::new(x, y).to_fixed(POSITION_BITS),
        velocity: velocity.to_fixed(VELOCITY_BITS),
    };
    let flight = std::iter::successors(Some(start), |particle| particle.step(forces));
    flight.take(20_000).collect()
}

/// The height of each apex.
fn apices(flight: &[Particle]) -> Vec<f64> {
    let turns = flight.windows(2);
    let turns = turns.filter(|pair| pair[0].velocity.y > 0 && pair[1].velocity.y <= 0);
    Vec::from_iter(turns.map(|pair| pair[1].position.to_real(POSITION_BITS).y))
}

#[test]
fn the_fastest_particle_comes_back_from_far_above_the_screen() {
    let top_speed = Pair::new(0, MAX_VELOCITY).to_real(VELOCITY_BITS);
    let flight = thrown(9.0, 479.0, top_speed, Forces::new(0.0, -0.2, 0.0));
    let by_formula = 479.0 + 128.0 * 128.0 / 0.4;
    assert!((apices(&flight)[0] / by_formula - 1.0).abs() < 0.002);
    assert!(flight.last().unwrap().meets_floor());
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_and_the_square_of_that_of_the_height() {
    for share in [0.3, 0.5, 0.8, 0.95] {
        let forces = Forces::new(0.0, -0.2, 0.0).with_bounce(share);
        let flight = thrown(0.0, 0.0, Pair::new(0.1, 13.0), forces);
        let heights = apices(&flight);
        assert!(
            (heights[1] - share * share * heights[0]).abs() < 13.0 / 2.0,
            "{heights:?}"
        );
        assert!(heights.is_sorted_by(|higher, lower| higher > lower));
        assert!(flight.len() < 20_000, "it never comes to rest");

        let landing = flight.iter().position(|it| it.meets_floor()).unwrap();
        let [before, after] =
            [0, 1].map(|step| flight[landing + step].velocity.to_real(VELOCITY_BITS));
        assert!((after.x - share * before.x).abs() < 1e-3);
        assert!((after.y + 0.2 + share * before.y).abs() < 1e-3);
    }
}

#[test]
fn a_perfect_bounce_neither_gains_nor_loses_height() {
    for vy in [0.7, 4.93, 8.9, 30.0] {
        let forces = Forces::new(0.0, -0.2, 0.0).with_bounce(1.0);
        let heights = apices(&thrown(9.0, 3.3, Pair::new(0.0, vy), forces));
        assert!(heights.len() > 60 && heights.iter().all(|&height| height == heights[0]));
    }
}

#[test]
fn a_flight_in_a_vacuum_differs_from_the_formulas_by_the_method_s_one_step() {
    let forces = Forces::new(0.0, -0.2, 0.0);
    let followed = |y, velocity| {
        let path = thrown(0.0, y, velocity, forces);
        let mut flight = launch::Flight::new(path[0], forces.acceleration.y);
        assert!(
            path[1..]
                .iter()
                .all(|&particle| flight.follow(Some(particle)))
        );
        assert!(!flight.follow(None));
        [flight.measured(), flight.in_vacuum()].map(|it| [it.range, it.apex, it.time])
    };
    let assert_near = |found: [Option<f64>; 3], expected: [f64; 3]| {
        let is_near =
            |(found, expected): (&Option<f64>, f64)| (found.unwrap() - expected).abs() < 0.1;
        assert!(found.iter().zip(expected).all(is_near), "{found:?}");
    };
    let [measured, formula] = followed(0.0, Pair::new(3.0, 15.0));
    assert_near(formula, [450.0, 562.5, 150.0]);
    assert_near(measured, [453.0, 570.0, 151.0]);
    let [measured, formula] = followed(250.0, Pair::new(2.0, 0.0));
    assert_near(formula, [100.0, 250.0, 50.0]);
    assert_near(measured, [101.0, 250.0, 50.5]);
    // This one leaves at the side, still climbing.
    assert_eq!(followed(0.0, Pair::new(30.0, 9.0))[0], [None; 3]);
}

fn random_velocities(scatter: Scatter) -> Vec<Pair<f64>> {
    let packet = Packet {
        random: Pair::new(1.5, 1.5).to_fixed(VELOCITY_BITS),
        scatter,
        ..Packet::default()
    };
    let mut generator = Generator::new(1);
    std::iter::repeat_with(|| packet.emit(0, &mut generator).unwrap())
        .map(|particle| particle.velocity.to_real(VELOCITY_BITS))
        .take(100_000)
        .collect()
}

#[test]
fn the_random_spread_is_uniform_with_zero_mean_and_independent_axes() {
    let velocities = random_velocities(Scatter::Box);
    let count = velocities.len() as f64;
    let mean = |of: &dyn Fn(&Pair<f64>) -> f64| velocities.iter().map(of).sum::<f64>() / count;
    let variance = 1.5 * 1.5 / 3.0;
    let three_errors = 3.0 * (variance / count).sqrt();
    for axis in [|v: &Pair<f64>| v.x, |v: &Pair<f64>| v.y] {
        let largest = velocities.iter().map(axis).fold(0.0, f64::max);
        let smallest = velocities.iter().map(axis).fold(0.0, f64::min);
        assert!((1.499..=1.5).contains(&largest) && (1.499..=1.5).contains(&-smallest));
        assert!(mean(&axis).abs() < three_errors);
        assert!((mean(&|v| axis(v).powi(2)) - variance).abs() < three_errors);
    }
    assert!(mean(&|v| v.x * v.y).abs() < three_errors);
}

#[test]
fn round_scatter_fills_a_disc_evenly() {
    let velocities = random_velocities(Scatter::Round);
    let share_within = |radius| {
        let within = velocities.iter().filter(|v| v.x.hypot(v.y) < radius);
        within.count() as f64 / velocities.len() as f64
    };
    assert_eq!(share_within(1.51), 1.0);
    assert!((share_within(0.75) - 0.25).abs() < 0.005);
}

fn resting_packet(count: u16, x: f64) -> Pass {
    Pass {
        packet: Packet {
            count,
            origin: Pair::new(x, 0.0).to_fixed(POSITION_BITS),
            ..Packet::default()
        },
        ..Pass::default()
    }
}

#[test]
fn the_oldest_particles_give_way() {
    let mut solver = Solver::new(1);
    for x in [0.0, 1.0, 2.0] {
        solver.run(&resting_packet(2_000, x));
    }
    let survivors = [0, 1, 2].map(|x| {
        let particles = solver.slots.iter().flatten();
        particles.filter(|particle| particle.pixel().x == x).count()
    });
    assert_eq!(survivors, [SLOTS - 4_000, 2_000, 2_000]);
}

#[test]
fn a_target_swallows_and_counts_the_particles_in_its_tile() {
    let mut solver = Solver::new(1);
    solver.run(&resting_packet(5, 63.9));
    let mut pass = resting_packet(7, 64.0);
    pass.targets[3] = Some(Tile { column: 2, row: 0 });
    let tally = solver.run(&pass);
    assert_eq!((tally.alive, tally.hits[3]), (5, 7));
}

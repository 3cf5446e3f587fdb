//! Dielectric breakdown.

use frazil_models::dla::laplace::Electrode;
use frazil_models::dla::{Bounds, Cluster, Halt, Laplace, Lean, Line, Pixel};

use crate::{empty, gyration, lopsidedness, mean, seeded};

fn grown(stream: u32, count: usize, eta: f32, lean: Lean) -> Box<Laplace> {
    let mut laplace = seeded::<Laplace>(stream);
    (0..count).for_each(|_| laplace.step(eta, lean).unwrap());
    laplace
}

/// The mean over some clusters, each small enough to stay clear of the screen's edges.
fn dimension(eta: f32, sites: usize, clusters: u32) -> f64 {
    mean((1..=clusters).map(|stream| {
        let laplace = grown(stream, sites, eta, Lean::LEVEL);
        let bounds = laplace.bounds().unwrap();
        assert_eq!(bounds.within(Bounds::SCREEN.grown(-1)), bounds, "η = {eta}");
        gyration(&*laplace).dimension().unwrap()
    }))
}

#[test]
fn the_dimension_is_2_at_eta_0_and_1_7_at_eta_1_and_falls_beyond() {
    for (eta, sites, clusters, expected) in [
        (0.0, 120_000, 1, 1.95..2.05),
        (1.0, 12_000, 6, 1.64..1.76),
        (2.0, 1000, 8, 1.33..1.53),
        (4.0, 250, 8, 1.0..1.25),
    ] {
        let dimension = dimension(eta, sites, clusters);
        assert!(expected.contains(&dimension), "η = {eta}: {dimension}");
    }
}

#[test]
fn the_field_beside_a_strip_is_that_of_electrostatics() {
    const HALF: i32 = 100;
    let mut laplace = empty::<Laplace>(1);
    let [from, to] = [-HALF, HALF].map(|x| Pixel::CENTRE.moved((x, 0)));
    laplace.plant(Line { from, to }).unwrap();
    // With so high an exponent, the sites that this adds are at the tips.
    (0..2).for_each(|_| laplace.step(8.0, Lean::LEVEL).unwrap());
    let beside = |x| laplace.potential(Pixel::CENTRE.moved((x, 1)));
    for x in [-80, -50, 20, 50, 80] {
        // The charge on a conducting strip goes as 1 / √(1 − (x/a)²).
        let expected = (1.0 - (f64::from(x) / f64::from(HALF + 1)).powi(2)).powf(-0.5);
        let found = beside(x) / beside(0);
        assert!(
            (found / expected - 1.0).abs() < 0.03,
            "{x}: {found} for {expected}"
        );
    }
}

#[test]
fn with_the_electrode_below_a_bolt_from_the_top_strikes_the_bottom() {
    for stream in 1..=3 {
        let mut laplace = empty::<Laplace>(stream);
        laplace.aim(Electrode::Below);
        laplace.plant(Pixel::new(320, 0).into()).unwrap();
        while laplace.bounds().unwrap().height() < 480 {
            laplace.step(2.0, Lean::LEVEL).unwrap();
            let Bounds { min, max } = laplace.bounds().unwrap();
            assert!(min.x > 0 && max.x < 639, "stream {stream}");
        }
    }
}

#[test]
fn a_tilted_discharge_grows_uphill() {
    let [x, y] = lopsidedness(&*grown(1, 1500, 1.0, Lean::from_degrees(-90.0, 0.0)));
    assert!(x > 0.3 && y.abs() < x, "{x}, {y}");
    let [x, y] = lopsidedness(&*grown(1, 1500, 1.0, Lean::from_degrees(0.0, 90.0)));
    assert!(y < -0.3 && x.abs() < -y, "{x}, {y}");
}

#[test]
fn each_step_adds_one_site_from_a_corner_at_any_exponent() {
    let mut laplace = empty::<Laplace>(1);
    assert_eq!(laplace.step(1.0, Lean::LEVEL), Err(Halt::NoSeed));
    for corner in [Bounds::SCREEN.min, Bounds::SCREEN.max] {
        laplace.clear(1);
        laplace.plant(corner.into()).unwrap();
        for eta in [8.0, 0.0, 0.01, 8.0, 1.0] {
            (0..60).for_each(|_| laplace.step(eta, Lean::from_degrees(90.0, 90.0)).unwrap());
        }
        assert_eq!(laplace.stuck(), 300);
    }
}

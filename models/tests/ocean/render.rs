//! The renderer's pictures: in perspective and in order of depth.

use std::sync::LazyLock;

use frazil_models::ocean::art::{Art, DAY, Look};
use frazil_models::ocean::render::{Canvas, HEIGHT, View, WIDTH};
use frazil_models::ocean::school::Fish;
use frazil_models::ocean::{Camera, Sea, Vec2, Vec3, Wave};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static BUILT_IN: LazyLock<Box<Look>> = LazyLock::new(|| {
    let mut look: Box<Look> = bytemuck::zeroed_box();
    for art in Art::ALL {
        (0..art.strips()).for_each(|strip| look.paint(art, strip, &DAY));
    }
    look
});

fn view<'a>(camera: &'a Camera, sea: &'a Sea, fish: &'a [Fish]) -> View<'a> {
    View {
        camera,
        sea,
        step: 0,
        fish,
        weather: &DAY,
        ripples: 1.0,
        visibility: 32.0,
    }
}

fn picture(view: &View) -> Vec<Vec<u16>> {
    picture_on(&mut bytemuck::zeroed_box::<Canvas>(), view)
}

fn picture_on(canvas: &mut Canvas, view: &View) -> Vec<Vec<u16>> {
    let mut rows = [[0; _]; _];
    canvas.paint(view, &BUILT_IN, &mut rows);
    Vec::from_iter(rows.iter().map(|row| bytemuck::cast_slice(row).to_vec()))
}

fn camera(y: f32, yaw: f32, pitch: f32) -> Camera {
    Camera {
        position: Vec3::Y * y,
        yaw,
        pitch,
    }
}

/// The pixels that differ between two pictures, as (x, y).
fn changes(a: &[Vec<u16>], b: &[Vec<u16>]) -> Vec<(usize, usize)> {
    let pixels = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    pixels.filter(|&(x, y)| a[y][x] != b[y][x]).collect()
}

#[test]
fn a_fish_is_drawn_where_the_lens_puts_it_and_fades_into_the_fog() {
    let (sea, camera) = (Sea::default(), camera(-20.0, 0.0, 0.0));
    let empty = picture(&view(&camera, &sea, &[]));
    let seen = |offset: Vec3| {
        let fish = [Fish {
            position: camera.position + offset,
            velocity: Vec3::Z,
        }];
        changes(&picture(&view(&camera, &sea, &fish)), &empty)
    };
    let near = seen(Vec3::new(2.0, 0.5, -0.5));
    let mean = near
        .iter()
        .map(|&(x, y)| Vec2::new(x as f32, y as f32))
        .sum::<Vec2>()
        / near.len() as f32;
    assert!(
        mean.distance(Vec2::new(160.0 - 64.0, 120.0 - 64.0)) < 5.0,
        "{mean}"
    );
    let ratio = near.len() as f32 / seen(Vec3::new(4.0, 1.0, -1.0)).len() as f32;
    assert!((3.4..4.8).contains(&ratio), "{ratio}");
    assert_eq!([seen(Vec3::X * 50.0), seen(Vec3::X * -2.0)], [[], []]);
}

#[test]
fn the_nearer_fish_hides_the_further_in_either_order() {
    let (sea, camera) = (Sea::default(), camera(-20.0, 0.0, 0.0));
    let fish = |x| Fish {
        position: camera.position + Vec3::X * x,
        velocity: Vec3::Z,
    };
    for order in [[1.0, 9.0], [9.0, 1.0]] {
        let alone = order.map(|x| if x > 1.0 { -x } else { x });
        let [both, one] =
            [order, alone].map(|order| picture(&view(&camera, &sea, &order.map(fish))));
        assert_eq!(changes(&both, &one), []);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_view_is_painted_and_leaves_nothing_for_the_next(
        waves in prop::collection::vec((-1.0..3.3, -3.0..1.3, Wave::DIRECTIONS), 0..=16),
        (x, z) in (Camera::ACROSS, Camera::ACROSS),
        y in prop_oneof![Camera::HEIGHTS, -1.0f32..1.0],
        (yaw, pitch) in (Camera::YAWS, Camera::PITCHES),
        offsets in prop::collection::vec(prop::array::uniform3(-0.6f32..0.6), 0..4),
        step in 0..1u64 << 62,
        (ripples, visibility) in (0.0f32..=3.0, 2.0f32..=80.0),
    ) {
        let waves = Vec::from_iter(waves.iter().map(|&(length, amplitude, degrees)| Wave::new(10f64.powf(length), 10f64.powf(amplitude), degrees)));
        let (sea, camera) = (Sea::new(&waves), Camera { position: Vec3::new(x, y, z), yaw, pitch });
        let fish = Vec::from_iter(offsets.into_iter().map(Vec3::from).map(|offset| Fish { position: camera.position + offset, velocity: Vec3::Y * offset.x.max(0.0) }));
        let view = View { step, ripples, visibility, ..view(&camera, &sea, &fish) };
        let mut canvas: Box<Canvas> = bytemuck::zeroed_box();
        picture_on(&mut canvas, &View { camera: &Camera { yaw: 0.0, ..camera }, ..view });
        prop_assert!(picture_on(&mut canvas, &view) == picture(&view));
    }
}

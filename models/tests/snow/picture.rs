//! The picture's geometry and its light.

use bytemuck::Zeroable;
use frazil_models::snow::picture::{Camera, Lens, Relief, Shading, Sight, ink};
use frazil_models::snow::{Cell, Lattice, Tag};

const SIDE: usize = 240;
const MIDDLE: Cell = Cell::new(400, 400);

/// The middle of a cell from that of [`MIDDLE`], in cell spacings.
fn position(cell: Cell) -> [f64; 2] {
    let (q, r) = Lattice::Hex.between(MIDDLE, cell);
    [
        f64::from(q) * 0.75_f64.sqrt(),
        f64::from(r) + f64::from(q) / 2.0,
    ]
}

fn camera(zoom: f32) -> Camera {
    Camera::new(Lattice::Hex, MIDDLE, [SIDE as f32 / 2.0; 2], zoom)
}

/// A hexagonal pyramid, as each pixel's place from the middle and its palette entry.
fn pyramid(radius: u32, zoom: f32, shading: Shading) -> Vec<([f64; 2], u8)> {
    let mut memory = vec![0; Relief::words(800, 800)];
    let mut relief = Relief::new(&mut memory, 800, 800);
    let tag = |ring: u32| Tag::new(ink(0, 0), 9000 - 20 * ring as u16);
    relief.set(MIDDLE, tag(0));
    for ring in 1..=radius {
        Lattice::Hex
            .ring(MIDDLE, ring as usize, 0..800)
            .for_each(|cell| relief.set(cell, tag(ring)));
    }
    relief.shade(shading, true, drop);
    let (mut lens, mut pixels) = (Lens::zeroed(), Vec::new());
    for y in 0..SIDE {
        let mut row = [0; SIDE];
        lens.draw(
            &Sight::new(&relief, &camera(zoom), shading, y as i32),
            0,
            row.as_chunks_mut().0,
        );
        let place = |x: usize| [x, y].map(|at| at as f64 + 0.5 - SIDE as f64 / 2.0);
        pixels.extend((0..SIDE).map(|x| (place(x), row[x])));
    }
    pixels
}

#[test]
fn zoomed_in_a_pixel_shows_the_nearest_cell() {
    for zoom in [3.0, 7.3, 64.0] {
        for pixel in (0..60).flat_map(|x| (0..60).map(move |y| [3 * x, 4 * y])) {
            let place = pixel.map(|at| (f64::from(at) + 0.5 - 120.0) / f64::from(zoom));
            let distance = |cell| {
                let [x, y] = position(cell);
                (x - place[0]).hypot(y - place[1])
            };
            let [col, row] = camera(zoom).cell_at(pixel);
            let shown = Cell::new(col as usize, row as usize);
            let is_no_nearer = |other| distance(other) > distance(shown) - 0.01;
            assert!(
                Lattice::Hex.ring(shown, 1, 0..800).all(is_no_nearer),
                "{pixel:?} at {zoom}"
            );
        }
    }
}

#[test]
fn a_hexagon_is_regular_with_a_soft_edge_at_any_zoom() {
    for (radius, zoom) in [(390, 0.25), (200, 0.5), (50, 2.0), (25, 4.0)] {
        let pixels = pyramid(radius, zoom, Shading::flat(1));
        let solid = pixels.iter().map(|&(_, entry)| entry).max().unwrap();
        let apothem = (f64::from(radius) + 0.5) * f64::from(zoom) * 0.75_f64.sqrt();
        for side in 0..6 {
            let (down, across) = f64::from(60 * side).to_radians().sin_cos();
            let lit = pixels.iter().filter(|&&(_, entry)| entry > solid / 2);
            let reach = lit
                .map(|([x, y], _)| x * across + y * down)
                .fold(0.0, f64::max);
            assert!(
                (reach - apothem).abs() < 1.5,
                "side {side} at {zoom}: {reach}"
            );
        }
        let between = pixels
            .iter()
            .filter(|(_, entry)| (1..solid).contains(entry));
        assert!(between.count() > 300, "{zoom}");
    }
}

#[test]
fn a_cell_seen_closely_is_a_hexagon() {
    let pixels = pyramid(0, 200.0, Shading::flat(1));
    for ([x, y], entry) in pixels {
        let sides = [30.0, 90.0, 150.0].map(|degrees: f64| degrees.to_radians().sin_cos());
        let out = sides.map(|(down, across)| (x * across + y * down).abs());
        let beyond = out.into_iter().fold(0.0, f64::max) - 100.0;
        assert!(
            beyond.abs() < 2.5 || (beyond < 0.0) == (entry != 0),
            "{x}, {y}"
        );
    }
}

#[test]
fn the_side_that_faces_the_light_is_the_brightest() {
    for degrees in [30.0, 90.0, 210.0, 330.0] {
        let pixels = pyramid(50, 2.0, Shading::lit(degrees, 1, 255));
        let inner = pixels.iter().filter(|([x, y], _)| x.hypot(*y) < 80.0);
        let pull = |axis: usize| {
            inner
                .clone()
                .map(|(at, entry)| at[axis] * f64::from(*entry))
                .sum::<f64>()
        };
        let brightest = pull(0).atan2(-pull(1)).to_degrees().rem_euclid(360.0);
        assert!(
            (brightest - f64::from(degrees)).abs() < 6.0,
            "{brightest} for {degrees}"
        );
    }
}

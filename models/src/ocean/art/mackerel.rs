//! The built-in fish: a spindle with a forked tail, a barred back and silver flanks.

use core::ops::Range;

use glam::{Vec2, Vec3};

use crate::ocean::assets::{Level, Model, Texture, Triangle, Vertex};
use crate::ocean::color::{Rgb, gradient, mix, shade};
use crate::ocean::math::{ease, phase, sin_cos, split};

/// From the finest level: rings along the body, points round each, and how many of the fins it has.
const LEVELS: [(usize, usize, usize); 5] =
    [(16, 12, 8), (9, 8, 8), (5, 6, 4), (3, 4, 3), (1, 4, 2)];
const MOST_TRIANGLES: usize = 16 * 12 * 2 + 2 * FINS.len();
/// Where the body ends and the tail starts.
const WRIST: f32 = -0.35;
/// The body's half height at its deepest, and its width against its height.
const DEPTH: f32 = 0.115;
const SLIMNESS: f32 = 0.56;
/// The skin is the fish seen from the side, with this much height on it.
const SKIN_HEIGHT: f32 = 0.36;

/// The tail's lobes first, since they show from furthest away.
const FINS: [[[f32; 3]; 3]; 8] = [
    [[-0.28, 0.0, 0.0], [-0.5, 0.14, 0.0], [-0.42, 0.0, 0.0]],
    [[-0.28, 0.0, 0.0], [-0.5, -0.14, 0.0], [-0.42, 0.0, 0.0]],
    [[0.2, 0.09, 0.0], [0.09, 0.175, 0.0], [0.0, 0.08, 0.0]],
    [
        [-0.08, -0.06, 0.0],
        [-0.18, -0.125, 0.0],
        [-0.19, -0.04, 0.0],
    ],
    [[-0.06, 0.07, 0.0], [-0.16, 0.13, 0.0], [-0.18, 0.04, 0.0]],
    [[0.22, -0.09, 0.0], [0.13, -0.15, 0.0], [0.14, -0.09, 0.0]],
    [[0.27, -0.01, 0.05], [0.13, -0.02, 0.12], [0.2, -0.05, 0.06]],
    [
        [0.27, -0.01, -0.05],
        [0.13, -0.02, -0.12],
        [0.2, -0.05, -0.06],
    ],
];

/// From the belly to the back.
const FLANK: [(f32, Rgb); 6] = [
    (-1.0, 0xF4_F4EE),
    (-0.3, 0xE2_ECF0),
    (0.0, 0xC4_D8DC),
    (0.14, 0xE8_D070),
    (0.32, 0x3C_A8A8),
    (1.0, 0x14_4668),
];
const BAR: Rgb = 0x08_1C30;
const FIN: Rgb = 0xF0_C840;
const IRIS: Rgb = 0xFF_F4C8;
const EYE: Vec2 = Vec2::new(0.405, 0.016);

pub fn build(model: &mut Model) {
    model.clear();
    model.is_closed = true;
    for (rings, sides, fins) in LEVELS {
        let mut mesh = Mesh::default();
        mesh.add_body(rings, sides);
        FINS[..fins].iter().for_each(|fin| mesh.add_fin(fin));
        let level = Level {
            vertices: &mesh.vertices,
            triangles: &mesh.triangles,
        };
        model
            .push(level)
            .expect("the built-in fish is within every limit");
    }
}

/// The body's half height at `x`.
fn profile(x: f32) -> f32 {
    let along = ((0.5 - x) / (0.5 - WRIST)).clamp(0.0, 1.0);
    let arch = sin_cos(phase(0.5 * along * (1.45 - 0.5 * along))).0;
    DEPTH * arch * (1.0 + 0.6 * ease(0.3, 0.0, along))
}

#[derive(Default)]
struct Mesh {
    vertices: heapless::Vec<Vertex, MOST_TRIANGLES>,
    triangles: heapless::Vec<Triangle, MOST_TRIANGLES>,
}

impl Mesh {
    fn add_vertex(&mut self, position: Vec3, normal: Vec3) -> u16 {
        let uv = Vec2::new(0.5 + position.x * 0.99, 0.5 - position.y / SKIN_HEIGHT);
        let normal = split(normal).0;
        self.vertices.extend([Vertex {
            position,
            normal,
            uv,
        }]);
        self.vertices.len() as u16 - 1
    }

    fn add_body(&mut self, rings: usize, sides: usize) {
        let nose = self.add_vertex(Vec3::X * 0.5, Vec3::X);
        let wrist = self.add_vertex(Vec3::X * (WRIST - 0.04), Vec3::NEG_X);
        for ring in 1..=rings {
            // Rings crowd towards the nose, where the outline curves most.
            let along = ring as f32 / (rings as f32 + 1.0);
            let x = 0.5 + (WRIST - 0.54) * along * (0.55 + 0.45 * along);
            let taper = (profile(x - 0.01) - profile(x + 0.01)) / 0.02;
            for side in 0..sides {
                let (sin, cos) = sin_cos(phase(side as f32 / sides as f32));
                let position = Vec3::new(x, cos * profile(x), sin * profile(x) * SLIMNESS);
                self.add_vertex(position, Vec3::new(taper, cos, sin / SLIMNESS));
            }
        }
        let at = |ring: usize, side: usize| wrist + 1 + (ring * sides + side % sides) as u16;
        for side in 0..sides {
            let last = rings - 1;
            self.triangles.extend([
                [nose, at(0, side), at(0, side + 1)],
                [wrist, at(last, side + 1), at(last, side)],
            ]);
            for ring in 0..last {
                let [a, b, c, d] = [
                    at(ring, side),
                    at(ring, side + 1),
                    at(ring + 1, side),
                    at(ring + 1, side + 1),
                ];
                self.triangles.extend([[a, c, b], [b, c, d]]);
            }
        }
    }

    /// Fins are thin enough to glow with the light from above.
    fn add_fin(&mut self, corners: &[[f32; 3]; 3]) {
        let [a, b, c] = corners.map(|corner| self.add_vertex(corner.into(), Vec3::Y));
        self.triangles.extend([[a, b, c], [a, c, b]]);
    }
}

pub fn paint(skin: &mut Texture, columns: Range<usize>) {
    const SIZE: usize = Texture::SIZE;
    let place = |index: usize| (index as f32 + 0.5) / SIZE as f32 - 0.5;
    let flank: [Rgb; SIZE] = core::array::from_fn(|index| gradient(&FLANK, 2.0 * place(index)));
    for column in columns {
        let x = place(column);
        let per_height = 1.0 / profile(x).max(0.004);
        let (is_barred, tail) = (x < 0.3, ease(WRIST + 0.04, WRIST - 0.04, x));
        for (row, texels) in skin.0.iter_mut().enumerate() {
            let y = -place(row) * SKIN_HEIGHT;
            let up = y * per_height;
            let mut color = flank[(((up + 1.0) * (SIZE / 2) as f32) as usize).min(SIZE - 1)];
            if up.abs() > 1.1 && is_barred {
                color = mix(color, FIN, 200);
            } else if is_barred && up > 0.25 {
                let wobble = 0.16 * sin_cos(phase(1.7 * up + 3.0 * x)).0;
                let bar = sin_cos(phase(17.0 * x + 0.9 * up + wobble)).0;
                color = shade(color, BAR, ease(0.0, 0.7, bar) * ease(0.25, 0.45, up));
            } else if x > 0.27 {
                color = head(color, Vec2::new(x, y));
            }
            texels[column] = shade(color, FIN, tail);
        }
    }
}

/// Adds the eye and the edge of the gill cover.
fn head(color: Rgb, place: Vec2) -> Rgb {
    let gill = (place.x - 0.285 - 7.0 * place.y * place.y).abs();
    let color = shade(color, BAR, 0.45 * ease(0.008, 0.0, gill));
    let from_eye = split((place - EYE).extend(0.0)).1;
    shade(
        shade(color, IRIS, ease(0.025, 0.021, from_eye)),
        BAR,
        ease(0.017, 0.013, from_eye),
    )
}

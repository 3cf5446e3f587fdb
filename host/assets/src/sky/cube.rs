//! Six pictures around the camera, as OpenGL arranges a cube map.

use frazil_models::ocean::Rgb;
use frazil_models::ocean::assets::Texture;
use glam::{Vec2, Vec3};
use image::{RgbImage, imageops};

use crate::picture;

const RIGHT: usize = 0;
const LEFT: usize = 1;
const TOP: usize = 2;
const BOTTOM: usize = 3;
pub const BACK: usize = 5;

/// For each face: the way out to its middle, then the ways along its rows and down its columns.
/// The front is at +x, where the camera looks at first, and no face is seen mirrored.
const WAYS: [[Vec3; 3]; 6] = [
    [Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y],
    [Vec3::NEG_Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::Y, Vec3::Z, Vec3::X],
    [Vec3::NEG_Y, Vec3::Z, Vec3::NEG_X],
    [Vec3::X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y],
];

/// The faces at the right, left, top, bottom, front and back.
#[derive(Clone)]
pub struct Cube(pub [RgbImage; 6]);

/// `source` at no more than the size that a face will have.
pub fn face(source: &RgbImage) -> RgbImage {
    picture::shrink(source, Texture::SIZE as u32, Texture::SIZE as u32)
}

/// `face` turned clockwise by so many quarters.
pub fn turned(face: RgbImage, quarters: u32) -> RgbImage {
    (0..quarters % 4).fold(face, |face, _| imageops::rotate90(&face))
}

impl Cube {
    /// Engines disagree on which side is left, and on how the top and the bottom are turned, so
    /// the pictures decide. A tie leaves them as they are.
    pub fn best_fit(self) -> Self {
        let mut swapped = self.clone();
        swapped.0.swap(LEFT, RIGHT);
        let [named, swapped] = [self, swapped].map(|cube| cube.best_turn(TOP).best_turn(BOTTOM));
        std::cmp::min_by_key(named, swapped, Self::mismatch)
    }

    /// The cube with `face` turned as its edges match best.
    pub fn best_turn(self, face: usize) -> Self {
        let turns = (1..4).map(|quarters| {
            let mut cube = self.clone();
            cube.0[face] = turned(cube.0[face].clone(), quarters);
            cube
        });
        turns.fold(self.clone(), |best, cube| {
            std::cmp::min_by_key(best, cube, Self::mismatch)
        })
    }

    pub fn color_towards(&self, way: Vec3) -> Rgb {
        let axis = way.abs().max_position();
        let faces_it = |[out, ..]: &[Vec3; 3]| out[axis] * way[axis] > 0.0;
        let face = WAYS.iter().position(faces_it).unwrap_or_default();
        let [out, along, down] = WAYS[face];
        let point = Vec2::new(way.dot(along), way.dot(down)) / way.dot(out);
        picture::blend(&self.0[face], point / 2.0 + 0.5)
    }

    /// How much the colours differ across the twelve edges.
    fn mismatch(&self) -> u32 {
        const SAMPLES: u16 = 64;
        const NUDGE: f32 = 1e-3;

        let mut total = 0;
        for [out, along, down] in WAYS {
            for (side, edge) in [(along, down), (-along, down), (down, along), (-down, along)] {
                for sample in 0..SAMPLES {
                    let offset = f32::from(2 * sample + 1) / f32::from(SAMPLES) - 1.0;
                    let way = out + side + edge * offset;
                    let [here, there] =
                        [out, side].map(|to| self.color_towards(way + to * NUDGE).to_le_bytes());
                    let steps = here.into_iter().zip(there);
                    total += steps.map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>();
                }
            }
        }
        total
    }
}

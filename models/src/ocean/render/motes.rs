//! Specks adrift in the water, which show that the camera is moving when nothing else is near.

use glam::{IVec2, Vec3};

use super::Shot;
use super::clip::{Corner, PIXEL};
use super::raster::Tag;
use super::sketch::{Pen, Sketch, Subject};
use crate::random::keyed;

/// What tells a mote from a fish's skin.
pub const TAG: Tag = 3;
const MOTES: u32 = 400;
/// They repeat every so many metres along each axis.
const SPAN: f32 = 8.0;
/// The fastest drift, in 2⁻¹⁶ spans a step.
const DRIFT: u32 = 8;
/// Round the middle of a pixel, and of no other.
const SPECK: [IVec2; 3] = [
    IVec2::ZERO,
    IVec2::new(PIXEL + 4, 0),
    IVec2::new(0, PIXEL + 4),
];
const PEN: Pen = Pen {
    subject: Subject::Solid,
    tags: [Some(TAG); 2],
};

pub fn sketch(shot: &Shot, sketch: &mut Sketch) {
    const UNITS: f32 = (1 << u16::BITS) as f32 / SPAN;
    let camera = (shot.camera.position * UNITS).as_ivec3();
    for mote in 0..MOTES {
        let offset = [0, 1, 2].map(|axis| {
            let traits = keyed(axis as u32, mote);
            let place =
                (traits >> u16::BITS).wrapping_sub((traits % DRIFT).wrapping_mul(shot.step as u32));
            f32::from(place.wrapping_sub(camera[axis] as u32) as i16)
        });
        let mote = Corner::new(shot.lens.to_eye(Vec3::from(offset) * (1.0 / UNITS)), [0; 3]);
        let speck = SPECK
            .iter()
            .map(|&offset| mote.at((mote.screen() & -PIXEL) + offset));
        if !mote.is_cut_off()
            && let Some(first) = sketch.add_corners(speck)
        {
            sketch.add_triangle([first, first + 1, first + 2], &PEN);
        }
    }
}

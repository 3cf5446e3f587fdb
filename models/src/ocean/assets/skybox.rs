//! The sky, as the six faces of a cube around the camera.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, Vec3};

use super::Texture;
use crate::ocean::color::Rgb;
use crate::ocean::fixed::{self, ONE, Reciprocal, table};

/// For each face: the way out to its middle, then the ways along its rows and down its columns.
const FACES: [[IVec3; 3]; 6] = [
    [IVec3::X, IVec3::Z, IVec3::NEG_Y],
    [IVec3::NEG_X, IVec3::Z, IVec3::NEG_Y],
    [IVec3::Y, IVec3::X, IVec3::Z],
    [IVec3::NEG_Y, IVec3::X, IVec3::Z],
    [IVec3::Z, IVec3::X, IVec3::NEG_Y],
    [IVec3::NEG_Z, IVec3::X, IVec3::NEG_Y],
];

const LAST_TEXEL: i32 = Texture::SIZE as i32 - 1;

/// The faces at +x, −x, +y, −y, +z and −z.
///
/// The outermost texels lie on the cube's edges, where faces agree, so blending leaves no seam.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Skybox(pub [Texture; 6]);

impl Skybox {
    /// In all the faces together.
    pub(in crate::ocean) const ROWS: usize = FACES.len() * Texture::SIZE;

    /// Colours each texel from its direction, which is not of unit length.
    pub fn paint(&mut self, mut color_towards: impl FnMut(Vec3) -> Rgb) {
        self.paint_rows(0..Self::ROWS, |towards| {
            color_towards(towards.as_vec3() / ONE as f32)
        });
    }

    /// Colours each texel of `rows` from its direction, in fixed point and with its largest part
    /// at ±1.
    pub(in crate::ocean) fn paint_rows(
        &mut self,
        rows: Range<usize>,
        mut color_towards: impl FnMut(IVec3) -> Rgb,
    ) {
        let offset = |index: usize| (2 * index as i32 - LAST_TEXEL) * ONE / LAST_TEXEL;
        for (face, y) in rows.map(|row| (row / Texture::SIZE, row % Texture::SIZE)) {
            let [out, right, down] = FACES[face];
            let middle = out * ONE + down * offset(y);
            for (x, texel) in self.0[face].0[y].iter_mut().enumerate() {
                *texel = color_towards(middle + right * offset(x));
            }
        }
    }

    /// The blended colour in a fixed-point direction that is roughly of unit length.
    #[inline(always)]
    pub(in crate::ocean) fn towards(&self, direction: IVec3) -> Rgb {
        let (face, out, right, down) = self.locate(direction);
        let reciprocal = Reciprocal::of(out.max(2));
        let place = |part| ((reciprocal.share(part) + ONE) * LAST_TEXEL) >> (fixed::BITS - 7);
        face.blend(place(right), place(down))
    }

    /// A texel near such a direction, or near its mirror image if it points down.
    #[inline(always)]
    pub(in crate::ocean) fn glimpse(&self, direction: IVec3) -> Rgb {
        const STRIDE: usize = 32;
        const ENTRIES: usize = 2 * ONE as usize / STRIDE;
        const BITS: u32 = 20;
        // Half a face over the end of each entry's range, so that no texel is beyond the face.
        static SCALES: [i32; ENTRIES] = table!(ENTRIES, |index| (LAST_TEXEL << (BITS - 1))
            / (STRIDE * (index + 1)) as i32);
        let (face, out, right, down) = self.locate(direction.with_y(direction.y.abs()));
        let scale = SCALES[out as usize / STRIDE % ENTRIES];
        let place = |part: i32| part.wrapping_mul(scale).wrapping_add(128 << BITS) >> BITS;
        face.texel(place(right), place(down))
    }

    /// The face that `direction` meets, and how far it goes out, along the rows and down.
    #[inline(always)]
    fn locate(&self, direction: IVec3) -> (&Texture, u32, i32, i32) {
        let IVec3 { x, y, z } = direction;
        let (axis, out, right, down) = if x.abs() >= y.abs().max(z.abs()) {
            (0, x, z, -y)
        } else if y.abs() >= z.abs() {
            (1, y, x, z)
        } else {
            (2, z, x, -y)
        };
        (
            &self.0[2 * axis + usize::from(out < 0)],
            out.unsigned_abs(),
            right,
            down,
        )
    }
}

//! Square pictures, and how they are sampled.

use bytemuck::{Pod, Zeroable};

use crate::ocean::color::{Rgb, mix};

/// 256 by 256 texels, in rows from the top.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Texture(pub [[Rgb; Texture::SIZE]; Texture::SIZE]);

impl Texture {
    /// Texels along a side.
    pub const SIZE: usize = 256;

    /// Colours each texel from its centre, with both coordinates running from 0 to 1.
    pub fn paint(&mut self, mut color_at: impl FnMut(f32, f32) -> Rgb) {
        let centre = |index: usize| (index as f32 + 0.5) / Self::SIZE as f32;
        for (y, row) in self.0.iter_mut().enumerate() {
            for (x, texel) in row.iter_mut().enumerate() {
                *texel = color_at(centre(x), centre(y));
            }
        }
    }

    /// One texel. The picture repeats.
    #[inline(always)]
    pub fn texel(&self, x: i32, y: i32) -> Rgb {
        self.0[y as u8 as usize][x as u8 as usize]
    }

    /// The blend of the four texels around a point given in 256ths of a texel.
    #[inline(always)]
    pub fn blend(&self, x: i32, y: i32) -> Rgb {
        blend(|x, y| self.texel(x, y), x, y)
    }
}

/// As [`Texture::blend`], for any source of texels.
#[inline(always)]
pub(in crate::ocean) fn blend(texel: impl Fn(i32, i32) -> Rgb, x: i32, y: i32) -> Rgb {
    let (column, across) = (x >> 8, x as u32 & 0xFF);
    let row = |y| mix(texel(column, y), texel(column + 1, y), across);
    mix(row(y >> 8), row((y >> 8) + 1), y as u32 & 0xFF)
}

//! The sky as Snell's window shows it from under the water.

use core::ops::Range;

use bytemuck::Zeroable;
use glam::{IVec2, IVec3};

use super::Weather;
use crate::ocean::assets::{Skybox, Texture};
use crate::ocean::color::{Rgb, glare, tint};
use crate::ocean::fixed::ONE;

/// The eye has grown used to the gloom, so the sky dazzles it by this much out of 256.
const DAZZLE: i32 = 100;
const TEXEL: i32 = 2 * ONE / Texture::SIZE as i32;

/// By the x and z of a direction in the air, which refraction only scales.
#[derive(Zeroable)]
pub struct Window(Texture);

impl Window {
    pub fn paint(&mut self, sky: &Skybox, weather: &Weather, rows: Range<usize>) {
        let middle = |index: usize| index as i32 * TEXEL + TEXEL / 2 - ONE;
        for row in rows {
            for (column, texel) in self.0.0[row].iter_mut().enumerate() {
                let (x, z) = (middle(column), middle(row));
                let y = (ONE * ONE - x * x - z * z).max(0).isqrt();
                let color = sky.towards(IVec3::new(x, y, z));
                *texel = tint(color, weather.sunlight, DAZZLE + 2 * glare(color) as i32);
            }
        }
    }

    #[inline(always)]
    pub fn towards(&self, level: IVec2) -> Rgb {
        let texel = level.map(|part| ((part + ONE) >> TEXEL.ilog2()).clamp(0, 255));
        self.0.texel(texel.x, texel.y)
    }
}

//! The waves too short for the mesh: four sizes of one drifting pattern, chosen by distance.

use glam::{IVec2, IVec3, Vec3Swizzles};

use super::View;
use super::lens::Distance;
use super::raster::Seen;
use crate::ocean::art::Noise;
use crate::ocean::fixed::{self, METRE_BITS, ONE};

/// Each is twice the size of the one before.
const OCTAVES: usize = 16;
const OCTAVES_AT_ONCE: usize = 4;
const LEVELS: usize = OCTAVES - OCTAVES_AT_ONCE + 1;
/// The finest octave's texels are 4 mm wide.
const TEXEL_BITS: u32 = METRE_BITS - 8;
/// In 256ths of an octave: sets the finest ripples on the screen at about three pixels long.
const LEVEL_BIAS: i32 = 1980;
/// The weight of an octave that is neither fading in nor out.
const WEIGHT: u32 = 64;
/// How far the finest octaves drift in a step, downwind and to either side in turn.
const DRIFTS: [IVec2; 2] = [IVec2::new(19, 9), IVec2::new(25, -15)];
/// Out of 256, for a slope of about 0.09 root mean square.
const GAIN: f32 = 90.0;

/// The pattern at one step, as one camera sees it.
pub struct Ripples {
    /// For each finest octave, the camera's place in that and the next ones, as [`packed`].
    origins: [[u32; OCTAVES_AT_ONCE]; LEVELS],
    gain: i32,
}

/// The surface at one pixel, with its ripples.
pub struct Facet {
    /// Upwards, and of unit length.
    pub normal: IVec3,
    /// The ripples' height, about ±1/4 root mean square.
    pub grain: i32,
}

/// The x and z of a place, less their lowest bits, in the halves of a word. Each is left with
/// [`TEXEL_BITS`] bits within a texel of the finest octave, and enough for the next ones above.
#[inline(always)]
fn packed(place: IVec2, dropped: u32) -> u32 {
    u32::from((place.x >> dropped) as u16) | ((place.y >> dropped) as u32) << u16::BITS
}

impl Ripples {
    pub fn new(view: &View) -> Self {
        let camera = (view.camera.position.xz() * (1 << METRE_BITS) as f32).as_ivec2();
        // Deep-water waves four times as long travel twice as fast.
        let origin = |octave: usize| {
            let drift = DRIFTS[octave % 2] << (octave / 2) as u32;
            let time = (view.step as i32).wrapping_add(1009 * octave as i32);
            camera.wrapping_add(drift.wrapping_mul(IVec2::splat(time)))
        };
        Self {
            origins: core::array::from_fn(|finest| {
                core::array::from_fn(|above| packed(origin(finest + above), finest as u32))
            }),
            gain: (view.ripples * GAIN) as i32,
        }
    }

    /// The facet of `surface`, which is so far away in this direction, tilted further by `tilt`.
    #[inline(always)]
    pub fn facet(
        &self,
        noise: &Noise,
        surface: &Seen,
        direction: IVec3,
        distance: Distance,
        tilt: IVec2,
    ) -> Facet {
        const LAST_LEVEL: i32 = (LEVELS as i32 - 1) << 8;
        // A pixel covers more water the further away it is, and the more grazing the look.
        let level = distance.log2() - (fixed::log2(direction.y.unsigned_abs()) >> 1);
        let level = (level - LEVEL_BIAS).clamp(0, LAST_LEVEL) as u32;
        let (finest, fade) = (level >> 8, (level & 0xFF) * WEIGHT / 256);

        // The pattern repeats, so the bits that overflow do not matter.
        let offset = direction
            .xz()
            .wrapping_mul(IVec2::splat(distance.metres() >> finest));
        let (offset, origins) = (packed(offset, fixed::BITS), &self.origins[finest as usize]);
        let (mut slopes, mut texels) = (0, 0);
        for (octave, weight) in [WEIGHT - fade, WEIGHT, WEIGHT, fade]
            .into_iter()
            .enumerate()
        {
            let place = origins[octave].wrapping_add(offset) >> (TEXEL_BITS + octave as u32);
            let texel = noise.texel(place as i32, place as i32 >> u16::BITS);
            slopes += (texel & Noise::SLOPES) * weight;
            texels += texel * weight;
        }
        let level_sum = (Noise::LEVEL * 3 * WEIGHT) as i32;
        let ripple = IVec2::new((slopes >> 16) as i32, (slopes & 0xFFFF) as i32) - level_sum;
        let [x, z, _] = surface.values();
        let slope = IVec2::new(x, z) + ((ripple * self.gain) >> 8_u32) + tilt;
        let slope = slope.clamp(IVec2::splat(-ONE), IVec2::splat(ONE - 1));
        let rise = fixed::inverse_hypotenuse(slope.length_squared() >> fixed::BITS);
        Facet {
            normal: IVec3::new(
                fixed::times(slope.x, rise),
                rise,
                fixed::times(slope.y, rise),
            ),
            grain: ((texels - slopes) >> 8) as i32 - level_sum,
        }
    }
}

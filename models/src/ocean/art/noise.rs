//! One pattern that tiles, from which ripples, foam, clouds and shafts of light are all made.

use core::ops::{Range, RangeInclusive};

use bytemuck::Zeroable;
use glam::{IVec2, IVec3};

use crate::ocean::assets::{Texture, blend};
use crate::ocean::color::Rgb;
use crate::ocean::math::{Phase, sin_cos};
use crate::random::Random;

const WAVES: usize = 36;
/// The squares of the fewest and the most periods that a wave has across the tile.
const FREQUENCIES: RangeInclusive<i32> = 9..=170;
/// Each channel's root mean square, which leaves room for three times as much.
const STRENGTH: f32 = 40.0;
/// Three lines of the cache after each row, so that a column does not crowd into a few of its sets.
const PADDING: usize = 24;

/// A sum of sine waves. A texel's red and blue are the slopes along x and z, and its green is the height.
#[derive(Zeroable)]
pub struct Noise([[Rgb; Texture::SIZE + PADDING]; Texture::SIZE]);

struct Sinusoid {
    periods: IVec2,
    /// In 256ths of a turn.
    phase: i32,
    /// Of the three channels, in 256ths.
    amplitudes: IVec3,
}

impl Noise {
    /// Both slopes, far enough apart in the word to be summed at once.
    pub const SLOPES: Rgb = 0xFF_00FF;
    /// The value of a channel that stands for zero.
    pub const LEVEL: u32 = 128;

    #[inline(always)]
    pub fn height(texel: Rgb) -> i32 {
        i32::from((texel >> 8) as u8) - Self::LEVEL as i32
    }

    #[inline(always)]
    pub fn slope(texel: Rgb) -> IVec2 {
        IVec2::new(((texel >> 16) as u8).into(), (texel as u8).into()) - Self::LEVEL as i32
    }

    /// As [`Texture::texel`].
    #[inline(always)]
    pub fn texel(&self, x: i32, y: i32) -> Rgb {
        self.0[y as u8 as usize][x as u8 as usize]
    }

    /// As [`Texture::blend`].
    #[inline(always)]
    pub fn blend(&self, x: i32, y: i32) -> Rgb {
        blend(|x, y| self.texel(x, y), x, y)
    }

    pub fn paint(&mut self, rows: Range<usize>) {
        let circle: [[i32; 2]; 256] = core::array::from_fn(|index| {
            let (sin, cos) = sin_cos((index as Phase) << 24);
            [sin, cos].map(|part| (part * 256.0) as i32)
        });
        let mut random = Random::new(5);
        let waves: [Sinusoid; WAVES] = core::array::from_fn(|_| Sinusoid::random(&mut random));
        for (y, row) in (rows.start as i32..).zip(&mut self.0[rows]) {
            let mut sums = [IVec3::ZERO; Texture::SIZE];
            for wave in &waves {
                let start = wave.phase + wave.periods.y * y;
                for (x, sum) in (0..).zip(&mut sums) {
                    let [sin, cos] = circle[usize::from((start + wave.periods.x * x) as u8)];
                    *sum += wave.amplitudes * IVec3::new(sin, cos, sin);
                }
            }
            for (texel, sum) in row.iter_mut().zip(sums) {
                let channels = sum
                    .to_array()
                    .map(|part| ((part >> 16) + Self::LEVEL as i32).clamp(0, 255) as u8);
                *texel = u32::from_be_bytes([0, channels[0], channels[1], channels[2]]);
            }
        }
    }
}

impl Sinusoid {
    /// More of them run along x, with the wind, than across it.
    fn random(random: &mut Random) -> Self {
        let periods = loop {
            let periods = IVec2::new(random.below(14) as i32, random.below(19) as i32 - 9);
            if FREQUENCIES.contains(&periods.length_squared()) {
                break periods;
            }
        };
        let frequency = periods.as_vec2().length();
        let amplitude = 256.0 * STRENGTH * libm::sqrtf(2.0 / WAVES as f32);
        let slope = periods.as_vec2() * (1.4 * amplitude / frequency);
        Self {
            periods,
            phase: random.below(256) as i32,
            amplitudes: IVec3::new(
                slope.x as i32,
                (6.5 * amplitude / frequency) as i32,
                slope.y as i32,
            ),
        }
    }
}

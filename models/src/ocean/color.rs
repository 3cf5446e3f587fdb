//! The renderer's blends, and its dithering to RGB565.

use crate::color::BAYER;
pub use crate::color::{FULL, Rgb, mix};

/// A weighted sum of colours, which is cheaper than a chain of [`mix`]es.
#[derive(Clone, Copy)]
pub struct Blend {
    red_and_blue: u32,
    green: u32,
}

impl Blend {
    pub const NONE: Self = Self {
        red_and_blue: 0,
        green: 0,
    };

    /// With `color` too. A channel's weights may add up to [`FULL`].
    #[inline(always)]
    pub fn and(self, color: Rgb, weight: u32) -> Self {
        Self {
            red_and_blue: self.red_and_blue + (color & 0xFF_00FF) * weight,
            green: self.green + (color & 0x00_FF00) * weight,
        }
    }

    #[inline(always)]
    pub fn color(self) -> Rgb {
        (self.red_and_blue & 0xFF00_FF00 | self.green & 0x00FF_0000) >> 8
    }
}

/// Half of each of two colours.
#[inline(always)]
pub fn midway(a: Rgb, b: Rgb) -> Rgb {
    (a & b) + (((a ^ b) & 0xFEFE_FEFE) >> 1)
}

/// As [`mix`], with `weight` brought into range first.
#[inline(always)]
pub fn tint(from: Rgb, to: Rgb, weight: i32) -> Rgb {
    mix(from, to, weight.clamp(0, FULL as i32) as u32)
}

/// As [`mix`], with `share` running from 0 to 1.
pub fn shade(from: Rgb, to: Rgb, share: f32) -> Rgb {
    tint(from, to, (share * FULL as f32) as i32)
}

/// The colour at `place` along a gradient whose stops are in rising order.
pub fn gradient(stops: &[(f32, Rgb)], place: f32) -> Rgb {
    stops.windows(2).fold(stops[0].1, |color, pair| {
        let [(start, _), (end, next)] = [pair[0], pair[1]];
        shade(color, next, (place - start) / (end - start))
    })
}

/// The glare of a colour from the sky.
#[inline(always)]
pub fn glare(color: Rgb) -> u32 {
    color >> 24
}

/// A colour with each channel shrunk by a level of RGB565, which makes room for dithering.
#[inline(always)]
pub fn shrunk(color: Rgb) -> Rgb {
    color - (color >> 5 & 0x07_0007) - (color >> 6 & 0x00_0300)
}

/// What [`dither`] adds along row `y`, in Bayer's pattern so that gradients show no bands.
#[inline(always)]
pub fn dither_offsets(y: usize) -> [Rgb; 4] {
    static OFFSETS: [Rgb; 16] = {
        let mut offsets = [0; 16];
        let mut index = 0;
        while index < offsets.len() {
            let level = BAYER[index] as u32;
            offsets[index] = level / 2 * 0x01_0001 + level / 4 * 0x00_0100;
            index += 1;
        }
        offsets
    };
    OFFSETS.as_chunks().0[y % 4]
}

/// One of the RGB565 colours nearest to that which was [`shrunk`].
#[inline(always)]
pub fn dither(shrunk: Rgb, offset: Rgb) -> u16 {
    let color = shrunk + offset;
    (color >> 8 & 0xF800 | color >> 5 & 0x07E0 | color >> 3 & 0x001F) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dithering_keeps_the_mean_of_every_grey() {
        for grey in 0..=255 {
            let offsets = (0..4).flat_map(dither_offsets);
            let pixels = offsets.map(|offset| dither(shrunk(grey * 0x01_0101), offset));
            for (shift, top) in [(11, 31), (5, 63), (0, 31)] {
                let sum: u16 = pixels.clone().map(|pixel| pixel >> shift & top).sum();
                let mean = f32::from(sum) / 16.0 * 255.0 / f32::from(top);
                assert!(
                    (mean - grey as f32).abs() < 1.1,
                    "{grey} came out as {mean}"
                );
            }
        }
    }
}

//! Colours packed in a word, so that one multiplication serves two channels.

/// A colour as 0xRRGGBB. In the ocean's sky, the top byte is glare: light beyond white.
pub type Rgb = u32;

/// The weight that stands for all of a colour.
pub const FULL: u32 = 256;

/// Bayer's thresholds for ordered dithering, in sixteenths: four rows of four.
pub const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

const EVEN: u32 = 0x00FF_00FF;
const ODD: u32 = !EVEN;

/// From `from` towards `to`, by `weight` out of [`FULL`].
#[inline(always)]
pub fn mix(from: Rgb, to: Rgb, weight: u32) -> Rgb {
    let rest = FULL - weight;
    let even = (from & EVEN) * rest + (to & EVEN) * weight;
    let odd = (from >> 8 & EVEN) * rest + (to >> 8 & EVEN) * weight;
    even >> 8 & EVEN | odd & ODD
}

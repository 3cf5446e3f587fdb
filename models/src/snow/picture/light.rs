//! What makes a cell brighter or darker, and the colours of its tones.

use crate::color::{Rgb, mix};
use crate::snow::Tag;

/// The colour of all that is not ice.
pub const NIGHT: Rgb = 0x04_0816;
/// An ink is one of so many shades,
pub const SHADES: u8 = 16;
/// of one of so many colours.
pub const COLORS: usize = 15;

/// The ink of a colour's index and a shade. None is 0.
pub const fn ink(color: usize, shade: u8) -> u8 {
    (color as u8 + 1) * SHADES + shade
}

/// A tone in the high byte. The low byte is the palette entry before the ramp that it lies on.
pub(super) type Texel = u16;

/// How cells become tones, and tones become palette entries.
///
/// Entry 0 is the sky. After it come ramps of equal length from the sky upwards: one for each
/// colour under a light, or one for each ink without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shading {
    /// How well each of the lattice's three axes faces the light, if there is one.
    facing: Option<[i32; 3]>,
    ramp: u8,
}

impl Shading {
    /// Ice as a height field, lit from so many degrees clockwise from the top. The ramps of its
    /// `colors` fit in `entries` of the palette.
    pub fn lit(degrees: f32, colors: usize, entries: u8) -> Self {
        const STRENGTH: f32 = 19.0;
        let facing = |axis: f32| (STRENGTH * libm::cosf((degrees - axis).to_radians())) as i32;
        Self {
            facing: Some([0.0, 60.0, 120.0].map(facing)),
            ramp: entries / colors as u8,
        }
    }

    /// Ice that is flat in its ink, of which only the edges fade.
    pub fn flat(colors: usize) -> Self {
        Self {
            facing: None,
            ramp: u8::MAX / (colors as u8 * SHADES),
        }
    }

    /// The entries of a ramp, each with its tone out of 256.
    pub fn entries(self, ramp: usize) -> impl Iterator<Item = (u8, u32)> {
        let length = u32::from(self.ramp);
        (1..=length).map(move |level| ((ramp as u32 * length + level) as u8, 256 * level / length))
    }

    /// How many entries a ramp has.
    pub(super) fn levels(self) -> u8 {
        self.ramp
    }

    /// The texel of a cell of ice, given its neighbours clockwise from the top.
    #[inline(always)]
    pub(super) fn texel(self, own: Tag, around: [Tag; 6]) -> Texel {
        let (tone, ramp) = match self.facing {
            Some(facing) => (tone(own, around, facing), own.ink() / SHADES - 1),
            None => (u8::MAX, own.ink() - SHADES),
        };
        u16::from(tone) << u8::BITS | u16::from(ramp * self.ramp)
    }
}

/// Flat ice lets the dark through. Any slope bends some light to the eye, and one that faces the
/// lamp bends most. Ridges gather it like a lens, and the rim is the steepest slope of all.
#[inline(always)]
fn tone(own: Tag, around: [Tag; 6], facing: [i32; 3]) -> u8 {
    const FLAT: i32 = 88;
    const DARKEST: i32 = 36;
    const SLOPE: i32 = 12;
    const RIDGE: i32 = 10;
    let drop = |side: usize| own.rise_over(around[side]).clamp(-64, 63);
    let drops = [drop(0), drop(1), drop(2), drop(3), drop(4), drop(5)];
    let mut light = RIDGE * drops.iter().sum::<i32>();
    for axis in 0..3 {
        let fall = drops[axis] - drops[axis + 3];
        light += facing[axis] * fall + SLOPE * fall.abs();
    }
    (FLAT + (light >> 5)).clamp(DARKEST, 255) as u8
}

/// Ice of `color` under the light, at a tone out of 256: from the sky through its own deep hue and
/// the colour itself to a warm glint.
pub fn lit(color: Rgb, tone: u32) -> Rgb {
    const GLINT: Rgb = 0xFF_FAF0;
    let stops = [
        (0, NIGHT),
        (84, mix(NIGHT, tint(color, 0.1), 150)),
        (150, tint(color, 0.5)),
        (210, tint(color, 0.9)),
        (256, mix(tint(color, 1.0), GLINT, 170)),
    ];
    let mut spans = stops.array_windows();
    let [(dark, from), (bright, to)] = spans.find(|[_, (end, _)]| tone <= *end).expect("up to 256");
    mix(*from, *to, 256 * (tone - dark) / (bright - dark))
}

/// `color` in more or less `light`: deep and saturated at 0, itself near the middle, pale at 1.
pub fn tint(color: Rgb, light: f32) -> Rgb {
    const PURE_AT: f32 = 0.55;
    const DEEPEST: f32 = 0.62;
    let [_, rgb @ ..] = color.to_be_bytes();
    let rgb = rgb.map(|channel| f32::from(channel) / 255.0);
    // A pastel pales almost to white; a strong colour must stay recognisable.
    let palest = (0.25 + 1.3 * rgb.into_iter().fold(1.0, f32::min)).min(0.88);
    let mix = |from: f32, to: f32, part: f32| from + (to - from) * part;
    let [red, green, blue] = rgb.map(|pure| {
        let level = if light < PURE_AT {
            mix(DEEPEST * pure * pure * pure, pure, light / PURE_AT)
        } else {
            mix(pure, 1.0, palest * (light - PURE_AT) / (1.0 - PURE_AT))
        };
        (level * 255.0 + 0.5) as u8
    });
    u32::from_be_bytes([0, red, green, blue])
}

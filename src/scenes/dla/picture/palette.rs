//! The colours, and how the 256 palette entries are shared out.
//!
//! The aggregate's entries are a tone, from old or faint to fresh, and a level of light. A walker
//! sets the lowest bit of whatever lies under it, so the other entries come in pairs.

use frazil_bsp::fabric::Video;

use crate::scenes::color::{gradient, mix};
use crate::scenes::dla::parameters::Palette;

pub const BACKGROUND: u8 = 0;
pub const WALKER: u8 = 1;
pub const WALL: u8 = 2;
pub const PANEL: u8 = 4;
pub const AXIS: u8 = 6;
pub const TRACE_X: u8 = 8;
pub const TRACE_Y: u8 = 10;
pub const TRACE_SHAKE: u8 = 12;
pub const PEN: u8 = 14;
const FIRST_TONE: u8 = 16;

/// The freshest tone.
pub const TOP_TONE: u8 = 29;
/// The level of a solid pixel.
pub const FULL_LIGHT: u8 = 7;
/// Each level's share of its tone, in 256ths.
const LIGHT: [u32; FULL_LIGHT as usize + 1] = [10, 22, 42, 72, 112, 158, 206, 256];

/// The traces match the inks of their legend.
const FIXED: [(u8, u32); 7] = [
    (WALL, 0x38_4250),
    (PANEL, 0x0C_1018),
    (AXIS, 0x2C_3442),
    (TRACE_X, 0xFF_9A48),
    (TRACE_Y, 0x58_A8FF),
    (TRACE_SHAKE, 0x8C_7A30),
    (PEN, 0xFF_FFFF),
];

/// The entry for a `tone` at a `level` of light.
#[inline]
pub const fn entry(tone: u8, level: u8) -> u8 {
    FIRST_TONE + tone * (FULL_LIGHT + 1) + level
}

/// A set of colours.
pub struct Scheme {
    background: u32,
    walker: u32,
    /// From the oldest particles to the freshest.
    tones: &'static [u32],
}

impl Palette {
    #[rustfmt::skip]
    pub fn scheme(self) -> Scheme {
        match self {
            Self::Green => Scheme { background: 0x000000, walker: 0x4A5C78, tones: &[0x04441C, 0x08782C, 0x14B038, 0x40E444, 0x9CFF70] },
            Self::Ember => Scheme { background: 0x050102, walker: 0x584450, tones: &[0x600C28, 0xB01C28, 0xF05818, 0xFFA828, 0xFFF4B8] },
            Self::Frost => Scheme { background: 0x01040E, walker: 0x3C5484, tones: &[0x163C94, 0x2470D4, 0x48B0F4, 0xA0E4FF, 0xFFFFFF] },
            Self::Violet => Scheme { background: 0x040210, walker: 0x50447C, tones: &[0xF4F0FF, 0xC8B8FF, 0x9C84FF, 0xB868F8, 0xFF8CE0] },
            Self::Aurora => Scheme { background: 0x02030A, walker: 0x445070, tones: &[0xFFE070, 0xFF6880, 0xB058F8, 0x3C88FF, 0x20E0D8, 0xB8FFC0] },
        }
    }
}

impl Scheme {
    /// Spreads the colours over the tones up to `top_tone`.
    ///
    /// Walkers are dimmed as their `density`, per pixel, rises, so that they stay a backdrop.
    pub fn show(&self, top_tone: f32, density: f32, video: &mut Video) {
        const WHOLE: usize = 256;
        for tone in 0..=TOP_TONE {
            let part = (f32::from(tone) / top_tone * WHOLE as f32) as usize;
            let color = gradient(self.tones, part.min(WHOLE), WHOLE);
            for (level, share) in (0..).zip(LIGHT) {
                video.set_color(entry(tone, level), mix(self.background, color, share));
            }
        }
        for (index, color) in FIXED {
            video.set_color(index, color);
            video.set_color(index | WALKER, color);
        }
        let share = (256.0 / (1.0 + 3.0 * density.min(1.0))) as u32;
        video.set_color(BACKGROUND, self.background);
        video.set_color(WALKER, mix(self.background, self.walker, share));
    }
}

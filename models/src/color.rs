//! Colours packed in a word, so that one multiplication serves two channels.

/// A colour as 0xRRGGBB. In the ocean's sky, the top byte is glare: light beyond white.
pub type Rgb = u32;

/// The weight that stands for all of a colour.
pub const FULL: u32 = 256;

/// The colours that have names.
pub const COLORS: [(&str, Rgb); 14] = [
    ("ice", 0x7C_C8FF),
    ("white", 0xFF_FFFF),
    ("red", 0xFF_0000),
    ("orange", 0xFF_A500),
    ("gold", 0xFF_D700),
    ("yellow", 0xFF_FF00),
    ("green", 0x00_FF00),
    ("mint", 0x7F_FFC8),
    ("cyan", 0x00_FFFF),
    ("blue", 0x00_00FF),
    ("violet", 0xB0_8CFF),
    ("purple", 0xA0_20F0),
    ("magenta", 0xFF_00FF),
    ("pink", 0xFF_8CC0),
];

/// Reads one of those names or `#rrggbb`, in lower case.
pub fn parse(word: &str) -> Option<Rgb> {
    match word.strip_prefix('#') {
        Some(digits) if digits.len() == 6 && !digits.starts_with('+') => {
            u32::from_str_radix(digits, 16).ok()
        }
        _ => COLORS
            .iter()
            .find(|&&(name, _)| name == word)
            .map(|&(_, rgb)| rgb),
    }
}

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

//! Colours as they are typed. Their values are 0xRRGGBB.

/// The colours that have names.
pub const COLORS: [(&str, u32); 14] = [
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
pub fn parse(word: &str) -> Option<u32> {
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

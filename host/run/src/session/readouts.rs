//! What `@leds`, `@hex` and `@stats` print.

use frazil_board::Stats;

/// The characters that seven segments can show; bit 0 is segment a, and bit 6 is g.
const GLYPHS: &[(u8, char)] = &[
    (0x00, ' '),
    (0x3f, '0'),
    (0x06, '1'),
    (0x5b, '2'),
    (0x4f, '3'),
    (0x66, '4'),
    (0x6d, '5'),
    (0x7d, '6'),
    (0x07, '7'),
    (0x7f, '8'),
    (0x6f, '9'),
    (0x77, 'A'),
    (0x7c, 'b'),
    (0x39, 'C'),
    (0x5e, 'd'),
    (0x79, 'E'),
    (0x71, 'F'),
    (0x76, 'H'),
    (0x38, 'L'),
    (0x54, 'n'),
    (0x5c, 'o'),
    (0x73, 'P'),
    (0x50, 'r'),
    (0x78, 't'),
    (0x3e, 'U'),
    (0x40, '-'),
    (0x08, '_'),
];

/// LEDR9 to LEDR0, as they lie on the board.
pub(super) fn leds(lit: u16) -> String {
    format!("leds={lit:010b}\n")
}

/// HEX5 to HEX0, as they lie on the board.
pub(super) fn hex(displays: [u8; 6]) -> String {
    let glyph = |segments: &u8| {
        let known = GLYPHS.iter().find(|(pattern, _)| pattern == segments);
        known.map_or('?', |&(_, character)| character)
    };
    format!(
        "hex={}\n",
        String::from_iter(displays.iter().rev().map(glyph))
    )
}

pub(super) fn stats(stats: &Stats) -> String {
    format!(
        "instructions={} fabric_busy_clocks={} emulated_us={}\n",
        stats.instructions.iter().sum::<u64>(),
        stats.fabric_busy_clocks,
        stats.emulated_us
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readouts_run_left_to_right_as_on_the_board() {
        assert_eq!(leds(0b10_0000_0011), "leds=1000000011\n");
        assert_eq!(hex([0x5b, 0x66, 0x40, 0x01, 0, 0]), "hex=  ?-42\n");
    }
}

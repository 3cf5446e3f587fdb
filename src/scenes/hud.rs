//! The text over the picture.

use core::fmt::Display;

use frazil_bsp::fabric::Video;
use frazil_registers::video::{Character, TEXT_COLUMNS, TEXT_ROWS, glyph};

use crate::console::Output;

/// The colours of text.
pub type Ink = Character::INK::Value;

type Row = [u16; TEXT_COLUMNS];

const TRANSPARENT: Row = [0; TEXT_COLUMNS];

/// 80 by 30 characters, written afresh for each picture. Only what differs crosses the bridge.
pub struct Hud {
    wanted: [Row; TEXT_ROWS],
    shown: [Row; TEXT_ROWS],
    /// A bit for each row that has text in `wanted`, and in `shown`.
    wanted_rows: u32,
    shown_rows: u32,
}

impl Default for Hud {
    fn default() -> Self {
        let blank = [TRANSPARENT; TEXT_ROWS];
        Self {
            wanted: blank,
            shown: blank,
            wanted_rows: 0,
            shown_rows: 0,
        }
    }
}

impl Hud {
    /// Characters in a row.
    pub const COLUMNS: usize = TEXT_COLUMNS;
    /// The bottom row.
    pub const LAST_ROW: usize = TEXT_ROWS - 1;

    /// Starts writing here. What runs off the right edge is dropped.
    pub fn at(&mut self, column: usize, row: usize) -> Pen<'_> {
        let row = row.min(Self::LAST_ROW);
        self.wanted_rows |= 1 << row;
        Pen {
            row: &mut self.wanted[row],
            column,
            ink: Ink::White,
        }
    }

    /// Sends what was written to the screen, and starts the next picture blank.
    pub(super) fn show(&mut self, video: &mut Video) {
        let rows = self.wanted_rows | self.shown_rows;
        for row in (0..TEXT_ROWS).filter(|row| rows >> row & 1 != 0) {
            let cells = self.wanted[row].iter_mut().zip(&mut self.shown[row]);
            for (column, (wanted, shown)) in cells.enumerate() {
                if *wanted != *shown {
                    video.set_character(column, row, *wanted);
                }
                *shown = core::mem::take(wanted);
            }
        }
        self.shown_rows = core::mem::take(&mut self.wanted_rows);
    }
}

/// Writes along one row of the [`Hud`]. The picture is dimmed behind all text, spaces too.
pub struct Pen<'a> {
    row: &'a mut Row,
    column: usize,
    ink: Ink,
}

impl Pen<'_> {
    /// Writes `text`, which may hold α, β, γ, °, ·, ←, →, █, ░ and µ besides ASCII.
    pub fn text(&mut self, ink: Ink, text: impl Display) -> &mut Self {
        self.ink = ink;
        write!(self, "{text}");
        self
    }

    /// Writes a scene's name, as the start of its top row.
    pub fn title(&mut self, name: &str) -> &mut Self {
        self.text(Ink::Ice, format_args!(" {name} "))
    }

    /// Writes a label and its value, with a space on either side.
    pub fn field(&mut self, label: &str, value: impl Display) -> &mut Self {
        self.text(Ink::Grey, format_args!(" {label} "))
            .text(Ink::White, format_args!("{value} "))
    }
}

impl Output for Pen<'_> {
    fn put(&mut self, text: &str) {
        let ink = Character::INK.val(self.ink as u32);
        let cells = self.row.iter_mut().skip(self.column);
        for (character, cell) in text.chars().zip(cells) {
            let code = Character::CODE.val(glyph(character).unwrap_or(b'?').into());
            *cell = (code + ink).value as u16;
            self.column += 1;
        }
    }
}

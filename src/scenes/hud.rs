//! The text over the picture.

use core::fmt::Display;

use frazil_registers::video::{Character, TEXT_COLUMNS, TEXT_ROWS, glyph};

use crate::console::Output;

/// The colours of text.
pub type Ink = Character::INK::Value;

/// Characters are kept in words, so that [`Overlay`](super::overlay::Overlay) compares them fast.
pub(super) const CELLS_IN_WORD: usize = 4;

/// A sheet of 80 by 30 characters, written afresh for each picture. It starts transparent.
#[derive(Default)]
pub struct Hud {
    pub(super) rows: [[u64; TEXT_COLUMNS / CELLS_IN_WORD]; TEXT_ROWS],
    /// A bit for each row that has text.
    pub(super) used_rows: u32,
}

impl Hud {
    /// Characters in a row.
    pub const COLUMNS: usize = TEXT_COLUMNS;
    /// The bottom row.
    pub const LAST_ROW: usize = TEXT_ROWS - 1;

    /// Starts writing here. What runs off the right edge is dropped.
    pub fn at(&mut self, column: usize, row: usize) -> Pen<'_> {
        let row = row.min(Self::LAST_ROW);
        self.used_rows |= 1 << row;
        Pen {
            row: bytemuck::cast_mut(&mut self.rows[row]),
            column,
            ink: Ink::White,
        }
    }

    /// Draws a frame of this size, corners included, with nothing in it.
    pub fn frame(&mut self, left: usize, top: usize, width: usize, height: usize) {
        for row in 0..height {
            let [first, between, last] = match row {
                0 => ['╭', '─', '╮'],
                _ if row + 1 == height => ['╰', '─', '╯'],
                _ => ['│', ' ', '│'],
            };
            self.at(left, top + row)
                .text(Ink::Blue, first)
                .fill_to(left + width - 1, Ink::Blue, between)
                .text(Ink::Blue, last);
        }
    }

    pub(super) fn clear(&mut self) {
        let used_rows = core::mem::take(&mut self.used_rows);
        for row in (0..TEXT_ROWS).filter(|row| used_rows >> row & 1 != 0) {
            self.rows[row].fill(0);
        }
    }
}

/// Writes along one row of the [`Hud`]. The picture is dimmed behind all text, spaces too.
pub struct Pen<'a> {
    row: &'a mut [u16; TEXT_COLUMNS],
    column: usize,
    ink: Ink,
}

impl Pen<'_> {
    /// Writes `text`, which may hold α, β, γ, °, ·, the four arrows, █, ░ and µ besides ASCII.
    pub fn text(&mut self, ink: Ink, text: impl Display) -> &mut Self {
        self.ink = ink;
        write!(self, "{text}");
        self
    }

    /// Writes spaces up to `column`.
    pub fn pad_to(&mut self, column: usize) -> &mut Self {
        self.fill_to(column, self.ink, ' ')
    }

    /// Writes one character over and over, up to `column`.
    pub fn fill_to(&mut self, column: usize, ink: Ink, character: char) -> &mut Self {
        let cell = cell(character, ink);
        if let Some(cells) = self.row.get_mut(self.column..column.min(TEXT_COLUMNS)) {
            cells.fill(cell);
            self.column += cells.len();
        }
        self
    }

    /// Writes the first of these ASCII hints that the row has room for, at its right edge.
    pub fn hint(&mut self, hints: &[&str]) {
        let room = TEXT_COLUMNS.saturating_sub(self.column);
        if let Some(hint) = hints.iter().find(|hint| hint.len() <= room) {
            self.column = TEXT_COLUMNS - hint.len();
            self.text(Ink::Grey, hint);
        }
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
        let cells = self.row.iter_mut().skip(self.column);
        for (character, written) in text.chars().zip(cells) {
            *written = cell(character, self.ink);
            self.column += 1;
        }
    }
}

fn cell(character: char, ink: Ink) -> u16 {
    let code = Character::CODE.val(glyph(character).unwrap_or(b'?').into());
    (code + Character::INK.val(ink as u32)).value as u16
}

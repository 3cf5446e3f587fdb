//! Where the menu's parts are on the screen, in characters, and what a pixel points at.

use core::ops::Range;

use frazil_bsp::input::Pixel;
use frazil_registers::video::{HEIGHT, TEXT_ROWS, WIDTH};

use crate::scenes::Hud;

const CELL_WIDTH: usize = WIDTH / Hud::COLUMNS;
const CELL_HEIGHT: usize = HEIGHT / TEXT_ROWS;

/// The button in the top row, and the keys after it. It keeps out of the corner, where a mouse
/// that steers the ocean's camera often leaves the cursor.
pub const BUTTON: &str = " [Menu]";
pub const BUTTON_KEYS: &str = " KEY3+KEY0 ";
pub const BUTTON_LEFT: usize = Hud::COLUMNS - BUTTON_KEYS.len() - BUTTON.len();

/// The frame.
pub const TOP: usize = 1;
pub const COLUMNS: Range<usize> = 40..Hud::COLUMNS;
/// Where text starts and ends within it.
pub const TEXT: Range<usize> = COLUMNS.start + 2..COLUMNS.end - 2;
/// The parts of an item's row, after the mark of the one that is chosen.
pub const LABEL: usize = TEXT.start + 2;
pub const VALUE: Range<usize> = LABEL + 14..LABEL + 24;
pub const GAUGE: Range<usize> = VALUE.end + 2..TEXT.end;
/// The pixels of a gauge, less one.
pub const GAUGE_SPAN: usize = (GAUGE.end - GAUGE.start) * CELL_WIDTH - 1;

/// The most items that show at once.
pub const MOST_ROWS: usize = 20;
pub const HELP_ROWS: usize = 4;

/// What is under the cursor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Outside,
    /// The frame's top, and the rule under the items: each turns a long page.
    Above,
    Below,
    /// One of the rows of items, from the first that shows.
    Row(usize, Part),
    Foot,
}

/// A part of a parameter's row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Label,
    Less,
    More,
    Gauge,
}

/// The frame's height around so many rows of items: a rule, the help and the keys come below them.
pub const fn height(rows: usize) -> usize {
    1 + rows + 1 + HELP_ROWS + 2
}

pub fn is_on_button(at: Pixel) -> bool {
    let (column, row) = cell(at);
    row == 0 && (BUTTON_LEFT..BUTTON_LEFT + BUTTON.len()).contains(&column)
}

/// What `at` points at, while `rows` items show.
pub fn spot(at: Pixel, rows: usize) -> Spot {
    let (column, row) = cell(at);
    let part = match column {
        _ if column + 2 < VALUE.start => Part::Label,
        _ if column < VALUE.start.midpoint(VALUE.end) => Part::Less,
        _ if column < GAUGE.start => Part::More,
        _ => Part::Gauge,
    };
    match row.checked_sub(TOP) {
        _ if !COLUMNS.contains(&column) => Spot::Outside,
        Some(0) => Spot::Above,
        Some(row) if row <= rows => Spot::Row(row - 1, part),
        Some(row) if row == rows + 1 => Spot::Below,
        Some(row) if row < height(rows) => Spot::Foot,
        _ => Spot::Outside,
    }
}

/// How far along a gauge `at` is, in pixels.
pub fn along_gauge(at: Pixel) -> usize {
    usize::from(at.x).saturating_sub(GAUGE.start * CELL_WIDTH)
}

fn cell(at: Pixel) -> (usize, usize) {
    (
        usize::from(at.x) / CELL_WIDTH,
        usize::from(at.y) / CELL_HEIGHT,
    )
}

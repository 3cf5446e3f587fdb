//! The picture in tiles of four by eight pixels: a word wide, and a cache line in all. A band is a
//! row of tiles.

use bytemuck::{Zeroable, must_cast_mut};
use frazil_bsp::fabric;
use frazil_models::dla::{HEIGHT, WIDTH};

use super::palette::BACKGROUND;

pub const COLUMNS: usize = WIDTH as usize;
pub const ROWS: usize = HEIGHT as usize;
pub const TILE_ROWS: usize = fabric::Band::ROWS;
pub const TILES: usize = COLUMNS / 4;
pub const BANDS: usize = ROWS / TILE_ROWS;

/// Palette indices, a row to a word as in video RAM.
pub type Tile = [u32; TILE_ROWS];

/// What is known of a tile without fetching it.
#[derive(Clone, Copy, Zeroable)]
pub struct Marks {
    /// The rows that video RAM has yet to get, the top one in the highest bit.
    pub stale: u8,
    /// Whether it may have anything but the background.
    pub is_inked: bool,
}

#[derive(Clone, Zeroable)]
#[repr(C, align(32))]
pub struct Band {
    pub tiles: [Tile; TILES],
    pub marks: [Marks; TILES],
    /// Whether any of its tiles is stale.
    pub is_stale: bool,
}

impl Band {
    /// Paints a pixel of the screen that lies in this band.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, index: u8) {
        let (tile, row) = (x / 4, y % TILE_ROWS);
        must_cast_mut::<_, [u8; 4]>(&mut self.tiles[tile][row])[x % 4] = index;
        self.marks[tile].stale |= 0x80 >> row;
        (self.marks[tile].is_inked, self.is_stale) = (true, true);
    }

    pub fn erase(&mut self) {
        const { assert!(BACKGROUND == 0) };
        for (tile, marks) in self.tiles.iter_mut().zip(&mut self.marks) {
            if core::mem::take(&mut marks.is_inked) {
                (*tile, marks.stale, self.is_stale) = ([0; _], u8::MAX, true);
            }
        }
    }
}

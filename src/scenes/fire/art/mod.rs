//! The game's picture. It is painted in SDRAM, and only the words that changed go to video RAM.

mod buildings;
mod canvas;
mod engine;
mod flames;
mod marks;
mod noise;
pub mod palette;
mod sky;
mod street;

use frazil_models::fire::{COLUMNS, Game, ROWS};
use frazil_models::launch::Tile;

use buildings::{GLOW_RADIUS, Look};
use canvas::{Canvas, Pixels, Rect, STRIP, STRIPS};

/// The layers of the picture.
pub struct Artist {
    /// All that changes only when a room's look does.
    backdrop: Canvas,
    /// The backdrop with everything that moves.
    picture: Canvas,
    /// What video RAM holds, drops aside.
    shown: Pixels,
    /// The looks in the backdrop, by row and column.
    looks: [[Look; COLUMNS]; ROWS],
}

impl Artist {
    /// All zeros, so that it takes no room in the firmware's image.
    pub const fn new() -> Self {
        Self {
            backdrop: Canvas::new(),
            picture: Canvas::new(),
            shown: Canvas::new().pixels,
            looks: [[Look::Untouched; COLUMNS]; ROWS],
        }
    }

    /// Starts on a new level, for a screen that has been wiped to index 0.
    pub fn begin(&mut self, game: &Game) {
        self.shown.as_flattened_mut().as_flattened_mut().fill(0);
        for room in game.level().rooms() {
            self.update_look(room, game);
        }
        self.paint_backdrop(game, Rect::SCREEN);
    }

    /// Paints the game, and passes the number and the pixels of each changed word to `write`.
    ///
    /// A room's new look takes a quarter of a frame, so in a hurry all but one wait for later calls.
    pub fn paint(&mut self, game: &Game, is_hurried: bool, mut write: impl FnMut(usize, u32)) {
        for room in game.level().rooms() {
            if self.update_look(room, game) {
                self.paint_backdrop(game, Rect::around(Rect::of(room).centre(), GLOW_RADIUS));
                if is_hurried {
                    break;
                }
            }
        }

        let mut stale = core::mem::replace(&mut self.backdrop.touched, [0; _]);
        for (y, stale) in stale.iter_mut().enumerate() {
            *stale |= core::mem::take(&mut self.picture.touched[y]);
            for strip in set_bits(*stale) {
                self.picture.pixels[y][strip] = self.backdrop.pixels[y][strip];
            }
        }

        let mut brush = self.picture.brush(Rect::SCREEN);
        flames::paint(&mut brush, game);
        marks::paint(&mut brush, game);
        engine::paint_moving_parts(&mut brush, game);

        for (y, stale) in stale.into_iter().enumerate() {
            for strip in set_bits(stale | self.picture.touched[y]) {
                let new = self.picture.pixels[y][strip].as_chunks::<4>().0;
                let old = self.shown[y][strip].as_chunks_mut::<4>().0;
                for (word, (new, old)) in new.iter().zip(old).enumerate() {
                    if new != old {
                        *old = *new;
                        write(
                            (y * STRIPS + strip) * STRIP / 4 + word,
                            u32::from_le_bytes(*new),
                        );
                    }
                }
            }
        }
    }

    /// Notes how a room looks now, and says whether that has changed.
    fn update_look(&mut self, room: Tile, game: &Game) -> bool {
        let look = Look::of(room, &game.blaze);
        let noted = &mut self.looks[usize::from(room.row)][usize::from(room.column)];
        core::mem::replace(noted, look) != look
    }

    fn paint_backdrop(&mut self, game: &Game, area: Rect) {
        let mut brush = self.backdrop.brush(area);
        let look = |room: Tile| self.looks[usize::from(room.row)][usize::from(room.column)];
        sky::paint(&mut brush);
        buildings::paint(&mut brush, game.level(), look);
        street::paint(&mut brush);
        engine::paint_body(&mut brush);
    }
}

/// The numbers of the bits that are set, lowest first.
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

//! The free walkers, as a bit for each pixel. Most of that stays in a core's own cache.

use bytemuck::{Zeroable, must_cast_mut};
use frazil_hal::cores::SecondCore;
use frazil_models::dla::crowd::Walker;

use super::palette::WALKER;
use super::tile::{BANDS, COLUMNS, TILE_ROWS, TILES};

/// A band's haze. Each tile has a word: a byte for each column, with the top row highest.
pub type Bits = [u32; TILES];

/// Room for any index of 16 bits, so that neither it nor a walker's vacancy needs checking.
type Plane = [u32; 1 << 14];

/// Each core plots half of the walkers on a plane of its own. Whoever reads them leaves them blank.
#[derive(Zeroable)]
pub struct Haze([Plane; 2]);

impl Haze {
    pub fn plot(&mut self, walkers: &[Walker], second_core: &mut SecondCore) {
        let (first, second) = walkers.split_at(walkers.len() / 2);
        let [here, there] = &mut self.0;
        second_core.join(|| plot(first, here), || plot(second, there));
    }

    /// The bands of each plane.
    pub fn bands(&mut self) -> [&mut [Bits]; 2] {
        (self.0.each_mut()).map(|plane| &mut plane.as_chunks_mut().0[..BANDS])
    }
}

/// The four pixels of a tile's `row`, from its word of haze.
#[inline]
pub fn pixels(bits: u32, row: usize) -> u32 {
    (bits >> (TILE_ROWS - 1 - row) & 0x0101_0101) * u32::from(WALKER)
}

/// The rows of a tile in which its word has any bit, the top one highest.
#[inline]
pub fn rows(bits: u32) -> u8 {
    let halves = bits | bits >> 16;
    (halves | halves >> 8) as u8
}

#[inline(never)]
fn plot(walkers: &[Walker], plane: &mut Plane) {
    /// The column, and the top row of the band. A vacancy comes to lie below the screen.
    const COLUMN_AND_BAND: u32 = 0x01F8_03FF;
    /// Makes the upper half of a product the column's byte, counted from the first band's first.
    const TO_INDEX: u32 = 1 << 16 | (COLUMNS / TILE_ROWS) as u32;
    let bytes: &mut [u8; 1 << 16] = must_cast_mut(plane);
    let mut plot = |walker: &Walker| {
        let index = (walker.packed_pixel() & COLUMN_AND_BAND).wrapping_mul(TO_INDEX) >> 16;
        bytes[index as usize] |= 0x8080_8080_u32.rotate_right(walker.pixel().y as u32) as u8;
    };
    // The compiler unrolls only short loops for this processor.
    let (runs, rest) = walkers.as_chunks::<24>();
    for run in runs {
        run[..8].iter().for_each(&mut plot);
        run[8..16].iter().for_each(&mut plot);
        run[16..].iter().for_each(&mut plot);
    }
    rest.iter().for_each(plot);
}

//! A set of small pieces of the screen.

use core::ops::Range;

use frazil_models::snow::picture::PIXELS;
use frazil_registers::video::{HEIGHT, WIDTH};

/// Pixels across a tile, and down.
pub const TILE: [usize; 2] = [PIXELS, 4];
const ACROSS: usize = WIDTH / TILE[0];
/// The most runs that a band can have.
pub const RUNS: usize = ACROSS / 2;
pub const BANDS: usize = HEIGHT / TILE[1];

/// A bit for each tile of each band.
#[derive(Clone)]
pub struct Tiles(pub [u128; BANDS]);

impl Tiles {
    pub const NONE: Self = Self([0; BANDS]);
    pub const ALL: Self = Self([(1 << ACROSS) - 1; BANDS]);

    /// Adds those under a box of pixels, which may reach beyond the screen.
    pub fn add(&mut self, pixels: [Range<i32>; 2]) {
        let [across, down] = [(0, WIDTH), (1, HEIGHT)].map(|(axis, size)| {
            let on_screen = |at: i32| at.clamp(0, size as i32) as usize;
            on_screen(pixels[axis].start) / TILE[axis]
                ..on_screen(pixels[axis].end).div_ceil(TILE[axis])
        });
        let bits = (1 << across.end) - (1 << across.start);
        self.0[down].iter_mut().for_each(|band| *band |= bits);
    }

    /// The pixels across of each unbroken run of tiles in a band.
    pub fn runs(&self, band: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let (mut bits, mut end) = (self.0[band], 0);
        core::iter::from_fn(move || {
            let gap = core::num::NonZero::new(bits)?.trailing_zeros();
            bits >>= gap;
            let length = bits.trailing_ones();
            bits >>= length;
            end += (gap + length) as usize;
            Some((end - length as usize) * TILE[0]..end * TILE[0])
        })
    }
}

//! The free walkers, as a bit for each pixel. That much stays in a core's own cache.

use bytemuck::Zeroable;
use frazil_hal::cores::SecondCore;
use frazil_models::dla::crowd::Walker;

use super::size::{COLUMNS, ROWS};

/// Room for any bit pattern of a [`Walker`], so that neither index nor vacancy needs checking.
const SIDE: usize = 1024;
/// Words of bits in a row of the screen.
const WORDS: usize = COLUMNS / 32;

/// A bit for each pixel of a row, with the leftmost lowest.
pub type Bits = [u32; WORDS];
type Plane = [[u32; SIDE / 32]; SIDE];

/// Each core plots half of the walkers on a plane of its own.
#[derive(Zeroable)]
pub struct Haze([Plane; 2]);

impl Haze {
    pub fn plot(&mut self, walkers: &[Walker], second_core: &mut SecondCore) {
        let (first, second) = walkers.split_at(walkers.len() / 2);
        let [here, there] = &mut self.0;
        second_core.join(|| plot(first, here), || plot(second, there));
    }

    #[inline]
    pub fn row(&self, y: usize) -> Bits {
        core::array::from_fn(|word| self.0[0][y][word] | self.0[1][y][word])
    }
}

#[inline(never)]
fn plot(walkers: &[Walker], plane: &mut Plane) {
    plane[..ROWS]
        .iter_mut()
        .for_each(|row| row[..WORDS].fill(0));
    let mut plot = |walker: &Walker| {
        let pixel = walker.pixel();
        plane[pixel.y as usize][pixel.x as usize / 32] |= 1 << (pixel.x as usize % 32);
    };
    // The compiler does not unroll for this processor.
    let (fours, rest) = walkers.as_chunks::<4>();
    fours
        .iter()
        .for_each(|four| four.iter().for_each(&mut plot));
    rest.iter().for_each(plot);
}

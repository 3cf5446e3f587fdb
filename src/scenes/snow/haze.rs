//! The vapour behind the ice. It is smooth, so it is sampled only at every fourth pixel.

use bytemuck::Zeroable;
use frazil_bsp::fabric::Video;
use frazil_models::color::{FULL, Rgb, mix};
use frazil_models::snow::Cell;
use frazil_models::snow::picture::{Camera, NIGHT};
use frazil_registers::video::{HEIGHT, WIDTH};

use super::grid::Grid;

/// The vapour has the palette from here on.
pub const FIRST_ENTRY: u8 = 192;
const LEVELS: u32 = 256 - FIRST_ENTRY as u32;
/// The level of the background vapour. Noise and melting can rise above it.
const CALM: u32 = LEVELS - 8;
const MIST: Rgb = 0x5E_4F96;
/// Pixels from one sample to the next, which is as many as a word holds.
const PITCH: usize = 4;

#[derive(Zeroable)]
pub struct Haze([[u8; WIDTH / PITCH + 1]; HEIGHT / PITCH + 1]);

impl Haze {
    pub fn sample(&mut self, grid: &Grid, camera: &Camera) {
        let calm = grid.config().calm();
        let scale = (u64::from(CALM) << 32) / u64::from(calm.max(1 << 8));
        let domain = grid.domain();
        for (levels, y) in self.0.iter_mut().zip((0..).step_by(PITCH)) {
            for (level, x) in levels.iter_mut().zip((0..).step_by(PITCH)) {
                let [col, row] = camera.cell_at([x, y]).map(|index| index as usize);
                let cell = Some(Cell::new(col, row)).filter(|&cell| domain.contains(cell));
                let vapour = u64::from(cell.map_or(calm, |cell| grid.vapour(cell)));
                *level = (((vapour * scale + (1 << 31)) >> 32) as u32).min(LEVELS - 1) as u8;
            }
        }
    }

    /// Fills the sky in a run of pixels, which starts with a word.
    pub fn lay_behind(&self, [x, y]: [usize; 2], words: &mut [u32]) {
        const EACH: u32 = 0x0101_0101;
        const RISING: u32 = 0x0302_0100;
        let (lower, upper) = ((y % PITCH) as u32, (PITCH - y % PITCH) as u32);
        let [above, below] = [0, 1].map(|row| &self.0[y / PITCH + row][x / PITCH..]);
        let samples = above.iter().zip(below);
        let mut levels = samples
            .map(|(&above, &below)| (u32::from(above) * upper + u32::from(below) * lower) / 4);
        let mut left = levels.next().unwrap_or(0);
        for (word, right) in words.iter_mut().zip(levels) {
            let blended = (left * (4 * EACH - RISING) + right * RISING) >> 2;
            let mist = blended | (u32::from(FIRST_ENTRY) * EACH);
            *word = match *word {
                0 => mist,
                ice => {
                    let [ice, mist] = [ice, mist].map(u32::to_le_bytes);
                    u32::from_le_bytes(
                        [0, 1, 2, 3].map(|at| if ice[at] == 0 { mist[at] } else { ice[at] }),
                    )
                }
            };
            left = right;
        }
    }
}

pub fn show_colors(video: &mut Video) {
    for (entry, level) in (FIRST_ENTRY..=u8::MAX).zip(0..) {
        // Squared, so that the halo shows well beyond its dark heart.
        let weight = FULL * level * level / (LEVELS - 1).pow(2);
        video.set_color(entry, mix(NIGHT, MIST, weight));
    }
}

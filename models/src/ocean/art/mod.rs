//! The fish, the skies and the water that are built in. All are worked out, and none is stored.

mod mackerel;
mod noise;
mod sky;
mod weather;
mod window;

use bytemuck::Zeroable;

use super::assets::{Model, Skybox, Texture};
use super::color::{Rgb, gradient, midway};
pub(super) use noise::Noise;
pub use weather::{DAY, DUSK, OVERCAST, Weather};
use window::Window;

/// What the ocean is dressed in. It starts, zeroed, as darkness.
#[derive(Zeroable)]
pub struct Look {
    /// After changing it, paint [`Art::SmallSkins`].
    pub fish: Model,
    /// What the water mirrors too. After changing it, paint [`Art::Window`].
    pub sky: Skybox,
    /// The sphere map.
    pub water: Texture,
    pub(super) noise: Noise,
    pub(super) window: Window,
    /// The fish's skin at a quarter of its size, and at a sixteenth.
    small_skin: [Rgb; 64 * 64],
    tiny_skin: [Rgb; 16 * 16],
}

/// Rows or columns in a strip, which takes a few milliseconds to paint.
const STRIP: usize = 32;

/// What can be painted into a [`Look`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Art {
    /// The pattern of the ripples and the clouds.
    Noise,
    /// The built-in fish.
    Fish,
    /// The small copies of any fish's skin, without which distant fish would sparkle.
    SmallSkins,
    /// The built-in sky.
    Sky,
    /// Any sky, as it is seen from under the water.
    Window,
    /// The built-in water.
    Water,
}

impl Art {
    /// Each comes after those that it is made from.
    pub const ALL: [Self; 6] = [
        Self::Noise,
        Self::Fish,
        Self::SmallSkins,
        Self::Sky,
        Self::Window,
        Self::Water,
    ];

    /// How many strips it is painted in.
    pub fn strips(self) -> usize {
        match self {
            Self::Noise | Self::Fish | Self::Window => Texture::SIZE / STRIP,
            Self::Sky => Skybox::ROWS / STRIP,
            Self::SmallSkins | Self::Water => 1,
        }
    }
}

impl Look {
    /// Paints one of the [`strips`](Art::strips) of `art`.
    pub fn paint(&mut self, art: Art, strip: usize, weather: &Weather) {
        let lines = strip * STRIP..(strip + 1) * STRIP;
        match art {
            Art::Noise => self.noise.paint(lines),
            Art::Fish => {
                if strip == 0 {
                    mackerel::build(&mut self.fish);
                }
                mackerel::paint(&mut self.fish.skin, lines);
            }
            Art::SmallSkins => {
                reduce(self.fish.skin.0.as_flattened(), &mut self.small_skin);
                reduce(&self.small_skin, &mut self.tiny_skin);
            }
            Art::Sky => sky::paint(&mut self.sky, weather, &self.noise, lines),
            Art::Window => self.window.paint(&self.sky, weather, lines),
            Art::Water => self.paint_water(weather),
        }
    }

    /// Dark where one looks straight into it, and paler at a slant.
    fn paint_water(&mut self, weather: &Weather) {
        let ramp: [Rgb; 256] =
            core::array::from_fn(|index| gradient(&weather.water, index as f32 / 255.0));
        for (y, row) in self.water.0.iter_mut().enumerate() {
            for (x, texel) in row.iter_mut().enumerate() {
                let square = x.abs_diff(128).pow(2) + y.abs_diff(128).pow(2);
                *texel = ramp[(square / 64).min(255)];
            }
        }
    }

    /// How many times the skin is quartered for a fish so many pixels long.
    pub(super) fn skin_for(pixels: u16) -> u8 {
        match pixels {
            ..18 => 2,
            18..90 => 1,
            _ => 0,
        }
    }

    /// The colour at a texel of the full size, in the skin that is so often quartered.
    #[inline(always)]
    pub(super) fn skin_texel(&self, quarterings: u8, x: u8, y: u8) -> Rgb {
        let (x, y) = (usize::from(x), usize::from(y));
        match quarterings {
            1 => self.small_skin[y / 4 * 64 + x / 4],
            0 => self.fish.skin.0[y][x],
            _ => self.tiny_skin[y / 16 * 16 + x / 16],
        }
    }
}

/// Averages each four by four texels of one square picture into one of another.
fn reduce(large: &[Rgb], small: &mut [Rgb]) {
    let size = small.len().isqrt();
    let mean = |[a, b, c, d]: [Rgb; 4]| midway(midway(a, b), midway(c, d));
    for (index, texel) in small.iter_mut().enumerate() {
        let corner = index / size * 16 * size + index % size * 4;
        *texel = mean(
            [0, 1, 2, 3].map(|y| mean([0, 1, 2, 3].map(|x| large[corner + y * 4 * size + x]))),
        );
    }
}

//! The aggregate as palette indices. Only new particles are painted, as long as the look holds.

use bytemuck::Zeroable;
use frazil_models::dla::{Bounds, Cluster, FAINTEST, FRESH, Particle, Pixel};

use super::palette::{FULL_LIGHT, TOP_TONE, WALL, entry};
use super::tile::{BANDS, Band, COLUMNS, ROWS, TILE_ROWS};
use super::view::View;
use crate::scenes::dla::growth::Growth;
use crate::scenes::dla::model::Model;
use crate::scenes::dla::parameters::{is_cyclic, room};

/// An age is a tone with this many fraction bits, which dithering brings out.
const AGE_BITS: u32 = 4;
const TOP_AGE: u32 = (TOP_TONE as u32) << AGE_BITS;
/// The tones span at least so many particles.
const SMALLEST_SPAN: usize = 64;

/// The light that a discharge sheds on the pixels around a site, and what makes a level of it.
const GLOW: [[u8; 7]; 7] = [
    [0, 1, 2, 2, 2, 1, 0],
    [1, 3, 5, 6, 5, 3, 1],
    [2, 5, 10, 14, 10, 5, 2],
    [2, 6, 14, 0, 14, 6, 2],
    [2, 5, 10, 14, 10, 5, 2],
    [1, 3, 5, 6, 5, 3, 1],
    [0, 1, 2, 2, 2, 1, 0],
];
const GLOW_PER_LEVEL: u8 = 14;
const BRIGHTEST_GLOW: u8 = 3;
/// The light of a pixel that is covered.
const SOLID: u8 = u8::MAX;
/// A lone twig must show, however far the view has zoomed out.
const FAINTEST_COVER: u8 = 3;
/// The level for each light that particles can add up to.
static COVER_LEVELS: [u8; 256] = {
    let mut levels = [0; _];
    let mut light = 0;
    while light < levels.len() {
        levels[light] = FAINTEST_COVER + light as u8 / (SOLID / (FULL_LIGHT - FAINTEST_COVER));
        light += 1;
    }
    levels
};

/// All that a particle's pixels depend on, beside the particles up to it.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
struct Look {
    revision: u32,
    view: View,
    /// The number of stuck particles at which the tones would run out.
    span: usize,
}

/// Gives the stuck particles their tones in turn.
#[derive(Clone, Copy, Zeroable)]
struct Rings {
    stuck: usize,
    /// It goes with the root of `stuck`, so that the rings of colour are about equally wide.
    age: u32,
    /// The most particles that have this age.
    last_of_age: usize,
}

impl Rings {
    #[inline]
    fn next_tone(&mut self, span: usize) -> u8 {
        self.stuck += 1;
        while self.stuck > self.last_of_age {
            self.age += 1;
            let reach = u64::from(self.age.pow(2)) * span as u64;
            self.last_of_age = (reach / u64::from(TOP_AGE.pow(2))) as usize;
        }
        let dither = self.stuck as u32 * 7 % (1 << AGE_BITS);
        ((self.age + dither) >> AGE_BITS) as u8
    }
}

#[derive(Zeroable)]
pub struct Canvas {
    pub bands: [Band; BANDS],
    light: [[u8; COLUMNS]; ROWS],
    look: Look,
    /// How many particles are painted.
    painted: usize,
    rings: Rings,
    top_tone: f32,
}

impl Canvas {
    /// The tone of the freshest particle.
    pub fn top_tone(&self) -> f32 {
        self.top_tone
    }

    pub fn update(&mut self, growth: &Growth) {
        let (cluster, settings) = (growth.model().cluster(), growth.settings());
        let mut spans = core::iter::successors(Some(SMALLEST_SPAN), |span| Some(span + span / 2));
        let look = Look {
            revision: growth.revision(),
            view: View::of(growth.model()),
            span: spans
                .find(|&span| span >= cluster.stuck())
                .unwrap_or(usize::MAX),
        };
        if look != self.look {
            self.start_again(look, room(settings));
            if growth.model().crowd().is_none() {
                self.light.as_flattened_mut().fill(0);
            }
        }
        // A box on the cluster holds about (its width)^1.7 particles; a little less looks better.
        let weight = (f32::from(SOLID) * libm::powf(look.view.scale(), 1.5)) as u8;
        let is_cyclic = is_cyclic(settings);
        let new = core::mem::replace(&mut self.painted, cluster.size())..cluster.size();
        match growth.model() {
            Model::Crowd(crowd) => self.paint(
                new.map(|index| crowd.particle(index)),
                is_cyclic,
                |canvas, particle, tone| {
                    canvas.set(particle.at.rounded(), entry(tone, FULL_LIGHT));
                },
            ),
            Model::Single(single) => self.paint(
                single.particles_from(new.start),
                false,
                |canvas, particle, tone| {
                    let weight = if particle.is_seed { SOLID } else { weight };
                    canvas.cover(look.view.project(particle.at), tone, weight);
                },
            ),
            Model::Laplace(laplace) => self.paint(
                new.map(|index| laplace.particle(index)),
                false,
                |canvas, particle, tone| {
                    canvas.glow(particle.at.rounded(), tone);
                    canvas.cover(particle.at.rounded(), tone, SOLID);
                },
            ),
        }
        let share = libm::sqrtf(cluster.stuck().max(1) as f32 / look.span as f32);
        self.top_tone = f32::from(TOP_TONE) * if is_cyclic { 1.0 } else { share };
    }

    fn start_again(&mut self, look: Look, room: Bounds) {
        self.bands.iter_mut().for_each(Band::erase);
        (self.look, self.painted, self.rings) = (look, 0, Rings::zeroed());

        let Bounds { min, max } = room.grown(1);
        let across = (min.x..=max.x).flat_map(|x| [(x, min.y), (x, max.y)]);
        let down = (min.y..=max.y).flat_map(|y| [(min.x, y), (max.x, y)]);
        across
            .chain(down)
            .for_each(|(x, y)| self.set(Pixel::new(x, y), WALL));
    }

    /// Has `put` paint each new particle in its tone: by its shade if it decays, and else by when
    /// it stuck.
    #[inline(never)]
    fn paint(
        &mut self,
        particles: impl Iterator<Item = Particle>,
        is_cyclic: bool,
        put: impl Fn(&mut Self, Particle, u8),
    ) {
        let (mut rings, span) = (self.rings, self.look.span);
        for particle in particles {
            let top = match particle.is_seed || is_cyclic {
                true => TOP_TONE,
                false => rings.next_tone(span),
            };
            let tone = match particle.shade {
                FRESH => top,
                shade => {
                    (u32::from(top) * u32::from(shade - FAINTEST) / u32::from(FRESH - FAINTEST))
                        as u8
                }
            };
            put(self, particle, tone);
        }
        self.rings = rings;
    }

    /// Adds a particle that covers `weight` of its pixel, out of [`SOLID`].
    #[inline]
    fn cover(&mut self, pixel: Pixel, tone: u8, weight: u8) {
        if let Some(light) = self.light_at(pixel) {
            *light = light.saturating_add(weight);
            let level = COVER_LEVELS[usize::from(*light)];
            self.set(pixel, entry(tone, level));
        }
    }

    fn glow(&mut self, site: Pixel, tone: u8) {
        let around = Bounds::of(site).grown(GLOW.len() as i32 / 2);
        for (pixel, &glow) in around.pixels().zip(GLOW.as_flattened()) {
            if let Some(light) = self
                .light_at(pixel)
                .filter(|light| glow > 0 && **light < SOLID)
            {
                *light = (*light + glow).min(BRIGHTEST_GLOW * GLOW_PER_LEVEL);
                let level = *light / GLOW_PER_LEVEL;
                self.set(pixel, entry(tone, level));
            }
        }
    }

    #[inline]
    fn light_at(&mut self, pixel: Pixel) -> Option<&mut u8> {
        self.light
            .get_mut(pixel.y as usize)?
            .get_mut(pixel.x as usize)
    }

    #[inline]
    fn set(&mut self, pixel: Pixel, index: u8) {
        let (x, y) = (pixel.x as usize, pixel.y as usize);
        if x < COLUMNS && y < ROWS {
            self.bands[y / TILE_ROWS].set(x, y, index);
        }
    }
}

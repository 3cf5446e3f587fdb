//! The aggregate as palette indices. Only new particles are painted, as long as the look holds.

use bytemuck::{Zeroable, cast_slice_mut};
use frazil_models::dla::{Bounds, FAINTEST, FRESH, Particle, Pixel};

use super::palette::{BACKGROUND, FULL_LIGHT, TOP_TONE, WALL, entry};
use super::size::{COLUMNS, ROWS, Row};
use super::view::View;
use crate::scenes::dla::growth::Growth;
use crate::scenes::dla::parameters::{MODE, Mode, is_cyclic, room};

/// An age is a tone with this many fraction bits, which dithering brings out.
const AGE_BITS: u32 = 4;
const TOP_AGE: u64 = (TOP_TONE as u64) << AGE_BITS;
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

/// All that a particle's pixels depend on, beside the particles up to it.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
struct Look {
    revision: u32,
    view: View,
    /// The number of stuck particles at which the tones would run out.
    span: usize,
}

#[derive(Zeroable)]
pub struct Canvas {
    pub rows: [Row; ROWS],
    /// The rows that have changed since they were shown.
    pub changed: [bool; ROWS],
    light: [[u8; COLUMNS]; ROWS],
    look: Look,
    /// How many particles are painted, and how many of those are stuck.
    painted: usize,
    stuck: usize,
    /// It goes with the root of `stuck`, so that the rings of colour are about equally wide.
    age: u64,
    top_tone: f32,
}

impl Canvas {
    /// The tone of the freshest particle.
    pub fn top_tone(&self) -> f32 {
        self.top_tone
    }

    pub fn mark_shown(&mut self) {
        self.changed.fill(false);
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
        }
        // A box on the cluster holds about (its width)^1.7 particles; a little less looks better.
        let weight = (f32::from(SOLID) * libm::powf(look.view.scale(), 1.5)) as u8;
        for index in self.painted..cluster.size() {
            let particle = cluster.particle(index);
            let pixel = look.view.project(particle.at);
            let tone = self.tone(particle, is_cyclic(settings));
            match settings.get(MODE) {
                Mode::Crowd => self.set(pixel, entry(tone, FULL_LIGHT)),
                Mode::Single => {
                    self.cover(pixel, tone, if particle.is_seed { SOLID } else { weight })
                }
                Mode::Laplace => {
                    self.glow(pixel, tone);
                    self.cover(pixel, tone, SOLID);
                }
            }
        }
        self.painted = cluster.size();
        let share = libm::sqrtf(cluster.stuck().max(1) as f32 / look.span as f32);
        self.top_tone = f32::from(TOP_TONE) * if is_cyclic(settings) { 1.0 } else { share };
    }

    fn start_again(&mut self, look: Look, room: Bounds) {
        self.rows
            .as_flattened_mut()
            .fill(u32::from_ne_bytes([BACKGROUND; 4]));
        self.light.as_flattened_mut().fill(0);
        self.changed.fill(true);
        (self.look, self.painted, self.stuck, self.age) = (look, 0, 0, 0);

        let Bounds { min, max } = room.grown(1);
        let across = (min.x..=max.x).flat_map(|x| [(x, min.y), (x, max.y)]);
        let down = (min.y..=max.y).flat_map(|y| [(min.x, y), (max.x, y)]);
        across
            .chain(down)
            .for_each(|(x, y)| self.set(Pixel::new(x, y), WALL));
    }

    /// The tone of the next particle: by its shade if it decays, and else by when it stuck.
    fn tone(&mut self, particle: Particle, is_cyclic: bool) -> u8 {
        let by_shade = |top: u8| {
            (u32::from(top) * u32::from(particle.shade - FAINTEST) / u32::from(FRESH - FAINTEST))
                as u8
        };
        if particle.is_seed || is_cyclic {
            return by_shade(TOP_TONE);
        }
        self.stuck += 1;
        while self.age.pow(2) * (self.look.span as u64) < TOP_AGE.pow(2) * self.stuck as u64 {
            self.age += 1;
        }
        let dither = self.stuck as u64 * 7 % (1 << AGE_BITS);
        by_shade(((self.age + dither) >> AGE_BITS) as u8)
    }

    /// Adds a particle that covers `weight` of its pixel, out of [`SOLID`].
    fn cover(&mut self, pixel: Pixel, tone: u8, weight: u8) {
        if let Some(light) = self.light_at(pixel) {
            *light = light.saturating_add(weight);
            let level = FAINTEST_COVER + *light / (SOLID / (FULL_LIGHT - FAINTEST_COVER));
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

    fn light_at(&mut self, pixel: Pixel) -> Option<&mut u8> {
        self.light
            .get_mut(pixel.y as usize)?
            .get_mut(pixel.x as usize)
    }

    #[inline]
    fn set(&mut self, pixel: Pixel, index: u8) {
        let (x, y) = (pixel.x as usize, pixel.y as usize);
        if x < COLUMNS && y < ROWS {
            cast_slice_mut(&mut self.rows[y])[x] = index;
            self.changed[y] = true;
        }
    }
}

//! Colours what is seen through the water.

use glam::{IVec2, IVec3, Vec3Swizzles};

use super::lens::{Distance, Ray};
use super::raster::Seen;
use super::{Shot, View, optics};
use crate::ocean::art::{Look, Noise, Weather};
use crate::ocean::color::{Blend, FULL, Rgb, gradient, shade, tint};
use crate::ocean::fixed::{self, METRE_BITS, ONE, Reciprocal};

const ELEVATIONS: usize = 256;
/// Daylight halves in so many metres of depth.
const HALVING_DEPTH: f32 = 40.0;
/// Contrast halves this often within the visibility, which leaves next to none.
const HALVINGS: f32 = 5.6;
/// The cosine at which ripples too fine to see start to let the sky through.
const SHIMMER: i32 = fixed::from_real(0.25);
/// In 32nds of a halving: the fog starts this far out, which keeps what is close by vivid.
const CLEAR_WATER: u32 = 16;
/// This much clarity, less than the dithering could show, is dropped so that the fog has an end...
const LOST: u32 = 5;
/// ...which is within so many times the visibility.
pub const FOG_RANGE: f32 = 1.1;
const BRIGHTEST_SHAFT: i32 = 190;
const RED: Rgb = 0xFF_0000;
/// Out of [`FULL`].
const RED_LEFT: u32 = 220;

pub struct Below {
    /// The light in a shaft, and on a mote.
    pub light: Rgb,
    /// Open water, from straight down to straight up.
    glow: [Rgb; ELEVATIONS],
    /// How much of a shaft shows at each elevation.
    shaft_strength: [u8; ELEVATIONS],
    /// Where two patterns of shafts have drifted to, in 256ths of a texel.
    shaft_origins: [IVec2; 2],
    /// By the class of a distance, how much shows through the fog, out of [`FULL`].
    clarities: [u8; Distance::CLASSES],
    /// By the cosine at which the surface is seen.
    undersides: [Underside; optics::ENTRIES],
}

/// What the surface shows from below at one angle. Overhead, Snell's window holds the whole sky.
/// Around it, the surface mirrors the deep.
#[derive(Clone, Copy)]
struct Underside {
    /// To this the others add their weights.
    shimmer: Blend,
    of_deep: u16,
    of_sky: u16,
    /// How much of the normal refraction takes from a ray.
    bend: i32,
}

impl Underside {
    fn new(weather: &Weather, facing: i32) -> Self {
        let cosine = optics::cosine_in_air(facing);
        let mirrored = if cosine == 0 {
            FULL
        } else {
            optics::reflectance(cosine)
        };
        let shimmer = ((facing - SHIMMER).max(0).pow(2) as u32 >> 18).min(FULL) * mirrored / FULL;
        Self {
            shimmer: Blend::NONE.and(weather.shimmer, shimmer),
            of_deep: (mirrored - shimmer) as u16,
            of_sky: (FULL - mirrored) as u16,
            bend: fixed::times(optics::INDEX, facing) - cosine,
        }
    }
}

/// The share of the daylight that reaches height `y`.
pub fn daylight(y: f32) -> f32 {
    fixed::decay((-y * (32.0 / HALVING_DEPTH)) as u32) as f32 / FULL as f32
}

impl Below {
    pub fn new(view: &View) -> Self {
        let (weather, position) = (view.weather, view.camera.position);
        let daylight = daylight(position.y);
        let dimmed = |color| shade(weather.depths[0].1, color, daylight);
        let elevation = |index| (2 * index + 1) as f32 / ELEVATIONS as f32 - 1.0;
        let (camera, time) = ((position.xz() * 3000.0).as_ivec2(), view.step as i32);
        Self {
            light: dimmed(weather.shimmer),
            glow: core::array::from_fn(|index| dimmed(gradient(&weather.depths, elevation(index)))),
            shaft_strength: core::array::from_fn(|index| {
                let up = elevation(index);
                let rise = (up + 0.45).max(0.0);
                (rise * rise * (1.0 - up * up) * weather.shafts * 255.0) as u8
            }),
            shaft_origins: [IVec2::new(37, 11), IVec2::new(-23, 29)]
                .map(|drift| camera.wrapping_add(drift.wrapping_mul(IVec2::splat(time)))),
            clarities: clarities(view.visibility),
            undersides: core::array::from_fn(|entry| {
                Underside::new(weather, optics::middle(entry))
            }),
        }
    }

    /// The surface from below, against `open` water.
    #[inline(always)]
    pub fn surface(&self, shot: &Shot, look: &Look, ray: &Ray, surface: &Seen, open: &Rgb) -> Rgb {
        let distance = ray.distance(surface.nearness);
        let clarity = self.clarity(distance);
        if clarity == 0 {
            return *open;
        }
        let facet =
            (shot.ripples).facet(&look.noise, surface, ray.direction, distance, IVec2::ZERO);
        fogged(
            self.underside(look, ray.direction, facet.normal),
            *open,
            clarity,
        )
    }

    /// A fish of some `color`, against `open` water.
    #[inline(always)]
    pub fn fish(&self, ray: &Ray, fish: &Seen, color: Rgb, open: Rgb) -> Rgb {
        fogged(color, open, self.clarity(ray.distance(fish.nearness)))
    }

    #[inline(always)]
    fn clarity(&self, distance: Distance) -> u32 {
        self.clarities[distance.class()].into()
    }

    /// What is seen where there is nothing but water.
    #[inline(always)]
    pub fn open_water(&self, noise: &Noise, &Ray { direction, .. }: &Ray) -> Rgb {
        let elevation = elevation(direction.y);
        let strength = i32::from(self.shaft_strength[elevation]);
        if strength == 0 {
            return self.glow[elevation];
        }
        // Shafts are upright, so they depend on the bearing alone.
        let level = direction.xz();
        let span = level.abs().element_sum() + level.abs().max_element();
        let reciprocal = Reciprocal::of(span.max(2) as u32);
        let bearing = level.map(|part| reciprocal.share(part));
        let [fine, broad] = [(0, 9), (1, 4)].map(|(pattern, radius)| {
            let place = self.shaft_origins[pattern].wrapping_add(bearing * radius) >> 8_u32;
            Noise::height(noise.texel(place.x, place.y))
        });
        let brightness = (fine + broad + 60).clamp(0, BRIGHTEST_SHAFT);
        tint(
            self.glow[elevation],
            self.light,
            (brightness * brightness * strength) >> 15,
        )
    }

    #[inline(always)]
    fn underside(&self, look: &Look, direction: IVec3, normal: IVec3) -> Rgb {
        let facing = fixed::dot(direction, normal).clamp(0, ONE - 1);
        let underside = &self.undersides[optics::entry(facing)];
        let mirrored = direction.y - fixed::times(normal.y, 2 * facing);
        // Light scattered just under the surface keeps the mirror from the full gloom of the deep.
        let deep = self.glow[elevation((2 * direction.y + mirrored) >> 2)];
        let mut blend = underside.shimmer.and(deep, underside.of_deep.into());
        if underside.of_sky != 0 {
            let refracted = direction.xz() * optics::INDEX - normal.xz() * underside.bend;
            let sky = look.window.towards(refracted >> fixed::BITS);
            blend = blend.and(sky, underside.of_sky.into());
        }
        blend.color()
    }
}

fn clarities(visibility: f32) -> [u8; Distance::CLASSES] {
    // It turns a distance into 32nds of a halving.
    let rate = ((32 << (u32::BITS - METRE_BITS)) as f32 * HALVINGS / visibility) as u32;
    let mut clarities = [0; _];
    for (class, clarity) in clarities.iter_mut().enumerate().rev() {
        let thickness = fixed::high_product(Distance::of_class(class).metres() as u32, rate);
        *clarity = fixed::decay(thickness.saturating_sub(CLEAR_WATER)).saturating_sub(LOST) as u8;
        if *clarity == 0 {
            break;
        }
    }
    clarities
}

#[inline(always)]
fn fogged(color: Rgb, open: Rgb, clarity: u32) -> Rgb {
    // Water takes the red first, on the light's way down as well as on its way here.
    let red = clarity * clarity * RED_LEFT / (FULL * FULL);
    let blend = Blend::NONE.and(open, FULL - clarity);
    blend
        .and(color & !RED, clarity)
        .and(color & RED, red)
        .color()
}

#[inline(always)]
fn elevation(up: i32) -> usize {
    ((up + ONE) >> (fixed::BITS + 1 - ELEVATIONS.ilog2())).clamp(0, ELEVATIONS as i32 - 1) as usize
}

//! Colours what is seen through the air.

use glam::{IVec3, Vec3Swizzles};

use super::lens::{Lens, Ray};
use super::raster::Seen;
use super::{Shot, View, optics};
use crate::ocean::art::{Look, Weather};
use crate::ocean::color::{FULL, Rgb, glare, mix, tint};
use crate::ocean::fixed::{self, METRE_BITS, ONE};

/// At a graze, facets that face the eye hide those that do not, by about this slope.
const MASKING: i32 = fixed::from_real(0.055);
/// The least cosine between the line of sight and the normal.
const GRAZING: i32 = fixed::from_real(0.04);
/// Crests that are pinched further than this break into foam.
const BREAKING: i32 = fixed::from_real(0.27);
/// Out of 256, so that the horizon stays a soft line.
const THICKEST_HAZE: u32 = 200;
/// A fish fades by half for each metre of water over it, and is lost in this many.
pub const SEEN_THROUGH: f32 = 5.0;

pub struct Above {
    weather: &'static Weather,
    /// Turns a distance into 32nds of the haze's half distance.
    haze_rate: u32,
}

impl Above {
    pub fn new(view: &View) -> Self {
        Self {
            weather: view.weather,
            haze_rate: ((32 << (u32::BITS - METRE_BITS)) as f32 / view.weather.haze_distance)
                as u32,
        }
    }

    #[inline(always)]
    pub fn sea(&self, shot: &Shot, look: &Look, ray: &Ray, surface: &Seen) -> Rgb {
        let (direction, distance) = (ray.direction, ray.distance(surface.nearness));
        let tilt = (direction.xz() * -MASKING) >> fixed::BITS;
        let facet = (shot.ripples).facet(&look.noise, surface, direction, distance, tilt);
        let facing = (-fixed::dot(direction, facet.normal)).max(GRAZING);

        let mut color = water(
            look,
            &shot.lens,
            facet.normal + fixed::scale(direction, facing),
        );
        let [_, _, pinch] = surface.values();
        // Light shines through the thin water of a crest.
        if pinch > 0 {
            color = tint(color, self.weather.crest, pinch / 40);
        }

        let mirrored = direction + fixed::scale(facet.normal, 2 * facing);
        let sky = look.sky.glimpse(mirrored);
        let reflectance = optics::reflectance(facing);
        color = mix(color, sky, reflectance);
        if glare(sky) != 0 {
            color = tint(
                color,
                self.weather.sunlight,
                (glare(sky) * (reflectance + 30) / 48) as i32,
            );
        }

        let foam = pinch - BREAKING + facet.grain * 2 / 5;
        if foam > 0 {
            color = mix(color, self.weather.foam, (foam as u32 / 16).min(230));
        }
        self.hazed(look, color, direction, distance.metres())
    }

    #[inline(always)]
    fn hazed(&self, look: &Look, color: Rgb, direction: IVec3, distance: i32) -> Rgb {
        match fixed::high_product(distance as u32, self.haze_rate) {
            0 => color,
            thickness => {
                let horizon = look.sky.glimpse(direction.with_y(0));
                mix(
                    color,
                    horizon,
                    (256 - fixed::decay(thickness)) * THICKEST_HAZE / 256,
                )
            }
        }
    }
}

/// Adds a fish under the surface to the sea's colour. Each comes with its nearness.
#[inline(always)]
pub fn fish(ray: &Ray, sea: (Rgb, u32), fish: (Rgb, u32)) -> Rgb {
    let through = (ray.distance(fish.1).metres() - ray.distance(sea.1).metres()).max(0) as u32;
    let entering = FULL - optics::reflectance(-ray.direction.y);
    let weight = fixed::decay(through >> (METRE_BITS - 5)) * entering / (2 * FULL);
    mix(sea.0, fish.0, weight)
}

/// The sphere map, at the part of the normal that lies across the line of sight.
#[inline(always)]
fn water(look: &Look, lens: &Lens, across: IVec3) -> Rgb {
    let [right, up, _] = lens.axes;
    let texel = |axis| ((ONE + fixed::dot(across, axis)) >> (fixed::BITS - 7)).clamp(0, 255);
    look.water.texel(texel(right.with_y(0)), 255 - texel(up))
}

//! Paints a skybox: clear air, the sun in its halo, and one layer of cloud.

use core::ops::Range;

use glam::{IVec2, IVec3, Vec3Swizzles};

use super::{Noise, Weather};
use crate::ocean::assets::Skybox;
use crate::ocean::color::{FULL, Rgb, gradient, mix, tint};
use crate::ocean::fixed::{self, ONE, Reciprocal};
use crate::ocean::math::ease;

/// Entries in the tables over a sine, and over a chord of up to 1.
const ENTRIES: usize = 256;
const STRIDE: i32 = ONE / ENTRIES as i32;
/// Makes the cloud layer curve down to the horizon, as it does round the Earth.
const CURVATURE: i32 = fixed::from_real(0.13);
/// Each octave of cloud: its size in the noise, and its weight.
const OCTAVES: [(i32, i32); 4] = [(3, 128), (8, 60), (19, 30), (47, 14)];

struct Painter<'a> {
    weather: &'a Weather,
    noise: &'a Noise,
    sun: IVec3,
    cover: i32,
    air: [Rgb; ENTRIES],
    /// By the chord to the sun: how much of the halo, of the disc and of glare there is.
    glow: [[u8; 3]; ENTRIES],
}

pub fn paint(sky: &mut Skybox, weather: &Weather, noise: &Noise, rows: Range<usize>) {
    let place = |index| index as f32 / ENTRIES as f32;
    let painter = Painter {
        weather,
        noise,
        sun: fixed::from_vector(weather.sun),
        cover: (weather.cloud_cover * 100.0) as i32,
        air: core::array::from_fn(|index| gradient(&weather.air, place(index))),
        glow: core::array::from_fn(|index| {
            let chord = place(index);
            let halo = ease(1.0, 0.0, chord) * (0.3 + 0.7 * weather.sunshine) / (1.0 + 9.0 * chord);
            let disc = ease(0.034, 0.016, chord) + 0.6 * ease(0.11, 0.0, chord);
            let glare = ease(0.085, 0.02, chord) * 0.85 + ease(0.3, 0.0, chord) * 0.15;
            [halo, disc * weather.sunshine, glare * weather.sunshine]
                .map(|share| (share * 255.0) as u8)
        }),
    };
    sky.paint_rows(rows, |towards| painter.color(towards));
}

impl Painter<'_> {
    fn color(&self, towards: IVec3) -> Rgb {
        // The sea hides what lies well below the horizon.
        if towards.y < -ONE / 16 {
            return self.air[0];
        }
        let square = (towards.length_squared() >> fixed::BITS) - ONE;
        let direction = fixed::scale(
            towards.with_y(towards.y.max(0)),
            fixed::inverse_hypotenuse(square),
        );
        let entry = |value: i32| ((value / STRIDE) as usize).min(ENTRIES - 1);
        let [halo, disc, glare] =
            self.glow[entry(direction.distance_squared(self.sun).isqrt())].map(u32::from);

        let (cloud, opacity) = self.cloud(direction);
        let air = mix(self.air[entry(direction.y)], cloud, opacity);
        let veil = FULL - opacity * 3 / 4;
        let color = mix(
            mix(air, self.weather.halo, halo),
            self.weather.sunlight,
            disc * veil / FULL,
        );
        color | (glare * veil / FULL) << 24
    }

    /// The cloud's colour, and how much it hides out of [`FULL`].
    fn cloud(&self, direction: IVec3) -> (Rgb, u32) {
        let reciprocal = Reciprocal::of(((direction.y + CURVATURE) * 8) as u32);
        let place = direction.xz().map(|part| reciprocal.share(part));
        let (mut height, mut slope) = (0, IVec2::ZERO);
        for (size, weight) in OCTAVES {
            let at = place * size + size * 7001;
            let texel = self.noise.blend(at.x, at.y);
            height += Noise::height(texel) * weight;
            slope += Noise::slope(texel) * weight;
        }
        let thickness = height / 128 + self.cover;
        // We see the side that faces us, which is the brighter the more it is turned upwards.
        let facing = -slope.dot(direction.xz() >> 7) >> 14;
        let [shade, light] = self.weather.clouds;
        let color = tint(shade, light, 225 + facing - thickness * 3 / 2);
        let distance_fade = (direction.y / 10).min(FULL as i32);
        (
            color,
            ((thickness * 5).clamp(0, 245) * distance_fade) as u32 / FULL,
        )
    }
}

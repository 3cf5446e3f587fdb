//! Draws the fish: posed, lit from straight above, and in as much detail as their size warrants.

use core::cmp::Reverse;

use bytemuck::Zeroable;
use glam::{Mat3, Vec3};

use super::above::SEEN_THROUGH;
use super::below::{FOG_RANGE, daylight};
use super::clip::Corner;
use super::lens::{FOCAL_LENGTH, Lens};
use super::raster::{Seen, Tag};
use super::sketch::{Pen, Sketch, Subject};
use super::surface::Vantage;
use super::{Shot, View, WIDTH};
use crate::ocean::art::Look;
use crate::ocean::assets::Vertex;
use crate::ocean::color::{FULL, Rgb, mix, tint};
use crate::ocean::math::{Phase, phase, sin_cos, split};
use crate::ocean::school::{Fish, MAX_FISH};
use crate::random::keyed;

/// The shortest fish, and how much longer the others can be.
const LENGTH: f32 = 0.38;
const LENGTH_SPREAD: f32 = 0.16;
/// No part of any model is further from a fish's middle.
const RADIUS: f32 = LENGTH + LENGTH_SPREAD;
/// A fish gets one triangle for so many pixels in the square of its length...
const PIXELS_PER_TRIANGLE: u32 = 12;
/// ...unless the whole school would then take more than this.
const TRIANGLE_BUDGET: u32 = 10_000;
/// Tail beats in a step, for the slowest fish, and the tail's swing in lengths.
const BEAT: Phase = Phase::MAX / 26;
const SWING: f32 = 0.085;
/// Texture coordinates are in 256ths of a texel.
const UV_SCALE: f32 = 65_536.0;

/// The fish that may be in sight.
#[derive(Zeroable)]
pub struct Sightings {
    school: [Fish; MAX_FISH],
    /// From the nearest, so that the furthest are those that a full sketch leaves out.
    list: [Sighting; MAX_FISH],
    count: usize,
    /// How much of the detail that each deserves it gets.
    share: f32,
}

#[derive(Clone, Copy, Zeroable)]
struct Sighting {
    id: u16,
    /// How long it would be on the screen, side on.
    pixels: u16,
}

impl Sighting {
    fn triangles(&self) -> u32 {
        u32::from(self.pixels).pow(2) / PIXELS_PER_TRIANGLE
    }
}

impl Sightings {
    pub fn gather(&mut self, view: &View, lens: &Lens, vantage: Vantage) {
        let (camera, reach) = (view.camera.position, view.sea.reach());
        self.count = 0;
        for (id, (fish, copy)) in (0..).zip(view.fish.iter().zip(&mut self.school)) {
            let eye = lens.to_eye(fish.position - camera);
            if !lens.frustum.touches(&[eye], RADIUS) {
                continue;
            }
            let distance = split(eye).1;
            let is_lost = if vantage == Vantage::Air {
                let depth = -reach - fish.position.y;
                distance * depth > SEEN_THROUGH * (camera.y - fish.position.y)
            } else {
                distance > FOG_RANGE * view.visibility + RADIUS
            };
            if !is_lost {
                let pixels =
                    ((FOCAL_LENGTH as f32 * LENGTH / distance) as u16).min(2 * WIDTH as u16);
                (*copy, self.list[self.count]) = (*fish, Sighting { id, pixels });
                self.count += 1;
            }
        }
        let list = &mut self.list[..self.count];
        list.sort_unstable_by_key(|sighting| Reverse(sighting.pixels));

        let wanted: u32 = list.iter().map(Sighting::triangles).sum();
        let budget = if vantage == Vantage::Air {
            TRIANGLE_BUDGET / 4
        } else {
            TRIANGLE_BUDGET
        };
        self.share = budget as f32 / wanted.max(budget) as f32;
    }

    /// Sketches the fish that has `rank` nearer ones, if there is such a fish and room for it.
    #[inline(never)]
    pub fn sketch(&self, rank: usize, shot: &Shot, look: &Look, sketch: &mut Sketch) -> Option<()> {
        let sighting = self.list[..self.count].get(rank)?;
        let most = (sighting.triangles() as f32 * self.share) as usize;
        let mut levels = look.fish.levels();
        let mut level = levels.next()?;
        while level.triangles.len() > most
            && let Some(coarser) = levels.next()
        {
            level = coarser;
        }
        let pose = Pose::new(shot, sighting.id, &self.school[usize::from(sighting.id)]);
        let first = sketch.add_corners(level.vertices.iter().map(|vertex| pose.corner(vertex)))?;
        let skin: Tag = Look::skin_for(sighting.pixels);
        let pen = Pen {
            subject: Subject::Solid,
            tags: [(!look.fish.is_closed).then_some(skin), Some(skin)],
        };
        for &[a, b, c] in level.triangles {
            sketch.add_triangle([first + a, first + b, first + c], &pen);
        }
        Some(())
    }
}

/// Its values are the texture coordinates and the light. Beyond [`FULL`], that is a flash off the
/// scales.
#[inline(always)]
pub fn color(look: &Look, fish: &Seen) -> Rgb {
    let [u, v, light] = fish.values();
    let texel = look.skin_texel(fish.tag(), (u >> 8) as u8, (v >> 8) as u8);
    match light as u32 {
        light @ ..=FULL => mix(0, texel, light),
        _ => tint(texel, 0xFF_FFFF, light - FULL as i32),
    }
}

/// How one fish lies.
struct Pose {
    middle: Vec3,
    to_eye: Mat3,
    /// In the fish's own space: straight up, and the normal that would mirror the light to the eye.
    up: Vec3,
    mirror: Vec3,
    beat: Phase,
    /// Out of [`FULL`].
    daylight: f32,
}

impl Pose {
    fn new(shot: &Shot, id: u16, fish: &Fish) -> Self {
        let (lens, traits) = (&shot.lens, keyed(0, id.into()));
        let length = LENGTH + LENGTH_SPREAD / 255.0 * f32::from(traits as u8);
        let beat = (BEAT + traits / 128)
            .wrapping_mul(shot.step as u32)
            .wrapping_add(traits);
        // A slow roll makes the flanks flash.
        let roll = 0.3
            * sin_cos(
                (BEAT / 9 + traits / 1024)
                    .wrapping_mul(shot.step as u32)
                    .wrapping_add(traits << 8),
            )
            .0;

        let ahead = split(fish.velocity + Vec3::X * 1e-4).0;
        let level = split(ahead.cross(Vec3::Y)).0;
        let side = split(level + Vec3::Y * roll).0;
        let axes = [ahead, side.cross(ahead), side];
        let to_fish = Mat3::from_cols(axes[0], axes[1], axes[2]).transpose();
        let [x, y, z] = axes.map(|axis| lens.to_eye(axis * length));
        Self {
            middle: lens.to_eye(fish.position - shot.camera.position),
            to_eye: Mat3::from_cols(x, y, z),
            up: to_fish.y_axis,
            mirror: to_fish * split(split(shot.camera.position - fish.position).0 + Vec3::Y).0,
            beat,
            daylight: daylight(fish.position.y) * shot.weather.brightness * FULL as f32,
        }
    }

    #[inline(always)]
    fn corner(&self, vertex: &Vertex) -> Corner {
        // A wave runs down the body, and grows towards the tail.
        let aft = 0.5 - vertex.position.x;
        let bend = SWING * aft * aft * sin_cos(self.beat.wrapping_sub(phase(0.8 * aft))).0;
        let position = vertex.position.with_z(vertex.position.z + bend);

        let light = self.daylight * (0.87 + 0.13 * vertex.normal.dot(self.up));
        let glint = (vertex.normal.dot(self.mirror) - 0.55).clamp(0.0, 0.5);
        let uv = vertex.uv * UV_SCALE;
        let values =
            [uv.x, uv.y, light + glint * glint * 3.6 * self.daylight].map(|value| value as i32);
        Corner::new(self.middle + self.to_eye * position, values)
    }
}

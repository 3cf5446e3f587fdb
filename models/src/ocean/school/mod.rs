//! The fish, as Reynolds's boids.

mod grid;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::math::split;
use super::{Camera, STEP_SECONDS, Sea};
use crate::random::{Random, keyed};
use grid::Grid;

/// The most fish in the sea.
pub const MAX_FISH: usize = 2000;
/// How far a fish sees the others.
pub const SIGHT: f32 = 1.6;
/// A fish heeds this many neighbours at most, which bounds its cost in a crowd.
pub const MAX_NEIGHBOURS: usize = 20;
/// No fish's middle comes nearer to the surface.
const CLEARANCE: f32 = 0.3;

// Accelerations in m/s² at a weight of 1: at 1 m from a neighbour, at 1 m from their middle, at
// 1 m/s from their mean velocity, and towards the camera.
const SEPARATION: f32 = 0.125;
const COHESION: f32 = 2.2;
const ALIGNMENT: f32 = 2.4;
const CURIOSITY: f32 = 0.3;
/// Nearer than this, neighbours push no harder.
const CONTACT: f32 = 0.05;
/// Nearer to the camera than this, curiosity gives way to shyness, by so much a metre.
const SHY_DISTANCE: f32 = 2.6;
const SHYNESS: f32 = 9.0;
/// The surface pushes from this depth up, by so many m/s² a metre.
const SURFACE_DEPTH: f32 = 1.6;
const SURFACE_PUSH: f32 = 4.0;
/// In m/s.
const CRUISING_SPEED: f32 = 1.3;
const TOP_SPEED: f32 = 3.5;
/// How quickly a fish returns to its cruising speed, and to swimming level, in 1/s.
const PACE_RATE: f32 = 1.2;
const LEVEL_RATE: f32 = 0.7;
/// Fish turn back from beyond the school's radius and this much, by so many m/s² a metre.
const ROAMING: f32 = 5.0;
const HOMING: f32 = 0.2;
const STRONGEST_HOMING: f32 = 1.5;
/// A fish further from the camera than this along x or z, lost in any fog, comes round the other side.
const HORIZON: f32 = 128.0;
/// Cubic metres for each fish when they are scattered.
const ROOM: f32 = 0.7;

/// One fish.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Fish {
    /// Its middle.
    pub position: Vec3,
    /// In m/s. It faces this way.
    pub velocity: Vec3,
}

impl Fish {
    /// Whether a step could have left it so.
    pub fn is_valid(&self) -> bool {
        let furthest = Vec3::splat(2.0 * Camera::ACROSS.end());
        self.position.abs().cmple(furthest).all()
            && self.velocity.length_squared() <= 1.01 * TOP_SPEED * TOP_SPEED
    }
}

/// How strongly each urge acts, where 1 is usual.
#[derive(Clone, Copy, Debug, Default)]
pub struct Urges {
    /// Away from each neighbour, as 1/d.
    pub separation: f32,
    /// To the neighbours' mean position, as d².
    pub cohesion: f32,
    /// To the neighbours' mean velocity.
    pub alignment: f32,
    /// Towards the camera, but not too near.
    pub curiosity: f32,
}

impl Urges {
    /// Every weight at 1.
    pub const USUAL: Self = Self {
        separation: 1.0,
        cohesion: 1.0,
        alignment: 1.0,
        curiosity: 1.0,
    };
}

/// What the fish swim in.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// The waves.
    pub sea: &'a Sea,
    /// Steps so far.
    pub step: u64,
    /// Where the camera is.
    pub camera: &'a Camera,
}

impl Surroundings<'_> {
    /// Tells the height of the surface over a fish, unless the fish is too deep for it to matter.
    fn ceiling(&self, step: u64) -> impl Fn(Vec3) -> Option<f32> + use<> {
        let origin = self.camera.position.xz();
        let surface = self.sea.surface(step, origin.to_array().map(f64::from));
        let lowest = -self.sea.reach() - SURFACE_DEPTH;
        move |position| (position.y > lowest).then(|| surface.over(position.xz() - origin).1)
    }

    /// The point nearest the camera that is well under the waves.
    fn home(&self) -> Vec3 {
        let position = self.camera.position;
        position.with_y(
            position
                .y
                .min(-0.5 * self.sea.reach() - 2.0 * SURFACE_DEPTH),
        )
    }
}

/// All the fish. It starts, zeroed, with none.
#[derive(Zeroable)]
pub struct School {
    fish: [Fish; MAX_FISH],
    count: usize,
    grid: Grid,
}

impl School {
    /// The fish, by id.
    pub fn fish(&self) -> &[Fish] {
        &self.fish[..self.count]
    }

    /// Their mean position after so many `seconds` of swimming straight on.
    pub fn centre_after(&self, seconds: f32) -> Option<Vec3> {
        let sum: Vec3 = self
            .fish()
            .iter()
            .map(|fish| fish.position + fish.velocity * seconds)
            .sum();
        (self.count > 0).then(|| sum / self.count as f32)
    }

    /// The length of their mean heading: near 0 at random, and 1 when all swim the same way.
    pub fn polarisation(&self) -> f32 {
        let sum = self.fish().iter().map(|fish| split(fish.velocity).0).sum();
        split(sum).1 / self.count.max(1) as f32
    }

    /// Removes every fish.
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds a fish, if there is room.
    pub fn push(&mut self, fish: Fish) {
        if let Some(slot) = self.fish.get_mut(self.count) {
            *slot = fish;
            self.count += 1;
        }
    }

    /// Drops the last fish, or scatters new ones ahead of the camera, until there are `count`.
    pub fn resize(&mut self, count: usize, seed: u32, around: Surroundings) {
        let count = count.min(MAX_FISH);
        self.count = self.count.min(count);
        let radius = radius(count);
        let [right, ..] = around.camera.axes();
        let ahead = around.home() + Vec3::Y.cross(right) * (radius + SHY_DISTANCE);
        let centre = ahead.with_y(ahead.y.min(-radius - 0.5 * around.sea.reach() - CLEARANCE));
        for id in self.count..count {
            let mut random = Random::new(keyed(seed, id as u32));
            self.push(Fish {
                position: centre + in_unit_ball(&mut random) * radius,
                velocity: split(in_unit_ball(&mut random)).0 * CRUISING_SPEED,
            });
        }
        self.submerge(around);
    }

    /// Puts under the surface any fish that new waves have left in the air.
    pub fn submerge(&mut self, around: Surroundings) {
        let ceiling = around.ceiling(around.step);
        for fish in &mut self.fish[..self.count] {
            if let Some(height) = ceiling(fish.position) {
                fish.position.y = fish.position.y.min(height - CLEARANCE);
            }
        }
    }

    /// Takes one Euler step, in which every fish sees the others as they were before it.
    pub fn step(&mut self, urges: Urges, around: Surroundings) {
        self.step_in_halves(urges, around)
            .into_iter()
            .for_each(|half| half());
    }

    /// The same, as work for two cores.
    pub fn step_in_halves(
        &mut self,
        urges: Urges,
        around: Surroundings,
    ) -> [impl FnOnce() + Send; 2] {
        let school = &mut self.fish[..self.count];
        self.grid.fill(school, around.step);
        let (grid, range, middle) = (&self.grid, radius(self.count) + ROAMING, self.count / 2);
        let (first, second) = school.split_at_mut(middle);
        [(0, first), (middle, second)].map(|(first_id, half)| {
            move || swim((first_id..).zip(half), grid, range, urges, around)
        })
    }
}

/// Steps some fish, which come with their ids and turn back from beyond `range`.
fn swim<'a>(
    school: impl Iterator<Item = (usize, &'a mut Fish)>,
    grid: &Grid,
    range: f32,
    urges: Urges,
    around: Surroundings,
) {
    let (eye, home) = (around.camera.position, around.home());
    let ceiling = around.ceiling(around.step + 1);

    for (id, fish) in school {
        let mut acceleration = flocking(grid, id, fish, urges)
            + curiosity(fish, eye) * urges.curiosity
            + homing(fish, home, range)
            + cruising(fish);

        fish.position += fish.velocity * STEP_SECONDS;
        fish.position += wrap(fish.position.xz() - eye.xz());
        if let Some(height) = ceiling(fish.position) {
            fish.position.y = fish.position.y.min(height - CLEARANCE);
            let depth = height - fish.position.y;
            acceleration.y -= SURFACE_PUSH * (SURFACE_DEPTH - depth).max(0.0);
        }
        fish.velocity += acceleration * STEP_SECONDS;
        if fish.velocity.length_squared() > TOP_SPEED * TOP_SPEED {
            fish.velocity = split(fish.velocity).0 * TOP_SPEED;
        }
    }
}

/// Separation, cohesion and alignment.
fn flocking(grid: &Grid, id: usize, fish: &Fish, urges: Urges) -> Vec3 {
    let (mut push, mut offsets, mut velocities) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
    let mut neighbours = 0;
    grid.visit(id, MAX_NEIGHBOURS, |other, away, square| {
        push += away * (1.0 / (square + CONTACT * CONTACT));
        offsets -= away;
        velocities += other.velocity;
        neighbours += 1;
    });
    if neighbours == 0 {
        return Vec3::ZERO;
    }
    let share = 1.0 / neighbours as f32;
    let to_middle = offsets * share;
    push * (SEPARATION * urges.separation)
        + to_middle * (split(to_middle).1 * COHESION * urges.cohesion)
        + (velocities * share - fish.velocity) * (ALIGNMENT * urges.alignment)
}

fn curiosity(fish: &Fish, eye: Vec3) -> Vec3 {
    let (towards, distance) = split(eye - fish.position);
    towards * (CURIOSITY * (SHYNESS * (distance - SHY_DISTANCE)).min(1.0))
}

fn homing(fish: &Fish, home: Vec3, range: f32) -> Vec3 {
    let (towards, distance) = split(home - fish.position);
    towards * (HOMING * (distance - range)).clamp(0.0, STRONGEST_HOMING)
}

fn cruising(fish: &Fish) -> Vec3 {
    let (heading, speed) = split(fish.velocity);
    heading * (PACE_RATE * (CRUISING_SPEED - speed)) - Vec3::Y * (LEVEL_RATE * fish.velocity.y)
}

/// The whole spans that bring a fish at this offset from the camera back within the horizon.
fn wrap(offset: Vec2) -> Vec3 {
    if offset.abs().max_element() <= HORIZON {
        return Vec3::ZERO;
    }
    let back = (offset / (2.0 * HORIZON)).round() * (-2.0 * HORIZON);
    Vec3::new(back.x, 0.0, back.y)
}

/// The radius of a ball that gives so many fish their room.
fn radius(count: usize) -> f32 {
    libm::cbrtf(count as f32 * ROOM * 0.75 / core::f32::consts::PI)
}

fn in_unit_ball(random: &mut Random) -> Vec3 {
    loop {
        let point = Vec3::from([(); 3].map(|()| random.signed_unit()));
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}

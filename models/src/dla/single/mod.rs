//! One walker at a time, off the lattice.
//!
//! A Brownian path leaves a circle at a uniformly random point, so a walker crosses empty space in
//! single jumps, each as long as the cluster allows. Next to the cluster it takes steps of one
//! diameter. Where one touches a particle the walker sticks, or else that step is not taken, which
//! makes the cluster a reflecting wall.

mod circle;
mod clearance;
mod dice;
mod grid;
mod heading;
mod particles;
mod walker;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};

use super::list::List;
use super::storage::{Sink, Source, read, read_all};
use super::{Bounds, Cluster, FRESH, Halt, Lean, Line, Particle, Pixel, Point, Sticking};
use crate::random::Random;
use circle::Circle;
use clearance::{Fine, Grids, Second};
use dice::Dice;
use heading::{Compass, DIAMETER, Length};
use particles::{Particles, Queue};
use walker::Walker;

/// The most stuck particles.
pub const MAX_STUCK: usize = 1_000_000;
/// The most seeds.
pub const MAX_SEEDS: usize = 65_536;
const CAPACITY: usize = MAX_STUCK + MAX_SEEDS;

/// A million particles span about 6,000 diameters.
const WORLD_SIZE: i32 = 8192;
const WORLD: Bounds = Bounds::centred(WORLD_SIZE, WORLD_SIZE);

/// Particles in each saved part.
const PART_LENGTH: usize = 1024;
/// With less clearance, a jump would be shorter than a step of one diameter.
const NEAR: Length = 2 * DIAMETER;
/// At 90°, walkers come from a point uphill whose distance is the launching radius over this.
const SOURCE_NEARNESS: f32 = 0.45;

/// A cluster grown one walker at a time.
#[derive(Zeroable)]
pub struct Single {
    random: Random,
    particles: Particles,
    /// The seeds' places in the order of sticking, and in the plane.
    seeds: List<Seed, MAX_SEEDS>,
    fine: Fine,
    coarse: Second,
    circle: Circle,
    bounds: Bounds,
    compass: Compass,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Seed {
    index: u32,
    pixel: Pixel,
}

impl Single {
    /// The smallest rectangle around the particles, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        (self.size() > 0).then_some(self.bounds)
    }

    /// The particles from the one at index `first` on, sooner than by asking for each.
    #[inline]
    pub fn particles_from(&self, first: usize) -> impl Iterator<Item = Particle> {
        let seeds = self.seeds.iter().map(|seed| seed.index as usize);
        let mut seeds = seeds.filter(move |&index| index >= first);
        let mut next_seed = seeds.next().unwrap_or(usize::MAX);
        (first..)
            .zip(self.particles.from(first))
            .map(move |(index, at)| {
                let is_seed = index == next_seed;
                if is_seed {
                    next_seed = seeds.next().unwrap_or(usize::MAX);
                }
                Particle {
                    at,
                    shade: FRESH,
                    is_seed,
                }
            })
    }

    /// Lets one walker stick.
    pub fn step(&mut self, lean: Lean, sticking: Sticking) -> Result<(), Halt> {
        if self.seeds.is_empty() {
            return Err(Halt::NoSeed);
        }
        if self.stuck() == MAX_STUCK {
            return Err(Halt::Full);
        }
        let dice = Dice::new(&mut self.random);
        self.add(self.walk(lean, sticking, dice))
    }

    #[inline(never)]
    fn walk(&self, lean: Lean, sticking: Sticking, mut dice: Dice) -> Point {
        let source = [lean.x, lean.y].map(|slope| -slope * SOURCE_NEARNESS);
        let mut walker = Walker {
            at: self.circle.launch(source, &mut dice),
            dice,
            compass: &self.compass,
            circle: self.circle,
        };
        self.coarse.descend(&mut walker);
        let mut queue = Queue::default();
        let mut cell = self.fine.cell(walker.at);
        loop {
            if cell.is_far() {
                walker.jump(cell.gap());
                self.coarse.cross(&mut walker);
                cell = self.fine.cell(walker.at);
                continue;
            }
            let (gap, heading) = (cell.gap(), self.compass.spin(&mut walker.dice));
            let to = heading.advance(walker.at, gap.max(NEAR) - DIAMETER);
            let reached = self.fine.cell(to);
            // A step of one diameter touches no particle that it ends more than √2 from.
            if reached.is_close() & (gap < NEAR)
                && let Some(contact) = self.particles.contact(walker.at, to, &mut queue)
            {
                if sticking.holds(walker.dice.throw()) {
                    return contact;
                }
            } else {
                (walker.at, cell) = (to, reached);
            }
        }
    }

    fn add(&mut self, at: Point) -> Result<(), Halt> {
        if !self.circle().is_some_and(|circle| circle.holds(at)) {
            self.circle = enclose(self.circle(), at)?;
        }
        let pixel = at.rounded();
        self.bounds = self.bounds().unwrap_or(Bounds::of(pixel)).including(pixel);
        self.particles.push(at);
        self.fine.add(at);
        self.coarse.add(at);
        Ok(())
    }

    fn add_seed(&mut self, pixel: Pixel) -> Result<(), Halt> {
        let index = self.size() as u32;
        self.add(pixel.into())?;
        self.seeds.push(Seed { index, pixel });
        Ok(())
    }

    fn circle(&self) -> Option<Circle> {
        (self.size() > 0).then_some(self.circle)
    }

    fn has_particle_at(&self, at: Point) -> bool {
        let mut found = false;
        self.particles
            .for_each_near(at, &mut Queue::default(), |particle| {
                found |= particle == at
            });
        found
    }

    fn remove_particles(&mut self) {
        if let Some(bounds) = self.bounds() {
            self.particles.clear(bounds.grown(1));
            self.fine.clear(bounds.grown(1));
            self.coarse.clear(bounds.grown(1));
        }
    }
}

/// Widens `circle` to hold `at`, unless it would then leave the world.
fn enclose(circle: Option<Circle>, at: Point) -> Result<Circle, Halt> {
    let circle = circle.map_or(Circle::of(at), |circle| circle.including(at));
    let range = circle.range();
    (range.within(WORLD) == range)
        .then_some(circle)
        .ok_or(Halt::OutOfRoom)
}

impl Cluster for Single {
    fn clear(&mut self, stream: u32) {
        self.restart_stream(stream);
        self.remove_particles();
        self.seeds.clear();
        self.compass.set();
    }

    fn restart_stream(&mut self, stream: u32) {
        self.random = Random::new(stream);
    }

    fn plant(&mut self, line: Line) -> Result<(), Halt> {
        if !line.is_within(WORLD) {
            return Err(Halt::OutOfRoom);
        }
        let (mut circle, mut seeds) = (self.circle(), self.seeds.len());
        for pixel in line.pixels() {
            circle = Some(enclose(circle, pixel.into())?);
            seeds += usize::from(!self.has_particle_at(pixel.into()));
        }
        if seeds > MAX_SEEDS {
            return Err(Halt::Full);
        }
        for pixel in line.pixels() {
            if !self.has_particle_at(pixel.into()) {
                self.add_seed(pixel)?;
            }
        }
        Ok(())
    }

    fn respawn(&mut self) {
        self.remove_particles();
        let seeds = self.seeds.len();
        let mut kept = 0;
        for old in 0..seeds {
            let (index, pixel) = (self.size() as u32, self.seeds[old].pixel);
            // Without the particles between them, the seeds may need another circle.
            if self.add(pixel.into()).is_ok() {
                self.seeds[kept] = Seed { index, pixel };
                kept += 1;
            }
        }
        self.seeds.truncate(kept);
    }

    fn seeds(&self) -> usize {
        self.seeds.len()
    }

    fn size(&self) -> usize {
        self.particles.len()
    }

    fn particle(&self, index: usize) -> Particle {
        let seed = self
            .seeds
            .binary_search_by_key(&index, |seed| seed.index as usize);
        Particle {
            at: self.particles.get(index),
            shade: FRESH,
            is_seed: seed.is_ok(),
        }
    }

    fn save(&self, sink: &mut Sink) {
        sink(bytes_of(&self.random));
        sink(bytes_of(&(self.size() as u32)));
        for first in (0..self.size()).step_by(PART_LENGTH) {
            let part: heapless::Vec<Point, PART_LENGTH> =
                self.particles.from(first).take(PART_LENGTH).collect();
            sink(cast_slice(&part));
        }
        sink(cast_slice(&self.seeds));
    }

    fn load(&mut self, source: &mut Source) -> Option<()> {
        self.random = read(source)?;
        let size = (read::<u32>(source)? as usize).min(CAPACITY);
        while self.size() < size {
            for at in read_all::<Point>(source)? {
                let pixel = at.cell(0);
                (self.size() < size && WORLD.contains(pixel)).then_some(())?;
                self.add(at).ok()?;
            }
        }
        for seed in read_all::<Seed>(source)? {
            let follows = self.seeds.last().is_none_or(|last| last.index < seed.index);
            let index = seed.index as usize;
            (follows && index < size && self.particles.get(index).rounded() == seed.pixel)
                .then_some(())?;
            self.seeds.try_push(seed)?;
        }
        (self.stuck() <= MAX_STUCK).then_some(())
    }
}

//! Off-lattice aggregation the usual way: a tree finds the nearest particle, and the walker jumps
//! that far. The particles, the sticking and the return of strays are those of model `single`.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

/// A leaf is split when it has more.
const BUCKET: usize = 16;
const WORLD_RADIUS: f32 = 8192.0;

/// A quadtree, in which each node knows the box around its particles.
struct Node {
    centre: Vec2,
    half: f32,
    low: Vec2,
    high: Vec2,
    particles: Vec<Vec2>,
    children: Option<Box<[Node; 4]>>,
}

impl Node {
    fn new(centre: Vec2, half: f32) -> Self {
        Self {
            centre,
            half,
            low: Vec2::INFINITY,
            high: Vec2::NEG_INFINITY,
            particles: Vec::new(),
            children: None,
        }
    }

    fn quadrant(&self, point: Vec2) -> usize {
        point.cmpge(self.centre).bitmask() as usize
    }

    fn insert(&mut self, particle: Vec2) {
        (self.low, self.high) = (self.low.min(particle), self.high.max(particle));
        let quadrant = self.quadrant(particle);
        if let Some(children) = &mut self.children {
            return children[quadrant].insert(particle);
        }
        self.particles.push(particle);
        if self.particles.len() > BUCKET {
            let half = self.half / 2.0;
            let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
            let child = |corner| Self::new(self.centre + half * Vec2::from(corner), half);
            self.children = Some(Box::new(corners.map(child)));
            for particle in std::mem::take(&mut self.particles) {
                self.insert(particle);
            }
        }
    }

    /// Calls `visit` on the particles that may lie within the squared distance that it returns.
    fn search(&self, point: Vec2, within: &mut f32, visit: &mut impl FnMut(Vec2, f32) -> f32) {
        let gap = (self.low - point).max(point - self.high).max(Vec2::ZERO);
        if gap.length_squared() >= *within {
            return;
        }
        for &particle in &self.particles {
            *within = visit(particle, *within);
        }
        if let Some(children) = &self.children {
            let nearest = self.quadrant(point);
            for turn in 0..4 {
                children[nearest ^ turn].search(point, within, visit);
            }
        }
    }

    fn distance(&self, point: Vec2) -> f32 {
        let mut least = f32::INFINITY;
        self.search(point, &mut least, &mut |particle, least| {
            least.min(particle.distance_squared(point))
        });
        least.sqrt()
    }

    /// How far a step of one diameter gets before it touches a particle, if it does.
    fn contact(&self, point: Vec2, heading: Vec2) -> Option<f32> {
        let mut first = f32::INFINITY;
        self.search(point, &mut 4.0, &mut |particle, within| {
            let (along, across) = (
                heading.dot(particle - point),
                heading.perp_dot(particle - point),
            );
            if along > 0.0 && across.abs() < 1.0 {
                first = first.min(along - (1.0 - across * across).sqrt());
            }
            within
        });
        (first <= 1.0).then_some(first)
    }
}

/// Grows a cluster from one seed, and returns its radius of gyration.
pub fn grow(particles: usize, seed: u64) -> f64 {
    let mut random = fastrand::Rng::with_seed(seed);
    let headings =
        Vec::from_iter((0..1024).map(|turn| Vec2::from_angle(turn as f32 * TAU / 1024.0)));
    let mut tree = Node::new(Vec2::ZERO, WORLD_RADIUS);
    tree.insert(Vec2::ZERO);
    let (mut rim, mut sum, mut squares) = (2.0_f32, Vec2::ZERO, 0.0);
    for _ in 0..particles {
        let mut walker = rim * Vec2::from_angle(TAU * random.f32());
        let stuck = loop {
            let radius = walker.length();
            if radius > 1.1 * rim {
                // Where a path from there first meets the rim follows a wrapped Cauchy law.
                let spread = (radius - rim) / (radius + rim);
                let turn = 2.0 * (spread * (PI * (random.f32() - 0.5)).tan()).atan();
                walker = Vec2::from_angle(turn).rotate(walker) * (rim / radius);
            }
            let heading = headings[random.usize(..headings.len())];
            let free = tree.distance(walker) - 1.0;
            if free < 1.0
                && let Some(length) = tree.contact(walker, heading)
            {
                break walker + length * heading;
            }
            walker += free.max(1.0) * heading;
        };
        tree.insert(stuck);
        rim = rim.max(stuck.length() + 2.0);
        sum += stuck;
        squares += f64::from(stuck.length_squared());
    }
    let count = particles as f64;
    (squares / count - f64::from((sum / count as f32).length_squared())).sqrt()
}

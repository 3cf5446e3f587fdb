//! Diffusion-limited aggregation (Witten and Sander, Physical Review Letters 47, 1981), three ways.
//!
//! - [`Crowd`]: many walkers at once, which may decay and walk again.
//! - [`Single`]: one walker at a time, the classic limit.
//! - [`Laplace`]: no walkers, but the field that they sample.
//!
//! Coordinates are those of the screen, y down. The models are megabytes in size, so they are not
//! constructed: zero the memory, then call [`Cluster::clear`].

#![deny(unsafe_code)]

pub mod crowd;
pub mod dimension;
mod geometry;
pub mod laplace;
mod list;
pub mod motion;
pub mod single;
mod storage;

pub use crowd::Crowd;
pub use geometry::{Bounds, HEIGHT, Lean, Line, Pixel, Point, WIDTH};
pub use laplace::Laplace;
pub use single::Single;
pub use storage::{Sink, Source};

/// The shade of a seed, and of a particle that has just stuck.
pub const FRESH: u8 = 15;
/// The last shade of a decaying particle.
pub const FAINTEST: u8 = 2;

/// A seed or a stuck particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Particle {
    /// Where it is.
    pub at: Point,
    /// From [`FRESH`] down to [`FAINTEST`].
    pub shade: u8,
    /// Whether it was planted.
    pub is_seed: bool,
}

/// How likely a walker that meets the aggregate is to stick there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sticking(u32);

impl Sticking {
    /// Every time.
    pub const CERTAIN: Self = Self(u32::MAX);
    /// The least probability. A single walker's path grows longer as it falls.
    pub const LEAST: f64 = 0.01;

    /// With a `probability` from [`LEAST`](Self::LEAST) to 1.
    pub fn new(probability: f64) -> Self {
        Self((probability * f64::from(u32::MAX)) as u32)
    }

    /// Whether a walker that has drawn these random `bits` sticks.
    #[inline]
    const fn holds(self, bits: u32) -> bool {
        bits <= self.0
    }
}

/// Why a cluster cannot take another particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// There is nothing to stick to.
    NoSeed,
    /// It has as many particles as the model holds.
    Full,
    /// It would reach beyond the model's world.
    OutOfRoom,
}

/// What the three models have in common.
pub trait Cluster {
    /// Removes everything, and restarts the random stream numbered `stream`.
    fn clear(&mut self, stream: u32);

    /// Restarts the random stream numbered `stream`.
    fn restart_stream(&mut self, stream: u32);

    /// Plants a seed on each pixel of `line` that has none. Nothing changes if they do not all fit.
    fn plant(&mut self, line: Line) -> Result<(), Halt>;

    /// Frees every stuck particle and keeps the seeds.
    fn respawn(&mut self);

    /// The number of seeds.
    fn seeds(&self) -> usize;

    /// The number of seeds and stuck particles.
    fn size(&self) -> usize;

    /// The particle at `index` in the order of sticking, which is below [`size`](Self::size).
    fn particle(&self, index: usize) -> Particle;

    /// Writes the whole state.
    fn save(&self, sink: &mut Sink);

    /// Reads back what [`save`](Self::save) wrote, straight after a [`clear`](Self::clear).
    ///
    /// `None` means that it was damaged, and that the cluster must be cleared again.
    fn load(&mut self, source: &mut Source) -> Option<()>;

    /// The number of stuck particles.
    fn stuck(&self) -> usize {
        self.size() - self.seeds()
    }
}

impl dyn Cluster + '_ {
    /// The seeds and stuck particles, in order of sticking.
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        (0..self.size()).map(|index| self.particle(index))
    }
}

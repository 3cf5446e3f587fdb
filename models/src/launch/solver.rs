//! The ring of slots, and one pass of the solver over it.

use serde::{Deserialize, Serialize};

use super::emitter::{Generator, Packet};
use super::fixed::Pair;
use super::particle::{Forces, Particle};
use super::{SLOTS, TARGETS};

/// A square of the screen, counted from the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    /// 0 to 19.
    pub column: u8,
    /// 0 to 14.
    pub row: u8,
}

impl Tile {
    /// The side of a tile, in pixels.
    pub const SIZE: i32 = 32;

    /// The tile around a pixel of the screen.
    pub fn containing(pixel: Pair) -> Self {
        Self {
            column: (pixel.x / Self::SIZE) as u8,
            row: (pixel.y / Self::SIZE) as u8,
        }
    }

    /// Its bottom left pixel.
    pub fn corner(self) -> Pair {
        Pair::new(self.column, self.row).map(|index| i32::from(index) * Self::SIZE)
    }
}

/// The tiles that swallow and count the particles that end a pass in them.
pub type Targets = [Option<Tile>; TARGETS];

/// The orders for one pass over all slots. The default pass changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pass {
    /// Steps the particles in flight under these forces; `None` leaves them where they are.
    pub forces: Option<Forces>,
    /// Then takes the next slots of the ring for this packet, whatever they held.
    pub packet: Packet,
    /// Then tests every particle against these.
    pub targets: Targets,
}

/// What a pass counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Particles still in flight.
    pub alive: u16,
    /// Particles that each target swallowed.
    pub hits: [u16; TARGETS],
}

/// The solver's whole state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solver {
    /// The ring of slots.
    pub slots: [Option<Particle>; SLOTS],
    /// The slot that the next particle takes: that of the oldest.
    pub head: usize,
    /// The emitter's random numbers.
    pub generator: Generator,
}

impl Solver {
    /// An empty solver on the random stream numbered `seed`.
    pub const fn new(seed: u32) -> Self {
        Self {
            slots: [None; SLOTS],
            head: 0,
            generator: Generator::new(seed),
        }
    }

    /// Carries out one pass.
    pub fn run(&mut self, pass: &Pass) -> Tally {
        if let Some(forces) = pass.forces {
            for slot in &mut self.slots {
                *slot = slot.and_then(|particle| particle.step(forces));
            }
        }
        for index in 0..pass.packet.count {
            self.slots[self.head] = pass.packet.emit(index, &mut self.generator);
            self.head = (self.head + 1) % SLOTS;
        }
        self.test_hits(&pass.targets)
    }

    fn test_hits(&mut self, targets: &Targets) -> Tally {
        let mut tally = Tally::default();
        for slot in &mut self.slots {
            let Some(particle) = *slot else { continue };
            let tile = Some(Tile::containing(particle.pixel()));
            for (target, hits) in targets.iter().zip(&mut tally.hits) {
                if *target == tile && particle.is_on_screen() {
                    *hits += 1;
                    *slot = None;
                }
            }
            tally.alive += u16::from(slot.is_some());
        }
        tally
    }
}

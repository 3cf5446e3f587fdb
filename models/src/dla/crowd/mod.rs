//! Many walkers at once.
//!
//! A step has two phases. First every walker moves through the aggregate as it stood, with random
//! numbers that depend on its id alone; this work can be shared out at will. Then those that
//! arrived at a sticky pixel settle, in order of id.

mod deposit;
mod dice;
#[cfg_attr(target_arch = "arm", expect(unsafe_code))]
mod open_ground;
mod team;
mod terrain;
mod walker;

use bytemuck::{Zeroable, bytes_of, cast_slice};

use super::list::List;
use super::storage::{Sink, Source, read, read_all};
use super::{
    Bounds, Cluster, FAINTEST, FRESH, HEIGHT, Halt, Lean, Line, Particle, Sticking, WIDTH,
};
use crate::random::Random;
use deposit::Deposit;
use dice::Dice;
use team::Arrival;
pub use team::Team;
use terrain::Terrain;
use walker::Gait;
pub use walker::{Walker, mean_step};

/// The most particles, free and stuck together.
pub const MAX_WALKERS: usize = 200_000;
/// The longest stride, in pixels.
pub const MAX_STRIDE: f32 = 16.0;
/// Seeds may fill the screen, and for a moment lie on top of every stuck particle.
const MAX_DEPOSITS: usize = (WIDTH * HEIGHT) as usize + MAX_WALKERS;
/// Tries at finding a free place, after which a walker has to dig its way out.
const PLACING_TRIES: usize = 32;

/// How the walkers move and stick. It may differ from step to step.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The longest step on each axis, from 1 to [`MAX_STRIDE`] pixels.
    pub stride: f32,
    /// The sum of neighbouring shades that catches a walker, from 1 to 120.
    pub threshold: u8,
    /// How likely that is to hold the walker, in each step.
    pub sticking: Sticking,
    /// Steps for which a stuck particle keeps each shade, or 0 for ever.
    pub decay: u16,
    /// The slope that the walkers drift down.
    pub lean: Lean,
}

/// The walkers and their aggregate.
#[derive(Zeroable)]
pub struct Crowd {
    random: Random,
    /// Indexed by id.
    walkers: List<Walker, MAX_WALKERS>,
    free: usize,
    /// In order of sticking.
    deposits: List<Deposit, MAX_DEPOSITS>,
    seeds: usize,
    terrain: Terrain,
    arrivals: [Arrival; MAX_WALKERS],
}

impl Crowd {
    /// The walkers by id, with [`Walker::VACANT`] for each id that is not in use.
    pub fn slots(&self) -> &[Walker] {
        &self.walkers
    }

    /// The ids and positions of the free walkers.
    pub fn walkers(&self) -> impl Iterator<Item = (usize, Walker)> {
        let slots = self.walkers.iter().copied().enumerate();
        slots.filter(|&(_, walker)| walker != Walker::VACANT)
    }

    /// The number of free walkers.
    pub fn free(&self) -> usize {
        self.free
    }

    /// Keeps the walkers inside `arena`, a part of the screen. Those outside are scattered in it.
    pub fn confine(&mut self, arena: Bounds) {
        if arena == self.terrain.arena() {
            return;
        }
        self.survey(arena, 1);
        for walker in self.walkers.iter_mut() {
            if *walker != Walker::VACANT && !arena.contains(walker.pixel()) {
                *walker = free_place(&self.terrain, &mut self.random);
            }
        }
    }

    /// Makes the free and the stuck add up to `total`, at most [`MAX_WALKERS`].
    ///
    /// Free walkers leave first, and then the particles that stuck last.
    pub fn populate(&mut self, total: usize) {
        let mut stuck = 0;
        self.remove_stuck(|_, _| {
            stuck += 1;
            stuck > total
        });
        let wanted = total - self.stuck();
        for walker in self.walkers.iter_mut().rev() {
            if self.free > wanted && *walker != Walker::VACANT {
                *walker = Walker::VACANT;
                self.free -= 1;
            }
        }
        let last = self
            .walkers
            .iter()
            .rposition(|&walker| walker != Walker::VACANT);
        self.walkers.truncate(last.map_or(0, |id| id + 1));
        self.scatter(wanted - self.free);
    }

    /// Takes one step. `share` must make both teams walk, in any order or at once.
    pub fn step(&mut self, rules: Rules, share: impl FnOnce(Team, Team)) {
        self.step_split(rules, self.walkers.len() / 2, share);
    }

    /// The same step, with the ids below `split` in the first team.
    pub fn step_split(&mut self, rules: Rules, split: usize, share: impl FnOnce(Team, Team)) {
        let longest = libm::ceilf(rules.stride) as i32;
        if !self.terrain.suits(longest) {
            self.survey(self.terrain.arena(), longest);
        }
        let gait = Gait::new(rules.stride, rules.lean);
        let dice = Dice(self.random.bits() as u32);
        let team = |first_id, walkers, arrivals, arrived| Team {
            terrain: &self.terrain,
            gait,
            threshold: rules.threshold,
            sticking: rules.sticking,
            dice,
            first_id,
            walkers,
            arrivals,
            arrived,
        };
        let walkers = self.walkers.split_at_mut(split);
        let arrivals = self.arrivals.split_at_mut(split);
        let mut arrived = (0, 0);
        share(
            team(0, walkers.0, arrivals.0, &mut arrived.0),
            team(split, walkers.1, arrivals.1, &mut arrived.1),
        );
        self.arrivals
            .copy_within(split..split + arrived.1, arrived.0);

        let expired = self.decay(rules.decay);
        self.settle(arrived.0 + arrived.1);
        self.scatter(expired);
    }

    /// Gives each claimed pixel to the lowest id. The others stay free.
    fn settle(&mut self, arrived: usize) {
        for &Arrival { id, pixel } in &self.arrivals[..arrived] {
            if !self.terrain.is_solid(pixel) {
                self.terrain.add(pixel, FRESH, false);
                self.deposits.push(Deposit::fresh(pixel, false));
                self.walkers[id] = Walker::VACANT;
                self.free -= 1;
            }
        }
        let moves = digging_moves(arrived);
        for arrival in &self.arrivals[..arrived] {
            self.terrain
                .dig_out(&mut self.walkers[arrival.id], moves, &mut self.random);
        }
    }

    /// Ages the stuck particles, and returns how many have gone.
    fn decay(&mut self, steps_per_shade: u16) -> usize {
        if steps_per_shade == 0 {
            return 0;
        }
        self.remove_stuck(|deposit, terrain| {
            deposit.age = deposit.age.saturating_add(1);
            if deposit.age < steps_per_shade {
                return false;
            }
            if deposit.shade == FAINTEST {
                return true;
            }
            (deposit.age, deposit.shade) = (0, deposit.shade - 1);
            terrain.dim(deposit.pixel());
            false
        })
    }

    /// Removes the stuck particles that `goes` picks, and returns their number.
    fn remove_stuck(&mut self, mut goes: impl FnMut(&mut Deposit, &mut Terrain) -> bool) -> usize {
        let before = self.deposits.len();
        self.deposits.retain(|deposit| {
            let goes = !deposit.is_seed() && goes(deposit, &mut self.terrain);
            if goes {
                self.terrain.remove(deposit.pixel(), deposit.shade);
            }
            !goes
        });
        before - self.deposits.len()
    }

    /// Adds `count` walkers at random free places, under the lowest unused ids.
    fn scatter(&mut self, count: usize) {
        self.free += count;
        while self.walkers.len() < self.free {
            self.walkers.push(Walker::VACANT);
        }
        let vacant = self
            .walkers
            .iter_mut()
            .filter(|walker| **walker == Walker::VACANT);
        for walker in vacant.take(count) {
            *walker = free_place(&self.terrain, &mut self.random);
        }
    }

    fn survey(&mut self, arena: Bounds, longest: i32) {
        let solid = self.deposits.iter().map(|deposit| deposit.pixel());
        self.terrain.survey(arena, longest, solid);
    }
}

/// How far each of `diggers` may dig in one step. A box that has filled up would otherwise keep
/// the processor busy for seconds.
fn digging_moves(diggers: usize) -> usize {
    const ALL_TOGETHER: usize = 100_000;
    const EACH: usize = 256;
    (ALL_TOGETHER / diggers.max(1)).clamp(1, EACH)
}

fn free_place(terrain: &Terrain, random: &mut Random) -> Walker {
    let mut walker = Walker::anywhere_in(terrain.arena(), random);
    for _ in 1..PLACING_TRIES {
        if !terrain.is_solid(walker.pixel()) {
            break;
        }
        walker = Walker::anywhere_in(terrain.arena(), random);
    }
    walker
}

impl Cluster for Crowd {
    /// Leaves no walkers either, and the whole screen for those to come: see
    /// [`confine`](Crowd::confine) and [`populate`](Crowd::populate).
    fn clear(&mut self, stream: u32) {
        self.restart_stream(stream);
        self.walkers.clear();
        self.deposits.clear();
        (self.free, self.seeds) = (0, 0);
        self.terrain.clear();
    }

    fn restart_stream(&mut self, stream: u32) {
        self.random = Random::new(stream);
    }

    /// A seed frees the particle that was stuck in its place, and pushes walkers aside.
    fn plant(&mut self, line: Line) -> Result<(), Halt> {
        if !line.is_within(Bounds::SCREEN) {
            return Err(Halt::OutOfRoom);
        }
        let (seeds_before, mut covers_particles) = (self.seeds, false);
        for pixel in line.pixels() {
            if !self.terrain.is_seed(pixel) {
                covers_particles |= self.terrain.is_solid(pixel);
                self.terrain.add(pixel, FRESH, true);
                self.deposits.push(Deposit::fresh(pixel, true));
                self.seeds += 1;
            }
        }
        if covers_particles {
            let freed = self.remove_stuck(|deposit, terrain| terrain.is_seed(deposit.pixel()));
            self.scatter(freed);
        }
        if self.seeds > seeds_before {
            let walkers = self.walkers.iter();
            let moves = digging_moves(walkers.filter(|&&at| self.terrain.buries(at)).count());
            for walker in self.walkers.iter_mut() {
                self.terrain.dig_out(walker, moves, &mut self.random);
            }
        }
        Ok(())
    }

    fn respawn(&mut self) {
        let freed = self.remove_stuck(|_, _| true);
        self.scatter(freed);
    }

    fn seeds(&self) -> usize {
        self.seeds
    }

    fn size(&self) -> usize {
        self.deposits.len()
    }

    fn particle(&self, index: usize) -> Particle {
        self.deposits[index].particle()
    }

    fn save(&self, sink: &mut Sink) {
        sink(bytes_of(&self.random));
        sink(cast_slice(&self.deposits));
        sink(cast_slice(&self.walkers));
    }

    /// Confine the crowd as it was first, and leave it unpopulated.
    fn load(&mut self, source: &mut Source) -> Option<()> {
        self.random = read(source)?;
        for deposit in read_all::<Deposit>(source)? {
            let pixel = deposit.pixel();
            (deposit.is_valid() && !self.terrain.is_solid(pixel)).then_some(())?;
            self.terrain.add(pixel, deposit.shade, deposit.is_seed());
            self.deposits.push(deposit);
            self.seeds += usize::from(deposit.is_seed());
        }
        for walker in read_all::<Walker>(source)? {
            self.walkers.try_push(walker)?;
            if walker != Walker::VACANT {
                self.terrain
                    .arena()
                    .contains(walker.pixel())
                    .then_some(())?;
                self.free += 1;
            }
        }
        (self.free + self.stuck() <= MAX_WALKERS).then_some(())
    }
}

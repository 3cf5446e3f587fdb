//! The course of a game: wind, outbreaks, score, winning and losing.

use serde::{Deserialize, Serialize};

use super::SECOND;
use super::blaze::Blaze;
use super::hose::Hose;
use super::levels::{LEVELS, Level};
use crate::launch::{Generator, HEIGHT, Pair, Pass, Tally, WIDTH};

/// What putting out a fire scores.
pub const POINTS_PER_FIRE: u32 = 100;
const POINTS_PER_ROOM_SPARED: u32 = 200;
/// The wind changes from one random strength to the next over this many steps.
const GUST_STEPS: u32 = 4 * SECOND as u32;
/// With nothing burning, the next outbreak comes within this many steps.
const LULL_STEPS: u16 = SECOND / 2;

/// How a level stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// Undecided.
    Playing,
    /// Every fire is out.
    Won,
    /// The fire has the better of it.
    Lost(Loss),
}

/// Why a level was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    /// The last drop has landed, and something still burns or is about to.
    OutOfWater,
    /// Too many rooms have burnt out.
    BurntDown,
}

/// A game's whole state, but for the drops, which the solver holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// An index into [`LEVELS`].
    pub level_index: u8,
    /// How the level stands.
    pub state: State,
    /// Steps since the level began.
    pub steps: u32,
    /// Points since the game began, without those of the tries that were lost.
    pub score: u32,
    /// The score as the level began, to which a loss goes back. A save keeps it apart.
    #[serde(skip)]
    pub banked: u32,
    /// The fires and rooms.
    pub blaze: Blaze,
    /// The player's hose.
    pub hose: Hose,
    /// Fires that have yet to break out.
    pub outbreaks_left: u8,
    /// Steps until the next does.
    pub next_outbreak: u16,
    /// The winds, in metres a second, at the start and the end of the present gust.
    pub gust: [i8; 2],
    /// Decides gusts, outbreaks and where fire spreads.
    pub generator: Generator,
}

impl Game {
    /// The start of a level, with no points, on the random stream numbered `seed`.
    ///
    /// # Panics
    /// If there is no such level.
    pub fn new(level_index: u8, seed: u32) -> Self {
        Self::begin(level_index, Generator::new(seed), Pair::new(240, 200))
    }

    fn begin(level_index: u8, generator: Generator, target: Pair) -> Self {
        let level = &LEVELS[usize::from(level_index)];
        Self {
            level_index,
            state: State::Playing,
            steps: 0,
            score: 0,
            banked: 0,
            blaze: Blaze::new(level),
            hose: Hose {
                target,
                water: level.water,
                burst_steps: 0,
            },
            outbreaks_left: level.outbreaks,
            next_outbreak: level.outbreak_steps,
            gust: [level.wind; 2],
            generator,
        }
    }

    /// Whether every value is in its range, as a game read from a file need not be.
    pub fn is_valid(&self) -> bool {
        LEVELS
            .get(usize::from(self.level_index))
            .is_some_and(|level| {
                let Pair { x, y } = self.hose.target;
                self.blaze.is_valid(level)
                    && self.hose.water <= level.water
                    && (0..WIDTH).contains(&x)
                    && (0..HEIGHT).contains(&y)
                    && self
                        .gust
                        .iter()
                        .all(|wind| wind.abs_diff(level.wind) <= level.gusts)
            })
    }

    /// The level being played.
    pub fn level(&self) -> &'static Level {
        &LEVELS[usize::from(self.level_index)]
    }

    /// Whether it is the last.
    pub fn is_last_level(&self) -> bool {
        usize::from(self.level_index) + 1 == LEVELS.len()
    }

    /// Moves on from a decided level: after a win to the next with the score kept, after a loss
    /// to the same one with the score that it began with, and after winning the last to a new game.
    pub fn carry_on(&mut self) {
        let (level_index, score) = match self.state {
            State::Playing => return,
            State::Won if self.is_last_level() => (0, 0),
            State::Won => (self.level_index + 1, self.score),
            State::Lost(_) => (self.level_index, self.banked),
        };
        *self = Self::begin(level_index, self.generator, self.hose.target);
        (self.score, self.banked) = (score, score);
    }

    /// The wind, in metres a second to the right.
    pub fn wind(&self) -> f64 {
        let [from, to] = self.gust.map(f64::from);
        let time = f64::from(self.steps % GUST_STEPS) / f64::from(GUST_STEPS);
        let smoothstep = time * time * (3.0 - 2.0 * time);
        from + (to - from) * smoothstep
    }

    /// Begins a step: works the hose, and says what the solver is to do.
    pub fn orders(&mut self, valve_held: bool) -> Pass {
        let mut pass = Pass {
            forces: Some(Hose::forces(self.wind())),
            targets: self.blaze.targets(),
            ..Pass::default()
        };
        if self.state == State::Playing {
            pass.packet = self.hose.spray(valve_held);
        }
        pass
    }

    /// Ends the step with what the solver counted.
    pub fn advance(&mut self, tally: &Tally) {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(GUST_STEPS) {
            self.choose_gust();
        }
        self.blaze.dry();
        if self.state != State::Playing {
            return;
        }
        let level = self.level();
        let wind = self.wind();
        let put_out = self.blaze.burn(level, &tally.hits);
        self.award(put_out * POINTS_PER_FIRE);
        self.blaze.spread(level, wind, &mut self.generator);
        self.count_down_to_outbreak();
        self.judge(tally);
    }

    fn choose_gust(&mut self) {
        let Level { wind, gusts, .. } = *self.level();
        let gust = self.generator.below(2 * u32::from(gusts) + 1) as i8 - gusts as i8;
        self.gust = [self.gust[1], wind + gust];
    }

    fn count_down_to_outbreak(&mut self) {
        if self.outbreaks_left == 0 {
            return;
        }
        if self.blaze.burning().next().is_none() {
            self.next_outbreak = self.next_outbreak.min(LULL_STEPS);
        }
        self.next_outbreak = self.next_outbreak.saturating_sub(1);
        if self.next_outbreak == 0 {
            self.outbreaks_left -= 1;
            self.next_outbreak = self.level().outbreak_steps;
            self.blaze.break_out(self.level(), &mut self.generator);
        }
    }

    fn judge(&mut self, tally: &Tally) {
        let at_stake = usize::from(self.level().rooms_at_stake);
        let spared = at_stake.saturating_sub(self.blaze.gutted()) as u32;
        if spared == 0 {
            self.state = State::Lost(Loss::BurntDown);
        } else if self.blaze.burning().next().is_none() && self.outbreaks_left == 0 {
            self.state = State::Won;
            self.award(u32::from(self.hose.water) + spared * POINTS_PER_ROOM_SPARED);
        } else if self.hose.water == 0 && tally.alive == 0 {
            self.state = State::Lost(Loss::OutOfWater);
        }
    }

    fn award(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }
}

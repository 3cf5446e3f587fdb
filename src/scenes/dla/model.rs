//! The three models, of which one is in use.

use bytemuck::Zeroable;
use frazil_boot::{Reserve, reserve};
use frazil_hal::cores::SecondCore;
use frazil_models::dla::crowd::Rules;
use frazil_models::dla::single::{MAX_SEEDS, MAX_STUCK};
use frazil_models::dla::{Bounds, Cluster, Crowd, Halt, Laplace, Line, Single};

use super::parameters::{Mode, WALKERS, arena, electrode};
use crate::scenes::Settings;
use crate::scenes::parameter::RNG;
use crate::{Error, Result, failure, refuse};

/// The model in use.
pub enum Model {
    Crowd(&'static mut Crowd),
    Single(&'static mut Single),
    Laplace(&'static mut Laplace),
}

impl Model {
    /// Hands over the RAM of a model, once.
    fn take(mode: Mode) -> Self {
        static CROWD: Reserve<Crowd> = reserve!(Crowd);
        static SINGLE: Reserve<Single> = reserve!(Single);
        static LAPLACE: Reserve<Laplace> = reserve!(Laplace);
        fn take<T: Zeroable>(reserve: &'static Reserve<T>) -> &'static mut T {
            reserve.take().expect("a model is taken once")
        }
        match mode {
            Mode::Crowd => Self::Crowd(take(&CROWD)),
            Mode::Single => Self::Single(take(&SINGLE)),
            Mode::Laplace => Self::Laplace(take(&LAPLACE)),
        }
    }

    pub fn cluster(&self) -> &dyn Cluster {
        match self {
            Self::Crowd(crowd) => *crowd,
            Self::Single(single) => *single,
            Self::Laplace(laplace) => *laplace,
        }
    }

    pub fn cluster_mut(&mut self) -> &mut dyn Cluster {
        match self {
            Self::Crowd(crowd) => *crowd,
            Self::Single(single) => *single,
            Self::Laplace(laplace) => *laplace,
        }
    }

    /// The crowd, if that is what it is.
    pub fn crowd(&self) -> Option<&Crowd> {
        match self {
            Self::Crowd(crowd) => Some(crowd),
            Self::Single(_) | Self::Laplace(_) => None,
        }
    }

    /// Leaves no seeds and no walkers.
    pub fn clear(&mut self, settings: &Settings) {
        self.cluster_mut().clear(settings.get(RNG));
        match self {
            Self::Crowd(crowd) => crowd.confine(arena(settings)),
            Self::Single(_) => {}
            Self::Laplace(laplace) => laplace.aim(electrode(settings)),
        }
    }

    /// Gives a crowd its box and its number of walkers, and a discharge its electrode.
    pub fn furnish(&mut self, settings: &Settings) {
        match self {
            Self::Crowd(crowd) => {
                crowd.confine(arena(settings));
                crowd.populate(settings.get(WALKERS));
            }
            Self::Single(_) => {}
            Self::Laplace(laplace) => laplace.aim(electrode(settings)),
        }
    }

    pub fn plant(&mut self, line: Line) -> Result {
        self.cluster_mut().plant(line).map_err(|halt| match halt {
            Halt::Full => too_many_seeds(),
            Halt::NoSeed | Halt::OutOfRoom => failure!("that is too far out for a seed"),
        })
    }

    /// Takes one step. With no seed there may be nothing to do.
    pub fn step(&mut self, rules: Rules, eta: f32, second_core: &mut SecondCore) -> Result {
        let outcome = match self {
            Self::Crowd(crowd) => {
                crowd.step(rules, |here, there| {
                    second_core.join(|| here.walk(), || there.walk());
                });
                Ok(())
            }
            Self::Single(single) => single.step(rules.lean, rules.sticking),
            Self::Laplace(laplace) => laplace.step(eta, rules.lean),
        };
        const REMEDY: &str = "respawn or clear starts again";
        match outcome {
            Ok(()) | Err(Halt::NoSeed) => Ok(()),
            Err(Halt::Full) => {
                refuse!("the cluster is complete at {MAX_STUCK} particles; {REMEDY}")
            }
            Err(Halt::OutOfRoom) => refuse!("the cluster has no more room to grow; {REMEDY}"),
        }
    }

    /// How many of the screen's edges a discharge touches.
    pub fn edges_reached(&self) -> usize {
        let Self::Laplace(laplace) = self else {
            return 0;
        };
        let sides = |Bounds { min, max }| [min.x, min.y, max.x, max.y];
        laplace.bounds().map_or(0, |bounds| {
            let pairs = sides(bounds).into_iter().zip(sides(Bounds::SCREEN));
            pairs.filter(|(side, edge)| side == edge).count()
        })
    }
}

fn too_many_seeds() -> Error {
    failure!("single mode holds at most {MAX_SEEDS} seeds")
}

/// Keeps the models that are not in use. Each takes its megabytes only when it is first wanted.
#[derive(Default)]
pub struct Shelf([Option<Model>; 3]);

impl Shelf {
    /// The model of `mode`, which must not be out already, as it was left.
    pub fn take(&mut self, mode: Mode) -> Model {
        self.0[mode as usize]
            .take()
            .unwrap_or_else(|| Model::take(mode))
    }

    pub fn put_back(&mut self, model: Model) {
        let mode = match model {
            Model::Crowd(_) => Mode::Crowd,
            Model::Single(_) => Mode::Single,
            Model::Laplace(_) => Mode::Laplace,
        };
        self.0[mode as usize] = Some(model);
    }
}

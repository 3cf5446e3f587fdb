//! The aggregate through all its changes, with a running estimate of its dimension.

use frazil_hal::cores::SecondCore;
use frazil_models::dla::crowd::Rules;
use frazil_models::dla::dimension::{Boxes, Gyration};
use frazil_models::dla::{Bounds, Line};

use super::model::{Model, Shelf};
use super::parameters::{ETA, LAYOUT, MODE, Mode, WALKERS, is_cyclic, room};
use crate::Result;
use crate::scenes::parameter::RNG;
use crate::scenes::{Checksum, Settings, StateReader, StateWriter};

pub struct Growth {
    model: Model,
    shelf: Shelf,
    settings: Settings,
    /// Changes whenever more has happened than that particles were added at the end.
    revision: u32,
    estimate: Estimate,
}

/// How the dimension is found. The two differ by 0.2 on the same particles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Estimator {
    Gyration,
    Boxes,
}

impl Estimator {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gyration => "gyration",
            Self::Boxes => "boxes",
        }
    }
}

/// Both estimators, of which only one has been fed.
#[derive(Default)]
struct Estimate {
    revision: u32,
    counted: usize,
    gyration: Gyration,
    boxes: Boxes,
}

impl Growth {
    /// [`clear`](Self::clear) it before use.
    pub fn new(settings: Settings) -> Self {
        let mut shelf = Shelf::default();
        Self {
            model: shelf.take(settings.get(MODE)),
            shelf,
            settings,
            revision: 0,
            estimate: Estimate::default(),
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// While this stays the same, the particles that were there stay as they were.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Leaves only a crowd's walkers, scattered afresh.
    pub fn clear(&mut self, settings: &Settings) {
        if settings.get(MODE) != self.settings.get(MODE) {
            let model = self.shelf.take(settings.get(MODE));
            self.adopt(model);
        }
        self.settings = settings.clone();
        self.model.clear(settings);
        self.model.populate(settings);
        self.revise();
    }

    /// Plants the seeds of the layout.
    pub fn lay_out(&mut self) -> Result {
        let lines = self.settings.get(LAYOUT).lines(room(&self.settings));
        lines.into_iter().try_for_each(|line| self.plant(line))
    }

    /// Carries on under `settings`. A new layout starts again, and so does a new mode, from the seeds.
    pub fn configure(&mut self, settings: &Settings, restarts_stream: bool) -> Result {
        if settings.get(LAYOUT) != self.settings.get(LAYOUT) {
            self.clear(settings);
            return self.lay_out();
        }
        if settings.get(MODE) != self.settings.get(MODE) {
            self.transplant(settings)?;
        } else if restarts_stream {
            self.model.cluster_mut().restart_stream(settings.get(RNG));
        }
        self.settings = settings.clone();
        self.model.populate(settings);
        self.revise();
        Ok(())
    }

    pub fn plant(&mut self, line: Line) -> Result {
        self.model.plant(line)?;
        // Elsewhere a seed can take a particle's place. A second one changes the estimator.
        if self.settings.get(MODE) != Mode::Single || self.estimate.gyration.count() > 0 {
            self.revise();
        }
        Ok(())
    }

    pub fn respawn(&mut self) {
        self.model.cluster_mut().respawn();
        self.revise();
    }

    pub fn step(&mut self, rules: Rules, second_core: &mut SecondCore) -> Result {
        if is_cyclic(&self.settings) {
            self.revise();
        }
        self.model.step(rules, self.settings.get(ETA), second_core)
    }

    /// The radius of gyration suits only one cluster that has grown from one seed.
    pub fn estimator(&self) -> Estimator {
        if self.model.cluster().seeds() == 1 && !is_cyclic(&self.settings) {
            Estimator::Gyration
        } else {
            Estimator::Boxes
        }
    }

    pub fn dimension(&mut self) -> Option<f64> {
        let estimator = self.estimator();
        let (cluster, estimate) = (self.model.cluster(), &mut self.estimate);
        if estimate.revision != self.revision {
            *estimate = Estimate::default();
            estimate.revision = self.revision;
        }
        let new = core::mem::replace(&mut estimate.counted, cluster.size())..cluster.size();
        let places = new.map(|index| cluster.particle(index).at);
        if estimator == Estimator::Gyration {
            places.for_each(|at| estimate.gyration.add(at));
            estimate.gyration.dimension()
        } else {
            places.for_each(|at| estimate.boxes.add(at.rounded()));
            estimate.boxes.dimension()
        }
    }

    pub fn hash(&self, checksum: &mut Checksum) {
        self.model.cluster().save(&mut |part| checksum.bytes(part));
    }

    pub fn save(&self, state: &mut StateWriter) -> Result {
        let mut outcome = Ok(());
        self.model.cluster().save(&mut |part| {
            if outcome.is_ok() {
                outcome = state.put_bytes(part);
            }
        });
        outcome
    }

    pub fn load(&mut self, state: &mut StateReader) -> Result {
        self.model.clear(&self.settings);
        self.revise();
        let loaded = self.model.cluster_mut().load(&mut || state.take().ok());
        let is_complete = (self.model.crowd()).is_none_or(|crowd| {
            crowd.free() + self.model.cluster().stuck() == self.settings.get(WALKERS)
        });
        loaded
            .filter(|()| is_complete)
            .ok_or_else(StateReader::damaged)
    }

    /// Moves the seeds that lie on the screen to the model of another mode, if they fit.
    fn transplant(&mut self, settings: &Settings) -> Result {
        let mut model = self.shelf.take(settings.get(MODE));
        model.clear(settings);
        let seeds = self
            .model
            .cluster()
            .particles()
            .filter(|particle| particle.is_seed);
        let planted = seeds
            .map(|seed| seed.at.rounded())
            .filter(|&pixel| Bounds::SCREEN.contains(pixel))
            .try_for_each(|pixel| model.plant(pixel.into()));
        match planted {
            Ok(()) => self.adopt(model),
            Err(_) => self.shelf.put_back(model),
        }
        planted
    }

    fn adopt(&mut self, model: Model) {
        self.shelf
            .put_back(core::mem::replace(&mut self.model, model));
    }

    fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }
}

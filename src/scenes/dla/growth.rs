//! The aggregate through all its changes, with its measurements.

use frazil_hal::cores::SecondCore;
use frazil_models::dla::crowd::Rules;
use frazil_models::dla::{Bounds, Line};

use super::course::{Course, Size};
use super::estimate::{Estimate, Estimator};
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
    /// Changes with every step.
    moves: u32,
    estimate: Estimate,
    course: Course,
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
            moves: 0,
            estimate: Estimate::default(),
            course: Course::default(),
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

    /// While this stays the same, so do the walkers.
    pub fn moment(&self) -> [u32; 2] {
        [self.revision, self.moves]
    }

    /// Leaves only a crowd's walkers, scattered afresh, at `step`.
    pub fn clear(&mut self, settings: &Settings, step: u64) {
        self.course = Course::starting_at(step);
        if settings.get(MODE) != self.settings.get(MODE) {
            let model = self.shelf.take(settings.get(MODE));
            self.adopt(model);
        }
        self.settings = settings.clone();
        self.model.clear(settings);
        self.model.furnish(settings);
        self.revise();
    }

    /// Plants the seeds of the layout.
    pub fn lay_out(&mut self) -> Result {
        let lines = self.settings.get(LAYOUT).lines(room(&self.settings));
        lines.into_iter().try_for_each(|line| self.plant(line))
    }

    /// Carries on under `settings`. A new layout starts again, and so does a new mode, from the seeds.
    pub fn configure(&mut self, settings: &Settings, restarts_stream: bool, step: u64) -> Result {
        if settings.get(LAYOUT) != self.settings.get(LAYOUT) {
            self.clear(settings, step);
            return self.lay_out();
        }
        if settings.get(MODE) != self.settings.get(MODE) {
            self.transplant(settings)?;
            self.course = Course::starting_at(step);
        } else if restarts_stream {
            self.model.cluster_mut().restart_stream(settings.get(RNG));
        }
        self.settings = settings.clone();
        self.model.furnish(settings);
        self.revise();
        Ok(())
    }

    pub fn plant(&mut self, line: Line) -> Result {
        self.model.plant(line)?;
        // Elsewhere a seed can take a particle's place.
        if self.settings.get(MODE) != Mode::Single {
            self.revise();
        }
        Ok(())
    }

    pub fn respawn(&mut self, step: u64) {
        self.course = Course::starting_at(step);
        self.model.cluster_mut().respawn();
        self.revise();
    }

    /// Takes the step that follows `step`.
    pub fn step(&mut self, step: u64, rules: Rules, second_core: &mut SecondCore) -> Result {
        if self.course.is_due(step) {
            let size = self.size(step);
            self.course.add(size);
        }
        self.moves = self.moves.wrapping_add(1);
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
        let (estimator, cluster) = (self.estimator(), self.model.cluster());
        match estimator {
            Estimator::Gyration => self.estimate.gyration(cluster, self.revision).dimension(),
            Estimator::Boxes => self.estimate.boxes(cluster, self.revision).dimension(),
        }
    }

    /// How large the cluster is now, which is at `step`.
    pub fn size(&mut self, step: u64) -> Size {
        let cluster = self.model.cluster();
        Size {
            step,
            particles: cluster.size() as u32,
            radius: self.estimate.gyration(cluster, self.revision).radius() as f32,
        }
    }

    /// How large it has been, up to now, which is at `step`.
    pub fn sizes(&mut self, step: u64) -> impl Iterator<Item = Size> {
        let present = self.size(step);
        self.course.ending_at(present)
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
        outcome.and_then(|()| self.course.save(state))
    }

    pub fn load(&mut self, version: u16, state: &mut StateReader, step: u64) -> Result {
        self.model.clear(&self.settings);
        self.revise();
        let loaded = self.model.cluster_mut().load(&mut || state.take().ok());
        let is_complete = (self.model.crowd()).is_none_or(|crowd| {
            crowd.free() + self.model.cluster().stuck() == self.settings.get(WALKERS)
        });
        loaded
            .filter(|()| is_complete)
            .ok_or_else(StateReader::damaged)?;
        self.course = match version {
            1 => Course::starting_at(step),
            _ => Course::load(state, step)?,
        };
        Ok(())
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

//! How the cluster has grown since it last started from its seeds.

use frazil_models::history::{History, Record, Spacing};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::scenes::{StateReader, StateWriter};

/// Eight records for each doubling up to 200,000 steps, and a `dump` of a fifth of a second.
const RECORDS: usize = 128;

/// The cluster at one step.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Size {
    pub step: u64,
    /// Seeds and stuck particles.
    pub particles: u32,
    /// Their radius of gyration, in pixels.
    pub radius: f32,
}

impl Record for Size {
    const SPACING: Spacing = Spacing::Geometric;

    fn step(&self) -> u64 {
        self.step
    }
}

/// Its records count their steps from `start`, so that a young cluster has as many in a long run.
#[derive(Default)]
pub struct Course {
    start: u64,
    history: History<Size, RECORDS>,
}

impl Course {
    pub fn starting_at(start: u64) -> Self {
        let history = History::default();
        Self { start, history }
    }

    #[inline]
    pub fn is_due(&self, step: u64) -> bool {
        self.history.is_due(step - self.start)
    }

    pub fn add(&mut self, size: Size) {
        self.history.add(self.since_start(size));
    }

    pub fn ending_at(&self, present: Size) -> impl Iterator<Item = Size> {
        let sizes = self.history.ending_at(self.since_start(present));
        sizes.map(|size| Size {
            step: self.start + size.step,
            ..size
        })
    }

    pub fn save(&self, state: &mut StateWriter) -> Result {
        state.put(&(self.start, &self.history))
    }

    /// Reads back a course that has got to `step`.
    pub fn load(state: &mut StateReader, step: u64) -> Result<Self> {
        let start = state.take_if(|&start| start <= step)?;
        let history = state.take_if(|history: &History<_, _>| history.is_valid_at(step - start))?;
        Ok(Self { start, history })
    }

    fn since_start(&self, size: Size) -> Size {
        let step = size.step - self.start;
        Size { step, ..size }
    }
}

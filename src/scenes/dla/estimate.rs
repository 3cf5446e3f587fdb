//! Running measurements of the cluster, which catch up with it when they are read.

use frazil_models::dla::dimension::{Boxes, Gyration};
use frazil_models::dla::{Cluster, Point};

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

/// Each method takes the cluster with its revision.
#[derive(Default)]
pub struct Estimate {
    gyration: Running<Gyration>,
    boxes: Running<Boxes>,
}

impl Estimate {
    pub fn gyration(&mut self, cluster: &dyn Cluster, revision: u32) -> &Gyration {
        self.gyration.catch_up(cluster, revision, Gyration::add)
    }

    pub fn boxes(&mut self, cluster: &dyn Cluster, revision: u32) -> &Boxes {
        (self.boxes).catch_up(cluster, revision, |boxes, at| boxes.add(at.rounded()))
    }
}

#[derive(Default)]
struct Running<T> {
    revision: u32,
    counted: usize,
    tally: T,
}

impl<T: Default> Running<T> {
    fn catch_up(
        &mut self,
        cluster: &dyn Cluster,
        revision: u32,
        add: impl Fn(&mut T, Point),
    ) -> &T {
        if self.revision != revision {
            *self = Self::default();
            self.revision = revision;
        }
        for index in core::mem::replace(&mut self.counted, cluster.size())..cluster.size() {
            add(&mut self.tally, cluster.particle(index).at);
        }
        &self.tally
    }
}

//! What `dump` prints.

use frazil_models::dla::crowd::Walker;

use super::course::Size;
use super::model::Model;
use crate::console::Output;

/// Writes the particle at `index`, and tells whether there are more.
pub fn aggregate(model: &Model, index: usize, out: &mut dyn Output) -> bool {
    let cluster = model.cluster();
    if index < cluster.size() {
        let particle = cluster.particle(index);
        let [x, y] = particle.at.to_f64();
        let decimals = if matches!(model, Model::Single(_)) {
            4
        } else {
            0
        };
        writeln!(out, "{x:.decimals$},{y:.decimals$},{}", particle.shade);
    }
    index + 1 < cluster.size()
}

/// The same for a free walker.
pub fn walkers(model: &Model, id: usize, out: &mut dyn Output) -> bool {
    let slots = model.crowd().map_or(&[][..], |crowd| crowd.slots());
    if let Some(walker) = slots.get(id).filter(|&&walker| walker != Walker::VACANT) {
        let [x, y] = walker.point().to_f64();
        writeln!(out, "{id},{x:.4},{y:.4}");
    }
    id + 1 < slots.len()
}

/// The same for one of the cluster's `sizes`.
pub fn growth(sizes: impl Iterator<Item = Size>, index: usize, out: &mut dyn Output) -> bool {
    let mut rest = sizes.skip(index);
    if let Some(size) = rest.next() {
        writeln!(out, "{},{},{:.3}", size.step, size.particles, size.radius);
    }
    rest.next().is_some()
}

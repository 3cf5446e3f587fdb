//! How high the surface of ice lies.

use crate::snow::gravner::UNIT;

/// Ice of the Gravner-Griffeath model is as thick as its crystal mass: 192 for a mass of 1.
pub fn height_by_mass(crystal: u32) -> u16 {
    (crystal / (UNIT / 192)) as u16
}

/// Reiter's ice thickens as it ages, so the later a cell froze, the lower it lies.
///
/// Time is told by the `width` of the ice, the square root of its count of cells, so that slopes
/// are alike on a flake of 80 steps and on one of 3,000. Growth rings ripple the slope.
pub fn height_by_age(width: f32) -> u16 {
    const SEED: f32 = 40_000.0;
    const SLOPE: f32 = 8.0;
    const RING_WIDTH: f32 = 22.0;
    const RING_HEIGHT: f32 = 70.0;
    let rings = width / RING_WIDTH;
    let into_ring = rings - libm::floorf(rings);
    let rib = (1.0 - 6.0 * (into_ring - 0.5).abs()).max(0.0);
    (SEED - SLOPE * width + RING_HEIGHT * rib) as u16
}

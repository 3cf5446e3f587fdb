//! Which end of a fish is its head.

use glam::{DVec2, DVec3};

use super::mesh::Mesh;

/// Where the ends and the body are cut, as shares of the length from either end.
const END_CUTS: [f64; 3] = [0.02, 0.05, 0.08];
const BODY_CUTS: [f64; 3] = [0.3, 0.5, 0.7];

/// Whether the head of a centred mesh lies towards the negative end of the axis at `index`.
///
/// A tail fin is flat, whether it stands or lies. Only if neither end is plainly that does the
/// bulk decide, since many fish are deepest near the tail.
pub fn is_at_low_end(mesh: &Mesh, index: usize) -> bool {
    let half = mesh
        .points
        .iter()
        .map(|point| point[index])
        .fold(0.0, f64::max);
    let girth = |cuts: [f64; 3], end: f64| {
        let sections = cuts.map(|share| section(mesh, index, end * half * (1.0 - 2.0 * share)));
        sections.into_iter().sum::<DVec2>()
    };
    let body = girth(BODY_CUTS, 1.0);
    // A hammerhead's snout is flat, but less so than its tail. A ray's is not thin.
    let is_fin = |end: DVec2, other: DVec2| {
        end.x < 0.25 * end.y && end.x < 0.35 * body.x && 2.0 * end.x * other.y < other.x * end.y
    };
    let [low, high] = [-1.0, 1.0].map(|end| girth(END_CUTS, end));
    is_fin(high, low) || (!is_fin(low, high) && bulk_is_low(mesh, index))
}

/// How far the outline spreads in its thinnest and its widest direction, where the mesh is cut at
/// `place` along the axis at `index`.
fn section(mesh: &Mesh, index: usize, place: f64) -> DVec2 {
    /// Thinner than this is rounding.
    const THINNEST: f64 = 1e-5;
    let crossing = |(from, to): (DVec3, DVec3)| {
        let point = from.lerp(to, (place - from[index]) / (to[index] - from[index]));
        ((from[index] < place) != (to[index] < place))
            .then(|| DVec2::new(point[(index + 1) % 3], point[(index + 2) % 3]))
    };
    let edges = mesh.faces.iter().flat_map(|face| {
        let [a, b, c] = mesh.positions(face);
        [(a, b), (b, c), (c, a)]
    });
    let points = Vec::from_iter(edges.filter_map(crossing));
    let count = points.len().max(1) as f64;
    let middle = points.iter().sum::<DVec2>() / count;
    let moments = (points.iter().map(|&point| point - middle)).map(|offset| {
        DVec3::new(
            offset.x * offset.x,
            offset.y * offset.y,
            offset.x * offset.y,
        )
    });
    let [xx, yy, xy] = (moments.sum::<DVec3>() / count).to_array();
    // The eigenvalues of the covariance.
    let (mean, apart) = (xx.midpoint(yy), ((xx - yy) / 2.0).hypot(xy));
    DVec2::new(mean - apart, mean + apart).map(|variance| variance.max(THINNEST * THINNEST).sqrt())
}

/// A fish's bulk lies towards its head. A tail is tall or wide, but never both.
fn bulk_is_low(mesh: &Mesh, index: usize) -> bool {
    let [first, second] = [(index + 1) % 3, (index + 2) % 3];
    let total_area: f64 = mesh.faces.iter().map(|face| mesh.area(face).length()).sum();
    let faces = mesh.faces.iter().map(|face| {
        let middle = mesh.positions(face).iter().sum::<DVec3>() / 3.0;
        (middle, mesh.area(face).length() / total_area)
    });
    let spine: DVec3 = faces.clone().map(|(middle, share)| middle * share).sum();
    let moments = faces.map(|(middle, share)| {
        let offset = middle - spine;
        middle[index] * share * (offset[first] * offset[second]).abs()
    });
    // Rounding must not choose the head of a symmetrical model.
    const TIE: f64 = 1e-9;
    moments.sum::<f64>() < -TIE
}

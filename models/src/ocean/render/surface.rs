//! The sea's mesh: rings round the camera, ever wider apart, out to beyond the horizon.

use core::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::below::FOG_RANGE;
use super::clip::{Corner, Values};
use super::lens::Lens;
use super::raster::{Layer, Tag};
use super::sketch::{Pen, Sketch, Subject};
use super::{View, WIDTH};
use crate::ocean::fixed;
use crate::ocean::math::{Phase, sin_cos};
use crate::ocean::waves::{Point, Surface};

/// A bit for each block in a band.
type Blocks = u16;

const SECTORS: usize = BLOCKS * BLOCK_SECTORS;
/// Rings round the middle. Up to 500 m they carry waves, and the rest double in size to 126 km.
const RINGS: usize = 148;
const FINE_RINGS: usize = 140;
const FIRST_RADIUS: f32 = 0.15;
const GROWTH: f32 = 1.06;
/// A block, of so many sectors by so many rings, is left out if it is out of sight.
const BLOCK_SECTORS: usize = 8;
const BLOCK_RINGS: usize = 4;
const BLOCKS: usize = Blocks::BITS as usize;
/// The mesh is sketched in pieces of so many rings.
const PIECE_RINGS: usize = 3 * BLOCK_RINGS;
pub const PIECES: usize = RINGS.div_ceil(PIECE_RINGS);
/// The clearance within which the near plane can cut the surface.
const AWASH: f32 = 0.4;

static RADII: [f32; RINGS + 1] = {
    let mut radii = [0.0; RINGS + 1];
    radii[1] = FIRST_RADIUS;
    let mut ring = 2;
    while ring <= RINGS {
        radii[ring] = radii[ring - 1] * if ring <= FINE_RINGS { GROWTH } else { 2.0 };
        ring += 1;
    }
    radii
};

/// The surface at every other pixel, and one beyond. Seen at a slant, as it mostly is, the sea has
/// little detail from side to side.
///
/// Its values are the x and z of a normal whose y is 1, and [`Point::pinch`], in fixed point.
pub type SurfaceLayer = Layer<SAMPLES, 2>;
pub const SAMPLES: usize = WIDTH / 2 + 1;
pub const TOPSIDE: Tag = 0;
pub const UNDERSIDE: Tag = 1;

/// The sea as one camera sees it.
pub struct Mesh {
    surface: Surface,
    /// Where the point under the camera rests.
    middle: Vec2,
    camera_height: f32,
    /// No ring beyond this one is drawn.
    last_ring: usize,
    pub vantage: Vantage,
}

/// Where the camera is, against the surface.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vantage {
    Air,
    /// So near to the surface that it can see both sides.
    Awash,
    Water,
}

impl Mesh {
    pub fn new(view: &View) -> Self {
        let position = view.camera.position;
        let surface = view
            .sea
            .surface(view.step, position.xz().to_array().map(f64::from));
        let (middle, height) = surface.over(Vec2::ZERO);
        let (vantage, range) = match position.y - height {
            AWASH.. => (Vantage::Air, f32::INFINITY),
            clearance if clearance > -AWASH => (Vantage::Awash, f32::INFINITY),
            _ => (
                Vantage::Water,
                FOG_RANGE * view.visibility + 2.0 * view.sea.reach(),
            ),
        };
        Self {
            surface,
            middle,
            camera_height: position.y,
            last_ring: RADII.partition_point(|&radius| radius < range).min(RINGS),
            vantage,
        }
    }

    pub fn sketch(&self, piece: usize, lens: &Lens, sketch: &mut Sketch) -> Option<()> {
        let first = piece * PIECE_RINGS;
        let last = (first + PIECE_RINGS).min(self.last_ring);
        let pen = Pen {
            subject: Subject::Sea,
            tags: [
                (self.vantage != Vantage::Water).then_some(TOPSIDE),
                (self.vantage != Vantage::Air).then_some(UNDERSIDE),
            ],
        };
        let bands = self.blocks_in_sight(first..last, lens);
        let in_sight = |ring: usize| match ring.checked_sub(first) {
            Some(index) if ring < last => bands[index / BLOCK_RINGS],
            _ => 0,
        };

        let [mut inner, mut outer] = [&mut [0; SECTORS], &mut [0; SECTORS]];
        for ring in first..=last {
            let within = ring.checked_sub(1).map_or(0, in_sight);
            let touching = within | in_sight(ring);
            if touching == 0 {
                continue;
            }
            let surface = self.surface_of(ring);
            for block in set_bits(touching) {
                let start = block * BLOCK_SECTORS;
                // Where the next block is in sight, the far side is its own.
                let is_followed = touching.rotate_right(1) >> block & 1 == 1;
                let sectors = start..start + BLOCK_SECTORS + usize::from(!is_followed);
                let first = sketch.add_corners(sectors.clone().map(|sector| {
                    let point = surface.point(self.rest(ring, sector));
                    Corner::new(self.to_eye(&point, lens), values(&point))
                }))?;
                for (index, sector) in sectors.enumerate() {
                    outer[sector % SECTORS] = first + index as u16;
                }
            }
            for block in set_bits(within) {
                for sector in (block * BLOCK_SECTORS..).take(BLOCK_SECTORS) {
                    let (sector, next) = (sector % SECTORS, (sector + 1) % SECTORS);
                    sketch.add_triangle([inner[sector], outer[sector], outer[next]], &pen);
                    sketch.add_triangle([inner[sector], outer[next], inner[next]], &pen);
                }
            }
            (inner, outer) = (outer, inner);
        }
        Some(())
    }

    /// For each band of blocks in `rings`, a bit for each block that may be in sight.
    fn blocks_in_sight(
        &self,
        rings: Range<usize>,
        lens: &Lens,
    ) -> [Blocks; PIECE_RINGS / BLOCK_RINGS] {
        let corners = |ring| -> [Vec3; BLOCKS] {
            let surface = self.surface_of(ring);
            core::array::from_fn(|block| {
                self.to_eye(&surface.point(self.rest(ring, block * BLOCK_SECTORS)), lens)
            })
        };
        let (mut bands, mut shared) = ([0; _], None);
        for (blocks, ring) in bands.iter_mut().zip(rings.step_by(BLOCK_RINGS)) {
            let inner = shared.unwrap_or_else(|| corners(ring));
            let outer = shared.insert(corners(ring + BLOCK_RINGS));
            // A block is half its radius across, and its arc leaves its chord by a fiftieth.
            let radius = RADII[ring + BLOCK_RINGS];
            let margin = self.surface_of(ring).bulge(radius / 2.0) + radius / 50.0;
            for block in 0..BLOCKS {
                let next = (block + 1) % BLOCKS;
                let hull = [inner[block], inner[next], outer[block], outer[next]];
                *blocks |= Blocks::from(lens.frustum.touches(&hull, margin)) << block;
            }
        }
        bands
    }

    /// The waves that a ring has enough points for.
    fn surface_of(&self, ring: usize) -> Surface {
        let ring = ring.max(2);
        self.surface.smoothed(RADII[ring] - RADII[ring - 1])
    }

    #[inline(always)]
    fn rest(&self, ring: usize, sector: usize) -> Vec2 {
        let (sin, cos) = sin_cos((sector as Phase) << (Phase::BITS - SECTORS.ilog2()));
        self.middle + Vec2::new(cos, sin) * RADII[ring]
    }

    #[inline(always)]
    fn to_eye(&self, point: &Point, lens: &Lens) -> Vec3 {
        lens.to_eye(point.position.with_y(point.position.y - self.camera_height))
    }
}

#[inline(always)]
fn values(point: &Point) -> Values {
    // The normal's y is kept up where a crest would overhang.
    let slope = point.lean * (1.0 / (1.0 - point.pinch).clamp(0.4, 2.0));
    [slope.x, slope.y, point.pinch]
        .map(|real| fixed::from_real(real).clamp(-fixed::ONE, fixed::ONE))
}

fn set_bits(mut bits: Blocks) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::super::HEIGHT;
    use super::super::lens::FOCAL_LENGTH;
    use super::super::raster::tests::filled;
    use super::*;
    use crate::ocean::art::DAY;
    use crate::ocean::waves::{STORM, SWELL};
    use crate::ocean::{Camera, Sea};

    #[test]
    fn the_sea_has_no_crack_and_no_edge_up_to_the_horizon() {
        let mut sketch = bytemuck::zeroed_box::<Sketch>();
        for (waves, height, pitch) in [
            (&SWELL[..], 2.5, 0.0),
            (&STORM, 6.0, -20.0),
            (&STORM, 200.0, -10.0),
            (&STORM, 9.0, -89.9),
        ] {
            let horizon = HEIGHT as f32 / 2.0 + FOCAL_LENGTH as f32 * f32::to_radians(pitch).tan();
            for turn in 0..40 {
                let camera = Camera {
                    position: Vec3::Y * height,
                    yaw: 9.0 * turn as f32,
                    pitch,
                };
                let view = View {
                    camera: &camera,
                    sea: &Sea::new(waves),
                    step: 37 * turn,
                    fish: &[],
                    weather: &DAY,
                    ripples: 1.0,
                    visibility: 30.0,
                };
                let (lens, mesh) = (Lens::new(&camera), Mesh::new(&view));
                sketch.clear();
                (0..PIECES).for_each(|piece| mesh.sketch(piece, &lens, &mut sketch).unwrap());
                let rows = filled::<SAMPLES, 2>(&sketch);
                for (y, row) in rows.iter().enumerate().skip((horizon + 1.0) as usize) {
                    let missed = row.iter().position(|seen| seen.nearness == 0);
                    assert_eq!(missed, None, "in row {y} from {camera:?}");
                }
            }
        }
    }
}

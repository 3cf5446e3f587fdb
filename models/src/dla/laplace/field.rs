//! The potential around the cluster: ∇²φ = 0, with φ = 0 on the cluster and fixed far away.
//!
//! Each of seven grids has twice the spacing of the last and covers the cluster with a margin of
//! the same number of nodes, so the far boundary is hundreds of pixels away at little cost. One
//! multigrid cycle ties them together (Brandt's full approximation scheme with local refinement,
//! Mathematics of Computation 31, 1977).

use core::ops::Range;

use bytemuck::{Zeroable, cast_slice};

use super::Electrode;
use crate::dla::storage::{Sink, Source, read_all};
use crate::dla::{Bounds, HEIGHT, Pixel, WIDTH};

/// The potential far away. Four neighbours and a source add up within 31 bits.
const FAR_POTENTIAL: i32 = 1 << 27;
/// With the electrode below, how much the potential rises in each pixel from the screen's top edge.
const GRADIENT: i32 = FAR_POTENTIAL / 2048;
const LEVELS: usize = 7;
const COARSEST: usize = LEVELS - 1;
/// Nodes between the cluster's bounds and the rim of each grid's window, at least.
pub(super) const MARGIN: i32 = 8;
/// Nodes stored beyond each edge of the screen: the margin, and what rounding adds to it.
const PADDING: i32 = MARGIN + 4;
const SMOOTHING_SWEEPS: usize = 2;
const COARSEST_SWEEPS: usize = 12;
/// In place of a source, marks a node that is on the cluster, or next to it on a coarser grid.
const GROUNDED: i32 = i32::MIN;

const fn columns(level: usize) -> usize {
    ((WIDTH >> level) + 2 * PADDING) as usize
}

/// The index of the first node of grid `level`.
const fn start(level: usize) -> usize {
    match level.checked_sub(1) {
        Some(finer) => start(finer) + columns(finer) * ((HEIGHT >> finer) + 2 * PADDING) as usize,
        None => 0,
    }
}

/// Where a grid lies among the nodes. Its node (x, y) is at the pixel (x, y) · 2^level.
#[derive(Clone, Copy)]
struct Grid {
    origin: usize,
    stride: usize,
}

const GRIDS: [Grid; LEVELS] = {
    let mut grids = [Grid {
        origin: 0,
        stride: 0,
    }; LEVELS];
    let mut level = 0;
    while level < LEVELS {
        let stride = columns(level);
        let origin = start(level) + PADDING as usize * (stride + 1);
        grids[level] = Grid { origin, stride };
        level += 1;
    }
    grids
};

impl Grid {
    fn index(self, node: Pixel) -> usize {
        self.origin
            .wrapping_add_signed((node.y * self.stride as i32 + node.x) as isize)
    }
}

#[derive(Clone, Copy, Zeroable)]
struct Node {
    potential: i32,
    /// What four times the potential exceeds the sum of its neighbours' by, or [`GROUNDED`].
    source: i32,
}

#[derive(Zeroable)]
pub(super) struct Field {
    nodes: [Node; start(LEVELS)],
    /// The nodes in use on each grid. Those on the rim are set by the next coarser one.
    windows: [Bounds; LEVELS],
}

impl Field {
    /// Starts again from the potential of the `electrode` alone, with windows around `cluster`.
    pub fn reset(&mut self, cluster: Bounds, electrode: Electrode) {
        for level in 0..LEVELS {
            let rows = self.nodes[start(level)..start(level + 1)].chunks_mut(columns(level));
            for (y, row) in (-PADDING..).zip(rows) {
                let potential = match electrode {
                    Electrode::Around => FAR_POTENTIAL,
                    Electrode::Below => (y << level) * GRADIENT,
                };
                row.fill(Node {
                    potential,
                    source: 0,
                });
            }
        }
        self.windows = core::array::from_fn(|level| window(level, cluster));
    }

    pub fn potential(&self, pixel: Pixel) -> i32 {
        self.nodes[GRIDS[0].index(pixel)].potential
    }

    /// Holds `pixel` at zero from now on.
    pub fn ground(&mut self, pixel: Pixel) {
        self.nodes[GRIDS[0].index(pixel)].potential = 0;
        for (level, grid) in GRIDS.iter().enumerate() {
            // The nodes whose corrections would be interpolated onto the pixel.
            let reach = (1 << level) - 1;
            let touched = Bounds::of(pixel).including(pixel.moved((reach, reach)));
            for node in touched.coarsened(level as u32).pixels() {
                self.nodes[grid.index(node)].source = GROUNDED;
            }
        }
    }

    /// Widens the windows to fit `cluster`, filling them in from the coarser grids.
    pub fn cover(&mut self, cluster: Bounds) {
        for level in (0..COARSEST).rev() {
            let (old, new) = (self.windows[level], window(level, cluster));
            if new != old {
                for node in new.pixels().filter(|&node| !old.contains(node)) {
                    self.nodes[GRIDS[level].index(node)].potential = self.interpolate(level, node);
                }
                self.windows[level] = new;
            }
        }
    }

    /// Brings the pixels of `area`, within [`MARGIN`] of the cluster, closer to the solution.
    pub fn relax(&mut self, area: Bounds, sweeps: usize) {
        self.smooth(GRIDS[0], area, sweeps);
    }

    /// Brings the whole field closer to the solution.
    pub fn cycle(&mut self) {
        let inside = self.windows.map(|window| window.grown(-1));
        for level in 0..COARSEST {
            self.smooth(GRIDS[level], inside[level], SMOOTHING_SWEEPS);
            self.restrict(level);
        }
        self.smooth(GRIDS[COARSEST], inside[COARSEST], COARSEST_SWEEPS);
        for level in (0..COARSEST).rev() {
            self.correct(level);
            self.smooth(GRIDS[level], inside[level], SMOOTHING_SWEEPS);
        }
    }

    /// Writes the potentials in use. The rest follows from the cluster, or is made by each cycle.
    pub fn save(&self, sink: &mut Sink) {
        for row in rows(self.windows) {
            let potentials: heapless::Vec<i32, { columns(0) }> =
                self.nodes[row].iter().map(|node| node.potential).collect();
            sink(cast_slice(&potentials));
        }
    }

    /// Reads them back, once the same cluster is covered and grounded.
    pub fn load(&mut self, source: &mut Source) -> Option<()> {
        const PLAUSIBLE: Range<i32> = -FAR_POTENTIAL / 2..FAR_POTENTIAL / 2 * 3;
        for row in rows(self.windows) {
            let potentials = read_all(source).filter(|saved| saved.len() == row.len())?;
            for (node, potential) in self.nodes[row].iter_mut().zip(potentials) {
                node.potential = Some(potential).filter(|saved| PLAUSIBLE.contains(saved))?;
            }
        }
        Some(())
    }

    /// Gauss-Seidel in chessboard order, which favours no direction.
    fn smooth(&mut self, grid: Grid, area: Bounds, sweeps: usize) {
        for colour in (0..2).cycle().take(2 * sweeps) {
            for y in area.min.y..area.max.y + 1 {
                let x = area.min.x + ((area.min.x + y + colour) & 1);
                let first = grid.index(Pixel::new(x, y));
                let count = ((area.max.x - x + 2) / 2) as usize;
                let (before, rest) = self.nodes.split_at_mut(first);
                let (row, after) = rest.split_at_mut(grid.stride);
                let mut left = before[first - 1].potential;
                let row = row[..2 * count].as_chunks_mut::<2>().0;
                let above = before[first - grid.stride..].as_chunks::<2>().0;
                let below = after.as_chunks::<2>().0;
                for (([node, right], [up, _]), [down, _]) in row.iter_mut().zip(above).zip(below) {
                    if node.source != GROUNDED {
                        let around = left + right.potential + up.potential + down.potential;
                        node.potential = (around + node.source + 2) >> 2;
                    }
                    left = right.potential;
                }
            }
        }
    }

    /// By how much four times the potential at `index` exceeds the sum of its neighbours'.
    fn excess(&self, grid: Grid, index: usize) -> i32 {
        let at = |index: usize| self.nodes[index].potential;
        let around =
            at(index - 1) + at(index + 1) + at(index - grid.stride) + at(index + grid.stride);
        4 * at(index) - around
    }

    /// Sets the next coarser grid the task of removing what error is left on `level`.
    fn restrict(&mut self, level: usize) {
        let (fine, coarse) = (GRIDS[level], GRIDS[level + 1]);
        let shared = self.windows[level].coarsened(1);
        self.for_each_shared(level, shared, |field, on_fine, on_coarse| {
            field.nodes[on_coarse].potential = field.nodes[on_fine].potential;
        });
        self.for_each_shared(level, shared.grown(-1), |field, on_fine, on_coarse| {
            if field.nodes[on_coarse].source == GROUNDED {
                return;
            }
            // The colour smoothed last has no residual, so of the full weighting only the centre
            // and the corners are left.
            let residual = |index: usize| match field.nodes[index].source {
                GROUNDED => 0,
                source => source - field.excess(fine, index),
            };
            let (above, below) = (on_fine - fine.stride, on_fine + fine.stride);
            let corners: i32 = [above - 1, above + 1, below - 1, below + 1]
                .map(residual)
                .iter()
                .sum();
            let source = field.excess(coarse, on_coarse) + residual(on_fine) + corners / 4;
            field.nodes[on_coarse].source = source;
        });
    }

    /// Adds to `level` the change that the next coarser grid has made.
    fn correct(&mut self, level: usize) {
        let (fine, coarse) = (GRIDS[level], GRIDS[level + 1]);
        let window = self.windows[level];
        let shared = window.coarsened(1);
        self.for_each_shared(level, shared, |field, on_fine, on_coarse| {
            field.nodes[on_coarse].potential -= field.nodes[on_fine].potential;
        });
        let (fine_nodes, coarse_nodes) = self.nodes.split_at_mut(start(level + 1));
        for y in window.min.y..window.max.y + 1 {
            let changes = |y: i32| {
                let first = coarse.index(Pixel::new(shared.min.x, y)) - start(level + 1);
                &coarse_nodes[first..][..shared.width() as usize]
            };
            let mut changes = (changes(y >> 1).iter().zip(changes((y + 1) >> 1)))
                .map(|(upper, lower)| upper.potential + lower.potential);
            let row = &mut fine_nodes[fine.index(Pixel::new(window.min.x, y))..];
            let mut left = changes.next().unwrap_or(0);
            row[0].potential += left / 2;
            for ([between, node], change) in row[1..].as_chunks_mut().0.iter_mut().zip(changes) {
                between.potential += (left + change) / 4;
                node.potential += change / 2;
                left = change;
            }
        }
        self.for_each_shared(level, shared, |field, on_fine, on_coarse| {
            field.nodes[on_coarse].potential = field.nodes[on_fine].potential;
        });
    }

    /// Visits the nodes of the next coarser grid in `area`, with their index on both grids.
    fn for_each_shared(
        &mut self,
        level: usize,
        area: Bounds,
        mut visit: impl FnMut(&mut Self, usize, usize),
    ) {
        for y in area.min.y..area.max.y + 1 {
            let on_fine = GRIDS[level].index(Pixel::new(2 * area.min.x, 2 * y));
            let on_coarse = GRIDS[level + 1].index(Pixel::new(area.min.x, y));
            for x in 0..area.width() as usize {
                visit(self, on_fine + 2 * x, on_coarse + x);
            }
        }
    }

    /// The potential that the next coarser grid gives for a `node` of `level`.
    fn interpolate(&self, level: usize, node: Pixel) -> i32 {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| {
            let corner = Pixel::new((node.x + dx) >> 1, (node.y + dy) >> 1);
            self.nodes[GRIDS[level + 1].index(corner)].potential
        });
        (corners.iter().sum::<i32>() + 2) >> 2
    }
}

/// The indices of each row of each window.
fn rows(windows: [Bounds; LEVELS]) -> impl Iterator<Item = Range<usize>> {
    GRIDS.into_iter().zip(windows).flat_map(|(grid, window)| {
        (window.min.y..=window.max.y).map(move |y| {
            let first = grid.index(Pixel::new(window.min.x, y));
            first..first + window.width() as usize
        })
    })
}

/// The nodes of grid `level` that `cluster` needs. Its corners are nodes of the next grid too.
fn window(level: usize, cluster: Bounds) -> Bounds {
    let cluster = if level == COARSEST {
        Bounds::SCREEN
    } else {
        cluster
    };
    let Bounds { min, max } = cluster.coarsened(level as u32).grown(MARGIN);
    Bounds {
        min: Pixel::new(min.x & !1, min.y & !1),
        max: Pixel::new((max.x + 2) & !1, (max.y + 2) & !1),
    }
}

//! The snow scene's grid as true hexagons, and the outlines of a set of them.
//!
//! Hexagons have flat tops, and odd columns sit half a cell lower. Counting x in half sides and y
//! in half cell heights puts every centre and corner on whole numbers, so outlines close exactly.

use std::collections::BTreeMap;

use super::field::{Ice, Spot};

/// A centre or a corner, as x and y.
pub type Node = (i32, i32);

/// From a centre to its corners, clockwise on the page.
const CORNERS: [Node; 6] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];

pub fn centre((col, row): Spot) -> Node {
    (3 * col, 2 * row + (col & 1))
}

/// Where a node lies, in units of the distance between neighbouring centres.
pub fn position((x, y): Node) -> [f64; 2] {
    [f64::from(x) / 12_f64.sqrt(), f64::from(y) / 2.0]
}

/// A cell's corners, clockwise on the page from the right.
pub fn corners(spot: Spot) -> [Node; 6] {
    let (x, y) = centre(spot);
    CORNERS.map(|corner| (x + corner.0, y + corner.1))
}

/// The cells across the sides that follow those corners. Opposite ones are three apart.
pub fn neighbours((col, row): Spot) -> [Spot; 6] {
    let lower = row + (col & 1);
    let (west, east) = (col - 1, col + 1);
    [
        (east, lower),
        (col, row + 1),
        (west, lower),
        (west, lower - 1),
        (col, row - 1),
        (east, lower - 1),
    ]
}

/// The top left and the bottom right of the box around all the ice's corners, as positions.
pub fn extent(ice: &Ice) -> [[f64; 2]; 2] {
    let unseen = [(i32::MAX, i32::MAX), (i32::MIN, i32::MIN)];
    let corners = ice.cells().map(centre).fold(unseen, |[low, high], (x, y)| {
        [
            (low.0.min(x - 2), low.1.min(y - 1)),
            (high.0.max(x + 2), high.1.max(y + 1)),
        ]
    });
    corners.map(position)
}

/// A closed line with ice on its right: clockwise around a piece, anticlockwise around a hole.
pub struct Outline {
    pub corners: Vec<Node>,
}

impl Outline {
    /// The cells enclosed, counted negative for a hole.
    pub fn area(&self) -> i64 {
        /// What the shoelace formula sums to around one cell.
        const ONE_CELL: i64 = 12;
        let following = self.corners.iter().cycle().skip(1);
        let edges = self.corners.iter().zip(following);
        let sum: i64 = edges.map(|(a, b)| i64::from(a.0 * b.1 - b.0 * a.1)).sum();
        sum / ONE_CELL
    }
}

/// Every outline, smallest first, so that each comes before any that encloses it.
pub fn outlines(ice: &Ice) -> Vec<Outline> {
    // Only three cells meet at a corner, so at most one outline passes through it.
    let mut successors = BTreeMap::new();
    for cell in ice.cells() {
        let corners = corners(cell);
        for (side, neighbour) in neighbours(cell).into_iter().enumerate() {
            if !ice.get(neighbour) {
                successors.insert(corners[side], corners[(side + 1) % 6]);
            }
        }
    }
    let mut outlines = Vec::new();
    while let Some((start, mut corner)) = successors.pop_first() {
        let mut corners = vec![start];
        while let Some(next) = successors.remove(&corner) {
            corners.push(corner);
            corner = next;
        }
        outlines.push(Outline { corners });
    }
    outlines.sort_by_cached_key(|outline| outline.area().abs());
    outlines
}

/// Splits cells into groups that hang together, in the order of their first cells.
pub fn pieces(mut cells: Ice) -> impl Iterator<Item = Vec<Spot>> {
    cells.spots().filter_map(move |first| {
        let mut take = |spot: &Spot| {
            let is_there = cells.get(*spot);
            is_there.then(|| cells.set(*spot, false)).is_some()
        };
        let mut piece = vec![Some(first).filter(&mut take)?];
        let mut done = 0;
        while let Some(&cell) = piece.get(done) {
            piece.extend(neighbours(cell).into_iter().filter(&mut take));
            done += 1;
        }
        Some(piece)
    })
}

/// Freezes every hole of fewer than `min_cells` cells.
pub fn fill_small_holes(ice: &mut Ice, min_cells: usize) {
    // A margin joins all open air into one piece, which is the first.
    let air = Ice::around(ice.cells(), 1).map(|spot| !ice.get(spot));
    for gap in pieces(air).skip(1).filter(|gap| gap.len() < min_cells) {
        gap.into_iter().for_each(|spot| ice.set(spot, true));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The six neighbours of cell (161, 120).
    fn ring() -> Ice {
        let columns = [161, 161, 160, 160, 162, 162];
        let rows = [119, 121, 120, 121, 120, 121];
        Ice::of(columns.into_iter().zip(rows), 0)
    }

    fn areas(ice: &Ice) -> Vec<i64> {
        outlines(ice).iter().map(Outline::area).collect()
    }

    #[test]
    fn a_ring_has_its_hole_before_its_rim() {
        assert_eq!(areas(&ring()), [-1, 7]);
    }

    #[test]
    fn only_holes_below_the_limit_are_filled() {
        let mut ice = ring();
        fill_small_holes(&mut ice, 1);
        assert_eq!(ice, ring());
        fill_small_holes(&mut ice, usize::MAX);
        assert_eq!(areas(&ice), [7]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn outlines_enclose_exactly_the_ice_with_sides_of_one_length(
            cells in prop::collection::btree_set((0..9, 0..9), 1..60)
        ) {
            let ice = Ice::of(cells.iter().copied(), 0);
            let areas = areas(&ice);
            prop_assert_eq!(areas.iter().sum::<i64>(), cells.len() as i64);
            let rims = areas.iter().filter(|&&area| area > 0).count();
            prop_assert_eq!(rims, pieces(ice.clone()).count());
            for outline in outlines(&ice) {
                for pair in outline.corners.windows(2) {
                    let ([x0, y0], [x1, y1]) = (position(pair[0]), position(pair[1]));
                    let side = (x1 - x0).hypot(y1 - y0);
                    prop_assert!((side - 1.0 / 3_f64.sqrt()).abs() < 1e-12);
                }
            }
        }
    }
}

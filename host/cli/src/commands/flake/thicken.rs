//! Widens thin branches, and leaves broad ones as they are.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::field::{Field, Ice, Spot};
use super::lattice::neighbours;

/// How many cells a line needs on either side, to be so many cells wide at its narrowest.
pub fn reach_for(width: f64) -> u16 {
    // Two cells share a side of 1/√3, and each row beside them adds √3/2.
    ((width - 3_f64.sqrt().recip()) / 3_f64.sqrt()).ceil() as u16
}

/// Gives the spine of every branch that is too thin `reach` cells of ice all round.
pub fn thicken(ice: &Ice, reach: u16) -> Ice {
    let mut ice = Ice::of(ice.cells(), i32::from(reach) + 1);
    if reach == 0 {
        return ice;
    }
    let depth = distances(&ice, |spot| !ice.get(spot));
    let from_core = distances(&ice, |spot| depth.get(spot) > reach);
    let is_twig = |spot| {
        let (own, around) = (
            depth.get(spot),
            neighbours(spot).map(|next| depth.get(next)),
        );
        let mut axes = (0..3).map(|axis| (around[axis], around[axis + 3]));
        let is_ridge = axes.any(|(one, other)| own >= one.max(other) && own > one.min(other));
        // The corner of a broad part is a ridge too, but as strong as that part.
        is_ridge && from_core.get(spot) > reach
    };
    let spine = whittle(&ice, &depth, |spot| {
        depth.get(spot) > reach || is_twig(spot)
    });
    let from_spine = distances(&ice, |spot| spine.get(spot) && depth.get(spot) <= reach);
    for spot in ice.spots().filter(|&spot| from_spine.get(spot) <= reach) {
        ice.set(spot, true);
    }
    ice
}

/// Pares the ice from the outside in, down to the cells that are `kept` and what joins them.
fn whittle(ice: &Ice, depth: &Field<u16>, is_kept: impl Fn(Spot) -> bool) -> Ice {
    let mut left = ice.clone();
    let entry = |spot| Reverse((depth.get(spot), spot));
    let mut waiting =
        BinaryHeap::from_iter(ice.cells().filter(|&it| depth.get(it) == 1).map(entry));
    while let Some(Reverse((_, spot))) = waiting.pop() {
        let around = neighbours(spot).map(|next| left.get(next));
        // With one unbroken run of neighbours, a cell joins nothing.
        let runs = (0..6).filter(|&side| around[side] && !around[(side + 1) % 6]);
        if left.get(spot) && runs.count() == 1 && !is_kept(spot) {
            left.set(spot, false);
            waiting.extend(
                neighbours(spot)
                    .into_iter()
                    .filter(|&it| left.get(it))
                    .map(entry),
            );
        }
    }
    left
}

/// How many moves each cell of the box is from the nearest source.
fn distances(within: &Ice, is_source: impl Fn(Spot) -> bool) -> Field<u16> {
    const UNSEEN: u16 = u16::MAX;
    let mut distances = within.map(|spot| if is_source(spot) { 0 } else { UNSEEN });
    let mut queue = VecDeque::from_iter(within.spots().filter(|&spot| distances.get(spot) == 0));
    while let Some(spot) = queue.pop_front() {
        for next in neighbours(spot) {
            if distances.get(next) == UNSEEN {
                distances.set(next, distances.get(spot) + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::super::lattice::pieces;
    use super::*;

    /// The cells up to `radius` moves from those.
    fn blobs(spots: &[Spot], radius: u16) -> Vec<Spot> {
        let room = Ice::of(spots.iter().copied(), radius.into());
        let away = distances(&room, |spot| room.get(spot));
        room.spots()
            .filter(|&spot| away.get(spot) <= radius)
            .collect()
    }

    #[test]
    fn a_plate_stays_as_it_is() {
        let plate = Ice::of(blobs(&[(0, 0)], 9).into_iter(), 0);
        assert!(thicken(&plate, 3).cells().eq(plate.cells()));
    }

    #[test]
    fn twigs_and_necks_get_a_core_that_joins_the_plates() {
        let mut rng = fastrand::Rng::with_seed(3);
        for reach in [1, 2, 3, 4].repeat(8) {
            let mut path = vec![(0, 0)];
            for _ in 0..40 {
                path.push(neighbours(path[path.len() - 1])[[0, 1, 1, 2][rng.usize(..4)]]);
            }
            let plates = blobs(&[path[0], path[rng.usize(10..30)]], 6);
            let before = Ice::of(plates.into_iter().chain(path.clone()), 0);
            let after = thicken(&before, reach);
            assert!(before.cells().all(|spot| after.get(spot)));
            let depth = distances(&after, |spot| !after.get(spot));
            let core = after.map(|spot| depth.get(spot) > reach);
            assert!(core.get(path[40]));
            assert_eq!(pieces(core).count(), 1, "reach {reach}");
        }
    }
}

//! The course of a run of any length, in a fixed number of records.
//!
//! Time is cut into periods, and the first record of each is kept. When there is no more room the
//! periods double, so what is kept depends on the run alone.

use serde::{Deserialize, Serialize};

/// How the records are spread over the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// The same number of steps apart, for linear axes.
    Even,
    /// As many in each doubling of the step, for logarithmic axes.
    Geometric,
}

/// What was measured at one step.
pub trait Record: Copy {
    /// How a history of these is thinned.
    const SPACING: Spacing;

    /// When it was measured.
    fn step(&self) -> u64;
}

/// At most `N` records, in the order of their steps. Check one that was loaded with
/// [`is_valid_at`](Self::is_valid_at).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History<R, const N: usize> {
    /// How often the periods have doubled.
    doublings: u32,
    records: heapless::Vec<R, N>,
}

impl<R, const N: usize> Default for History<R, N> {
    fn default() -> Self {
        const { assert!(N > 2 + u64::BITS as usize, "each power of two needs room") };
        Self {
            doublings: 0,
            records: heapless::Vec::new(),
        }
    }
}

impl<R: Record, const N: usize> History<R, N> {
    /// Whether a record of `step` would be kept. Ask first if measuring costs much.
    #[inline]
    pub fn is_due(&self, step: u64) -> bool {
        let start = period_start::<R, N>(step, self.doublings);
        self.records.last().is_none_or(|last| last.step() < start)
    }

    /// Keeps `record` if it is due.
    pub fn add(&mut self, record: R) {
        while self.is_due(record.step()) && self.records.push(record).is_err() {
            self.doublings += 1;
            let (doublings, mut last) = (self.doublings, None);
            self.records.retain(|record| {
                let start = period_start::<R, N>(record.step(), doublings);
                last.replace(start) != Some(start)
            });
        }
    }

    /// The records from before the step of `present`, and then `present`.
    pub fn ending_at(&self, present: R) -> impl Iterator<Item = R> {
        let past = (self.records).partition_point(|record| record.step() < present.step());
        self.records[..past].iter().copied().chain([present])
    }

    /// Whether a run that has got to `step` could have left this.
    pub fn is_valid_at(&self, step: u64) -> bool {
        self.doublings < u64::BITS
            && (self.records).is_sorted_by(|earlier, later| earlier.step() < later.step())
            && self.records.last().is_none_or(|last| last.step() <= step)
    }
}

/// The first step of the period that holds `step`.
#[inline]
fn period_start<R: Record, const N: usize>(step: u64, doublings: u32) -> u64 {
    let length_bits = match R::SPACING {
        Spacing::Even => doublings,
        Spacing::Geometric => {
            let fraction_bits = N.ilog2().saturating_sub(doublings);
            step.max(1).ilog2().saturating_sub(fraction_bits)
        }
    };
    step >> length_bits << length_bits
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use super::*;

    const ROOM: usize = 128;

    #[derive(Clone, Copy, Debug, PartialEq)]
    struct At<const IS_EVEN: bool>(u64, char);

    impl<const IS_EVEN: bool> Record for At<IS_EVEN> {
        const SPACING: Spacing = if IS_EVEN {
            Spacing::Even
        } else {
            Spacing::Geometric
        };

        fn step(&self) -> u64 {
            self.0
        }
    }

    fn run<const IS_EVEN: bool>(steps: impl Iterator<Item = u64>) -> History<At<IS_EVEN>, ROOM> {
        let mut history = History::default();
        steps.for_each(|step| history.add(At(step, 'a')));
        history
    }

    fn steps<R: Record>(history: &History<R, ROOM>) -> Vec<u64> {
        history.records.iter().map(R::step).collect()
    }

    #[test]
    fn even_records_are_equally_far_apart_and_fill_half_the_room() {
        for length in [100, 128, 129, 1000, 54_321] {
            let steps = steps(&run::<true>(0..length));
            assert!((ROOM / 2..=ROOM).contains(&steps.len()));
            assert!(steps.iter().copied().eq((0..length).step_by(steps[1] as _)));
        }
    }

    #[test]
    fn geometric_records_are_as_many_in_each_doubling() {
        let steps = steps(&run::<false>(0..1 << 17));
        assert_eq!(steps[..4], [0, 1, 2, 3]);
        for bit in 3..17 {
            assert_eq!(steps.iter().filter(|&step| step >> bit == 1).count(), 8);
        }
    }

    #[test]
    fn the_longest_run_fits() {
        let leaps = || (2..64).flat_map(|bit| (4..8).map(move |top| top << (bit - 2)));
        assert!(run::<true>(leaps()).is_valid_at(u64::MAX));
        assert!(steps(&run::<false>(leaps())).contains(&(1 << 63)));
    }

    #[test]
    fn the_present_comes_last_and_once() {
        let history = run::<true>(0..3);
        let ending_at = |step| history.ending_at(At(step, 'b')).collect::<Vec<_>>();
        assert_eq!(ending_at(2), [At(0, 'a'), At(1, 'a'), At(2, 'b')]);
        assert_eq!(ending_at(9)[2..], [At(2, 'a'), At(9, 'b')]);
    }

    #[test]
    fn records_from_the_future_or_out_of_order_are_invalid() {
        let mut history = run::<true>(0..10);
        assert!(history.is_valid_at(9) && !history.is_valid_at(8));
        history.records.swap(3, 4);
        assert!(!history.is_valid_at(9));
    }
}

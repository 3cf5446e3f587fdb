//! The values of a parameter that the menu steps through: round numbers across its whole range.

use crate::scenes::Parameter;
use crate::scenes::parameter::{COLORS, Kind};

/// An even ladder has at most this many steps.
const MOST_STEPS: f64 = 60.0;
/// In tenths: the sizes of an even step, and the rungs in a decade of a ladder that multiplies.
const STEPS: [i64; 3] = [10, 20, 50];
const DECADE: [i64; 6] = [10, 15, 20, 30, 50, 70];
/// No rung but 0 is smaller than ten of these, or larger than a hundred.
const EXPONENTS: core::ops::RangeInclusive<i32> = -8..=8;

/// Values, in rising order for numbers.
pub struct Ladder {
    rungs: heapless::Vec<f64, 128>,
    /// Words have no order, so the first follows the last.
    is_ring: bool,
}

impl Ladder {
    pub fn of(parameter: &Parameter) -> Self {
        let ring = |rungs| Self {
            rungs,
            is_ring: true,
        };
        match &parameter.kind {
            Kind::Choice(words) => ring((0..words.len()).map(|index| index as f64).collect()),
            Kind::Color => ring(COLORS.iter().map(|&(_, rgb)| rgb.into()).collect()),
            Kind::Number(range) => {
                Self::between(*range.start(), *range.end(), parameter.default, false)
            }
            Kind::Integer(range) => Self::between(
                *range.start() as f64,
                *range.end() as f64,
                parameter.default,
                true,
            ),
        }
    }

    fn between(min: f64, max: f64, default: f64, is_whole: bool) -> Self {
        let mut rungs = heapless::Vec::<f64, _>::from_iter([min, default, max]);
        let mut add = |rung: f64| {
            if (min..=max).contains(&rung) && (!is_whole || rung == rung as i64 as f64) {
                // A ladder that is full lacks only some rungs between its ends.
                let _ = rungs.push(rung);
            }
        };
        if min >= 0.0 && default > 0.0 && 8.0 * default <= max {
            // A default so far down its range is a matter of magnitude.
            let floor = default / if is_whole { default } else { 100.0 };
            let rungs = round_numbers(&DECADE).map(decimal);
            rungs.filter(|&rung| rung >= floor).for_each(&mut add);
        } else {
            let least = ((max - min) / MOST_STEPS).max(if is_whole { 1.0 } else { 0.0 });
            let mut sizes = round_numbers(&STEPS);
            let (digits, exponent) = sizes.find(|&size| decimal(size) >= least).unwrap_or((1, 0));
            let step = decimal((digits, exponent));
            let multiples = (min / step) as i64..=(max / step) as i64;
            multiples.for_each(|times| add(decimal((times * digits, exponent))));
            // A share that is 0 by default, such as drag, may do much with very little.
            if (min, default, max) == (0.0, 0.0, 1.0) {
                let small = round_numbers(&STEPS).map(decimal);
                small
                    .filter(|rung| (step / 20.0..step).contains(rung))
                    .for_each(add);
            }
        }
        rungs.sort_unstable_by(f64::total_cmp);
        let mut last = None;
        rungs.retain(|&rung| last.replace(rung) != Some(rung));
        Self {
            rungs,
            is_ring: false,
        }
    }

    /// Whether its values are words.
    pub fn is_ring(&self) -> bool {
        self.is_ring
    }

    /// The next value up or down from `value`, which need not be on the ladder.
    pub fn next(&self, value: f64, is_up: bool) -> Option<f64> {
        let mut rungs = self.rungs.iter().copied();
        if !self.is_ring {
            return match is_up {
                true => rungs.find(|&rung| rung > value),
                false => rungs.rfind(|&rung| rung < value),
            };
        }
        let count = self.rungs.len();
        let index = rungs.position(|rung| rung == value);
        let next = index.map_or(0, |index| index + if is_up { 1 } else { count - 1 });
        Some(self.rungs[next % count])
    }

    /// How far up a number is, from 0 to `whole`. Only the lowest is at 0.
    pub fn height(&self, value: f64, whole: usize) -> usize {
        let below = self.rungs.iter().filter(|&&rung| rung < value).count();
        (below * whole).div_ceil((self.rungs.len() - 1).max(1))
    }

    /// The value `part` out of `whole` of the way up.
    pub fn at(&self, part: usize, whole: usize) -> f64 {
        self.rungs[((self.rungs.len() - 1) * part.min(whole) + whole / 2) / whole]
    }
}

/// Each of `digits` in every decade, rising, with its power of ten.
fn round_numbers(digits: &[i64]) -> impl Iterator<Item = (i64, i32)> {
    EXPONENTS.flat_map(move |exponent| digits.iter().map(move |&digits| (digits, exponent)))
}

/// One division of whole numbers, so that the result prints as it would be typed.
fn decimal((digits, exponent): (i64, i32)) -> f64 {
    let power = f64::from(10_u32.pow(exponent.unsigned_abs()));
    if exponent < 0 {
        digits as f64 / power
    } else {
        digits as f64 * power
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::parameter::{HUD, RNG, SPEED};

    fn climb(parameter: &Parameter, from: f64, count: usize) -> String {
        let ladder = Ladder::of(parameter);
        let values = core::iter::successors(Some(from), |&value| ladder.next(value, true));
        Vec::from_iter(
            values
                .take(count)
                .map(|value| parameter.show(value).to_string()),
        )
        .join(" ")
    }

    #[test]
    fn the_steps_suit_the_range_and_the_default() {
        let number = |range, default| SPEED.number("", range, default);
        for (parameter, from, expected) in [
            (number(0.01..=1000.0, 1.0), 0.5, "0.5 0.7 1 1.5 2 3"),
            (
                number(0.0..=1.0, 0.001),
                0.0,
                "0 0.00001 0.000015 0.00002 0.00003 0.00005",
            ),
            (number(0.0..=0.99, 0.4), 0.935, "0.935 0.94 0.96 0.98 0.99"),
            (number(0.0..=1.0, 0.0), 0.0, "0 0.001 0.002 0.005 0.01 0.02"),
            (number(-2.0..=2.0, -0.2), -0.3, "-0.3 -0.2 -0.1 0 0.1 0.2"),
            (number(-30.0..=30.0, 4.6), 3.0, "3 4 4.6 5 6 7"),
            (RNG.integer("", 1..=6, 1), 1.0, "1 2 3 4 5 6"),
            (RNG.integer("", 1..=4096, 256), 1.0, "1 2 3 5 7 10"),
            (
                RNG.integer("", 0..=u32::MAX, 1),
                3e9,
                "3000000000 4294967295",
            ),
            (HUD.switch("", true), 1.0, "on off on off on off"),
        ] {
            assert_eq!(climb(&parameter, from, 6), expected);
        }
    }

    #[test]
    fn a_gauge_s_ends_are_the_range_s() {
        let ladder = Ladder::of(&SPEED.number("", -2.0..=2.0, -0.2));
        assert_eq!(
            [0, 35, 70].map(|part| ladder.at(part, 70)),
            [-2.0, 0.0, 2.0]
        );
        assert_eq!(
            [-2.0, -1.9, 2.0].map(|value| ladder.height(value, 9)),
            [0, 1, 9]
        );
        assert_eq!(ladder.next(-2.0, false), None);
    }
}

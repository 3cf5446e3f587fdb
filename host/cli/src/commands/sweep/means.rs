//! Means over one axis of a sweep, with their standard errors.

use super::grid::{Point, rounded};
use super::table::Row;
use super::trial::{Outcome, Readings};

/// Some of these look like numbers.
const CHECKSUM: &str = "hash";

/// The points that differ only in the value that is averaged over.
pub struct Group<'a> {
    /// The values that they share.
    pub point: Point,
    /// Those that succeeded.
    runs: Vec<&'a Readings>,
}

#[derive(Clone, Copy)]
pub struct Mean {
    pub value: f64,
    /// The standard error, which one run cannot give.
    pub error: Option<f64>,
}

/// With nothing to average `over`, each point is a group of its own.
pub fn group<'a>(results: &[(&Point, &'a Outcome)], over: Option<&str>) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for (Point(values), outcome) in results {
        let shared = values.iter().filter(|(name, _)| Some(&**name) != over);
        let point = Point(shared.cloned().collect());
        match groups.iter_mut().find(|group| group.point == point) {
            Some(group) => group.runs.extend(*outcome),
            None => groups.push(Group {
                point,
                runs: outcome.iter().collect(),
            }),
        }
    }
    groups
}

impl Group<'_> {
    /// `None` unless every run has a number there: the mean of only some would be biased.
    pub fn mean(&self, column: &str) -> Option<Mean> {
        let number = |run: &&Readings| {
            let (_, text) = run.iter().find(|(name, _)| name == column)?;
            text.parse().ok().filter(|number: &f64| number.is_finite())
        };
        let numbers: Vec<f64> = self.runs.iter().map(number).collect::<Option<_>>()?;
        let count = numbers.len() as f64;
        let value = numbers.iter().sum::<f64>() / count;
        let squares: f64 = numbers.iter().map(|number| (number - value).powi(2)).sum();
        let error = (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt());
        (count > 0.0 && column != CHECKSUM).then_some(Mean { value, error })
    }

    /// Every reading that has a mean.
    pub fn means(&self) -> impl Iterator<Item = (&str, Mean)> {
        let readings = self.runs.first().copied().into_iter().flatten();
        readings.filter_map(|(name, _)| Some((name.as_str(), self.mean(name)?)))
    }

    pub fn row(&self) -> Row {
        let mut row = self.point.0.clone();
        row.push(("runs".into(), self.runs.len().to_string()));
        for (name, Mean { value, error }) in self.means() {
            let show = |number| rounded(number, value.abs().max(error.unwrap_or_default()));
            row.push((name.into(), show(value)));
            row.push((format!("{name}_se"), error.map(show).unwrap_or_default()));
        }
        row
    }
}

#[cfg(test)]
mod tests {
    use super::super::table;
    use super::*;
    use crate::Error;

    #[test]
    fn a_mean_leaves_out_failed_runs_and_readings_that_are_not_all_numbers() {
        let pairs = |text: &str| {
            let pairs = text.split(' ').filter_map(|pair| pair.split_once('='));
            Vec::from_iter(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())))
        };
        let results = [
            ("a=1 n=1", Ok(pairs("x=1 y=0.1 hash=12"))),
            ("a=2 n=1", Ok(pairs("x=5 y=7"))),
            ("a=3 n=1", Err(Error::line("no"))),
            ("a=1 n=2", Ok(pairs("x=2 y=none hash=34"))),
            ("a=2 n=2", Err(Error::line("no"))),
            ("a=1 n=3", Ok(pairs("x=6 y=0.1 hash=56"))),
        ]
        .map(|(point, outcome)| (Point(pairs(point)), outcome));
        let results = results.each_ref().map(|(point, outcome)| (point, outcome));
        let rows = Vec::from_iter(group(&results, Some("n")).iter().map(Group::row));
        // The variance of 1, 2 and 6 is 7, and √(7/3) is 1.52753.
        assert_eq!(
            String::from_utf8(table::write(&rows, &[]).unwrap()).unwrap(),
            "a,runs,x,x_se,y,y_se\n1,3,3,1.52753,,\n2,1,5,,7,\n3,0,,,,\n"
        );
    }
}

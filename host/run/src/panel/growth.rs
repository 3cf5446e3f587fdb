//! The curve that the page plots: the firmware's history, carried on by each `status`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use super::catalog::{self, Settings};
use super::hub::Hub;
use crate::session::{Observer, Question, has_history};

/// Each column of `dump growth`, with the name of its present value in `status`.
const COLUMNS: [(&str, &str); 6] = [
    ("step", "step"),
    ("radius", "radius"),
    ("ice", "ice"),
    ("mass", "crystal"),
    ("particles", "particles"),
    ("rg", "rg"),
];
/// A row stays only if its step is so many times the last one's, which bounds their number.
const SPACING: f64 = 1.02;

type Row = BTreeMap<String, f64>;

pub struct Growth {
    hub: Arc<Hub>,
    curve: Curve,
}

impl Growth {
    pub fn new(hub: Arc<Hub>) -> Self {
        let curve = Curve::default();
        Self { hub, curve }
    }
}

impl Observer for Growth {
    fn watched(&mut self, question: Question, body: &str) {
        match question {
            Question::Status => self.curve.take_status(body),
            Question::History => self.curve.take_history(body),
            Question::Values => return,
        }
        let Curve { status, rows, .. } = &self.curve;
        let message = json!({
            "topic": "growth",
            "rows": rows,
            "dimension": number(status, "dimension"),
            "estimator": status.get("estimator"),
        });
        self.hub.publish("growth", message);
    }
}

#[derive(Default)]
struct Curve {
    status: Settings,
    /// In order of their steps, up to the present.
    rows: Vec<Row>,
}

impl Curve {
    fn take_history(&mut self, csv: &str) {
        let mut table = csv::Reader::from_reader(csv.as_bytes());
        self.rows = table.deserialize().flatten().collect();
    }

    fn take_status(&mut self, body: &str) {
        let status = catalog::settings(body);
        let present =
            |(column, name): &(&str, &str)| Some((column.to_string(), number(&status, name)?));
        let present: Row = COLUMNS.iter().filter_map(present).collect();
        let has_started_again = self
            .rows
            .last()
            .is_some_and(|last| step(last) > step(&present));
        if has_started_again || status.get("scene") != self.status.get("scene") {
            self.rows.clear();
        }
        match &self.rows[..] {
            [.., last] if step(last) == step(&present) => drop(self.rows.pop()),
            [.., kept, last] if step(last) < SPACING * step(kept) => drop(self.rows.pop()),
            _ => {}
        }
        self.rows.extend(has_history(body).then_some(present));
        self.status = status;
    }
}

fn step(row: &Row) -> f64 {
    row.get("step").copied().unwrap_or_default()
}

fn number(status: &Settings, name: &str) -> Option<f64> {
    status.get(name)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grow(curve: &mut Curve, to: u64) -> Vec<f64> {
        curve.take_status(&format!(
            "scene=snow\nstep={to}\nmass=9\ncrystal=2.5\nradius=1"
        ));
        curve.rows.iter().map(step).collect()
    }

    #[test]
    fn each_status_carries_the_history_on_until_the_run_starts_again() {
        let curve = &mut Curve::default();
        grow(curve, 20);
        curve.take_history("step,radius,mass\n0,0,1\n10,1,2\n20,1,2.5\n");
        assert_eq!(grow(curve, 20), [0.0, 10.0, 20.0]);
        assert_eq!(grow(curve, 30), [0.0, 10.0, 20.0, 30.0]);
        assert_eq!(curve.rows[3]["mass"], 2.5);
        assert_eq!(grow(curve, 15), [15.0]);
        curve.take_status("scene=launch\nstep=99\nparticles=3");
        assert!(curve.rows.is_empty());
    }

    #[test]
    fn a_long_run_keeps_few_rows_and_ends_at_the_present() {
        let curve = &mut Curve::default();
        let steps = (1..=5000).map(|step| grow(curve, step)).last().unwrap();
        assert!((200..300).contains(&steps.len()) && steps.last() == Some(&5000.0));
    }
}

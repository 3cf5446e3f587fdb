//! `--profile`: the run's costs by function, in speedscope's file format.

use std::collections::BTreeSet;
use std::path::Path;

use frazil_board::{Board, Costs, Stack};
use serde_json::{Value, json};

use super::Arguments;
use crate::files::{self, Draft};
use crate::session::Observer;
use crate::{Error, Session};

/// Viewers know the format by this.
const SCHEMA: &str = "https://www.speedscope.app/file-format-schema.json";

type Measure = (&'static str, fn(&Costs) -> u64);

const MEASURES: [Measure; 3] = [
    ("instructions", |costs| costs.instructions),
    ("simulated L1 misses", |costs| costs.l1_misses),
    ("simulated L2 misses", |costs| costs.l2_misses),
];

struct Profile(Option<Draft>);

/// Profiles the session from here on, and writes the file as it ends.
pub fn attach(session: &mut Session, path: &Path, arguments: &Arguments) -> Result<(), Error> {
    let inputs = [&arguments.script, &arguments.elf, &arguments.image];
    if (inputs.into_iter().flatten()).any(|input| files::would_replace(path, input)) {
        return Err(Error::usage("the profile would replace this run's input").at(path.display()));
    }
    let draft = Draft::create(path).map_err(Error::usage)?;
    session.board().start_profile();
    session.observe(Profile(Some(draft)));
    Ok(())
}

impl Observer for Profile {
    fn finish(&mut self, board: &mut Board) -> Result<(), Error> {
        let text = document(board.profile()).to_string();
        (self.0.take()).map_or(Ok(()), |draft| draft.complete(text.as_bytes()))
    }
}

fn document(mut stacks: Vec<Stack>) -> Value {
    for stack in &mut stacks {
        stack.functions.insert(0, format!("core {}", stack.core));
    }
    stacks.sort_by(|one, other| one.functions.cmp(&other.functions));
    let names = BTreeSet::from_iter(stacks.iter().flat_map(|stack| &stack.functions));
    let names = Vec::from_iter(names);
    let indices = |stack: &Stack| {
        let functions = stack.functions.iter();
        Vec::from_iter(functions.map(|name| names.partition_point(|other| *other < name)))
    };
    let profiles = MEASURES.map(|(name, measure)| {
        let costly = stacks.iter().filter(|stack| measure(&stack.costs) > 0);
        let weights = Vec::from_iter(costly.clone().map(|stack| measure(&stack.costs)));
        json!({
            "type": "sampled",
            "name": name,
            "unit": "none",
            "startValue": 0,
            "endValue": weights.iter().sum::<u64>(),
            "samples": Vec::from_iter(costly.map(indices)),
            "weights": weights,
        })
    });
    let frames = Vec::from_iter(names.iter().map(|name| json!({ "name": name })));
    json!({ "$schema": SCHEMA, "shared": { "frames": frames }, "profiles": profiles })
}

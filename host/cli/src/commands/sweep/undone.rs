//! Finds a varied value that a later line undoes, which would make every point the same.

use std::collections::HashMap;

use super::trial::Trial;
use crate::script::{Action, Step};
use crate::{Error, Options, Session};

/// Commands that leave no trace outside the scene. Any other may report or store a value.
const SILENT: [&str; 8] = [
    "set", "preset", "pause", "play", "step", "seed", "line", "clear",
];

/// A line of a point's script, in lower case, with single spaces.
struct Line {
    number: usize,
    step: Step,
    words: Vec<String>,
}

/// What a line changes. Whatever starts one afresh does the same to those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Layer {
    Content,
    Parameters,
    Scene,
}

impl Line {
    fn word(&self, index: usize) -> &str {
        self.words.get(index).map_or("", String::as_str)
    }

    fn changes(&self) -> Option<Layer> {
        match self.word(0) {
            "seed" | "line" | "step" | "@click" | "@drag" => Some(Layer::Content),
            "set" | "preset" => Some(Layer::Parameters),
            "scene" | "load" => Some(Layer::Scene),
            _ => None,
        }
    }

    fn starts_afresh(&self) -> Option<Layer> {
        match (self.word(0), self.word(1)) {
            ("clear" | "restart", "") => Some(Layer::Content),
            ("clear" | "reset", _) => Some(Layer::Parameters),
            ("scene" | "load" | "reboot" | "@power-cycle" | "@reset", _) => Some(Layer::Scene),
            _ => None,
        }
    }

    fn is_silent(&self) -> bool {
        use Action::{Hex, Leds, Record, Screenshot, Stats};
        match &self.step {
            Step::Action(action) => {
                !matches!(action, Leds | Hex | Stats | Screenshot(_) | Record(_))
            }
            _ => SILENT.contains(&self.word(0)) || self.starts_afresh().is_some(),
        }
    }
}

/// Refuses a sweep in which a name's every use is undone before anything has come of it.
pub fn check(template: &str, trials: &[Trial]) -> Result<(), Error> {
    let template = Vec::from_iter(template.lines().map(str::to_lowercase));
    let mut presets = Presets::default();
    for trial in trials {
        let lines = lines_of(&trial.script);
        for (name, _) in &trial.point.0 {
            let mark = format!("{{{name}}}");
            let uses = (0..lines.len()).filter(|&i| template[lines[i].number - 1].contains(&mark));
            let undoings = uses.map(|index| {
                let later =
                    wiped_by(&lines, index).or_else(|| presets.overridden_by(&lines, index));
                Some((&lines[index], later?))
            });
            if let Some([(line, later), ..]) = undoings.collect::<Option<Vec<_>>>().as_deref() {
                let cause = format!(
                    "`{}` undoes {mark} from line {}; move that line below this one",
                    later.step, line.number
                );
                return Err(Error::usage(cause).at(format_args!("{}:{}", trial.name, later.number)));
            }
        }
    }
    Ok(())
}

fn lines_of(script: &str) -> Vec<Line> {
    let lines = (1..).zip(script.lines()).filter_map(|(number, text)| {
        let step = Step::parse(text).ok()??;
        let text = match &step {
            Step::Quiet(command) => command.to_lowercase(),
            step => step.to_string().to_lowercase(),
        };
        let words = text.split_whitespace().map(str::to_owned).collect();
        Some(Line {
            number,
            step,
            words,
        })
    });
    lines.collect()
}

fn wiped_by(lines: &[Line], index: usize) -> Option<&Line> {
    let layer = lines[index].changes()?;
    // A recording reports all the time.
    if lines[..index].iter().any(|line| line.word(0) == "@record") {
        return None;
    }
    let mut unreported = lines[index + 1..]
        .iter()
        .take_while(|line| line.is_silent());
    unreported.find(|line| line.starts_afresh() >= Some(layer))
}

/// Only the firmware knows what a preset sets, so a board is asked, once for each.
#[derive(Default)]
struct Presets(HashMap<String, Vec<String>>);

impl Presets {
    /// The line that sets again all that `lines[index]` has set, before anything else has run.
    fn overridden_by<'a>(&mut self, lines: &'a [Line], index: usize) -> Option<&'a Line> {
        let scene = lines[..index].iter().rfind(|line| line.word(0) == "scene");
        let scene = scene.map_or(String::new(), |line| line.words.join(" "));
        let only_sets = |line: &&Line| matches!(line.word(0), "set" | "preset" | "pause");
        let mut following = lines[index + 1..].iter().take_while(only_sets);
        // A script may well pick a preset and then overrule some of it.
        let is_preset = lines[index].word(0) == "preset";
        following.find(|later| {
            if is_preset && later.word(0) != "preset" {
                return false;
            }
            let [first, second] = [&lines[index], later].map(|line| self.set_by(line, &scene));
            !first.is_empty() && first.iter().all(|name| second.contains(name))
        })
    }

    /// The parameters that a line sets. A line that fails is left for its point to report.
    fn set_by(&mut self, line: &Line, scene: &str) -> Vec<String> {
        match line.word(0) {
            "set" => vec![line.word(1).to_owned()],
            "preset" => {
                let question = format!("pause\n{scene}\nhelp {}", line.word(1));
                let names = self.0.entry(question).or_insert_with_key(|question| {
                    let answer =
                        Session::boot(Options::default()).and_then(|mut board| board.run(question));
                    let answer = answer.unwrap_or_default();
                    let settings = answer.lines().filter_map(|line| line.split_once('='));
                    settings.map(|(name, _)| name.to_owned()).collect()
                });
                names.clone()
            }
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_wiped_only_by_what_reaches_it_before_any_report() {
        for (script, wiped_on) in [
            ("set rng 3\npause\nscene dla\nstep 5", Some(3)),
            ("SET rng 3\nstep 9\n@tilt 1 1\n@quiet Clear  All", Some(4)),
            ("preset fern\nreset", Some(2)),
            ("@click 1 1\n\nclear", Some(3)),
            ("scene dla\n@power-cycle", Some(2)),
            ("set rng 3\nclear\nstep 5", None),
            ("scene dla\nreset", None),
            ("set rng 3\nstep 9\nhash\nscene dla", None),
            ("set rng 3\nsave a\nreboot\nload a", None),
            ("@tilt 5 0\nscene dla", None),
        ] {
            let lines = lines_of(script);
            let found = wiped_by(&lines, 0).map(|line| line.number);
            assert_eq!(found, wiped_on, "{script}");
        }
    }
}

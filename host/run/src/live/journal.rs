//! Writes down a live session as the script that repeats it.

use crate::script::{Action, Step};

const HEADER: &str = concat!(
    "# A session saved by frazil ",
    env!("CARGO_PKG_VERSION"),
    ". `frazil run FILE` replays it, given the same\n",
    "# --image, --elf and --fpga, and a card that holds the files it loads.\n",
);

/// Half a minute to a line keeps a replay's progress readable.
const MAX_FRAMES_PER_LINE: u32 = 1800;

/// Whether a journal keeps all that `script` says. It keeps no comment or `repeat`, and no line that writes a
/// file or checks a reply, but for the check of the `hash` at its end.
pub fn is_journal(script: &str) -> bool {
    use Action::{Record, Screenshot, Trace};
    let is_kept = |line: &str| match Step::parse(line) {
        Ok(Some(Step::Expect(_) | Step::Repeat(_))) => false,
        Ok(Some(Step::Action(Screenshot(_) | Record(_) | Trace(_)))) => false,
        Ok(Some(step)) => step.to_string() == line,
        Ok(None) | Err(_) => line.is_empty(),
    };
    let mut lines = Vec::from_iter(script.strip_prefix(HEADER).unwrap_or(script).lines());
    if matches!(lines[..], [.., "@quiet hash", _]) {
        lines.pop_if(|line| line.starts_with("@expect "));
    }
    lines.into_iter().all(is_kept)
}

#[derive(Default)]
pub struct Journal {
    steps: Vec<Step>,
}

impl Journal {
    pub fn record(&mut self, step: Step) {
        match (self.steps.last_mut(), step) {
            (_, Step::Action(Action::Frames(0))) => {}
            (Some(Step::Action(Action::Frames(earlier))), Step::Action(Action::Frames(more)))
                if *earlier < MAX_FRAMES_PER_LINE =>
            {
                *earlier += more;
            }
            (Some(Step::Action(Action::Watch(earlier))), Step::Action(Action::Watch(on)))
                if !*earlier =>
            {
                *earlier = on;
            }
            (_, step) => self.steps.push(step),
        }
    }

    pub fn script(&self) -> String {
        let lines = self.steps.iter().map(|step| format!("{step}\n"));
        std::iter::once(HEADER.to_owned()).chain(lines).collect()
    }
}

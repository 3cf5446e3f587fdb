//! Requests that wait for the board. Console lines wait here, where they can still be withdrawn.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

use super::input::{Input, Request};
use crate::script::Action;
use crate::wire::INTERRUPT;

/// Keeps a sum of movements within what a script's `@nudge` takes.
const MAX_NUDGE: i32 = 1000;

pub struct Queue {
    receiver: Receiver<Request>,
    waiting: VecDeque<Request>,
}

impl Queue {
    pub fn new(receiver: Receiver<Request>) -> Self {
        let waiting = VecDeque::new();
        Self { receiver, waiting }
    }

    pub fn has_any(&mut self) -> bool {
        self.collect();
        !self.waiting.is_empty()
    }

    /// The next request that can be served. While the console is busy, its lines stay, and so does
    /// whatever was typed after one.
    pub fn pop(&mut self, console_is_busy: bool) -> Option<Request> {
        self.collect();
        let mut is_first = true;
        let index = self.waiting.iter().position(|request| {
            let is_first = std::mem::take(&mut is_first);
            match request.input {
                Input::Command(_) => !console_is_busy,
                _ => is_first || !request.is_typed,
            }
        })?;
        self.waiting.remove(index)
    }

    /// Withdraws the console lines that controls have sent, and returns them.
    pub fn withdraw_controls(&mut self) -> Vec<String> {
        self.collect();
        let mut withdrawn = Vec::new();
        self.waiting.retain(|request| match &request.input {
            Input::Command(line) if !request.is_typed => {
                withdrawn.push(line.clone());
                false
            }
            _ => true,
        });
        withdrawn
    }

    fn collect(&mut self) {
        for mut request in self.receiver.try_iter() {
            if matches!(&request.input, Input::Keys(keys) if keys.contains(&INTERRUPT)) {
                let is_line =
                    |old: &Request| old.is_typed || matches!(old.input, Input::Command(_));
                self.waiting.retain(|old| !is_line(old));
            }
            if let Some(last) = self
                .waiting
                .back()
                .filter(|last| !last.is_typed && !request.is_typed)
                && let Some(both) = merged(&last.input, &request.input)
            {
                request.input = both;
                self.waiting.pop_back();
            }
            self.waiting.push_back(request);
        }
    }
}

/// One input with the effect of two, as all along a drag. A real mouse, too, adds up its movement
/// between reports.
fn merged(first: &Input, second: &Input) -> Option<Input> {
    let sum = |(dx, dy): (i32, i32), (more_x, more_y): (i32, i32)| {
        let (dx, dy) = (dx + more_x, dy + more_y);
        (dx.abs().max(dy.abs()) <= MAX_NUDGE).then_some((dx, dy))
    };
    match (first, second) {
        (&Input::Point(_, by), &Input::Point(at, more)) => Some(Input::Point(at, sum(by, more)?)),
        (&Input::Action(Action::Nudge(dx, dy)), &Input::Action(Action::Nudge(more_x, more_y))) => {
            let (dx, dy) = sum((dx, dy), (more_x, more_y))?;
            Some(Input::Action(Action::Nudge(dx, dy)))
        }
        (Input::Action(Action::Swing(..)), Input::Action(last @ Action::Swing(..))) => {
            Some(Input::Action(last.clone()))
        }
        (Input::Command(line), Input::Command(last)) => (parameter_set_by(line)?
            == parameter_set_by(last)?)
        .then(|| Input::Command(last.clone())),
        _ => None,
    }
}

fn parameter_set_by(line: &str) -> Option<&str> {
    line.strip_prefix("set ")?.split(' ').next()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::Step;

    /// Queues lines, of which those after `> ` were typed.
    fn queue(lines: &[&str]) -> Queue {
        let (sender, receiver) = std::sync::mpsc::channel();
        for line in lines {
            let input = match Step::parse(line.trim_start_matches("> ")) {
                Ok(Some(Step::Command(line))) => Input::Command(line),
                Ok(Some(Step::Action(action))) => Input::Action(action),
                _ => Input::Keys(line.as_bytes().into()),
            };
            let mut request = Request::from(input);
            request.is_typed = line.starts_with("> ");
            sender.send(request).unwrap();
        }
        Queue::new(receiver)
    }

    fn served(queue: &mut Queue, console_is_busy: bool) -> Vec<String> {
        let requests = std::iter::from_fn(|| queue.pop(console_is_busy));
        Vec::from_iter(requests.map(|request| match request.input {
            Input::Command(line) => line,
            Input::Action(action) => action.to_string(),
            _ => "keys".into(),
        }))
    }

    #[test]
    fn only_the_last_of_a_slider_s_values_is_sent_but_every_typed_one() {
        let lines = [
            "set a 1",
            "set a 2",
            "set b 3",
            "step",
            "step",
            "> set a 4",
            "> set a 5",
        ];
        assert_eq!(
            served(&mut queue(&lines), false),
            ["set a 2", "set b 3", "step", "step", "set a 4", "set a 5"]
        );
    }

    #[test]
    fn movements_add_up_but_not_across_a_click() {
        let lines = ["@nudge 3 1", "@nudge 4 -2", "@press left", "@nudge 1 1"];
        assert_eq!(
            served(&mut queue(&lines), false),
            ["@nudge 7 -1", "@press left", "@nudge 1 1"]
        );
    }

    #[test]
    fn the_pins_pass_a_busy_console_and_typed_lines_keep_their_order() {
        let mut waiting = queue(&["> step", "clear", "> @leds", "@key 1"]);
        assert_eq!(served(&mut waiting, true), ["@key 1"]);
        assert_eq!(waiting.withdraw_controls(), ["clear"]);
        assert_eq!(served(&mut waiting, false), ["step", "@leds"]);
    }

    #[test]
    fn ctrl_c_drops_the_lines_that_wait() {
        let lines = ["> step", "clear", "@key 1 up", "\x03", "play"];
        assert_eq!(
            served(&mut queue(&lines), false),
            ["@key 1 up", "keys", "play"]
        );
    }
}

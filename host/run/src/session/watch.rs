//! `@watch`: keeps asking the console how things stand, unseen and without holding anything up.
//!
//! When it asks depends only on what the board has done, so one line in a saved session repeats
//! every question at the same instant.

use std::collections::VecDeque;

use super::Session;

/// A playing scene may change its own parameters, so they are read this often.
const FRAMES_BETWEEN_LOOKS: u64 = 3;
/// How often the size of something that is growing is read.
const FRAMES_BETWEEN_MEASUREMENTS: u64 = 12;
/// The history holds the wire for up to 0.3 s, so it waits until the user has been still this long.
const FRAMES_OF_CALM: u64 = 20;
/// Clicks come in bursts and seldom change the history, so it waits longer after one.
const FRAMES_OF_CALM_AFTER_TOUCH: u64 = 180;

/// What the watch asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// `status`
    Status,
    /// `get`
    Values,
    /// `dump growth`
    History,
}

/// Whether the scene that gave this `status` keeps a history of its growth.
pub fn has_history(status: &str) -> bool {
    value(status, "radius").or(value(status, "rg")).is_some()
}

fn value<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    let mut lines = status.lines();
    lines.find_map(|line| line.strip_prefix(name)?.strip_prefix('='))
}

#[derive(Default)]
pub(super) struct Watch {
    pub is_on: bool,
    /// Something has happened that may have changed any answer.
    pub is_stirred: bool,
    prompts_seen: u64,
    is_playing: bool,
    next_look: u64,
    /// The scene and its step at the last `status`, if it has a history.
    growing: Option<(String, u64)>,
    next_measurement: u64,
    /// When to read the history, if more may have happened to it than that it grew.
    next_history: Option<u64>,
    asked: VecDeque<Question>,
}

impl Watch {
    fn questions_due(&mut self, frame: u64, prompts: u64) -> &'static [Question] {
        let is_growing = self.growing.is_some();
        if self.is_stirred || self.prompts_seen != prompts {
            let calm = match self.prompts_seen == prompts {
                true => FRAMES_OF_CALM_AFTER_TOUCH,
                false => FRAMES_OF_CALM,
            };
            (self.is_stirred, self.prompts_seen) = (false, prompts);
            self.next_history = Some(frame + calm);
            &[Question::Status, Question::Values]
        } else if is_growing && self.next_history.take_if(|due| frame >= *due).is_some() {
            &[Question::History]
        } else if !self.is_playing || frame < self.next_look {
            &[]
        } else if is_growing && frame >= self.next_measurement {
            &[Question::Status, Question::Values]
        } else {
            &[Question::Values]
        }
    }

    fn take_status(&mut self, status: &str, frame: u64) {
        self.is_playing = value(status, "paused") == Some("false");
        self.next_measurement = frame + FRAMES_BETWEEN_MEASUREMENTS;
        let scene = value(status, "scene").unwrap_or_default();
        let step = value(status, "step").and_then(|step| step.parse().ok());
        let step = step.unwrap_or_default();
        let before = self.growing.take();
        if before.is_none_or(|before| before.0 != scene || before.1 > step) {
            self.next_history.get_or_insert(frame + FRAMES_OF_CALM);
        }
        self.growing = has_history(status).then(|| (scene.to_owned(), step));
    }
}

impl Session {
    /// Whether `@watch` is on.
    pub fn is_watching(&self) -> bool {
        self.watch.is_on
    }

    pub(super) fn keep_watch(&mut self) {
        if !self.watch.is_on || self.dialogue.is_aside() || !self.is_free() {
            return;
        }
        let (frame, prompts) = (self.frames(), self.dialogue.prompts());
        let watch = &mut self.watch;
        watch.asked = watch
            .questions_due(frame, prompts)
            .iter()
            .copied()
            .collect();
        if watch.asked.is_empty() {
            return;
        }
        watch.next_look = frame + FRAMES_BETWEEN_LOOKS;
        for question in &watch.asked {
            let line = match question {
                Question::Status => "status",
                Question::Values => "get",
                Question::History => "dump growth",
            };
            self.board.uart_send(&self.dialogue.ask_aside(line));
        }
    }

    pub(super) fn pass_on_answer(&mut self) {
        if let Some(reply) = self.dialogue.take_aside()
            && let Some(question) = self.watch.asked.pop_front()
            && reply.failure.is_none()
        {
            if question == Question::Status {
                let frame = self.frames();
                self.watch.take_status(&reply.body, frame);
            }
            for observer in &mut self.observers {
                observer.watched(question, &reply.body);
            }
        }
    }
}

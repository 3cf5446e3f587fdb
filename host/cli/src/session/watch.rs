//! `@watch`: keeps asking the console how things stand, unseen and without holding anything up.
//!
//! When it asks depends only on what the board has done, so one line in a saved session repeats
//! every question at the same instant.

use std::collections::VecDeque;

use super::Session;

/// A playing scene may change its own parameters, so they are read this often.
const FRAMES_BETWEEN_LOOKS: u64 = 3;

/// What the watch asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// `status`
    Status,
    /// `get`
    Values,
}

#[derive(Default)]
pub(super) struct Watch {
    pub is_on: bool,
    /// Something has happened that may have changed any answer.
    pub is_stirred: bool,
    prompts_seen: u64,
    is_playing: bool,
    next_look: u64,
    asked: VecDeque<Question>,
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
        watch.asked = if watch.is_stirred || watch.prompts_seen != prompts {
            [Question::Status, Question::Values].into()
        } else if watch.is_playing && frame >= watch.next_look {
            [Question::Values].into()
        } else {
            return;
        };
        (watch.is_stirred, watch.prompts_seen) = (false, prompts);
        watch.next_look = frame + FRAMES_BETWEEN_LOOKS;
        for question in &watch.asked {
            let line = match question {
                Question::Status => "status",
                Question::Values => "get",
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
                self.watch.is_playing = reply.body.lines().any(|line| line == "paused=false");
            }
            for observer in &mut self.observers {
                observer.watched(question, &reply.body);
            }
        }
    }
}

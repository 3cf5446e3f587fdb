//! What the stage keeps about the run of the scene that is on.

use core::fmt;

use frazil_bsp::input::Controls;
use heapless::Deque;

use super::play::Play;
use super::settings::Settings;
use crate::Error;

/// Notices beyond these, between two turns of the main loop, are dropped.
const NOTICES: usize = 4;

/// The parameters, the step count and the state of play.
pub struct Run {
    pub(super) controls: Controls,
    pub(super) play: Play,
    pub(super) settings: Settings,
    pub(super) step: u64,
    pub(super) requested_step: bool,
    pub(super) requested_picture: bool,
    pub(super) is_exhibiting: bool,
    notices: Deque<Error, NOTICES>,
}

impl Run {
    pub(super) fn new() -> Self {
        Self {
            controls: Controls::default(),
            play: Play::Playing,
            settings: Settings::defaults(&[], false),
            step: 0,
            requested_step: false,
            requested_picture: false,
            is_exhibiting: false,
            notices: Deque::new(),
        }
    }

    /// The values of the parameters.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Steps since the last `clear`.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// Whether steps come with the video frames.
    pub fn is_playing(&self) -> bool {
        self.play == Play::Playing
    }

    /// Whether `pause` or `step` stopped it, and not the scene itself or a switch.
    pub fn is_paused_by_user(&self) -> bool {
        self.play == Play::Paused
    }

    pub(super) fn carry_on(&mut self) {
        self.play.shift(Play::Halted, Play::Playing);
    }

    /// Prints a `note: ` line on the console.
    pub fn note(&mut self, text: fmt::Arguments) {
        let _ = self.notices.push_back(Error::new(text));
    }

    /// Whether a notice is waiting.
    pub fn has_notice(&self) -> bool {
        !self.notices.is_empty()
    }

    /// Takes the oldest notice.
    pub fn take_notice(&mut self) -> Option<impl fmt::Display + use<>> {
        self.notices.pop_front()
    }
}

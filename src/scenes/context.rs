//! What a scene can see and use.

use core::fmt;

use heapless::Deque;

use super::parameter::{Setting, Value};
use super::play::Play;
use super::settings::Settings;
use crate::card::Card;
use crate::fabric::{Fabric, Fpga};
use crate::input::Controls;
use crate::{Error, Result};

/// Notices beyond these, between two turns of the main loop, are dropped.
const NOTICES: usize = 4;

/// The board and the stage, as a scene sees them.
pub struct Context {
    /// The FPGA, with its drivers if it holds our design.
    pub fpga: Fpga,
    /// The SD card, for a scene's records.
    pub card: Card,
    /// How the mouse, switches and keys stand.
    pub controls: Controls,
    pub(super) play: Play,
    pub(super) settings: Settings,
    pub(super) step: u64,
    pub(super) requested_step: bool,
    pub(super) requested_picture: bool,
    notices: Deque<Error, NOTICES>,
}

impl Context {
    pub(super) fn new(fpga: Fpga) -> Self {
        Self {
            fpga,
            card: Card::default(),
            controls: Controls::default(),
            play: Play::Playing,
            settings: Settings::defaults(&[], false),
            step: 0,
            requested_step: false,
            requested_picture: false,
            notices: Deque::new(),
        }
    }

    /// The FPGA's drivers, or an error that says why there are none.
    pub fn fabric(&mut self) -> Result<&mut Fabric> {
        self.fpga.require()
    }

    /// The values of the parameters.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The value of one parameter.
    #[inline]
    pub fn get<T: Value>(&self, setting: Setting<T>) -> T {
        self.settings.get(setting)
    }

    /// Sets a parameter that the scene itself has changed, so without a call to `configure`.
    pub fn set<T: Value>(&mut self, setting: Setting<T>, value: T) {
        self.settings.set(setting, value);
    }

    /// Steps since the last `clear`.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// Whether steps come with the video frames. Otherwise the scene is paused.
    pub fn is_playing(&self) -> bool {
        self.play == Play::Playing
    }

    /// Whether the `step` command is running.
    pub fn is_stepping(&self) -> bool {
        self.play == Play::Stepping
    }

    /// Tells that the scene has run its course, and pauses play. `step` goes on to its count.
    pub fn halt(&mut self, reason: &str) {
        if self.is_playing() {
            self.play = Play::Halted;
            self.note(format_args!(
                "{reason}, so play is paused; play or a new seed carries on"
            ));
        } else {
            self.note(format_args!("{reason}"));
        }
    }

    /// Ends a [`halt`](Self::halt), but no pause of the user's.
    pub fn carry_on(&mut self) {
        self.play.shift(Play::Halted, Play::Playing);
    }

    /// Follows a switch that pauses this scene, and no other.
    pub fn hold(&mut self, is_on: bool) {
        self.play = match (is_on, self.play) {
            (false, _) => Play::Playing,
            (true, Play::Paused) => Play::Paused,
            (true, _) => Play::Held,
        };
    }

    /// Asks for one step, even while paused.
    pub fn request_step(&mut self) {
        self.requested_step = true;
    }

    /// Asks for a new picture, after [`Scene::frame`](super::Scene::frame) has changed the view.
    pub fn request_picture(&mut self) {
        self.requested_picture = true;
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

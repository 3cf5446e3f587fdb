//! What a scene can see and use.

use core::fmt;

use frazil_bsp::fabric::Fabric;
use frazil_bsp::input::Controls;
use frazil_bsp::sensors::Accelerometers;
use frazil_hal::cores::SecondCore;

use super::parameter::{Setting, Value};
use super::play::Play;
use super::run::Run;
use super::settings::Settings;
use crate::Result;
use crate::card::Card;
use crate::devices::{Devices, Fpga};

/// The board and the stage, lent to a scene for one call.
pub struct Context<'a> {
    /// The FPGA, with its drivers if it holds our design.
    pub fpga: &'a mut Fpga,
    /// The SD card, for a scene's records.
    pub card: &'a mut Card,
    /// Core 1.
    pub second_core: &'a mut SecondCore,
    /// The accelerometers. A scene that starts them stops them as it leaves.
    pub accelerometers: &'a mut Accelerometers,
    /// How the mouse, switches and keys stand.
    pub controls: Controls,
    pub(super) run: &'a mut Run,
}

impl<'a> Context<'a> {
    pub(super) fn new(run: &'a mut Run, devices: &'a mut Devices) -> Self {
        Self {
            fpga: &mut devices.fpga,
            card: &mut devices.card,
            second_core: &mut devices.second_core,
            accelerometers: &mut devices.accelerometers,
            controls: run.controls,
            run,
        }
    }

    /// The FPGA's drivers, or an error that says why there are none.
    pub fn fabric(&mut self) -> Result<&mut Fabric> {
        self.fpga.require()
    }

    /// The values of the parameters.
    pub fn settings(&self) -> &Settings {
        &self.run.settings
    }

    /// The value of one parameter.
    #[inline]
    pub fn get<T: Value>(&self, setting: Setting<T>) -> T {
        self.run.settings.get(setting)
    }

    /// Sets a parameter that the scene itself has changed, so without a call to `configure`.
    pub fn set<T: Value>(&mut self, setting: Setting<T>, value: T) {
        self.run.settings.set(setting, value);
    }

    /// Steps since the last `clear`.
    pub fn step(&self) -> u64 {
        self.run.step
    }

    /// Whether steps come with the video frames. Otherwise the scene is paused.
    pub fn is_playing(&self) -> bool {
        self.run.is_playing()
    }

    /// Whether the `step` command is running.
    pub fn is_stepping(&self) -> bool {
        self.run.play == Play::Stepping
    }

    /// Whether the exhibit is working the scene. What it achieves is no record of anybody's.
    pub fn is_exhibiting(&self) -> bool {
        self.run.is_exhibiting
    }

    /// Tells that the scene has run its course, and pauses play. `step` goes on to its count.
    pub fn halt(&mut self, reason: &str) {
        if self.is_playing() {
            self.run.play = Play::Halted;
            self.note(format_args!(
                "{reason}, so play is paused; play or a new seed carries on"
            ));
        } else {
            self.note(format_args!("{reason}"));
        }
    }

    /// Ends a [`halt`](Self::halt), but no pause of the user's.
    pub fn carry_on(&mut self) {
        self.run.carry_on();
    }

    /// Follows a switch that pauses this scene, and no other.
    pub fn hold(&mut self, is_on: bool) {
        self.run.play = match (is_on, self.run.play) {
            (false, _) => Play::Playing,
            (true, Play::Paused) => Play::Paused,
            (true, _) => Play::Held,
        };
    }

    /// Asks for one step, even while paused.
    pub fn request_step(&mut self) {
        self.run.requested_step = true;
    }

    /// Asks for a new picture, after [`Scene::frame`](super::Scene::frame) has changed the view.
    pub fn request_picture(&mut self) {
        self.run.requested_picture = true;
    }

    /// Prints a `note: ` line on the console.
    pub fn note(&mut self, text: fmt::Arguments) {
        self.run.note(text);
    }
}

//! Drawing: a picture all at once for a command, and a long one in slices during play.

use core::time::Duration;

use frazil_hal::timer::Instant;

use super::Stage;
use crate::Result;
use crate::devices::Devices;
use crate::scenes::parameter::{CURSOR, HUD};
use crate::scenes::play::Play;
use crate::scenes::{Context, Hud, Ink};

impl Stage {
    /// Brings the screen up to date, if anything has changed.
    pub fn present(&mut self, devices: &mut Devices) -> Result {
        self.begin_picture(devices)?;
        while self.is_drawing() {
            self.draw(devices, false)?;
        }
        // In play, the next step need not wait. A command answers with its picture showing.
        if self.run.is_playing() {
            return Ok(());
        }
        self.scenes[self.current].await_picture(&mut Context::new(&mut self.run, devices))
    }

    /// Starts a picture if anything has changed. Most are then finished too.
    pub(super) fn begin_picture(&mut self, devices: &mut Devices) -> Result {
        if !core::mem::take(&mut self.is_stale) {
            return Ok(());
        }
        self.drawing_time = core::mem::take(&mut self.has_undrawn_step).then_some(Duration::ZERO);
        self.draw(devices, true)
    }

    /// Goes on with an unfinished picture until `end`.
    pub(super) fn draw_until(&mut self, devices: &mut Devices, end: Instant) -> Result {
        while self.is_drawing() && Instant::now() < end {
            self.draw(devices, false)?;
        }
        Ok(())
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.scenes[self.current].is_drawing()
    }

    /// Calls the scene once, and adds the overlays if that has finished the picture.
    fn draw(&mut self, devices: &mut Devices, is_new: bool) -> Result {
        let scene = &mut *self.scenes[self.current];
        let context = &mut Context::new(&mut self.run, devices);
        let start = Instant::now();
        if is_new {
            scene.draw(context)?;
        } else {
            scene.draw_on(context)?;
        }
        let is_finished = !scene.is_drawing();
        if let Some(fabric) = context.fpga.fabric().filter(|_| is_finished) {
            fabric.finish()?;
        }
        self.drawing_time = self.drawing_time.map(|time| time + start.elapsed());
        if !is_finished {
            return Ok(());
        }
        self.timing.draw = self.drawing_time.take().unwrap_or(self.timing.draw);

        let hud = &mut self.overlay.scene;
        hud.clear();
        if context.get(HUD) && context.fpga.is_ready() {
            scene.hud(context, hud);
            let label = match context.run.play {
                Play::Playing => "",
                Play::Halted if context.is_exhibiting() => "",
                Play::Halted => " stopped; click, or start again from the menu ",
                Play::Paused | Play::Held | Play::Stepping => " paused ",
            };
            if !label.is_empty() {
                hud.at(Hud::COLUMNS - label.len(), 1)
                    .text(Ink::Yellow, label);
            }
        }
        self.show_text(devices);
        Ok(())
    }

    pub(super) fn show_text(&mut self, devices: &mut Devices) {
        if let Some(fabric) = devices.fpga.fabric() {
            let settings = &self.run.settings;
            self.overlay
                .show(&mut fabric.video, settings.get(HUD), settings.get(CURSOR));
        }
    }
}

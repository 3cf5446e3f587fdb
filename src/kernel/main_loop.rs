//! The main loop: it hears the user, advances the scene a slice at a time, and sleeps.

use frazil_hal::timer;
use frazil_hal::watchdog::Watchdog;

use super::frames::FrameClock;
use super::inputs;
use super::shell::Shell;
use crate::commands::System;

pub struct Kernel {
    pub system: System,
    pub shell: Shell,
    pub frames: FrameClock,
    pub watchdog: Watchdog,
}

impl Kernel {
    pub fn run(&mut self) -> ! {
        loop {
            self.watchdog.feed();
            let System { stage, devices, .. } = &mut self.system;
            if !self.shell.freezes_scene() {
                inputs::deliver(stage, devices);
                if let elapsed @ 1.. = self.frames.take_new() {
                    stage.begin_frame(devices, elapsed);
                }
            }
            // A new frame and play can each draw a picture, so the console is heard after both.
            self.shell.serve(&mut self.system);
            if self.shell.is_at_prompt() && self.system.stage.is_busy() {
                self.system.stage.play(&mut self.system.devices);
                self.shell.serve(&mut self.system);
            }
            timer::sleep_unless(self.frames.deadline(), || self.has_work());
        }
    }

    fn has_work(&self) -> bool {
        let has_news = self.frames.has_new() || inputs::are_waiting(&self.system.devices.fpga);
        self.shell.has_work()
            || (!self.shell.freezes_scene() && has_news)
            || (self.shell.is_at_prompt() && self.system.stage.is_busy())
    }
}

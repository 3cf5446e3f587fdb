//! The main loop: it hears the user, advances the scene a slice at a time, and sleeps.
//!
//! The console, the menu and the exhibit all give commands. While one of them is in a command that
//! freezes the scene, the other two wait.

use frazil_hal::timer;
use frazil_hal::watchdog::Watchdog;

use super::frames::FrameClock;
use super::inputs;
use super::shell::Shell;
use crate::commands::{Exhibit, System};
use crate::menu::Menu;

pub struct Kernel {
    pub system: System,
    pub shell: Shell,
    pub menu: Menu,
    pub frames: FrameClock,
    pub watchdog: Watchdog,
}

impl Kernel {
    pub fn run(&mut self) -> ! {
        loop {
            self.watchdog.feed();
            let is_console_free = self.shell.lets_scene_play();
            self.menu
                .observe_console(self.shell.is_used(), is_console_free);
            if !self.is_frozen() {
                inputs::deliver(&mut self.menu, &mut self.system);
                if let elapsed @ 1.. = self.frames.take_new() {
                    self.system
                        .stage
                        .begin_frame(&mut self.system.devices, elapsed);
                }
            }
            if is_console_free && !self.menu.is_busy() {
                Exhibit::serve(&mut self.system);
            }
            if !self.shell.freezes_scene() && !self.system.exhibit.freezes_scene() {
                self.menu.serve(&mut self.system);
            }
            // A new frame and play can each draw a picture, so the console is heard after both.
            self.serve_console();
            if self.has_play() {
                self.system.stage.play(&mut self.system.devices);
                self.serve_console();
            }
            timer::sleep_unless(self.frames.deadline(), || self.has_work());
        }
    }

    fn serve_console(&mut self) {
        if !self.console_must_wait() {
            self.shell.serve(&mut self.system);
        }
    }

    fn console_must_wait(&self) -> bool {
        self.menu.is_busy() || self.system.exhibit.freezes_scene()
    }

    fn is_frozen(&self) -> bool {
        self.shell.freezes_scene() || self.console_must_wait()
    }

    fn has_play(&self) -> bool {
        let is_left_alone = !self.menu.is_busy() && !self.system.exhibit.has_work();
        is_left_alone && self.shell.lets_scene_play() && self.system.stage.is_busy()
    }

    fn has_work(&self) -> bool {
        let has_news = self.frames.has_new() || inputs::are_waiting(&self.system.devices.fpga);
        self.shell.has_work()
            || self.menu.is_busy()
            || (self.system.exhibit.has_work() && self.shell.lets_scene_play())
            || (!self.is_frozen() && has_news)
            || self.has_play()
    }
}

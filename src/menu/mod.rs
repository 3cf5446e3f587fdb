//! The on-screen menu. It hears the mouse and the keys first, and passes on all that is not for it.

#![forbid(unsafe_code)]

mod chord;
mod draw;
mod ladder;
mod layout;
mod page;
mod panel;
mod shelf;
mod task;

use core::time::Duration;

use frazil_bsp::input::Input;
use frazil_hal::timer::Instant;

use crate::Result;
use crate::commands::{Exhibit, System};
use crate::scenes::parameter::HUD;
use crate::scenes::{Front, Hud, Ink};
use chord::{Chords, Gesture};
use draw::Signs;
use panel::{Panel, Wish};
use task::{Next, Task};

/// The open menu is drawn this often even if untouched, since the scene changes its parameters too.
const REFRESH: Duration = Duration::from_millis(100);
/// The hand that started the exhibit has this long to leave the mouse.
const PARTING: Duration = Duration::from_secs(3);
/// A visitor is warned this long before the exhibit resumes.
const WARNING: Duration = Duration::from_secs(10);

/// The menu, open or closed.
#[derive(Default)]
pub struct Menu {
    chords: Chords,
    panel: Option<Panel>,
    task: Option<Task>,
    /// What the screen shows, and when the panel was drawn if nothing has happened since.
    signs: Option<Signs>,
    drawn_at: Option<Instant>,
    closed_at: Option<Instant>,
    /// The user has found the menu, or has a console.
    is_known: bool,
    /// No long command from the console is under way.
    is_console_free: bool,
}

impl Menu {
    /// Tells how the console stands: whether it has been used, and whether it leaves the scene free.
    pub fn observe_console(&mut self, is_used: bool, is_free: bool) {
        self.is_known |= is_used;
        self.is_console_free = is_free;
    }

    /// Whether it is at work on the card. Nothing else may happen until that is done.
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// Takes what the user did, for itself or for the scene.
    pub fn input(&mut self, system: &mut System, input: Input) {
        let is_parting = || self.closed_at.is_some_and(|at| at.elapsed() < PARTING);
        if matches!(input, Input::Moved { .. }) && system.exhibit.is_touring() && is_parting() {
            self.chords.controls.apply(input);
            return system.stage.track(input);
        }
        Exhibit::give_way(system, input);
        for gesture in self.chords.feed(input).into_iter().flatten() {
            self.obey(gesture, system);
        }
    }

    /// Takes one turn: a slice of its work, what has come due, and its text.
    pub fn serve(&mut self, system: &mut System) {
        if let Some(panel) = self.panel.as_mut().filter(|_| self.task.is_some()) {
            let next = self.task.take().map(|task| task.advance(panel, system));
            next.into_iter().for_each(|next| self.go_on(next));
        } else if let Some(gesture) = self.chords.overdue() {
            self.obey(gesture, system);
        } else if let Some(panel) = self.panel.as_mut().filter(|panel| panel.is_repeat_due()) {
            let wish = panel.repeat(system);
            self.grant(wish, system);
        }
        if system.exhibit.is_touring() && self.task.is_none() {
            self.panel = None;
        }
        self.draw(system);
    }

    fn obey(&mut self, gesture: Gesture, system: &mut System) {
        match (gesture, &mut self.panel) {
            (Gesture::Single(input @ Input::Switch { .. }), _) => {
                system.stage.input(&mut system.devices, input);
            }
            _ if self.task.is_some() => {}
            (Gesture::Chord, Some(_)) => self.go_on(Ok(Next::Close)),
            (Gesture::Chord, None) => self.open(system),
            (Gesture::Single(input), Some(panel)) => {
                if matches!(input, Input::Moved { .. }) {
                    system.stage.track(input);
                }
                let wish = panel.input(input, system);
                self.grant(wish, system);
            }
            (Gesture::Single(input), None) => {
                let has_button = system.stage.run.settings().get(HUD);
                if has_button && input.click().is_some_and(layout::is_on_button) {
                    self.open(system);
                } else {
                    system.stage.input(&mut system.devices, input);
                }
            }
        }
    }

    fn open(&mut self, system: &mut System) {
        system.stage.let_go();
        (self.panel, self.drawn_at) = (Some(Panel::default()), None);
        self.is_known = true;
    }

    fn grant(&mut self, wish: Option<Wish>, system: &mut System) {
        self.drawn_at = None;
        if let Some((wish, panel)) = wish.zip(self.panel.as_mut()) {
            let next = task::begin(wish, panel, system, self.is_console_free);
            self.go_on(next);
        }
    }

    fn go_on(&mut self, next: Result<Next>) {
        let Some(panel) = &mut self.panel else { return };
        match next {
            Ok(Next::Work(task)) => return self.task = Some(task),
            Ok(Next::Stay) => {}
            Ok(Next::Close) => (self.panel, self.closed_at) = (None, Some(Instant::now())),
            Err(error) => panel.message = Some((Ink::Red, error)),
        }
        self.drawn_at = None;
    }

    fn draw(&mut self, system: &mut System) {
        let left = system.exhibit.time_to_resume();
        let caption = system.exhibit.caption();
        let signs = Signs {
            is_pointed_at: self.panel.is_some()
                || layout::is_on_button(self.chords.controls.cursor),
            has_welcome: !self.is_known,
            caption: caption.map(|caption| (system.stage.description().name, caption)),
            countdown: left
                .filter(|&left| left < WARNING)
                .map(|left| left.as_secs() + 1),
        };
        let is_fresh = match self.panel {
            Some(_) => self.drawn_at.is_some_and(|at| at.elapsed() < REFRESH),
            None => system.stage.front() != Front::Panel,
        };
        if self.signs.replace(signs) == Some(signs) && is_fresh {
            return;
        }
        let mut text = Hud::default();
        let front = match &self.panel {
            Some(panel) => {
                draw::panel(panel, system, &mut text);
                self.drawn_at = Some(Instant::now());
                Front::Panel
            }
            None if caption.is_some() => Front::Caption,
            None => Front::Label,
        };
        draw::signs(signs, &mut text);
        system.stage.set_front(&mut system.devices, front, text);
    }
}

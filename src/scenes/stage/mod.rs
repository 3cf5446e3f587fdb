//! Runs one scene at a time, and does for it all that scenes have in common.

mod pace;
mod picture;
mod snapshot;

use core::time::Duration;

use frazil_bsp::input::{Input, Pixel};

use super::overlay::{Front, Overlay};
use super::play::Play;
use super::{Changed, Checksum, Context, Description, Hud, Run, Scenes, Staged};
use crate::console::{OneOf, Output, Usage};
use crate::devices::Devices;
use crate::{Result, refuse};

/// How long the last step took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// To compute.
    pub compute: Duration,
    /// To draw, until the last pixel was in video RAM.
    pub draw: Duration,
}

/// The scenes, and the one that is on. It owns no hardware: a call that needs the board borrows it.
pub struct Stage {
    /// How the scene that is on stands.
    pub run: Run,
    scenes: Scenes,
    current: usize,
    overlay: Overlay,
    pace: pace::Pace,
    timing: Timing,
    /// Something has changed since the last picture.
    is_stale: bool,
    /// A step has, so that drawing it is worth timing.
    has_undrawn_step: bool,
    /// How long the picture that is being drawn has taken, if it is worth timing.
    drawing_time: Option<Duration>,
}

impl Stage {
    /// Puts on the first scene, playing.
    pub fn new(scenes: Scenes, devices: &mut Devices) -> Self {
        let mut stage = Self {
            run: Run::new(),
            scenes,
            current: 0,
            overlay: Overlay::default(),
            pace: pace::Pace::default(),
            timing: Timing::default(),
            is_stale: true,
            has_undrawn_step: false,
            drawing_time: None,
        };
        let entered = stage.reset(devices);
        stage.note_failure(entered);
        stage
    }

    /// The scene that is on.
    pub fn description(&self) -> &'static Description {
        self.scenes[self.current].description()
    }

    /// Every scene.
    pub fn descriptions(&self) -> impl Iterator<Item = &'static Description> + Clone {
        self.scenes.iter().map(|scene| scene.description())
    }

    /// The commands that only the scene that is on has.
    pub fn commands(&self) -> impl Iterator<Item = &'static Usage> + Clone {
        commands_of(self.scenes[self.current])
    }

    /// A scene that has the command called `name`.
    pub fn scene_with_command(&self, name: &str) -> Option<&'static Description> {
        let mut scenes = self.scenes.iter();
        let owner = scenes.find(|scene| commands_of(**scene).any(|usage| usage.name == name));
        owner.map(|scene| scene.description())
    }

    /// The name and the columns of each table of the scene that is on.
    pub fn tables(&self) -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
        (0..).map_while(|index| self.scenes[self.current].heading(index))
    }

    /// How long the last step took.
    pub fn timing(&self) -> Timing {
        self.timing
    }

    /// Puts on the scene called `name`, as [`reset`](Self::reset) leaves it.
    pub fn enter(&mut self, devices: &mut Devices, name: &str) -> Result {
        let index = self.find(devices, name)?;
        self.switch_to(devices, index);
        self.reset(devices)
    }

    /// Restores the default parameters and the starting content.
    pub fn reset(&mut self, devices: &mut Devices) -> Result {
        self.clear_all(devices)?;
        self.change(devices, |scene, context| scene.start(context))
    }

    /// Restores the starting content, and keeps the parameters.
    pub fn restart(&mut self, devices: &mut Devices) -> Result {
        self.clear(devices)?;
        self.change(devices, |scene, context| scene.start_again(context))
    }

    /// Restores the default parameters and empties the scene.
    pub fn clear_all(&mut self, devices: &mut Devices) -> Result {
        self.run.settings = self.description().defaults();
        self.clear(devices)
    }

    /// Empties the scene.
    pub fn clear(&mut self, devices: &mut Devices) -> Result {
        self.run.step = 0;
        self.pace = pace::Pace::default();
        self.run.carry_on();
        self.change(devices, |scene, context| scene.clear(context))
    }

    /// Sets parameters from their names and words: all of them, or none.
    pub fn set(&mut self, devices: &mut Devices, assignments: &[(&str, &str)]) -> Result {
        let (mut new, mut changed) = (self.run.settings.clone(), Changed::default());
        for (name, word) in assignments {
            changed.add(new.assign(name, word)?);
        }
        let old = core::mem::replace(&mut self.run.settings, new);
        self.change(devices, |scene, context| scene.configure(changed, context))
            .inspect_err(|_| self.run.settings = old)
    }

    /// Pauses or resumes play.
    pub fn set_paused(&mut self, paused: bool) {
        self.run.play = if paused { Play::Paused } else { Play::Playing };
        self.is_stale = true;
    }

    /// Tells the scenes whether the exhibit is working them.
    pub fn set_exhibiting(&mut self, is_exhibiting: bool) {
        self.run.is_exhibiting = is_exhibiting;
    }

    /// Does what a left click at `pixel` does.
    pub fn seed(&mut self, devices: &mut Devices, pixel: Pixel) -> Result {
        self.change(devices, |scene, context| scene.seed(pixel, context))
    }

    /// Passes on what the user did. A refusal becomes a notice.
    pub fn input(&mut self, devices: &mut Devices, input: Input) {
        let was_held = match input {
            Input::Button {
                button,
                pressed: false,
                ..
            } => self.run.controls.is_held(button),
            Input::Key {
                index,
                pressed: false,
            } => self.run.controls.is_key_held(index),
            _ => true,
        };
        // A press that the menu took is not the scene's to see the end of.
        if was_held {
            self.track(input);
            let outcome = self.change(devices, |scene, context| scene.input(input, context));
            self.note_failure(outcome);
        }
    }

    /// Keeps the controls up to date with an input that is not for the scene.
    pub fn track(&mut self, input: Input) {
        self.run.controls.apply(input);
    }

    /// Has the scene find no button or key held, since the menu takes them from now on.
    pub fn let_go(&mut self) {
        self.run.controls.let_go();
    }

    /// What the text in front of the scene's is.
    pub fn front(&self) -> Front {
        self.overlay.kind
    }

    /// Shows `text` in front of the scene's until further notice. The picture is not drawn again.
    pub fn set_front(&mut self, devices: &mut Devices, kind: Front, text: Hud) {
        (self.overlay.kind, self.overlay.front) = (kind, text);
        self.show_text(devices);
    }

    /// Runs one of the scene's own commands.
    pub fn command(
        &mut self,
        devices: &mut Devices,
        name: &str,
        words: &str,
        out: &mut dyn Output,
    ) -> Result {
        self.change(devices, |scene, context| {
            scene.run(name, words, context, out)
        })
    }

    /// Writes the scene's counts.
    pub fn status(&mut self, devices: &mut Devices, out: &mut dyn Output) {
        self.scenes[self.current].status(&mut Context::new(&mut self.run, devices), out);
    }

    /// Writes one item of a table, and tells whether there are more.
    pub fn dump(
        &mut self,
        devices: &mut Devices,
        table: usize,
        index: usize,
        out: &mut dyn Output,
    ) -> Result<bool> {
        self.scenes[self.current].row(table, index, &mut Context::new(&mut self.run, devices), out)
    }

    /// A checksum of the model's whole state.
    pub fn hash(&mut self, devices: &mut Devices) -> Result<u32> {
        let mut checksum = Checksum::default();
        self.scenes[self.current].hash(&mut Context::new(&mut self.run, devices), &mut checksum)?;
        Ok(checksum.finish())
    }

    /// The index of the scene called `name`, if it can run now.
    fn find(&self, devices: &mut Devices, name: &str) -> Result<usize> {
        let Some(index) = self.descriptions().position(|scene| scene.name == name) else {
            let names = OneOf(self.descriptions().map(|scene| scene.name));
            refuse!("no scene '{name:.40}'; try {names}");
        };
        if self.scenes[index].description().needs_fpga {
            devices.fpga.require()?;
        }
        Ok(index)
    }

    fn switch_to(&mut self, devices: &mut Devices, index: usize) {
        self.scenes[self.current].leave(&mut Context::new(&mut self.run, devices));
        self.run.requested_step = false;
        self.run.carry_on();
        if index != self.current {
            self.run.play.shift(Play::Held, Play::Playing);
        }
        self.current = index;
        defmt::info!("scene {=str}", self.description().name);
    }

    /// Calls the scene for something that changes the picture.
    fn change(
        &mut self,
        devices: &mut Devices,
        call: impl FnOnce(&mut dyn Staged, &mut Context) -> Result,
    ) -> Result {
        self.is_stale = true;
        self.call(devices, call)
    }

    fn call(
        &mut self,
        devices: &mut Devices,
        call: impl FnOnce(&mut dyn Staged, &mut Context) -> Result,
    ) -> Result {
        let outcome = call(
            self.scenes[self.current],
            &mut Context::new(&mut self.run, devices),
        );
        self.is_stale |= core::mem::take(&mut self.run.requested_picture);
        outcome
    }

    fn note_failure(&mut self, outcome: Result) {
        if let Err(error) = outcome {
            self.run.note(format_args!("{error}"));
        }
    }
}

fn commands_of(scene: &dyn Staged) -> impl Iterator<Item = &'static Usage> + Clone {
    (0..).map_while(|index| scene.usage(index))
}

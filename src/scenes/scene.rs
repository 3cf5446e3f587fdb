//! What a scene is: a [`Scene`] that runs, an [`Interface`] to the user, and a state that is
//! [`Saved`].
//!
//! The stage calls one method at a time, each of which should return within a frame. A method that
//! returns an error must have changed nothing, unless the hardware itself has failed.

use frazil_bsp::input::{Input, Pixel};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::context::Context;
use super::hud::Hud;
use super::parameter::Parameter;
use super::settings::{Changed, Settings};
use super::state::{Checksum, StateReader, StateWriter};
use crate::console::{Arguments, Output, Usage};
use crate::{Result, failure};

/// What the console can tell about a scene without running it.
pub struct Description {
    /// The word after `scene`.
    pub name: &'static str,
    /// What it shows, in a line.
    pub help: &'static str,
    /// Its own parameters, without `rng`, `speed`, `hud` and `cursor`.
    pub parameters: &'static [Parameter],
    /// The names of the few that the menu shows first. With none, it shows the first declared.
    pub main_parameters: &'static [&'static str],
    /// Named sets of parameters.
    pub presets: &'static [Preset],
    /// Whether it draws random numbers, and so has the parameter `rng`.
    pub is_random: bool,
    /// Whether it cannot even compute without our design in the FPGA.
    pub needs_fpga: bool,
    /// The version of what [`Saved::save`] writes. [`Saved::load`] reads every earlier one too.
    pub state_version: u16,
}

impl Description {
    /// A scene that needs the FPGA, with no presets and no random numbers.
    pub const fn new(
        name: &'static str,
        help: &'static str,
        parameters: &'static [Parameter],
    ) -> Self {
        Self {
            name,
            help,
            parameters,
            main_parameters: &[],
            presets: &[],
            is_random: false,
            needs_fpga: true,
            state_version: 1,
        }
    }

    /// The settings that `reset` leaves.
    pub fn defaults(&self) -> Settings {
        Settings::defaults(self.parameters, self.is_random)
    }
}

/// Values for some parameters. The others stay as they are.
pub struct Preset {
    /// The word after `preset`.
    pub name: &'static str,
    /// What it looks like, in a few words.
    pub help: &'static str,
    /// Names and values, as they would follow `set`.
    pub settings: &'static [(&'static str, &'static str)],
}

/// A simulation on the screen.
pub trait Scene {
    /// What it is called and what it offers.
    fn description(&self) -> &'static Description;

    /// Empties the scene, takes over the screen (mode and palette too) and wipes it.
    ///
    /// It adopts `context.settings()` whatever came before: this is also how a scene is entered.
    fn clear(&mut self, context: &mut Context) -> Result;

    /// Computes one step. `context.step()` does not count it yet.
    fn step(&mut self, context: &mut Context) -> Result;

    /// Brings the picture up to date. The result must not depend on how often this is called.
    fn draw(&mut self, context: &mut Context) -> Result;

    /// Adds the starting content, after `clear`.
    fn start(&mut self, _context: &mut Context) -> Result {
        Ok(())
    }

    /// The same after a `clear` that has kept the user's settings, for `restart`.
    fn start_again(&mut self, context: &mut Context) -> Result {
        self.start(context)
    }

    /// Adopts the settings that the user has just changed, or refuses them, which puts them back.
    fn configure(&mut self, _changed: Changed, _context: &mut Context) -> Result {
        Ok(())
    }

    /// Whether so much is waiting to be drawn that it cannot wait for the frame's last step.
    fn must_draw(&self) -> bool {
        false
    }

    /// Whether `draw` has only begun a picture, because all of it would take too long.
    fn is_drawing(&self) -> bool {
        false
    }

    /// Does a few milliseconds more of that picture. Any other method may be called in between,
    /// and `draw` then starts afresh.
    fn draw_on(&mut self, _context: &mut Context) -> Result {
        Ok(())
    }

    /// Waits until the last picture is on the screen, if that comes later than its drawing.
    fn await_picture(&mut self, _context: &mut Context) -> Result {
        Ok(())
    }

    /// Called as each vertical blanking starts, paused or not, and for a few that play has missed.
    fn frame(&mut self, _context: &mut Context) -> Result {
        Ok(())
    }

    /// Stops whatever it started in the hardware, since another scene is about to take over.
    fn leave(&mut self, _context: &mut Context) {}
}

/// What a scene tells the user, and takes from them. All of it is optional.
pub trait Interface: Scene {
    /// Writes the text overlay.
    fn hud(&self, context: &Context, hud: &mut Hud) {
        let name = self.description().name;
        hud.at(0, 0).title(name).field("step", context.step());
    }

    /// Writes its counts as `name=value` lines.
    fn status(&mut self, _context: &mut Context, _out: &mut dyn Output) {}

    /// What `seed` and a left click do.
    fn seed(&mut self, _at: Pixel, _context: &mut Context) -> Result {
        Ok(())
    }

    /// Reacts to the user. `context.controls` already shows the input.
    fn input(&mut self, input: Input, context: &mut Context) -> Result {
        input.click().map_or(Ok(()), |at| self.seed(at, context))
    }

    /// The commands that only this scene has.
    fn commands() -> &'static [Command<Self>]
    where
        Self: Sized,
    {
        &[]
    }

    /// What `dump` can print now. The first is the default.
    fn tables(&self) -> &'static [Table<Self>]
    where
        Self: Sized,
    {
        &[]
    }
}

/// A command of the scene `S`.
pub struct Command<S> {
    usage: Usage,
    run: Run<S>,
}

type Run<S> = fn(&mut S, Arguments, &mut Context, &mut dyn Output) -> Result;

impl<S> Command<S> {
    /// A command with the three parts of a [`Usage`].
    pub const fn new(
        name: &'static str,
        arguments: &'static str,
        help: &'static str,
        run: Run<S>,
    ) -> Self {
        let usage = Usage {
            name,
            arguments,
            help,
        };
        Self { usage, run }
    }
}

/// A CSV table of the state of the scene `S`.
pub struct Table<S> {
    name: &'static str,
    columns: &'static str,
    row: Row<S>,
}

type Row<S> = fn(&mut S, usize, &mut Context, &mut dyn Output) -> Result<bool>;

impl<S> Table<S> {
    /// `row` writes the line, if there is one, for the item at an index, and tells whether there
    /// are more items. Indices count up from 0, and the scene is left alone in between.
    pub const fn new(name: &'static str, columns: &'static str, row: Row<S>) -> Self {
        Self { name, columns, row }
    }
}

/// A scene's whole state. One that serde can write and read has this already, and must then be
/// ready for any value of each field.
pub trait Saved {
    /// Feeds the model's whole state to `checksum`, the same on every engine.
    fn hash(&mut self, context: &mut Context, checksum: &mut Checksum) -> Result;

    /// Writes all that `load` needs, other than the settings and the step count.
    fn save(&mut self, context: &mut Context, state: &mut StateWriter) -> Result;

    /// Reads back what `save` wrote, straight after a `clear` with the saved settings and with the
    /// step count restored. It must refuse values out of range; the stage then undoes the load.
    fn load(&mut self, version: u16, state: &mut StateReader, context: &mut Context) -> Result;
}

impl<S: Serialize + DeserializeOwned> Saved for S {
    fn hash(&mut self, _: &mut Context, checksum: &mut Checksum) -> Result {
        checksum.value(self)
    }

    fn save(&mut self, _: &mut Context, state: &mut StateWriter) -> Result {
        state.put(self)
    }

    fn load(&mut self, _: u16, state: &mut StateReader, _: &mut Context) -> Result {
        state.take().map(|saved| *self = saved)
    }
}

/// A scene of any type, as the stage holds it. Every scene has this already.
pub trait Staged: Interface + Saved {
    /// How its command at `index` is written.
    fn usage(&self, index: usize) -> Option<&'static Usage>;

    /// Runs the command called `name` on `words`.
    fn run(
        &mut self,
        name: &str,
        words: &str,
        context: &mut Context,
        out: &mut dyn Output,
    ) -> Result;

    /// The name and the columns of its table at `index`.
    fn heading(&self, index: usize) -> Option<(&'static str, &'static str)>;

    /// Calls the `row` of the table that has a [`heading`](Self::heading) at `table`.
    fn row(
        &mut self,
        table: usize,
        index: usize,
        context: &mut Context,
        out: &mut dyn Output,
    ) -> Result<bool>;
}

impl<S: Interface + Saved + 'static> Staged for S {
    fn usage(&self, index: usize) -> Option<&'static Usage> {
        S::commands().get(index).map(|command| &command.usage)
    }

    fn run(
        &mut self,
        name: &str,
        words: &str,
        context: &mut Context,
        out: &mut dyn Output,
    ) -> Result {
        let command = S::commands()
            .iter()
            .find(|command| command.usage.name == name);
        let command = command.ok_or_else(|| failure!("this scene has no command '{name}'"))?;
        (command.run)(self, Arguments::new(&command.usage, words)?, context, out)
    }

    fn heading(&self, index: usize) -> Option<(&'static str, &'static str)> {
        self.tables()
            .get(index)
            .map(|table| (table.name, table.columns))
    }

    fn row(
        &mut self,
        table: usize,
        index: usize,
        context: &mut Context,
        out: &mut dyn Output,
    ) -> Result<bool> {
        (self.tables()[table].row)(self, index, context, out)
    }
}

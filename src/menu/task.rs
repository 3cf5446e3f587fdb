//! Carries out what is chosen in the menu, as console lines.

use core::fmt::{self, Write};

use super::page::{Item, Page};
use super::panel::{Message, Panel, Wish};
use super::shelf::Shelf;
use crate::commands::{self, Exhibit, Job, Outcome, Progress, SAVE_EXTENSION, Scripts, System};
use crate::console::{Discard, Line};
use crate::scenes::Ink;
use crate::{Result, failure, refuse};

/// Work on the card, which advances a slice at a time.
pub enum Task {
    ListingSaves,
    NamingSave,
    /// With the number in the save's name.
    Saving(Job, u64),
    Loading(Job),
}

/// What the menu does next.
// There is no heap to box a job in.
#[expect(clippy::large_enum_variant)]
pub enum Next {
    Stay,
    Close,
    Work(Task),
}

/// Grants a wish. While the console is not `free`, only moving about is possible.
pub fn begin(wish: Wish, panel: &mut Panel, system: &mut System, is_free: bool) -> Result<Next> {
    panel.message = None;
    match wish {
        Wish::Do(Item::Close) => return Ok(Next::Close),
        Wish::Do(Item::Open(page)) if page != Page::Saves => panel.turn_to(page, system),
        Wish::Do(Item::StopScript) => Scripts::abandon(system),
        _ if !is_free => refuse!("a long command from the console is running"),
        Wish::Set(parameter, value) => {
            say(
                system,
                format_args!("set {} {}", parameter.name, parameter.show(value)),
            )?;
        }
        Wish::Do(item) => return act(item, panel, system),
    }
    Ok(Next::Stay)
}

fn act(item: Item, panel: &mut Panel, system: &mut System) -> Result<Next> {
    let job = match item {
        Item::Open(_) | Item::Save => {
            panel.shelf = Shelf::default();
            let is_save = matches!(item, Item::Save);
            return Ok(Next::Work(if is_save {
                Task::NamingSave
            } else {
                Task::ListingSaves
            }));
        }
        Item::Pause => return say(system, format_args!("pause")).map(|_| Next::Stay),
        Item::EndExhibit => return say(system, format_args!("exhibit off")).map(|_| Next::Stay),
        Item::Play => say(system, format_args!("play"))?,
        Item::Command(usage) => say(system, format_args!("{}", usage.name))?,
        Item::Scene(scene) => say_and_play(system, format_args!("scene {}", scene.name))?,
        Item::Restart => say_and_play(system, format_args!("restart"))?,
        Item::Reset => say_and_play(system, format_args!("reset"))?,
        Item::Preset(preset) => {
            say(system, format_args!("preset {}", preset.name))?;
            say_and_play(system, format_args!("restart"))?
        }
        Item::Load(index) => {
            let name = panel.shelf.name(index);
            say(system, format_args!("load \"{name}{SAVE_EXTENSION}\""))?
        }
        Item::StartExhibit => {
            Scripts::abandon(system);
            say(system, format_args!("exhibit"))?
        }
        Item::ResumeExhibit => {
            Exhibit::resume(system);
            None
        }
        Item::Gap | Item::Parameter(_) | Item::StopScript | Item::Close => return Ok(Next::Stay),
    };
    Ok(job.map_or(Next::Close, |job| Next::Work(Task::Loading(job))))
}

impl Task {
    /// Does the next slice.
    pub fn advance(mut self, panel: &mut Panel, system: &mut System) -> Result<Next> {
        let scene = system.stage.description().name;
        let is_done = match &mut self {
            Self::ListingSaves | Self::NamingSave => panel
                .shelf
                .scan(&mut system.devices.card, scene)?
                .is_ready(),
            Self::Saving(job, _) | Self::Loading(job) => {
                job.advance(system, &mut Discard)? != Progress::Running
            }
        };
        match self {
            _ if !is_done => return Ok(Next::Work(self)),
            Self::ListingSaves if panel.shelf.count() == 0 && !panel.shelf.has_unlisted() => {
                refuse!("the card has no saves yet")
            }
            Self::ListingSaves => panel.turn_to(Page::Saves, system),
            Self::NamingSave => {
                let number = core::mem::take(&mut panel.shelf).free_number();
                let job = say(system, format_args!("save {scene}-{number}"))?;
                return Ok(job.map_or(Next::Stay, |job| Next::Work(Self::Saving(job, number))));
            }
            Self::Saving(_, number) => {
                let done = Message::new(format_args!("saved as {scene}-{number}"));
                panel.message = Some((Ink::Green, done));
            }
            Self::Loading(_) => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

/// Runs a line, and tells the console so.
fn say(system: &mut System, text: fmt::Arguments) -> Outcome {
    let mut line = Line::new();
    line.write_fmt(text)
        .map_err(|_| failure!("that is too long for a command"))?;
    let job = commands::execute(system, line, &mut Discard)?;
    system.stage.run.note(format_args!("menu: {text}"));
    Ok(job)
}

/// Runs a line that starts something afresh, which nobody wants to find paused.
fn say_and_play(system: &mut System, text: fmt::Arguments) -> Outcome {
    let job = say(system, text)?;
    if system.stage.run.is_paused_by_user() {
        say(system, format_args!("play"))?;
    }
    Ok(job)
}

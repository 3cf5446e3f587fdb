//! The menu's pages. All that they offer comes from the tables that the console uses.

use super::shelf::{MOST_SAVES, Shelf};
use crate::commands::System;
use crate::console::Usage;
use crate::scenes::{Description, Parameter, Preset};

/// A scene that names no main parameters has this many of its first on the main page.
const UNNAMED_PARAMETERS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Main,
    Scenes,
    Presets,
    Parameters,
    Saves,
}

/// A row of a page.
#[derive(Clone, Copy)]
pub enum Item {
    /// An empty row, which cannot be chosen.
    Gap,
    Open(Page),
    Scene(&'static Description),
    Preset(&'static Preset),
    Parameter(&'static Parameter),
    /// One of the scene's own, which needs no arguments.
    Command(&'static Usage),
    Restart,
    Reset,
    Pause,
    Play,
    Save,
    /// The save at this place on the shelf.
    Load(usize),
    StartExhibit,
    ResumeExhibit,
    EndExhibit,
    StopScript,
    Close,
}

pub type Items = heapless::Vec<Item, { MOST_SAVES + 1 }>;

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Self::Main => "Back",
            Self::Scenes => "Scenes",
            Self::Presets => "Presets",
            Self::Parameters => "All parameters",
            Self::Saves => "Load",
        }
    }

    pub fn items(self, system: &System, shelf: &Shelf) -> Items {
        let (scene, settings) = (system.stage.description(), system.stage.run.settings());
        let mut items = Items::new();
        let mut add =
            |more: &mut dyn Iterator<Item = Item>| more.for_each(|item| _ = items.push(item));
        if self != Self::Main {
            add(&mut [Item::Open(Self::Main)].into_iter());
        }
        match self {
            Self::Main => add(&mut main_items(system)),
            Self::Scenes => add(&mut system.stage.descriptions().map(Item::Scene)),
            Self::Presets => add(&mut scene.presets.iter().map(Item::Preset)),
            Self::Parameters => add(&mut settings
                .parameters()
                .map(Item::Parameter)
                .chain([Item::Reset])),
            Self::Saves => add(&mut (0..shelf.count()).map(Item::Load)),
        }
        items
    }
}

fn main_items(system: &System) -> impl Iterator<Item = Item> {
    let stage = &system.stage;
    let (scene, settings) = (stage.description(), stage.run.settings());
    let presets = (!scene.presets.is_empty()).then_some(Item::Open(Page::Presets));
    let play = if stage.run.is_playing() {
        Item::Pause
    } else {
        Item::Play
    };
    let commands = stage.commands().filter(|usage| usage.arguments.is_empty());

    let named = scene
        .main_parameters
        .iter()
        .filter_map(|name| settings.find(name).ok());
    let unnamed = if scene.main_parameters.is_empty() {
        UNNAMED_PARAMETERS
    } else {
        0
    };
    let parameters = named.chain(settings.parameters().take(unnamed));

    let exhibit: &[_] = match system.exhibit.time_to_resume() {
        Some(_) => &[Item::ResumeExhibit, Item::EndExhibit],
        None => &[Item::StartExhibit],
    };
    [Item::Open(Page::Scenes)]
        .into_iter()
        .chain(presets)
        .chain([Item::Restart, play])
        .chain(commands.map(Item::Command))
        .chain([Item::Gap])
        .chain(parameters.map(Item::Parameter))
        .chain([
            Item::Open(Page::Parameters),
            Item::Gap,
            Item::Save,
            Item::Open(Page::Saves),
        ])
        .chain(exhibit.iter().copied())
        .chain(system.scripts.is_running().then_some(Item::StopScript))
        .chain([Item::Close])
}

impl Item {
    /// What its row says, and what the foot of the menu says while it is chosen.
    pub fn words(self, shelf: &Shelf) -> (&str, &'static str) {
        match self {
            Self::Gap => ("", ""),
            Self::Open(page) => (
                page.title(),
                match page {
                    Page::Main if shelf.has_unlisted() => {
                        "some saves are not listed; the console's load takes any"
                    }
                    Page::Main => "to the first page",
                    Page::Scenes => "go to another scene",
                    Page::Presets => "start again in another form",
                    Page::Parameters => "everything that can be set in this scene",
                    Page::Saves => "carry on from a save on the card",
                },
            ),
            Self::Scene(scene) => (scene.name, scene.help),
            Self::Preset(preset) => (preset.name, preset.help),
            Self::Parameter(parameter) => (parameter.name, parameter.help),
            Self::Command(usage) => (usage.name, usage.help),
            Self::Restart => (
                "Start again",
                "from the beginning, with the parameters as they are",
            ),
            Self::Reset => ("Defaults", "restore the parameters, and start again"),
            Self::Pause => ("Pause", "hold the scene still"),
            Self::Play => ("Play", "let the scene move on"),
            Self::Save => ("Save", "keep the scene on the card, under a new name"),
            Self::Load(index) => (
                shelf.name(index),
                "carry on from this save, in place of what is on the screen",
            ),
            Self::StartExhibit => (
                "Exhibit",
                "tour every scene for ever, in place of what is on the screen",
            ),
            Self::ResumeExhibit => (
                "Resume the exhibit",
                "as it does by itself, a minute after the last touch",
            ),
            Self::EndExhibit => (
                "End the exhibit",
                "so that it does not come back over your work",
            ),
            Self::StopScript => ("Stop the script", "one from the card is running"),
            Self::Close => ("Close", "so does the right button, or a click outside"),
        }
    }
}

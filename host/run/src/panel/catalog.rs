//! Learns the scenes, presets and parameters from the firmware, so that the page knows none of them.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use frazil_formats::colors::COLORS;
use serde_json::{Value, json};

use crate::runner::Target;
use crate::script::action_names;
use crate::{Error, Options, Session};

/// A reply's `name=value` lines.
pub type Settings = BTreeMap<String, String>;

/// What the firmware says of one scene.
pub struct Catalog {
    /// As the page gets it.
    pub message: Value,
    pub defaults: Settings,
    /// What each preset sets.
    pub presets: BTreeMap<String, Settings>,
    pub looks_around: bool,
}

impl Catalog {
    /// Asks about the scene that is on, and returns its name too.
    pub fn ask(board: &mut dyn Target) -> Result<(String, Self), Error> {
        let mut ask = |line: &str| board.ask_quietly(line).map(|reply| reply.body);
        let status = settings(&ask("status")?);
        let scene = status.get("scene").cloned().unwrap_or_default();
        let parameters = table(&ask("params")?);
        let default =
            |row: &Settings| Some((row.get("name")?.clone(), row.get("default")?.clone()));
        let defaults = parameters.iter().filter_map(default).collect();

        let list = ask("preset")?;
        let mut presets = BTreeMap::new();
        for name in names(&list) {
            presets.insert(name.to_owned(), settings(&ask(&format!("help {name}"))?));
        }

        let (help, tables) = (ask("help")?, ask("help dump")?);
        let commands = help
            .lines()
            .take_while(|line| line.starts_with(char::is_lowercase));
        let commands = commands.filter_map(first_word).chain(action_names());
        let colors = COLORS.map(|(name, rgb)| (name, format!("#{rgb:06x}")));
        let message = json!({
            "topic": "catalog",
            "scene": scene,
            "scenes": described(&ask("scenes")?),
            "presets": described(&list),
            "parameters": parameters,
            "commands": Vec::from_iter(commands),
            "tables": Vec::from_iter(tables.lines().skip(1).filter_map(first_word)),
            "colors": Value::from_iter(colors),
        });
        let catalog = Self {
            message,
            defaults,
            presets,
            looks_around: looks_around(&status),
        };
        Ok((scene, catalog))
    }
}

/// Visits every scene of the built-in firmware, `first` before the rest, on a board of its own.
/// The answers take half a second on the wire, and a busy scene would make that many seconds.
pub fn scout(first: String) -> Receiver<(String, Catalog)> {
    let (sender, found) = mpsc::channel();
    thread::spawn(move || {
        let mut board = Session::boot(Options::default())?;
        let list = board.run("pause\n scenes")?;
        let mut scenes = Vec::from_iter(names(&list));
        scenes.sort_by_key(|&scene| scene != first);
        for scene in scenes {
            board.run(&format!("scene {scene}"))?;
            sender
                .send(Catalog::ask(&mut board)?)
                .map_err(Error::line)?;
        }
        Ok::<(), Error>(())
    });
    found
}

/// A scene with a camera turns it by the mouse.
pub fn looks_around(status: &Settings) -> bool {
    status.contains_key("camera_yaw")
}

pub fn settings(body: &str) -> Settings {
    let pairs = body.lines().filter_map(|line| line.split_once('='));
    pairs
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

fn first_word(line: &str) -> Option<&str> {
    line.split_whitespace().next()
}

/// Reads the names of `name: help` lines.
fn names(body: &str) -> impl Iterator<Item = &str> {
    body.lines().filter_map(|line| line.split(':').next())
}

/// Reads `name: help` lines.
fn described(body: &str) -> Vec<Value> {
    let pairs = body.lines().filter_map(|line| line.split_once(':'));
    pairs
        .map(|(name, help)| json!({"name": name.trim(), "help": help.trim()}))
        .collect()
}

/// Reads CSV with a header.
fn table(body: &str) -> Vec<Settings> {
    let mut reader = csv::Reader::from_reader(body.as_bytes());
    reader.deserialize().flatten().collect()
}

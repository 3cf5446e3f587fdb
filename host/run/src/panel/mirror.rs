//! What the page's controls show: the scene, its parameters, and what the console is doing.
//!
//! An `ok` on the wire says what a command did, so the page need not wait for a slow board to be
//! asked. `@watch` brings all the rest, and has the last word.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use frazil_board::Board;
use serde_json::json;

use super::catalog::{self, Catalog, Settings};
use super::hub::Hub;
use crate::Error;
use crate::session::{Observer, Question};
use crate::wire::Event;

/// A command that may go on for long is shown as doing so after this.
const PATIENCE: Duration = Duration::from_millis(120);

/// Where the catalogs come from.
enum Source {
    /// A second board, once a page needs it.
    ScoutToSend,
    Scout(Receiver<(String, Catalog)>),
    /// The board itself, which may hold any firmware.
    Board,
}

pub struct Mirror {
    hub: Arc<Hub>,
    source: Source,
    catalogs: BTreeMap<String, Catalog>,
    /// The scene whose catalog the pages have.
    shown: Option<String>,
    scene: Option<String>,
    values: Settings,
    is_paused: bool,
    has_picture: bool,
    /// `None` from a change of scene until the new one is known.
    looks_around: Option<bool>,
    /// The words of the command that is running, and when it began.
    running: Option<(Vec<String>, Instant)>,
}

impl Mirror {
    pub fn new(hub: Arc<Hub>, firmware_is_built_in: bool) -> Self {
        Self {
            hub,
            source: match firmware_is_built_in {
                true => Source::ScoutToSend,
                false => Source::Board,
            },
            catalogs: BTreeMap::new(),
            shown: None,
            scene: None,
            values: Settings::new(),
            is_paused: false,
            has_picture: true,
            looks_around: Some(false),
            running: None,
        }
    }

    /// Whether only the board itself can tell of the scene that is on.
    pub fn lacks_catalog(&self) -> bool {
        matches!(self.source, Source::Board) && self.scene.is_some() && self.catalog().is_none()
    }

    pub fn learn(&mut self, scene: String, catalog: Catalog) {
        self.scene = Some(scene.clone());
        self.catalogs.insert(scene, catalog);
        self.publish();
    }

    pub fn long_command(&self) -> Option<String> {
        let (words, start) = self.running.as_ref()?;
        let is_open_ended = matches!(self.words()[..], ["step", _, ..] | ["dump" | "run", ..]);
        (is_open_ended && start.elapsed() >= PATIENCE).then(|| words.join(" "))
    }

    pub fn may_look_around(&self) -> bool {
        self.looks_around != Some(false) || self.is_changing_scene()
    }

    fn is_changing_scene(&self) -> bool {
        matches!(self.words()[..], ["scene" | "load" | "reboot", ..])
    }

    fn words(&self) -> Vec<&str> {
        let words = self.running.iter().flat_map(|(words, _)| words);
        words.map(String::as_str).collect()
    }

    fn catalog(&self) -> Option<&Catalog> {
        self.catalogs.get(self.scene.as_ref()?)
    }

    fn follow(&mut self, event: &Event) {
        match event {
            Event::Echo(line) => {
                let words = line.split_whitespace().map(str::to_lowercase);
                self.running = Some((words.collect(), Instant::now()));
            }
            Event::Ok => self.take_effect(),
            Event::Error(_) | Event::Crash(_) | Event::Banner(_) | Event::Prompt => {
                self.running = None;
            }
            Event::Body(_) | Event::Note(_) => {}
        }
    }

    fn take_effect(&mut self) {
        let (words, _) = self.running.take().unwrap_or((Vec::new(), Instant::now()));
        match Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["scene", name, ..] => self.enter(name),
            ["load", ..] => self.looks_around = None,
            ["reset", ..] | ["clear", "all", ..] => self.restore_defaults(),
            ["set", name, value, ..] => drop(self.values.insert(name.into(), value.into())),
            ["preset", name, ..] => {
                let preset = self.catalog().and_then(|known| known.presets.get(name));
                self.values.extend(preset.cloned().unwrap_or_default());
            }
            ["pause" | "step", ..] => self.is_paused = true,
            ["play", ..] => self.is_paused = false,
            _ => {}
        }
    }

    fn enter(&mut self, scene: &str) {
        self.scene = Some(scene.to_owned());
        self.looks_around = self.catalog().map(|catalog| catalog.looks_around);
        self.values.clear();
        self.restore_defaults();
    }

    fn restore_defaults(&mut self) {
        if let Some(catalog) = self.catalog() {
            self.values = catalog.defaults.clone();
        }
    }

    fn take_status(&mut self, status: &Settings) {
        let Some(scene) = status.get("scene") else {
            return;
        };
        if self.scene.as_ref() != Some(scene) {
            self.enter(scene);
        }
        let says = |name, value| status.get(name).is_some_and(|said| said == value);
        (self.is_paused, self.has_picture) = (says("paused", "true"), says("fpga", "ready"));
        self.looks_around = Some(catalog::looks_around(status));
    }

    /// Says whether there was news.
    fn hear_scout(&mut self) -> bool {
        if matches!(self.source, Source::ScoutToSend) && self.hub.is_watched() {
            self.source = Source::Scout(catalog::scout(self.scene.clone().unwrap_or_default()));
        }
        let Source::Scout(found) = &self.source else {
            return false;
        };
        match found.try_recv() {
            Ok((scene, catalog)) => self.catalogs.insert(scene, catalog).is_none(),
            Err(TryRecvError::Empty) => false,
            Err(TryRecvError::Disconnected) => {
                self.source = Source::Board;
                false
            }
        }
    }

    fn publish(&mut self) {
        if self.shown != self.scene
            && let Some(catalog) = self.catalog()
        {
            self.hub.publish("catalog", catalog.message.clone());
            self.shown = self.scene.clone();
        }
        let state = json!({
            "topic": "state",
            "scene": self.scene,
            "values": self.values,
            "paused": self.is_paused,
            "picture": self.has_picture,
            "changing": self.is_changing_scene() || self.shown != self.scene,
            "busy": self.long_command(),
        });
        self.hub.publish("state", state);
    }
}

impl Observer for Rc<RefCell<Mirror>> {
    fn wire(&mut self, _: &[u8], events: &[Event]) -> Result<(), Error> {
        let mut mirror = self.borrow_mut();
        for event in events
            .iter()
            .filter(|event| !matches!(event, Event::Body(_)))
        {
            mirror.follow(event);
            mirror.publish();
        }
        Ok(())
    }

    fn watched(&mut self, question: Question, body: &str) {
        let mut mirror = self.borrow_mut();
        match question {
            Question::Status => mirror.take_status(&catalog::settings(body)),
            Question::Values => mirror.values = catalog::settings(body),
            Question::History => return,
        }
        mirror.publish();
    }

    fn frame(&mut self, _: &mut Board) -> Result<(), Error> {
        let mut mirror = self.borrow_mut();
        if mirror.hear_scout() || mirror.running.is_some() {
            mirror.publish();
        }
        Ok(())
    }
}

//! What the board's thread and the pages' threads share.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use frazil_fabric::Picture;
use serde_json::{Value, json};

use crate::live::Request;

/// How much of the console a page that opens later gets to see.
const TRANSCRIPT_LINES: usize = 300;

/// A job for the thread that writes to one page.
#[derive(Clone)]
pub enum Outgoing {
    Message(Value),
    /// A file for the user to keep.
    Download(Arc<[u8]>),
    PictureChanged,
    /// The page has drawn a picture, and can take another.
    PictureDrawn,
}

pub struct Hub {
    pub requests: Sender<Request>,
    change_expected: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    pages: BTreeMap<u64, Sender<Outgoing>>,
    pages_opened: u64,
    /// The latest message under each key, for pages that open later.
    retained: BTreeMap<String, Value>,
    transcript: VecDeque<Value>,
    picture: Arc<Picture>,
    is_filming: bool,
    /// The page that last started or stopped a GIF.
    film_for: u64,
    /// A finished GIF, until a page says that it has it.
    unclaimed: Option<Arc<[u8]>>,
}

impl State {
    fn broadcast(&mut self, job: &Outgoing) {
        self.pages.retain(|_, page| page.send(job.clone()).is_ok());
    }
}

impl Hub {
    pub fn new(requests: Sender<Request>) -> Self {
        Self {
            requests,
            change_expected: AtomicBool::default(),
            state: Mutex::default(),
        }
    }

    /// Brings a page up to date and keeps it so. Returns what [`Hub::leave`] takes.
    pub fn join(&self, page: Sender<Outgoing>) -> u64 {
        self.expect_change();
        let mut state = self.state();
        let history = state.retained.values().chain(&state.transcript);
        let history = history.cloned().map(Outgoing::Message);
        let gif = state.unclaimed.clone().map(Outgoing::Download);
        // A page that has gone already is dropped at the next broadcast.
        let _ = history
            .chain([Outgoing::PictureChanged])
            .chain(gif)
            .try_for_each(|job| page.send(job));
        state.pages_opened += 1;
        let number = state.pages_opened;
        state.pages.insert(number, page);
        number
    }

    pub fn leave(&self, number: u64) {
        self.state().pages.remove(&number);
    }

    /// Gives a job to one page, if it is still open.
    pub fn send(&self, number: u64, job: Outgoing) {
        if let Some(page) = self.state().pages.get(&number) {
            let _ = page.send(job);
        }
    }

    /// Starts or stops the GIF, which goes on whatever becomes of `page`.
    pub fn film(&self, on: bool, page: u64) {
        let mut state = self.state();
        (state.is_filming, state.film_for) = (on, page);
    }

    pub fn is_filming(&self) -> bool {
        self.state().is_filming
    }

    /// Offers a GIF to the page that asked for it, or else to another, now or when one opens.
    pub fn offer(&self, gif: Arc<[u8]>) {
        let mut state = self.state();
        let page = state.pages.get(&state.film_for);
        if let Some(page) = page.or(state.pages.values().next()) {
            let _ = page.send(Outgoing::Download(Arc::clone(&gif)));
        }
        (state.is_filming, state.unclaimed) = (false, Some(gif));
    }

    pub fn claim(&self) -> Option<Arc<[u8]>> {
        self.state().unclaimed.take()
    }

    pub fn is_watched(&self) -> bool {
        !self.state().pages.is_empty()
    }

    /// Sends `message`, unless it is what was last sent under `key`.
    pub fn publish(&self, key: &str, message: Value) {
        let mut state = self.state();
        if state.retained.get(key) != Some(&message) {
            state.broadcast(&Outgoing::Message(message.clone()));
            state.retained.insert(key.to_owned(), message);
        }
    }

    /// Adds a line to the console's transcript.
    pub fn log(&self, kind: &str, text: &str) {
        let message = json!({"topic": "line", "kind": kind, "text": text});
        let mut state = self.state();
        state.broadcast(&Outgoing::Message(message.clone()));
        if state.transcript.len() == TRANSCRIPT_LINES {
            state.transcript.pop_front();
        }
        state.transcript.push_back(message);
    }

    /// Sends the picture if it is new, and says whether it was.
    pub fn show(&self, picture: Picture) -> bool {
        let is_new = *self.picture() != picture;
        if is_new {
            let mut state = self.state();
            state.picture = Arc::new(picture);
            state.broadcast(&Outgoing::PictureChanged);
        }
        is_new
    }

    pub fn picture(&self) -> Arc<Picture> {
        Arc::clone(&self.state().picture)
    }

    pub fn expect_change(&self) {
        self.change_expected.store(true, Ordering::Relaxed);
    }

    pub fn take_expectation(&self) -> bool {
        self.change_expected.swap(false, Ordering::Relaxed)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! A virtual board that is switched on, with the host's end of its serial cable.

mod actions;
mod clock;
mod console;
mod monitor;
mod pointer;
mod readouts;
mod trace;
mod watch;

use std::io;
use std::time::Duration;

use frazil_board::{Board, Config, Program};
use frazil_fabric::Picture;

use crate::files::Draft;
use crate::runner::{Output, Runner};
use crate::script::{Point, Script};
use crate::wire::{Dialogue, Event};
use crate::{Animation, Error, FIRMWARE};

pub use clock::{FRAME, outcome_of, run_board};
pub use monitor::{MONITOR_SIZE, SCREENSHOT_FRAMES, encode_png};
pub use png::Compression;
pub use watch::{Question, has_history};

/// How to set up a session.
pub struct Options {
    /// The board: its program, card and FPGA.
    pub board: Config,
    /// The emulated time after which the session gives up.
    pub timeout: Option<Duration>,
}

/// The built-in firmware, on a board with our design in its FPGA and no card.
impl Default for Options {
    fn default() -> Self {
        Self::with_elf(FIRMWARE.to_vec())
    }
}

impl Options {
    /// The default board, running another program.
    pub fn with_elf(elf: Vec<u8>) -> Self {
        Self {
            board: Config::new(Program::Elf(elf)),
            timeout: None,
        }
    }
}

/// Something that watches a session as it runs, such as a terminal or the panel. An error ends
/// whatever the session is doing.
pub trait Observer {
    /// The UART has sent `bytes`, which complete `events`.
    fn wire(&mut self, _bytes: &[u8], _events: &[Event]) -> Result<(), Error> {
        Ok(())
    }

    /// A command has ended, and its last line is about to be passed on.
    fn answering(&mut self, _board: &mut Board) {}

    /// The firmware has answered one of `@watch`'s questions.
    fn watched(&mut self, _question: Question, _body: &str) {}

    /// A video frame has ended.
    fn frame(&mut self, _board: &mut Board) -> Result<(), Error> {
        Ok(())
    }

    /// The session is over.
    fn finish(&mut self, _board: &mut Board) -> Result<(), Error> {
        Ok(())
    }
}

/// Advances the board by a duration. A debugger puts its own in place of [`run_board`].
pub type Driver = Box<dyn FnMut(&mut Board, Duration) -> Result<(), Error>>;

/// A running virtual board, worked through its console and its pins alone.
pub struct Session {
    board: Board,
    driver: Driver,
    observers: Vec<Box<dyn Observer>>,
    clock: clock::Clock,
    dialogue: Dialogue,
    backlog: console::Backlog,
    /// Whether the exchange under way is kept from the observers.
    quiet: bool,
    /// Where the firmware's cursor is, if that follows from what the mouse has sent.
    cursor: Option<Point>,
    recording: Option<Animation<Draft>>,
    /// Whether it takes the frames that pass while a command runs.
    records_commands: bool,
    trace: trace::Trace,
    watch: watch::Watch,
    runner: Runner,
    notes: Vec<String>,
}

impl Session {
    /// Switches the board on and waits for the prompt.
    pub fn boot(options: Options) -> Result<Self, Error> {
        let mut session = Self::power_on(options)?;
        session.wait_for_boot()?;
        Ok(session)
    }

    /// Switches the board on, but lets no time pass.
    pub fn power_on(options: Options) -> Result<Self, Error> {
        let board = Board::new(options.board).map_err(Error::usage)?;
        Ok(Self {
            clock: clock::Clock::new(options.timeout),
            board,
            driver: Box::new(run_board),
            observers: Vec::new(),
            dialogue: Dialogue::default(),
            backlog: console::Backlog::default(),
            quiet: false,
            cursor: None,
            recording: None,
            records_commands: true,
            trace: trace::Trace::default(),
            watch: watch::Watch::default(),
            runner: Runner::default(),
            notes: Vec::new(),
        })
    }

    /// Runs one or more script lines, and returns the bodies of their replies.
    pub fn run(&mut self, lines: &str) -> Result<String, Error> {
        let mut runner = std::mem::take(&mut self.runner);
        let mut collected = Collected::default();
        let outcome = runner.run(Script::from_text(lines), self, &mut collected);
        self.runner = runner;
        self.notes.extend(collected.notes);
        outcome.map(|()| collected.bodies)
    }

    /// The `note: …` and `crash: …` lines since the last call.
    pub fn notes(&mut self) -> Vec<String> {
        self.notes.extend(self.dialogue.take_notes());
        std::mem::take(&mut self.notes)
    }

    /// The board itself. Time should pass through the session, or it misses what the UART sends.
    pub fn board(&mut self) -> &mut Board {
        &mut self.board
    }

    /// What the monitor shows once it has caught up, as `@screenshot` would save it.
    pub fn picture(&mut self) -> Result<Picture, Error> {
        self.pass_frames(SCREENSHOT_FRAMES)?;
        Ok(self.board.fabric_mut().picture())
    }

    /// Adds an observer. They are called in the order in which they were added.
    pub fn observe(&mut self, observer: impl Observer + 'static) {
        self.observers.push(Box::new(observer));
    }

    /// Replaces the way in which the board is advanced.
    pub fn set_driver(&mut self, driver: Driver) {
        self.driver = driver;
    }

    /// Completes the files that are still being written.
    pub fn finish(mut self) -> Result<(), Error> {
        let mut outcome = self.stop_recording().and(self.finish_trace());
        for observer in &mut self.observers {
            outcome = outcome.and(observer.finish(&mut self.board));
        }
        outcome
    }
}

#[derive(Default)]
struct Collected {
    bodies: String,
    notes: Vec<String>,
}

impl Output for Collected {
    fn body(&mut self, text: &str) -> io::Result<()> {
        self.bodies.push_str(text);
        Ok(())
    }

    fn note(&mut self, note: &str) {
        self.notes.push(note.to_owned());
    }

    fn failure(&mut self, error: &Error) {
        self.notes.push(format!("error: {error}"));
    }
}

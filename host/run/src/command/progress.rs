//! Shows that a long headless run is alive, if standard error is a terminal.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use frazil_board::Board;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::runner::{Output, StandardStreams};
use crate::script::Line;
use crate::session::Observer;
use crate::{Error, Session};

/// A run that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

/// The standard streams, with a status line that makes way for whatever is printed.
#[derive(Clone)]
pub struct Progress(Rc<RefCell<State>>);

struct State {
    started: Instant,
    line: String,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn attach(session: &mut Session) -> Self {
        let progress = Self(Rc::new(RefCell::new(State {
            started: Instant::now(),
            line: "booting".into(),
            bar: None,
        })));
        session.observe(progress.clone());
        progress
    }

    fn make_way<T>(&self, print: impl FnOnce(&mut StandardStreams) -> T) -> T {
        match &self.0.borrow().bar {
            Some(bar) => bar.suspend(|| print(&mut StandardStreams)),
            None => print(&mut StandardStreams),
        }
    }
}

impl Observer for Progress {
    fn frame(&mut self, board: &mut Board) -> Result<(), Error> {
        let State { started, line, bar } = &mut *self.0.borrow_mut();
        if started.elapsed() < PATIENCE {
            return Ok(());
        }
        // An unfinished bar wipes itself when it is dropped.
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{elapsed:>4}  {wide_msg}");
            ProgressBar::new_spinner()
                .with_style(style.expect("the template is valid"))
                .with_elapsed(started.elapsed())
        });
        if !bar.is_hidden() {
            let instructions: u64 = board.stats().instructions.iter().sum();
            bar.set_message(format!(
                "{:.1} s emulated, {} M instructions  {line}",
                board.now().as_secs_f64(),
                HumanCount(instructions / 1_000_000),
            ));
        }
        Ok(())
    }
}

impl Output for Progress {
    fn begin(&mut self, line: &Line) {
        self.0.borrow_mut().line = format!("{}: {}", line.place, line.text.escape_debug());
    }

    fn body(&mut self, text: &str) -> io::Result<()> {
        self.make_way(|streams| streams.body(text))
    }

    fn note(&mut self, note: &str) {
        self.make_way(|streams| streams.note(note));
    }

    fn failure(&mut self, error: &Error) {
        self.make_way(|streams| streams.failure(error));
    }
}

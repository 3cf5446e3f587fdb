//! The conversation on the console: a line comes in, runs, and is answered.

use core::time::Duration;

use crate::commands::{self, Job, Outcome, Progress, System};
use crate::console::editor::Editor;
use crate::console::inbox::{Inbox, Received};
use crate::console::{Output, Terminal};
use crate::hps::timer::Instant;
use crate::hps::{reset, uart};
use crate::{Result, failure};

/// Nothing new starts until the UART can take this much, so that replies seldom wait for it.
const ROOM_FOR_A_REPLY: usize = 8 * 1024;
/// No new line starts later than this into a turn, so that the scene moves on during a paste.
const TURN: Duration = Duration::from_millis(4);
/// Bytes edited between two looks at the clock.
const BYTES_IN_SLICE: usize = 64;

#[derive(Default)]
pub struct Shell {
    editor: Editor,
    job: Option<Job>,
}

impl Shell {
    /// Prints the notices from start-up and the first prompt, or goes on with `first` instead.
    pub fn open(&mut self, system: &mut System, first: Option<Job>) {
        print_notices(system);
        self.job = first;
        if self.is_at_prompt() {
            self.editor.show(&mut Terminal);
        }
    }

    pub fn is_at_prompt(&self) -> bool {
        self.job.is_none()
    }

    pub fn freezes_scene(&self) -> bool {
        self.job.as_ref().is_some_and(Job::freezes_scene)
    }

    pub fn has_work(&self) -> bool {
        uart::room() >= ROOM_FOR_A_REPLY
            && (self.job.is_some() || !uart::with_inbox(|inbox| inbox.is_empty()))
    }

    /// Takes one turn: a slice of the job, or as many waiting lines as there is time for.
    pub fn serve(&mut self, system: &mut System) {
        if uart::room() < ROOM_FOR_A_REPLY {
            return;
        }
        let end = Instant::now() + TURN;
        loop {
            if self.is_at_prompt() {
                self.interject_notices(system);
                self.read(system);
            }
            self.advance_job(system);
            if !self.is_at_prompt() || !self.has_work() || Instant::now() >= end {
                return;
            }
        }
    }

    fn read(&mut self, system: &mut System) {
        for received in core::iter::from_fn(|| uart::with_inbox(Inbox::pop)).take(BYTES_IN_SLICE) {
            let candidates = |earlier: &str| commands::candidates(&system.stage, earlier);
            if let Some(line) = self.editor.feed(received, &mut Terminal, candidates) {
                let outcome = line.and_then(|line| commands::execute(system, line, &mut Terminal));
                return self.begin(outcome, system);
            }
        }
    }

    fn begin(&mut self, outcome: Outcome, system: &mut System) {
        match outcome {
            Ok(Some(job)) => self.job = Some(job),
            outcome => self.answer(outcome.map(drop), system),
        }
    }

    fn advance_job(&mut self, system: &mut System) {
        let Some(job) = &mut self.job else { return };
        match job.advance(system, &mut Terminal) {
            Ok(Progress::Running) if self.is_interrupted() => {
                self.job.iter().for_each(|job| job.abandon(system));
                self.answer(Err(failure!("interrupted")), system);
            }
            Ok(Progress::Running) => print_notices(system),
            Ok(Progress::Reboot) => {
                writeln!(Terminal, "ok");
                defmt::info!("reboot");
                uart::flush();
                reset::restart();
            }
            outcome => self.answer(outcome.map(drop), system),
        }
    }

    fn is_interrupted(&mut self) -> bool {
        self.finish_line_ending();
        uart::with_inbox(Inbox::take_interrupt)
    }

    fn has_more_input(&mut self) -> bool {
        self.finish_line_ending();
        !uart::with_inbox(|inbox| inbox.is_empty())
    }

    /// Takes the LF of a CRLF, which belongs to the line before and not to what follows.
    fn finish_line_ending(&mut self) {
        if self.editor.is_after_return() && uart::with_inbox(Inbox::skip_line_feed) {
            self.editor
                .feed(Received::Byte(b'\n'), &mut Terminal, |_| Default::default());
        }
    }

    /// Draws first, so that the screen shows the result by the time `ok` arrives. During play or
    /// a paste that is left to the next frame, since a picture can take far longer than a line.
    fn answer(&mut self, mut outcome: Result, system: &mut System) {
        let is_unprompted = self.job.take().is_some_and(|job| job.is_unprompted());
        if !self.has_more_input() && !system.stage.context.is_playing() {
            outcome = outcome.and(system.stage.present());
        }
        print_notices(system);
        match outcome {
            Ok(()) if is_unprompted => {}
            Err(error) if is_unprompted => writeln!(Terminal, "note: {error}"),
            Ok(()) => writeln!(Terminal, "ok"),
            Err(error) => writeln!(Terminal, "error: {error}"),
        }
        self.editor.show(&mut Terminal);
    }

    fn interject_notices(&mut self, system: &mut System) {
        if system.stage.context.has_notice() {
            self.editor.hide(&mut Terminal);
            print_notices(system);
            self.editor.show(&mut Terminal);
        }
    }
}

fn print_notices(system: &mut System) {
    while let Some(notice) = system.stage.context.take_notice() {
        writeln!(Terminal, "note: {notice}");
    }
}

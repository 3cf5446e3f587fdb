//! The conversation on the console: a line comes in, runs, and is answered.

use core::time::Duration;

use frazil_hal::timer::Instant;

use crate::commands::{self, Exhibit, Job, Outcome, Progress, System};
use crate::console::editor::Editor;
use crate::console::inbox::Received;
use crate::console::{Line, Output, Terminal};
use crate::{Result, failure};

/// Nothing new starts until the UART can take this much, so that replies seldom wait for it.
const ROOM_FOR_A_REPLY: usize = 8 * 1024;
/// No new line starts later than this into a turn, so that the scene moves on during a paste.
const TURN: Duration = Duration::from_millis(4);
/// Bytes edited between two looks at the clock.
const BYTES_IN_SLICE: usize = 64;

pub struct Shell {
    terminal: Terminal,
    editor: Editor,
    job: Option<Job>,
    is_used: bool,
}

impl Shell {
    pub fn new(terminal: Terminal) -> Self {
        Self {
            terminal,
            editor: Editor::default(),
            job: None,
            is_used: false,
        }
    }

    /// Prints the notices from start-up and the first prompt, or goes on with `first` instead.
    pub fn open(&mut self, system: &mut System, first: Option<Job>) {
        self.print_notices(system);
        self.job = first;
        if self.is_at_prompt() {
            self.editor.show(&mut self.terminal);
        }
    }

    /// Whether a line has been typed since start-up.
    pub fn is_used(&self) -> bool {
        self.is_used
    }

    fn is_at_prompt(&self) -> bool {
        self.job.is_none()
    }

    pub fn lets_scene_play(&self) -> bool {
        self.job.as_ref().is_none_or(Job::is_waiting)
    }

    pub fn freezes_scene(&self) -> bool {
        self.job.as_ref().is_some_and(Job::freezes_scene)
    }

    pub fn has_work(&self) -> bool {
        let job = self.job.as_ref();
        self.terminal.room() >= ROOM_FOR_A_REPLY
            && job.map_or_else(|| self.terminal.has_input(), |job| !job.is_waiting())
    }

    /// Takes one turn: a slice of the job, or as many waiting lines as there is time for.
    pub fn serve(&mut self, system: &mut System) {
        if self.terminal.room() < ROOM_FOR_A_REPLY {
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
        for _ in 0..BYTES_IN_SLICE {
            let Some(received) = self.terminal.inbox().pop() else {
                return;
            };
            let candidates = |earlier: &str| commands::candidates(&system.stage, earlier);
            if let Some(line) = self.editor.feed(received, &mut self.terminal, candidates) {
                let outcome = line.and_then(|line| self.execute(line, system));
                return self.begin(outcome, system);
            }
        }
    }

    fn execute(&mut self, line: Line, system: &mut System) -> Outcome {
        self.is_used = true;
        let ends_exhibit = Exhibit::is_ended_by(&line);
        let job = commands::execute(system, line, &mut self.terminal)?;
        if ends_exhibit {
            Exhibit::end(system);
        }
        Ok(job)
    }

    fn begin(&mut self, outcome: Outcome, system: &mut System) {
        match outcome {
            Ok(Some(job)) => self.job = Some(job),
            outcome => self.answer(outcome.map(drop), system),
        }
    }

    fn advance_job(&mut self, system: &mut System) {
        let Some(job) = &mut self.job else { return };
        match job.advance(system, &mut self.terminal) {
            Ok(Progress::Running) if self.is_interrupted() => {
                self.job.iter().for_each(|job| job.abandon(system));
                self.answer(Err(failure!("interrupted")), system);
            }
            Ok(Progress::Running) => self.print_notices(system),
            Ok(Progress::Reboot) => {
                writeln!(self.terminal, "ok");
                defmt::info!("reboot");
                self.terminal.flush();
                // A sensor that is cut off in mid-byte would hold its bus.
                system.devices.accelerometers.stop();
                system.reset.reboot();
            }
            outcome => self.answer(outcome.map(drop), system),
        }
    }

    fn is_interrupted(&mut self) -> bool {
        self.finish_line_ending();
        self.terminal.inbox().take_interrupt()
    }

    fn has_more_input(&mut self) -> bool {
        self.finish_line_ending();
        self.terminal.has_input()
    }

    /// Takes the LF of a CRLF, which belongs to the line before and not to what follows.
    fn finish_line_ending(&mut self) {
        if self.editor.is_after_return() && self.terminal.inbox().skip_line_feed() {
            self.editor
                .feed(Received::Byte(b'\n'), &mut self.terminal, |_| {
                    Default::default()
                });
        }
    }

    /// Draws first, so that the screen shows the result by the time `ok` arrives. During play or
    /// a paste that is left to the next frame, since a picture can take far longer than a line.
    fn answer(&mut self, mut outcome: Result, system: &mut System) {
        let is_unprompted = self.job.take().is_some_and(|job| job.is_unprompted());
        if !self.has_more_input() && !system.stage.run.is_playing() {
            outcome = outcome.and(system.stage.present(&mut system.devices));
        }
        self.print_notices(system);
        match outcome {
            Ok(()) if is_unprompted => {}
            Err(error) if is_unprompted => writeln!(self.terminal, "note: {error}"),
            Ok(()) => writeln!(self.terminal, "ok"),
            Err(error) => writeln!(self.terminal, "error: {error}"),
        }
        self.editor.show(&mut self.terminal);
    }

    fn interject_notices(&mut self, system: &mut System) {
        if system.stage.run.has_notice() {
            self.editor.hide(&mut self.terminal);
            self.print_notices(system);
            self.editor.show(&mut self.terminal);
        }
    }

    fn print_notices(&mut self, system: &mut System) {
        while let Some(notice) = system.stage.run.take_notice() {
            writeln!(self.terminal, "note: {notice}");
        }
    }
}

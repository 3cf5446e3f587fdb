//! Lets emulated time pass.
//!
//! Time always passes in the same ticks, whatever is being waited for and whoever is watching.
//! That is why a recorded session replays instruction for instruction.

use std::time::Duration;

use frazil_board::{Board, Fault, Fpga, Stop};
use frazil_fabric::{CLOCK_HZ, FRAME_CLOCKS};

use super::Session;
use crate::{Error, ErrorKind};

/// The length of one video frame.
pub const FRAME: Duration = fabric_time(FRAME_CLOCKS);

/// How often the host looks at the UART: about twelve characters' time.
const TICK: Duration = fabric_time(FRAME_CLOCKS / 16);

const fn fabric_time(clocks: u64) -> Duration {
    Duration::from_nanos(clocks * 1_000_000_000 / CLOCK_HZ)
}

pub(super) struct Clock {
    timeout: Option<Duration>,
    frame_end: Duration,
    frames: u64,
}

impl Clock {
    pub(super) fn new(timeout: Option<Duration>) -> Self {
        Self {
            timeout,
            frame_end: FRAME,
            frames: 0,
        }
    }
}

/// Advances the board with no debugger attached.
pub fn run_board(board: &mut Board, duration: Duration) -> Result<(), Error> {
    outcome_of(board.run_for(duration))
}

/// Whatever ends a run of the board before its time is an error.
pub fn outcome_of(stop: Result<Stop, Fault>) -> Result<(), Error> {
    match stop {
        Ok(Stop::Elapsed) => Ok(()),
        Ok(Stop::Exited(status)) => Err(Error::new(
            ErrorKind::Exited(status),
            format_args!("the program exited with status {status}"),
        )),
        Ok(Stop::PowerCut) => Err(Error::new(ErrorKind::Fault, "the power was cut")),
        Ok(Stop::Breakpoint { core }) => Err(Error::new(
            ErrorKind::Fault,
            format_args!("core {core} stopped at a breakpoint"),
        )),
        Err(fault) => Err(Error::new(ErrorKind::Fault, fault)),
    }
}

impl Session {
    /// How many video frames have ended since the session began.
    pub fn frames(&self) -> u64 {
        self.clock.frames
    }

    /// Runs until `count` more frames have ended.
    pub fn pass_frames(&mut self, count: u32) -> Result<(), Error> {
        let last = self.clock.frames + u64::from(count);
        while self.clock.frames < last {
            self.tick()?;
        }
        Ok(())
    }

    /// Runs until `condition` holds, or for `limit` at most, and says whether it held.
    pub fn pass_until(
        &mut self,
        limit: Duration,
        mut condition: impl FnMut(&mut Self) -> bool,
    ) -> Result<bool, Error> {
        let start = self.board.now();
        while !condition(self) {
            if self.board.now() - start >= limit {
                return Ok(false);
            }
            self.tick()?;
        }
        Ok(true)
    }

    /// Runs for about a millisecond.
    pub fn tick(&mut self) -> Result<(), Error> {
        let now = self.board.now();
        if let Some(timeout) = self.clock.timeout.filter(|&timeout| now >= timeout) {
            let seconds = timeout.as_secs_f64();
            let message = format!("gave up after {seconds} s of emulated time");
            return Err(Error::new(ErrorKind::Timeout, message));
        }

        self.keep_watch();
        let duration = TICK.min(self.clock.frame_end.saturating_sub(now));
        let outcome = (self.driver)(&mut self.board, duration);
        // A program's last words come before its fault.
        self.receive()?;
        outcome?;
        if self.board.now() >= self.clock.frame_end {
            self.end_frame()?;
        }
        Ok(())
    }

    fn end_frame(&mut self) -> Result<(), Error> {
        self.clock.frames += 1;
        self.clock.frame_end = self.board.now() + self.time_to_blanking();
        self.record_frame()?;
        self.limit_trace()?;
        self.observers
            .iter_mut()
            .try_for_each(|observer| observer.frame(&mut self.board))
    }

    /// Frames end where the monitor's do, just before the firmware starts to draw the next.
    fn time_to_blanking(&self) -> Duration {
        if !matches!(self.board.fpga(), Fpga::Ours) {
            return FRAME;
        }
        let fabric = self.board.fabric();
        let clocks = fabric.next_frame().saturating_sub(fabric.clock());
        match fabric_time(clocks.min(FRAME_CLOCKS)) {
            imminent if imminent < TICK => imminent + FRAME,
            remaining => remaining,
        }
    }
}

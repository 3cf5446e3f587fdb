//! Holds the board back to real time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use frazil_board::Board;

use crate::session::Observer;
use crate::{Error, ErrorKind};

/// The board makes up this much lost time at most, so that it does not race after a heavy stretch.
const MAX_ARREARS: Duration = Duration::from_millis(50);

/// Sleeps after each frame until the wall clock has caught up, and notices a wish to quit.
pub struct Pacer {
    quit: Arc<AtomicBool>,
    emulated: Duration,
    due: Instant,
}

impl Pacer {
    pub fn new(quit: Arc<AtomicBool>) -> Self {
        Self {
            quit,
            emulated: Duration::ZERO,
            due: Instant::now(),
        }
    }
}

impl Observer for Pacer {
    fn frame(&mut self, board: &mut Board) -> Result<(), Error> {
        let now = Instant::now();
        self.due += board.now() - self.emulated;
        self.emulated = board.now();
        if self.due + MAX_ARREARS < now {
            self.due = now - MAX_ARREARS;
        }
        thread::sleep(self.due.saturating_duration_since(now));

        // The wish is cleared, so that a saved session can still ask for its `hash`.
        if self.quit.swap(false, Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Quit, "the user has left"));
        }
        Ok(())
    }
}

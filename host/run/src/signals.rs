//! Leaving in good order on Ctrl-C, a hang-up or `kill`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use frazil_board::Board;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

use crate::session::Observer;
use crate::{Error, ErrorKind};

/// Lets a signal set `quit`. A second signal does not wait for that to be heeded.
pub fn quit_on_signals(quit: &Arc<AtomicBool>) -> Result<(), Error> {
    // `nohup` asks for the work to outlive its terminal.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up) {
        flag::register_conditional_default(signal, Arc::clone(quit)).map_err(Error::line)?;
        flag::register(signal, Arc::clone(quit)).map_err(Error::line)?;
    }
    Ok(())
}

fn is_ignored(signal: i32) -> bool {
    // proc_pid_status(5): a hexadecimal mask, whose lowest bit is signal 1.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Ends what the session is doing once the flag is set.
#[derive(Clone, Default)]
pub struct Interruption(pub Arc<AtomicBool>);

impl Interruption {
    /// Reads `file`, which may be a pipe or a terminal, and fails as [`check`](Self::check) does
    /// even while it waits for more.
    pub fn reader(&self, file: File) -> impl Read + use<> {
        Heedful(file, self.clone())
    }

    /// Fails if the flag is set.
    pub fn check(&self) -> Result<(), Error> {
        match self.0.load(Ordering::Relaxed) {
            true => Err(Error::new(ErrorKind::Interrupted, "interrupted")),
            false => Ok(()),
        }
    }
}

impl Observer for Interruption {
    fn frame(&mut self, _: &mut Board) -> Result<(), Error> {
        self.check()
    }
}

struct Heedful(File, Interruption);

impl Read for Heedful {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const GLANCE: Timespec = Timespec {
            tv_sec: 0,
            tv_nsec: 100_000_000,
        };
        let Self(file, interruption) = self;
        loop {
            let ready = poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&GLANCE));
            // Ctrl-C also ends the program that feeds a pipe, which must not pass for a whole script.
            interruption.check().map_err(io::Error::other)?;
            match ready {
                Ok(0) | Err(Errno::INTR) => {}
                _ => return file.read(buffer),
            }
        }
    }
}

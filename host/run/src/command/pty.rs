//! `--pty`: the virtual board's UART as a serial device.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

use super::{Arguments, headless};
use crate::live::Pacer;
use crate::script::Script;
use crate::session::Observer;
use crate::signals::Interruption;
use crate::wire::Event;
use crate::{Error, ErrorKind, Session};

/// Ten bits at 115200 baud.
const BYTE_TIME: Duration = Duration::from_micros(87);

/// Runs the script, if there is one, then serves the device in real time until a signal comes.
pub fn run_headless(
    session: &mut Session,
    script: Option<Script>,
    arguments: &Arguments,
    interruption: &Interruption,
) -> Result<(), Error> {
    match script {
        Some(_) => headless::run(session, script, arguments, interruption)?,
        None => arguments.wait_for_boot(session)?,
    }
    session.observe(Pacer::new(Arc::clone(&interruption.0)));
    // From here on, a signal is the ordinary way to leave.
    serve(session).or_else(|error| match error.kind() {
        ErrorKind::Interrupted => Ok(()),
        _ => Err(error),
    })
}

fn serve(session: &mut Session) -> Result<(), Error> {
    let (sender, keyboard) = mpsc::sync_channel(1);
    session.observe(Pty::open(move |keys| sender.send(keys.to_vec()).is_ok())?);
    let mut line_free_at = Duration::ZERO;
    loop {
        // Taking no more than the UART can send makes a fast writer wait, as a real port does.
        if session.board().now() >= line_free_at
            && let Ok(keys) = keyboard.try_recv()
        {
            session.send(&keys);
            line_free_at = session.board().now() + BYTE_TIME * keys.len() as u32;
        }
        session.tick()?;
        // The device has carried them, and they must not pile up here.
        session.notes();
    }
}

/// A pseudo-terminal whose far end a terminal program opens as if it were the board's cable.
pub struct Pty {
    near: Arc<File>,
    /// Held open so that the device keeps its settings, and lives on, between programs.
    _far: File,
}

impl Pty {
    /// Makes a device and prints its name. What programs send to it goes to `deliver`, until that
    /// returns false.
    pub fn open(deliver: impl FnMut(&[u8]) -> bool + Send + 'static) -> Result<Self, Error> {
        let (pty, path) = Self::create()
            .map_err(|cause| Error::usage(format_args!("cannot make a pty: {cause}")))?;
        eprintln!("Serial port: {path}");
        let near = Arc::clone(&pty.near);
        thread::spawn(move || listen(&near, deliver));
        Ok(pty)
    }

    fn create() -> io::Result<(Self, String)> {
        let near = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
        pty::grantpt(&near)?;
        pty::unlockpt(&near)?;
        rustix::io::ioctl_fionbio(&near, true)?;
        let path = pty::ptsname(&near, Vec::new())?
            .to_string_lossy()
            .into_owned();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let far = rustix::fs::open(&path, flags, Mode::empty())?;
        // A new terminal echoes, which would type the board's output back at it.
        let mut settings = termios::tcgetattr(&far)?;
        settings.make_raw();
        termios::tcsetattr(&far, OptionalActions::Now, &settings)?;
        let pty = Self {
            near: Arc::new(near.into()),
            _far: far.into(),
        };
        Ok((pty, path))
    }
}

fn listen(mut near: &File, mut deliver: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 4096];
    loop {
        // The read tells whether the wait ended with data or with a signal.
        poll(&mut [PollFd::new(near, PollFlags::IN)], None).ok();
        match near.read(&mut buffer) {
            Ok(count @ 1..) if deliver(&buffer[..count]) => {}
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
            _ => return,
        }
    }
}

impl Observer for Pty {
    /// As on a real cable, the board never waits, and what nobody reads is lost once the system's
    /// buffer is full.
    fn wire(&mut self, bytes: &[u8], _: &[Event]) -> Result<(), Error> {
        self.near.write_all(bytes).ok();
        Ok(())
    }
}

//! `--gdb`: lets GDB debug whatever runs on the virtual board.
//!
//! The protocol has a thread of its own, and the board stays in the session's. While GDB holds the
//! board, emulated time stands still, for the fabric and the watchdog too.

mod arch;
mod debuggee;
mod link;
mod program;
mod server;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use frazil_board::{Board, Fault, Stop};

use crate::{Error, ErrorKind, Session};

/// How long the program lingers at its end, so that GDB hears of it.
const FAREWELL: Duration = Duration::from_millis(500);

/// How often a halted board looks whether the user wants to leave.
const QUIT_POLL: Duration = Duration::from_millis(100);

/// What the protocol's thread asks of the board's.
enum Request {
    /// A debugger has connected: halt, and report later halts here.
    Attach(Sender<Halt>),
    /// Read or change the board.
    Access(Box<dyn FnOnce(&mut Board) + Send>),
    Continue,
    /// Run one instruction on this core.
    Step(usize),
    Interrupt,
    Detach,
    Kill,
}

/// Why the board halted, and on which core.
enum Halt {
    Breakpoint(usize),
    Stepped(usize),
    Interrupted,
    Fault(usize),
}

/// Listens on a loopback port, or on any free one for 0, and waits for GDB to connect. From then on
/// the session runs only when GDB lets it, or once `quit` is set.
pub fn attach(
    session: &mut Session,
    port: u16,
    elf: Option<Arc<[u8]>>,
    quit: Arc<AtomicBool>,
) -> Result<(), Error> {
    let cannot_listen = |cause| Error::usage(format_args!("cannot listen on port {port}: {cause}"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    eprintln!("Waiting for GDB: target remote {address}");

    let (sender, requests) = mpsc::channel();
    thread::spawn(move || server::serve(&listener, &sender, &elf));
    let mut harness = Harness {
        requests,
        debugger: None,
        halted: true,
        quit,
    };
    // Waiting here rather than in the first tick keeps the terminal's Ctrl-C working meanwhile.
    harness.obey(session.board())?;
    session.set_driver(Box::new(move |board, duration| {
        harness.drive(board, duration)
    }));
    Ok(())
}

/// The board's side: runs it between requests.
struct Harness {
    requests: Receiver<Request>,
    debugger: Option<Sender<Halt>>,
    halted: bool,
    quit: Arc<AtomicBool>,
}

impl Harness {
    fn drive(&mut self, board: &mut Board, duration: Duration) -> Result<(), Error> {
        // Halting only here lets the session pass on what the UART sent before a breakpoint.
        self.obey(board)?;
        match board.run_for(duration) {
            Ok(Stop::Breakpoint { core }) => self.halt(Halt::Breakpoint(core)),
            Ok(stop) => crate::session::outcome_of(Ok(stop))?,
            Err(fault) => self.examine(board, &fault)?,
        }
        Ok(())
    }

    /// Serves the requests that are waiting, and goes on serving while the board is halted.
    fn obey(&mut self, board: &mut Board) -> Result<(), Error> {
        while let Some(request) = self.next_request() {
            match request {
                Request::Attach(debugger) => (self.debugger, self.halted) = (Some(debugger), true),
                Request::Access(access) => access(board),
                Request::Continue => self.halted = false,
                Request::Step(core) => match board.step(core) {
                    Ok(()) => self.halt(Halt::Stepped(core)),
                    Err(fault) => self.report_fault(&fault),
                },
                Request::Interrupt if self.halted => {}
                Request::Interrupt => self.halt(Halt::Interrupted),
                Request::Detach => (self.debugger, self.halted) = (None, false),
                Request::Kill => return Err(Error::new(ErrorKind::Quit, "killed by GDB")),
            }
        }
        Ok(())
    }

    fn next_request(&self) -> Option<Request> {
        if !self.halted {
            return self.requests.try_recv().ok();
        }
        loop {
            match self.requests.recv_timeout(QUIT_POLL) {
                Err(RecvTimeoutError::Timeout) if self.quit.load(Ordering::Relaxed) => {
                    return Some(Request::Detach);
                }
                Err(RecvTimeoutError::Timeout) => {}
                request => return request.ok(),
            }
        }
    }

    /// Lets the debugger look at a faulted board, which cannot run on.
    fn examine(&mut self, board: &mut Board, fault: &Fault) -> Result<(), Error> {
        if self.debugger.is_some() {
            self.report_fault(fault);
            // The fault, not the way in which the debugger leaves, decides the exit status.
            self.obey(board).ok();
        }
        Err(Error::new(ErrorKind::Fault, fault))
    }

    fn report_fault(&mut self, fault: &Fault) {
        eprintln!("note: halted for GDB: {fault}");
        self.halt(Halt::Fault(
            fault.place.as_ref().map_or(0, |place| place.core),
        ));
    }

    fn halt(&mut self, reason: Halt) {
        self.halted = self
            .debugger
            .as_ref()
            .is_some_and(|debugger| debugger.send(reason).is_ok());
    }
}

impl Drop for Harness {
    fn drop(&mut self) {
        // Hanging up makes the protocol's thread report the exit, and then detach.
        if self.debugger.take().is_some() {
            self.requests.recv_timeout(FAREWELL).ok();
        }
    }
}

//! Speaks GDB's remote protocol to one debugger after another.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender};
use std::time::Duration;

use gdbstub::common::Signal;
use gdbstub::conn::ConnectionExt;
use gdbstub::stub::run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError};
use gdbstub::stub::{DisconnectReason, GdbStub, MultiThreadStopReason};

use super::debuggee::{Debuggee, Gone, thread_of};
use super::link::Link;
use super::{Halt, Request};

/// How often a running board's debugger is asked whether the user has pressed Ctrl-C.
const INTERRUPT_POLL: Duration = Duration::from_millis(20);

type StopReason = MultiThreadStopReason<u32>;

/// Returns once the board is gone.
pub fn serve(
    listener: &TcpListener,
    requests: &Sender<Request>,
    elf: &Option<Arc<[u8]>>,
) -> Result<(), Gone> {
    for connection in listener.incoming().flatten() {
        let mut debuggee = Debuggee::attach(requests.clone(), elf.clone())?;
        match GdbStub::new(Link::new(connection)).run_blocking::<EventLoop>(&mut debuggee) {
            Ok(DisconnectReason::Kill) => debuggee.request(Request::Kill)?,
            Ok(_) => {}
            Err(error) => eprintln!("note: lost GDB: {error}"),
        }
    }
    Ok(())
}

enum EventLoop {}

impl BlockingEventLoop for EventLoop {
    type Target = Debuggee;
    type Connection = Link;
    type StopReason = StopReason;

    fn wait_for_stop_reason(
        debuggee: &mut Debuggee,
        connection: &mut Link,
    ) -> Result<Event<StopReason>, WaitForStopReasonError<Gone, io::Error>> {
        loop {
            match debuggee.halts.recv_timeout(INTERRUPT_POLL) {
                Ok(halt) => return Ok(Event::TargetStopped(halt.into())),
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Event::TargetStopped(StopReason::Exited(0)));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let waiting = connection
                .peek()
                .map_err(WaitForStopReasonError::Connection)?;
            if waiting.is_some() {
                let byte = connection
                    .read()
                    .map_err(WaitForStopReasonError::Connection)?;
                return Ok(Event::IncomingData(byte));
            }
        }
    }

    /// The halt is reported like any other, when the board's thread has seen the request.
    fn on_interrupt(debuggee: &mut Debuggee) -> Result<Option<StopReason>, Gone> {
        debuggee.request(Request::Interrupt).map(|()| None)
    }
}

impl From<Halt> for StopReason {
    fn from(halt: Halt) -> Self {
        let signal = |core, signal| Self::SignalWithThread {
            tid: thread_of(core),
            signal,
        };
        match halt {
            Halt::Breakpoint(core) => Self::SwBreak(thread_of(core)),
            Halt::Stepped(core) => signal(core, Signal::SIGTRAP),
            Halt::Interrupted => signal(0, Signal::SIGINT),
            Halt::Fault(core) => signal(core, Signal::SIGBUS),
        }
    }
}

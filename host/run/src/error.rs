//! The ways in which a run can fail.

use std::fmt::Display;
use std::process::ExitCode;

use signal_hook::consts::SIGINT;
use signal_hook::low_level::emulate_default_handler;

/// What kind of failure it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The user asked to leave.
    Quit,
    /// A line failed. The board can take further lines.
    Line,
    /// The program was given arguments or files that it cannot use.
    Usage,
    /// The board stopped on a fault.
    Fault,
    /// The time allowed ran out.
    Timeout,
    /// A signal cut the work short.
    Interrupted,
    /// The program on the board ended with this status, through semihosting.
    Exited(u8),
}

impl ErrorKind {
    /// The exit status for it.
    pub fn status(self) -> u8 {
        match self {
            Self::Quit => 0,
            Self::Line => 1,
            Self::Usage => 2,
            Self::Fault => 3,
            Self::Timeout => 4,
            // As shells give Ctrl-C.
            Self::Interrupted => 130,
            Self::Exited(status) => status,
        }
    }
}

/// A failure, with a message for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// A failure of the given kind.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self { kind, message }
    }

    /// A failed line.
    pub fn line(message: impl Display) -> Self {
        Self::new(ErrorKind::Line, message)
    }

    /// Wrong usage.
    pub fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same failure, with the place where it happened in front of its message.
    pub fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.message))
    }
}

/// Tells the user of a failure, and gives the status with which the program should end.
pub fn exit_status(outcome: Result<(), Error>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    if error.kind.status() != 0 {
        eprintln!("error: {error}");
    }
    if error.kind == ErrorKind::Interrupted {
        // A shell leaves its loop only if the program has died of the signal.
        emulate_default_handler(SIGINT).ok();
    }
    ExitCode::from(error.kind.status())
}

//! Standard output. A reader may leave early, as `head` does, and the work still goes on.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;

static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// Writes at once, without waiting for the end of a line.
pub fn show(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
            READER_HAS_LEFT.store(true, Ordering::Relaxed);
            Ok(())
        }
        outcome => outcome,
    }
}

/// Whether a write has found the reader gone.
pub fn reader_has_left() -> bool {
    READER_HAS_LEFT.load(Ordering::Relaxed)
}

/// The error for output that cannot be written, as on a full disk.
pub fn failed(cause: io::Error) -> Error {
    Error::line(format_args!("cannot write the output: {cause}"))
}

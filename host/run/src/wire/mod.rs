//! The console's protocol as a host sees it, whatever carries the bytes.
//!
//! The firmware echoes each typed line, answers with a body and then `ok` or `error: …`, and
//! prints its prompt. `note: …` and `crash: …` lines may come at any time.

mod dialogue;
mod reader;

pub use dialogue::{Dialogue, Reply};
pub use reader::{Event, Reader};

/// What the firmware prints when it is ready for a line.
pub const PROMPT: &str = "frazil> ";

/// The byte that stops a long command: Ctrl-C.
pub const INTERRUPT: u8 = 0x03;

/// The byte that erases what has been typed at the prompt: Ctrl-U.
pub const ERASE_LINE: u8 = 0x15;

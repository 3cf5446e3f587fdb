//! The console: what arrives on the UART, line editing, arguments and replies.

#![forbid(unsafe_code)]

mod arguments;
pub mod editor;
mod history;
pub mod inbox;
mod keys;
mod line;
mod output;
mod terminal;

pub use arguments::{Arguments, OneOf, Usage, parse_integer, parse_number};
pub use line::{LINE_BYTES, Line, command_in};
pub use output::{Discard, Output};
pub use terminal::Terminal;

/// What the console shows when it is ready for a command.
pub const PROMPT: &str = "frazil> ";

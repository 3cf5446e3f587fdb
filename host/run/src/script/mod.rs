//! Scripts: console lines, and `@` lines that act on the board from outside.

mod action;
mod parse;
mod source;

use std::fmt;

pub use action::{Action, Button, Point, Recording, Stroke};
pub use parse::action_names;
pub use source::{Line, Script};

/// What one line of a script asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A line for the firmware's console.
    Command(String),
    /// `@quiet`: a console line whose reply is not shown.
    Quiet(String),
    /// `@expect`: text that the last reply must contain.
    Expect(String),
    /// `repeat`: back to the script's start, for ever or until it has run so often.
    Repeat(Option<u32>),
    /// Something done to the board's pins and cables.
    Action(Action),
}

/// Writes the line that [`Step::parse`] reads back.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(line) => f.write_str(line),
            Self::Quiet(line) => write!(f, "@quiet {line}"),
            Self::Expect(text) => write!(f, "@expect {text}"),
            Self::Repeat(None) => f.write_str("repeat"),
            Self::Repeat(Some(times)) => write!(f, "repeat {times}"),
            Self::Action(action) => action.fmt(f),
        }
    }
}

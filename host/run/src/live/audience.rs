//! What a live session needs of whoever shows it.

use crate::Error;
use crate::runner::Target;
use crate::script::Action;

pub trait Audience {
    /// Whether anyone is looking.
    fn is_present(&self) -> bool;

    /// The command that has been keeping the console for a while, and may go on for long.
    fn long_command(&self) -> Option<String>;

    /// Whether the scene may take the mouse's movement as a turn of the head.
    fn may_look_around(&self) -> bool;

    /// Gives a chance to ask the console about a scene that is not known yet.
    fn study(&self, board: &mut dyn Target) -> Result<(), Error>;

    /// Warns that a still picture may be about to move.
    fn expect_change(&self);

    /// Tells of an action, whoever asked for it.
    fn show_action(&self, action: &Action);

    /// Passes on what an `@` line printed.
    fn show_reading(&self, reading: &str);

    fn show_error(&self, error: &Error);
}

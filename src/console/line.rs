//! A command line, from the prompt or from a script.

use frazil_formats::typing::split_comment;

use crate::{Result, refuse};

/// The longest command, in bytes. It has room for the longest file name.
pub const LINE_BYTES: usize = 300;

/// A command line.
pub type Line = heapless::String<LINE_BYTES>;

/// The command in a line of plain characters, or `None` for a blank line or a comment.
///
/// `is_cut_short` says that the line went on after `text`, as only a comment may.
pub fn command_in(text: &Line, is_cut_short: bool) -> Result<Option<Line>> {
    let (command, comment) = split_comment(text);
    if is_cut_short && comment.is_none() {
        refuse!("the line is too long; a command holds at most {LINE_BYTES} bytes");
    }
    if let Some(letter) = command.chars().find(|letter| !matches!(letter, ' '..='~')) {
        let code = u32::from(letter);
        refuse!("the line holds the character U+{code:04X}; commands are written in plain ASCII");
    }
    Ok((!command.is_empty()).then(|| command.chars().collect()))
}

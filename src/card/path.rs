//! File names as they are typed.

use core::fmt::{self, Display};
use core::ops::Deref;

use frazil_bsp::card::{Error, SEPARATORS, Volume};

use crate::console::LINE_BYTES;
use crate::{Result, failure, refuse};

/// As long as a name on FAT may be.
const MAX_BYTES: usize = 255;
// Whatever can be saved can be named again in full.
const _: () = assert!(r#"load """#.len() + MAX_BYTES <= LINE_BYTES);

/// The way from the top of the card to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(heapless::String<MAX_BYTES>);

impl Path {
    /// Takes a name, with or without quotes around it.
    pub fn new(typed: &str) -> Result<Self> {
        let unquoted = typed
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        let could_be_comment = |rest: &str| !rest.starts_with(|next: char| next.is_ascii_digit());
        if unquoted.is_none() && typed.split(" #").skip(1).any(could_be_comment) {
            refuse!(
                "the # could start a comment or be part of the name; put a space after it, or quotes around the name"
            );
        }
        let name = unquoted.unwrap_or(typed);
        name.parse().map(Self).map_err(|_| too_long())
    }

    /// The name, with `extension` added unless it is there.
    pub fn ending_in(self, extension: &str) -> Result<Self> {
        if self.is_empty() || self.ends_with(SEPARATORS) {
            refuse!("'{self:.80}' has no file name in it");
        }
        if self.ends_with(extension) {
            return Ok(self);
        }
        self.extended(extension).ok_or_else(too_long)
    }

    /// The file that the name stands for, with or without `extension`.
    ///
    /// An extension that is already there is tried twice too: Windows hides extensions, so people
    /// save autorun.txt.txt unawares.
    pub fn find(&self, volume: &mut Volume, extension: &str) -> Result<Self, Error> {
        let mut candidates = [self.extended(extension), Some(self.clone())];
        if self.ends_with(extension) {
            candidates.reverse();
        }
        for candidate in candidates.into_iter().flatten() {
            if volume.size(&candidate)?.is_some() {
                return Ok(candidate);
            }
        }
        Err(Error::NotFound)
    }

    fn extended(&self, extension: &str) -> Option<Self> {
        let mut longer = self.clone();
        longer.0.push_str(extension).ok().map(|()| longer)
    }
}

fn too_long() -> crate::Error {
    failure!("a file name holds at most {MAX_BYTES} characters")
}

impl Deref for Path {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

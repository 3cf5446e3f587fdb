//! `--save-script`: the session as a file, at the cost of no other.

use std::fs;
use std::path::Path;

use super::Arguments;
use crate::files::{self, Draft};
use crate::kept::Folder;
use crate::{Error, live};

const SPARE_NAME: &str = "frazil-session.txt";

pub struct SavedScript<'a> {
    path: &'a Path,
    draft: Draft,
    /// The file is also the script that the run plays.
    is_played: bool,
}

impl<'a> SavedScript<'a> {
    /// A file that cannot be written is better refused now than after an hour's work.
    pub fn prepare(path: &'a Path, arguments: &Arguments) -> Result<Self, Error> {
        let replaces = |input: Option<&Path>| input.is_some_and(|i| files::would_replace(path, i));
        if replaces(arguments.image.as_deref()) || replaces(arguments.elf.as_deref()) {
            let cause = "the board runs from this file; give --save-script another name";
            return Err(Error::usage(cause).at(path.display()));
        }
        Ok(Self {
            path,
            draft: Draft::create(path).map_err(Error::usage)?,
            is_played: replaces(arguments.script.as_deref()),
        })
    }

    /// Writes `session` to the file if that loses nothing, and otherwise to `spare`.
    pub fn write(self, session: &str, all_played: bool, spare: &Folder) -> Result<(), Error> {
        let holds_more = || !fs::read_to_string(self.path).is_ok_and(|old| live::is_journal(&old));
        let mut outcome = Ok(());
        if self.is_played && (!all_played || holds_more()) {
            let path = self.path.display();
            eprintln!("note: {path} has lines that the session lacks, so it is left as it was");
        } else {
            outcome = self.draft.complete(session.as_bytes());
            if outcome.is_ok() {
                return outcome;
            }
        }
        let path = spare.write(SPARE_NAME, session.as_bytes())?;
        eprintln!("The session is kept in {}", path.display());
        outcome
    }
}

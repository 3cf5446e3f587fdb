//! Copies what the board writes on a card that lives only in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

use frazil_board::{Board, Card};

use super::Folder;
use crate::Error;
use crate::session::Observer;

/// Has each file in the folder before the `ok` for it is passed on, however the run then ends.
pub struct Keeper {
    folder: Folder,
    /// What came with the card, or has been kept since.
    files: BTreeMap<String, Vec<u8>>,
    blocks_written: u64,
    /// The folder of which the user knows.
    named: Option<PathBuf>,
}

impl Keeper {
    /// Gives `None` for a card that is a file, and so lasts by itself.
    pub fn of(card: &Card, folder: Folder) -> Option<Self> {
        Some(Self {
            folder,
            files: card.image()?.contents().unwrap_or_default(),
            blocks_written: card.blocks_written(),
            named: None,
        })
    }

    /// Tells the user where the files go, unless they know.
    pub fn announce(&mut self) {
        if self.named.as_deref() != Some(self.folder.path()) {
            let folder = self.folder.path().display();
            eprintln!("Files written to the card are kept in {folder}");
            self.take_as_known();
        }
    }

    /// Spares the announcement, for a folder that the manual names.
    pub fn take_as_known(&mut self) {
        self.named = Some(self.folder.path().to_owned());
    }

    fn catch_up(&mut self, board: &mut Board) -> Result<(), Error> {
        let Some(card) = board.card_mut() else {
            return Ok(());
        };
        let written = card.blocks_written();
        let Some(image) = card.image().filter(|_| written != self.blocks_written) else {
            return Ok(());
        };
        let files = image.contents().map_err(|cause| {
            Error::line(format_args!("cannot keep the card's files: {cause:#}"))
        })?;
        for (name, contents) in &files {
            if self.files.get(name) != Some(contents) {
                self.folder.write(name, contents)?;
                self.announce();
            }
        }
        for name in self.files.keys().filter(|name| !files.contains_key(*name)) {
            self.folder.remove(name);
        }
        (self.files, self.blocks_written) = (files, written);
        Ok(())
    }
}

impl Observer for Keeper {
    /// To stop here would lose more. Every answer tries again, and so does the end.
    fn answering(&mut self, board: &mut Board) {
        if let Err(error) = self.catch_up(board) {
            eprintln!("error: {error}");
        }
    }

    fn finish(&mut self, board: &mut Board) -> Result<(), Error> {
        self.catch_up(board)
    }
}

//! The saves in the card's top folder.

use core::task::Poll;

use heapless::Deque;

use crate::card::{Card, CardError, Cursor};
use crate::commands::SAVE_EXTENSION;
use crate::{Result, failure};

/// Of more saves than this, the last in the folder are kept: as a rule they are the newest.
pub const MOST_SAVES: usize = 99;
const ENTRIES_IN_SLICE: usize = 8;

/// A file's name, if it is short enough and can be typed.
type Name = heapless::String<64>;

/// What a look through the folder has found.
pub struct Shelf {
    cursor: Cursor,
    /// Without their extension, the last found first.
    names: Deque<Name, MOST_SAVES>,
    /// The highest N of the saves called SCENE-N, for the scene that was asked about.
    highest: u64,
    has_unlisted: bool,
}

impl Default for Shelf {
    fn default() -> Self {
        Self {
            cursor: Cursor::START,
            names: Deque::new(),
            highest: 0,
            has_unlisted: false,
        }
    }
}

impl Shelf {
    /// Looks at the next few files.
    pub fn scan(&mut self, card: &mut Card, scene: &str) -> Result<Poll<()>> {
        let scanned = card.mounted(|volume| {
            for _ in 0..ENTRIES_IN_SLICE {
                let next = volume.next_entry("/", self.cursor, |entry| {
                    if entry.is_file() {
                        self.consider(entry.name(), scene);
                    }
                })?;
                match next {
                    Some(next) => self.cursor = next,
                    None => return Ok::<_, CardError>(Poll::Ready(())),
                }
            }
            Ok(Poll::Pending)
        });
        scanned.map_err(|error| failure!("{error}"))
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, index: usize) -> &str {
        self.names.iter().nth(index).map_or("", |name| name)
    }

    /// The number for a new save, which replaces none.
    pub fn free_number(&self) -> u64 {
        self.highest.saturating_add(1)
    }

    /// Whether there are saves that only the console can load.
    pub fn has_unlisted(&self) -> bool {
        self.has_unlisted
    }

    fn consider(&mut self, letters: impl Iterator<Item = char>, scene: &str) {
        // As long as a name on FAT can be, with a mark for what no command can hold.
        let plain = letters.map(|letter| {
            if letter.is_ascii() {
                letter.to_ascii_lowercase()
            } else {
                '?'
            }
        });
        let file: heapless::String<255> = plain.take(255).collect();
        let Some(stem) = file.strip_suffix(SAVE_EXTENSION) else {
            return;
        };
        let number = stem
            .strip_prefix(scene)
            .and_then(|rest| rest.strip_prefix('-')?.parse().ok());
        self.highest = self.highest.max(number.unwrap_or(0));
        match stem.parse::<Name>() {
            Ok(name) if !name.contains('?') => {
                if self.names.is_full() {
                    self.has_unlisted = self.names.pop_back().is_some();
                }
                let _ = self.names.push_front(name);
            }
            _ => self.has_unlisted = true,
        }
    }
}

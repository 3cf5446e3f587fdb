//! Video RAM, through the main bridge.

use frazil_registers::video::{HEIGHT, RAM_BYTES, WIDTH};
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::registers::ReadWrite;

const WORDS: usize = RAM_BYTES / 4;

/// The same memory, by words and by bytes.
#[repr(C)]
pub(super) union Window {
    words: core::mem::ManuallyDrop<[ReadWrite<u32>; WORDS]>,
    bytes: core::mem::ManuallyDrop<[ReadWrite<u8>; RAM_BYTES]>,
}

/// Reads and writes video RAM. Each access crosses the bridge, so it is slow, and what would fall
/// outside is dropped.
pub struct VideoRam {
    words: &'static [ReadWrite<u32>; WORDS],
    bytes: &'static [ReadWrite<u8>; RAM_BYTES],
    /// The word written last, until it is known to have arrived.
    unsettled: Option<usize>,
}

impl VideoRam {
    /// Its size in words.
    pub const WORDS: usize = WORDS;

    pub(super) fn new(window: &'static Window) -> Self {
        // SAFETY: both views are volatile cells, in which any bits are valid.
        let (words, bytes) = unsafe { (&window.words, &window.bytes) };
        Self {
            words,
            bytes,
            unsettled: None,
        }
    }

    /// Sets one pixel in indexed mode.
    #[inline]
    pub fn set_pixel(&mut self, x: usize, y: usize, color: u8) {
        if x < WIDTH && y < HEIGHT {
            self.bytes[y * WIDTH + x].set(color);
            self.unsettled = Some((y * WIDTH + x) / 4);
        }
    }

    /// Writes `words`, from word number `first` on.
    #[inline]
    pub fn write(&mut self, first: usize, words: &[u32]) {
        let cells = self.words.get(first..).unwrap_or_default();
        cells
            .iter()
            .zip(words)
            .for_each(|(cell, &word)| cell.set(word));
        if let Some(last) = words.len().min(cells.len()).checked_sub(1) {
            self.unsettled = Some(first + last);
        }
    }

    /// Fills `words`, from word number `first` on.
    #[inline]
    pub fn read(&self, first: usize, words: &mut [u32]) {
        let cells = self.words.get(first..).unwrap_or_default();
        words
            .iter_mut()
            .zip(cells)
            .for_each(|(word, cell)| *word = cell.get());
    }

    /// Lends out the words before `middle` and the rest, so that each core can write a part.
    pub fn split_at(&mut self, middle: usize) -> [Region<'_>; 2] {
        let parts: [_; 2] = self.words.split_at(middle).into();
        parts.map(|words| Region {
            words,
            unsettled: &[],
        })
    }

    /// Waits for the posted writes, by reading the last of them back.
    pub fn settle(&mut self) {
        if let Some(word) = self.unsettled.take() {
            self.words[word].get();
        }
    }
}

/// A part of video RAM that either core may write. Dropping it waits for its posted writes.
pub struct Region<'a> {
    words: &'a [ReadWrite<u32>],
    /// The word that was written last is the first of these, or lies straight below it.
    unsettled: &'a [ReadWrite<u32>],
}

// SAFETY: it borrows its words from the one `VideoRam` exclusively, and both cores map them alike.
unsafe impl Send for Region<'_> {}

impl<'a> Region<'a> {
    /// The rows from number `index * Band::ROWS` of the region on. A row takes as many words in
    /// direct mode as in indexed mode.
    ///
    /// # Panics
    ///
    /// If the region ends before they do.
    #[inline(always)]
    pub fn band(&mut self, index: usize) -> Band<'_, 'a> {
        let rows = self.words.as_chunks().0;
        Band {
            rows: &rows.as_chunks().0[index],
            last: usize::MAX,
            region: self,
        }
    }

    /// Brings the words from number `first` of the region on from `shown`, which is what they
    /// hold, to `fresh`. Only those that differ are written, and `shown` follows.
    #[inline]
    pub fn follow(&mut self, first: usize, shown: &mut [u32], fresh: &[u32]) {
        let cells = self.words.get(first..).unwrap_or_default();
        for (cell, (shown, &fresh)) in cells.iter().zip(shown.iter_mut().zip(fresh)) {
            if *shown != fresh {
                *shown = fresh;
                cell.set(fresh);
                self.unsettled = core::slice::from_ref(cell);
            }
        }
    }
}

impl Drop for Region<'_> {
    fn drop(&mut self) {
        for word in self.unsettled.iter().step_by(WIDTH / 4) {
            word.get();
        }
    }
}

type Rows = [[ReadWrite<u32>; WIDTH / 4]; Band::ROWS];

/// Eight rows of a [`Region`], as tiles that are one word wide.
pub struct Band<'r, 'a> {
    rows: &'a Rows,
    /// The tile that was written last, if there is one of that number.
    last: usize,
    region: &'r mut Region<'a>,
}

impl Band<'_, '_> {
    /// Its height.
    pub const ROWS: usize = 8;

    /// Writes all of row `index`.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    #[inline]
    pub fn write_row(&mut self, index: usize, words: &[u32; WIDTH / 4]) {
        (self.rows[index].iter().zip(words)).for_each(|(cell, &word)| cell.set(word));
        self.last = words.len() - 1;
    }

    /// Makes row `n` of a `tile` become `word(n)`, if it is `stale`: the top row is the highest bit.
    #[inline(always)]
    pub fn update(&mut self, tile: usize, stale: u8, word: impl Fn(usize) -> u32) {
        for (index, row) in self.rows.iter().enumerate() {
            if stale & 0x80 >> index != 0 {
                row[tile].set(word(index));
            }
        }
        if stale != 0 {
            self.last = tile;
        }
    }
}

impl Drop for Band<'_, '_> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.last < self.rows[0].len() {
            self.region.unsettled = &self.rows.as_flattened()[self.last..];
        }
    }
}

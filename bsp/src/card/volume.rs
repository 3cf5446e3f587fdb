//! Files by path.
//!
//! The file system is mounted for each piece of work and left clean after it, so a card may be
//! pulled or swapped between commands, and a job may be stopped between its slices.

use core::fmt;
use core::ops::ControlFlow;

use frazil_hal::sdmmc::Disk;
use hadris_fat::embedded::sync::Fat;
use hadris_fat::embedded::{Dir, File, MountToken};
use hadris_fs::{Attributes, DirCursor, OpenOptions, SeekFrom};

use super::error::Error;
use super::partition::Partition;

/// What may stand between folders.
pub const SEPARATORS: [char; 2] = ['/', '\\'];

const OPEN_FILES: usize = 1;
/// The most that a name takes of its folder: 21 entries of 32 bytes.
const NAME_BYTES: u64 = 21 * 32;

/// A mounted file system.
pub struct Volume<'a> {
    fat: Fat<'a, Partition<'a>, OPEN_FILES>,
}

/// Mounts the card's file system for the duration of `work`.
pub fn with_volume<T, E: From<Error>>(
    disk: &mut dyn Disk,
    work: impl FnOnce(&mut Volume) -> Result<T, E>,
) -> Result<T, E> {
    disk.connect().map_err(Error::from)?;
    let mut token = MountToken::new();
    let mounted = Fat::mount(Partition::find(disk)?, &mut token);
    let fat = mounted.map_err(|failed| Error::from(failed.into_error()))?;
    let mut volume = Volume { fat };
    let outcome = work(&mut volume);
    let synced = volume.fat.sync();
    let value = outcome?;
    synced.map_err(Error::from)?;
    Ok(value)
}

/// How far a listing has come.
#[derive(Clone, Copy)]
pub struct Cursor(DirCursor);

impl Cursor {
    /// Before the first entry.
    pub const START: Self = Self(DirCursor::START);
}

/// A line of a listing.
pub struct Entry<'a> {
    name: &'a [u16],
    /// The length of a file; a folder has none.
    size: Option<u64>,
}

impl Entry<'_> {
    /// Whether it is a file, and not a folder.
    pub fn is_file(&self) -> bool {
        self.size.is_some()
    }

    /// Its name, with `?` for what cannot be shown.
    pub fn name(&self) -> impl Iterator<Item = char> {
        char::decode_utf16(self.name.iter().copied())
            // A control character in a name would be a command to the terminal.
            .map(|letter| letter.ok().filter(|letter| !letter.is_control()))
            .map(|letter| letter.unwrap_or('?'))
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.size {
            Some(size) => write!(f, "{size:>9}  ")?,
            None => write!(f, "{:>9}  ", "folder")?,
        }
        self.name().try_for_each(|letter| write!(f, "{letter}"))
    }
}

impl<'a> Volume<'a> {
    /// The length of a file, or `None` if there is no such file.
    pub fn size(&mut self, path: &str) -> Result<Option<usize>, Error> {
        let found = self.with_file(path, OpenOptions::new().read(), |volume, file| {
            Ok(volume.fat.seek(file, SeekFrom::End(0))? as usize)
        });
        match found {
            Err(Error::NotFound) => Ok(None),
            found => found.map(Some),
        }
    }

    /// Fills `buffer` from `offset` on.
    pub fn read(&mut self, path: &str, offset: usize, buffer: &mut [u8]) -> Result<(), Error> {
        self.with_file(path, OpenOptions::new().read(), |volume, file| {
            volume.fat.seek(file, SeekFrom::Start(offset as u64))?;
            let complete = volume.fat.read(file, buffer)? == buffer.len();
            complete.then_some(()).ok_or(Error::CutShort)
        })
    }

    /// Reads all of a file into the start of `buffer`.
    pub fn read_whole<'b>(&mut self, path: &str, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let size = self.size(path)?.ok_or(Error::NotFound)?;
        let limit = buffer.len();
        let contents = buffer.get_mut(..size).ok_or(Error::TooLarge { limit })?;
        self.read(path, 0, contents)?;
        Ok(contents)
    }

    /// Writes `bytes` from `offset` on, making or extending the file as needed.
    /// If there is no room for them all, none is written.
    pub fn write(&mut self, path: &str, offset: usize, bytes: &[u8]) -> Result<(), Error> {
        self.with_file(path, OpenOptions::new().write().create(), |volume, file| {
            volume.fat.seek(file, SeekFrom::Start(offset as u64))?;
            let complete = volume.fat.write(file, bytes)? == bytes.len();
            complete.then_some(()).ok_or(Error::Full)
        })
    }

    /// Makes `contents` the whole of a file. If there is no room, the card stays as it was.
    pub fn replace(&mut self, path: &str, contents: &[u8]) -> Result<(), Error> {
        let earlier_size = self.size(path)?;
        self.write(path, 0, contents)
            .inspect_err(|_| self.roll_back(path, earlier_size))?;
        self.truncate(path, contents.len())
    }

    /// Cuts a file down to `size` bytes.
    pub fn truncate(&mut self, path: &str, size: usize) -> Result<(), Error> {
        self.with_file(path, OpenOptions::new().write(), |volume, file| {
            Ok(volume.fat.set_len(file, size as u64)?)
        })
    }

    /// Takes back what was appended to a file since [`size`](Self::size) gave `earlier_size`.
    pub fn roll_back(&mut self, path: &str, earlier_size: Option<usize>) {
        // The failure that led here is the one to report, and a longer file harms nothing.
        let _ = match earlier_size {
            Some(size) => self.truncate(path, size),
            None => self.remove(path),
        };
    }

    /// Deletes a file.
    pub fn remove(&mut self, path: &str) -> Result<(), Error> {
        let (folder, name) = self.locate(path)?;
        self.refuse_read_only(folder, name)?;
        Ok(self.fat.remove_file(folder, name)?)
    }

    /// Shows the entry of a folder after `cursor` and returns the cursor after it, or `None` at
    /// the end. What a PC hides stays hidden.
    pub fn next_entry(
        &mut self,
        path: &str,
        cursor: Cursor,
        mut show: impl FnMut(Entry),
    ) -> Result<Option<Cursor>, Error> {
        let folder = self.folder(path)?;
        let mut next = None;
        self.fat.list(folder, cursor.0, |entry| {
            if entry.attributes().contains(Attributes::HIDDEN) {
                return ControlFlow::Continue(());
            }
            show(Entry {
                name: entry.name_utf16(),
                size: (!entry.is_dir()).then(|| entry.len()),
            });
            next = Some(Cursor(entry.next_cursor()));
            ControlFlow::Break(())
        })?;
        Ok(next)
    }

    fn with_file<T>(
        &mut self,
        path: &str,
        options: OpenOptions,
        work: impl FnOnce(&mut Self, &File<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (folder, name) = self.locate(path)?;
        if options.is_write() {
            self.refuse_read_only(folder, name)?;
        }
        let file = match self.fat.open(folder, name, options).map_err(Error::from) {
            Err(Error::Full) if self.fat.stats()?.free_bytes() >= NAME_BYTES => {
                return Err(Error::FolderFull);
            }
            opened => opened?,
        };
        let outcome = work(self, &file);
        let closed = self.fat.close(file);
        let value = outcome?;
        closed?;
        Ok(value)
    }

    fn refuse_read_only(&mut self, folder: Dir, name: &str) -> Result<(), Error> {
        match self.fat.metadata(folder, name) {
            Ok(file) if file.attributes().contains(Attributes::READ_ONLY) => Err(Error::ReadOnly),
            _ => Ok(()),
        }
    }

    /// The folder that `path` lies in, and its last part.
    fn locate<'p>(&mut self, path: &'p str) -> Result<(Dir, &'p str), Error> {
        let (folder, name) = path.rsplit_once(SEPARATORS).unwrap_or(("", path));
        Ok((self.folder(folder)?, name))
    }

    fn folder(&mut self, path: &str) -> Result<Dir, Error> {
        path.split(SEPARATORS)
            .filter(|name| !name.is_empty())
            .try_fold(self.fat.root(), |parent, name| {
                Ok(self.fat.open_dir(parent, name)?)
            })
    }
}

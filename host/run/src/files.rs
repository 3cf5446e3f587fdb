//! Reads files within limits, and writes them so that a failure never damages what was there.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{self, Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// What any new file gets before the umask.
const ORDINARY_MODE: u32 = 0o666;

/// Ample for a program with its debugging information.
const MAX_ELF_MIB: u64 = 256;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A file that takes its name only once it is complete. A link is followed, and a pipe or a device
/// is written as it is, since to replace one would cut off whoever is behind it.
pub struct Draft {
    file: File,
    /// As the user gave it.
    name: PathBuf,
    destination: PathBuf,
    temporary: Option<TempPath>,
}

impl Draft {
    /// Starts a file that will replace `path`. A named pipe makes this wait for its reader.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::open(path).map_err(|cause| cannot_write(path, cause.kind()))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let destination = follow_links(path)?;
        let (file, temporary) = if is_stream(path) {
            (File::options().append(true).open(path)?, None)
        } else {
            let (file, temporary) = stand_in_for(&destination)?;
            (file, Some(temporary))
        };
        Ok(Self {
            file,
            name: path.to_owned(),
            destination,
            temporary,
        })
    }

    /// Where the bytes go for now, for a writer that needs a name.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.name)
    }

    /// Gives the file its name.
    pub fn commit(self) -> Result<(), Error> {
        let Some(temporary) = self.temporary else {
            return Ok(());
        };
        let renamed = temporary.persist(&self.destination);
        renamed.map_err(|failure| cannot_write(&self.name, failure.error))
    }

    /// Writes all of the file, and gives it its name.
    pub fn complete(self, contents: &[u8]) -> Result<(), Error> {
        self.complete_with(|file| file.write_all(contents))
    }

    /// The same for contents that are written as they are made.
    pub fn complete_with(
        mut self,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Error> {
        let written = write(&mut self.file);
        written.map_err(|cause| cannot_write(&self.name, cause.kind()))?;
        self.commit()
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A new file beside `path`, with the permissions of the one that it is to replace.
fn stand_in_for(path: &Path) -> io::Result<(File, TempPath)> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        None if path.as_os_str().as_encoded_bytes().ends_with(b"/") => {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        _ => {}
    }
    let file = tempfile::Builder::new()
        .prefix(".frazil-")
        .permissions(Permissions::from_mode(ORDINARY_MODE))
        .tempfile_in(path.parent().unwrap_or(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file.into_parts())
}

/// Where `path` leads, whether or not a file is there yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = path.with_file_name("").join(target),
            _ => return Ok(path),
        }
    }
    Err(rustix::io::Errno::LOOP.into())
}

/// Whether `path` leads to a pipe, a device or a file that is open already, as `/dev/stdout` does.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| {
        !found.is_dir()
            && (!found.is_file() || follow_links(path).is_ok_and(|end| is_descriptor(&end)))
    })
}

fn is_descriptor(link: &Path) -> bool {
    let folder = link.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| folder.starts_with("/proc"))
}

/// Whether `output` is the very file that `input` names, which is standard input if it is `-`.
pub fn would_replace(output: &Path, input: &Path) -> bool {
    let input = match input.to_str() {
        Some("-") => Path::new("/dev/stdin"),
        _ => input,
    };
    let identity = |path| {
        let found = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some((found.dev(), found.ino()))
    };
    identity(output).is_some_and(|output| Some(output) == identity(input))
}

/// Replaces `path` with `contents`, or leaves it as it was.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), Error> {
    Draft::create(path)?.complete(contents)
}

/// Reads the ELF file that the user has named.
pub fn read_elf(path: &Path) -> Result<Vec<u8>, Error> {
    let unusable =
        |cause: &dyn Display| Error::usage(format_args!("cannot use {}: {cause}", path.display()));
    let limit = MAX_ELF_MIB << 20;
    let mut elf = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut elf));
    if read.map_err(|cause| unusable(&cause))? as u64 > limit {
        return Err(unusable(&format_args!("it is over {MAX_ELF_MIB} MiB")));
    }
    Ok(elf)
}

fn cannot_write(path: &Path, cause: impl Display) -> Error {
    Error::line(format_args!("cannot write {}: {cause}", path.display()))
}

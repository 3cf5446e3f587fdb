//! A folder that is this run's alone, and is made only when the first file needs it.

use std::cell::OnceCell;
use std::path::{self, Component, Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;
use std::{fs, io, process};

use crate::{Error, files};

/// Its clones stand for the same folder.
#[derive(Clone)]
pub struct Folder {
    /// Where it may be made, best first.
    choices: Vec<PathBuf>,
    made: Rc<OnceCell<PathBuf>>,
}

impl Folder {
    /// One named by the time, in the data folder or else in the current one.
    pub fn for_this_run() -> Self {
        let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let name = format!("{}-{}", time.replace(':', ""), process::id());
        let usual = super::data_folder().map(|data| data.join("kept").join(&name));
        let here = path::absolute(format!("frazil-{name}")).ok();
        Self::among(usual.into_iter().chain(here).collect())
    }

    /// The first of these that can be made anew.
    pub fn among(choices: Vec<PathBuf>) -> Self {
        let made = Rc::default();
        Self { choices, made }
    }

    /// Where it is, or is most likely to be.
    pub fn path(&self) -> &Path {
        let path = self.made.get().or(self.choices.first());
        path.map_or(Path::new("."), PathBuf::as_path)
    }

    /// Writes a file, and returns where it is.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<PathBuf, Error> {
        let place = || {
            let path = self.make()?.join(inside(name)?);
            fs::create_dir_all(path.with_file_name(""))?;
            io::Result::Ok(path)
        };
        let folder = self.path().display().to_string();
        let path = place().map_err(|cause| {
            Error::line(format_args!("cannot keep {name:?} in {folder}: {cause}"))
        })?;
        files::write(&path, contents).map(|()| path)
    }

    /// Takes back a file, and the folder too if that was its last.
    pub fn remove(&self, name: &str) {
        if let (Some(folder), Ok(name)) = (self.made.get(), inside(name)) {
            // The file may be one that came with the card, and the folder may hold others.
            fs::remove_file(folder.join(name)).ok();
            fs::remove_dir(folder).ok();
        }
    }

    fn make(&self) -> io::Result<&Path> {
        if let Some(folder) = self.made.get() {
            return Ok(folder);
        }
        let mut failure = io::ErrorKind::NotFound.into();
        for choice in &self.choices {
            let parent = fs::create_dir_all(choice.with_file_name(""));
            match parent.and_then(|()| fs::create_dir(choice)) {
                Ok(()) => return Ok(self.made.get_or_init(|| choice.clone())),
                Err(cause) => failure = cause,
            }
        }
        Err(failure)
    }
}

/// A program on the board chooses the names, and must not reach out of the folder with one.
fn inside(name: &str) -> io::Result<&Path> {
    let path = Path::new(name);
    let is_plain = |part| matches!(part, Component::Normal(_));
    let stays_inside = path.components().all(is_plain);
    stays_inside
        .then_some(path)
        .ok_or(io::ErrorKind::InvalidFilename.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_over_no_other_folder_and_holds_its_files() {
        let scratch = tempfile::TempDir::new().unwrap();
        let [taken, free] = ["taken", "free"].map(|name| scratch.path().join(name));
        fs::create_dir(&taken).unwrap();
        let folder = Folder::among(vec![taken, free.clone()]);
        assert_eq!(folder.write("a", b"1"), Ok(free.join("a")));
        assert!(folder.write("../b", b"2").is_err());
        folder.remove("a");
        assert!(!free.exists());
    }
}

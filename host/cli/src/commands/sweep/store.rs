//! The folder of results, which is also what lets an interrupted sweep resume.
//!
//! A point's record is removed before its other files change and written after them, so a record
//! vouches for them however a sweep ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::{env, io};

use image::RgbImage;
use serde_json::{Value, json};

use super::grid::Point;
use super::trial::{Findings, Readings, Trial};
use crate::picture::as_png;
use crate::{Error, files};

const RECORD_VERSION: u32 = 1;
const POINTS_FOLDER: &str = "points";
pub const SHEET: &str = "sheet.png";
pub const TABLE: &str = "results.csv";
pub const MEANS: &str = "means.csv";
pub const PLOTS_FOLDER: &str = "plots";

/// The extensions of a point's files, and of the folder for what it wrote to the card.
pub const EXTENSIONS: [&str; 4] = ["json", "png", "txt", "card"];

pub struct Store {
    folder: PathBuf,
    /// Of this program's file, which holds the firmware, the RTL and the model of the board.
    program_crc: u32,
    _lock: File,
}

impl Store {
    /// Makes the folder if need be, and has it alone from then on. One that is not a sweep's must
    /// have no file in our way.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let points = folder.join(POINTS_FOLDER);
        let mut summaries = [SHEET, TABLE, MEANS, PLOTS_FOLDER]
            .into_iter()
            .map(|name| folder.join(name));
        if let Some(path) = summaries.find(|path| path.exists() && !points.is_dir()) {
            let cause = "no sweep wrote this; move it, or choose another --output";
            return Err(Error::usage(cause).at(path.display()));
        }
        let lock = fs::create_dir_all(&points).and_then(|()| File::open(&points));
        let lock = lock.map_err(|cause| {
            Error::usage(format_args!("cannot create {}: {cause}", points.display()))
        })?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = "another sweep is using this folder; wait, or choose another --output";
            return Err(Error::usage(cause).at(folder.display()));
        }
        let program = env::current_exe().and_then(fs::read);
        let program = program.map_err(|cause| Error::usage(cause).at("this program's file"))?;
        Ok(Self {
            folder: folder.to_owned(),
            program_crc: crc32fast::hash(&program),
            _lock: lock,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn sheet_path(&self) -> PathBuf {
        self.folder.join(SHEET)
    }

    pub fn table_path(&self) -> PathBuf {
        self.folder.join(TABLE)
    }

    /// The readings of an earlier run of the very same trial, if its files are whole.
    pub fn recall(&self, trial: &Trial) -> Option<Readings> {
        let record = fs::read(self.path(&trial.point, "json")).ok()?;
        let readings = parse_record(&record, &self.recipe(trial))?;
        let is_whole =
            self.path(&trial.point, "txt").is_file() && self.picture(&trial.point).is_ok();
        is_whole.then_some(readings)
    }

    /// Removes what vouches for a point that is to run again, and the files of its card. Returns
    /// the folder for those.
    pub fn make_way(&self, point: &Point) -> Result<PathBuf, Error> {
        let (record, card) = (self.path(point, "json"), self.path(point, "card"));
        for (removed, path) in [
            (fs::remove_file(&record), &record),
            (fs::remove_dir_all(&card), &card),
        ] {
            match removed {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::line(cause).at(path.display()));
                }
                _ => {}
            }
        }
        Ok(card)
    }

    pub fn keep(&self, trial: &Trial, findings: Findings) -> Result<Readings, Error> {
        let path = |extension| self.path(&trial.point, extension);
        write_png(&path("png"), &findings.picture)?;
        files::write(&path("txt"), findings.printed.as_bytes())?;
        let record = json!({
            "version": RECORD_VERSION,
            "recipe": self.recipe(trial),
            "readings": findings.readings,
        });
        files::write(&path("json"), format!("{record}\n").as_bytes())?;
        Ok(findings.readings)
    }

    pub fn picture(&self, point: &Point) -> Result<RgbImage, Error> {
        let path = self.path(point, "png");
        let picture = image::open(&path).map_err(|cause| Error::line(cause).at(path.display()))?;
        Ok(picture.into_rgb8())
    }

    /// Everything that a point's results depend on.
    fn recipe(&self, trial: &Trial) -> Value {
        let until = trial.until.as_ref().map(ToString::to_string);
        json!({ "program": self.program_crc, "script": trial.script, "until": until })
    }

    fn path(&self, point: &Point, extension: &str) -> PathBuf {
        self.folder.join(relative_path(point, extension))
    }
}

/// Where one of a point's files lies within the folder.
pub fn relative_path(point: &Point, extension: &str) -> String {
    format!("{POINTS_FOLDER}/{point}.{extension}")
}

/// Whether [`relative_path`] could have given this name to a picture.
pub fn is_picture(name: &str) -> bool {
    let path = Path::new(name);
    path.parent() == Some(Path::new(POINTS_FOLDER)) && name.ends_with(".png")
}

fn parse_record(record: &[u8], recipe: &Value) -> Option<Readings> {
    let record: Value = serde_json::from_slice(record).ok()?;
    let applies = record["version"] == RECORD_VERSION && record["recipe"] == *recipe;
    serde_json::from_value(record["readings"].clone())
        .ok()
        .filter(|_| applies)
}

pub fn write_png(path: &Path, image: &RgbImage) -> Result<(), Error> {
    files::write(path, &as_png(image))
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &[u8] = br#"{"readings":[["step","5"]],
        "recipe":{"program":7,"script":"step 5\n","until":null},"version":1}"#;

    #[test]
    fn a_record_counts_only_when_whole_and_for_its_own_recipe() {
        let recipe = |program| json!({ "program": program, "script": "step 5\n", "until": null });
        let readings = vec![("step".into(), "5".into())];
        assert_eq!(parse_record(VERSION_1, &recipe(7)), Some(readings));
        assert_eq!(parse_record(VERSION_1, &recipe(8)), None);
        assert_eq!(parse_record(&VERSION_1[..40], &recipe(7)), None);
    }
}

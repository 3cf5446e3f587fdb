//! Keeps an earlier sweep's results when a different one takes over its folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::grid::Point;
use super::store::{self, EXTENSIONS, MEANS, PLOTS_FOLDER, SHEET, Store, TABLE};
use crate::Error;

const EARLIER_FOLDER: &str = "earlier";

/// Copies the table, the sheet and their points to a new folder, which it returns, unless each of
/// the table's rows is among the points that carry on. The means and plots move there.
pub fn set_aside(store: &Store, carried_on: &[&Point]) -> Result<Option<PathBuf>, Error> {
    if !store.table_path().is_file() {
        return Ok(None);
    }
    let carried_on = carried_on.iter();
    let carried_on = Vec::from_iter(carried_on.map(|point| store::relative_path(point, "png")));
    let listed = pictures_in(&store.table_path());
    let is_carried_on = |picture| carried_on.contains(picture);
    if listed
        .as_ref()
        .is_some_and(|all| all.iter().all(is_carried_on))
    {
        return Ok(None);
    }

    let places = (1..).map(|number| store.folder().join(format!("{EARLIER_FOLDER}/{number}")));
    let place = places.into_iter().find(|place| !place.exists());
    let place = place.expect("the numbers never end");
    let pictures = listed.iter().flatten().map(Path::new);
    let points = pictures.flat_map(|picture| EXTENSIONS.map(|other| picture.with_extension(other)));
    let cannot_keep = |cause| {
        let place = place.display();
        Error::usage(format_args!(
            "cannot keep the earlier results in {place}: {cause}"
        ))
    };
    for name in points.chain([SHEET, TABLE].map(PathBuf::from)) {
        copy(&store.folder().join(&name), &place.join(&name)).map_err(cannot_keep)?;
    }
    for name in [MEANS, PLOTS_FOLDER] {
        let summary = store.folder().join(name);
        if summary.exists() {
            fs::rename(summary, place.join(name)).map_err(cannot_keep)?;
        }
    }
    Ok(Some(place))
}

/// The pictures that a table names, or `None` if it is no longer as a sweep wrote it.
fn pictures_in(table: &Path) -> Option<Vec<String>> {
    let mut table = csv::Reader::from_path(table).ok()?;
    let mut header = table.headers().ok()?.iter();
    let column = header.position(|name| name == "picture")?;
    let mut pictures = Vec::new();
    for row in table.records() {
        match row.ok()?.get(column)? {
            "" => {}
            picture if store::is_picture(picture) => pictures.push(picture.to_owned()),
            _ => return None,
        }
    }
    Some(pictures)
}

/// Copies a file or a folder, if there is one.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
    } else if from.is_file() {
        fs::create_dir_all(to.with_file_name(""))?;
        fs::copy(from, to)?;
    }
    Ok(())
}

//! A sky in six files.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use image::ImageFormat;

use super::cube::{self, Cube};
use crate::picture;

/// What the name of each face may end in.
const ENDINGS: [&[&str]; 6] = [
    &["right", "px", "posx", "xpos", "+x", "rt"],
    &["left", "nx", "negx", "xneg", "-x", "lf"],
    &["top", "py", "posy", "ypos", "+y", "up"],
    &["bottom", "ny", "negy", "yneg", "-y", "down", "dn"],
    &["front", "pz", "posz", "zpos", "+z", "ft"],
    &["back", "nz", "negz", "zneg", "-z", "bk"],
];

pub fn open(folder: &Path) -> Result<Cube> {
    let mut pictures = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        // macOS leaves a hidden twin of every file in an archive.
        if ImageFormat::from_path(&path).is_ok() && !stem(&path).starts_with('.') {
            pictures.push(path);
        }
    }
    pictures.sort();

    let mut faces = Cube(Default::default());
    for (face, path) in faces.0.iter_mut().zip(choose(&pictures)?) {
        let source = picture::open(path).with_context(|| path.display().to_string())?;
        *face = cube::face(&source);
    }
    Ok(faces.best_fit())
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// For each face, the pictures whose names end as its may, with what comes before that ending.
fn matches(pictures: &[PathBuf]) -> [Vec<(&Path, String)>; 6] {
    ENDINGS.map(|endings| {
        let pairs = (pictures.iter()).flat_map(|path| endings.iter().map(move |end| (path, end)));
        let prefixed = |(path, ending): (&'_ PathBuf, &&str)| {
            Some(stem(path).strip_suffix(ending)?.to_owned())
        };
        pairs
            .filter_map(|pair| Some((pair.0.as_path(), prefixed(pair)?)))
            .collect()
    })
}

/// The picture of each face. `left` ends in `ft` and `sunny` in `ny`, so an ending counts only if
/// it is a word of its own or follows what other faces' endings follow, and the more the better.
fn choose(pictures: &[PathBuf]) -> Result<Vec<&Path>> {
    let matches = matches(pictures);
    let prefixes = (matches.each_ref())
        .map(|found| HashSet::<_>::from_iter(found.iter().map(|(_, prefix)| prefix)));
    let faces_with = |prefix: &String| prefixes.iter().filter(|set| set.contains(prefix)).count();
    let mut chosen = Vec::new();
    for (found, endings) in matches.iter().zip(ENDINGS) {
        let face = endings[0];
        let most = found.iter().map(|(_, prefix)| faces_with(prefix)).max();
        let best = found.iter().filter(|(_, prefix)| {
            Some(faces_with(prefix)) == most
                && (most > Some(1) || !prefix.ends_with(char::is_alphabetic))
        });
        match Vec::from_iter(best.map(|(path, _)| *path))[..] {
            [path] => chosen.push(path),
            [] => bail!(
                "it has no {face} face: a picture whose name ends in one of {}",
                endings.join(", ")
            ),
            [first, second, ..] => bail!(
                "both {} and {} could be the {face} face; keep one in the folder",
                first.display(),
                second.display()
            ),
        }
    }
    Ok(chosen)
}

//! The scripts that come with the manual, and the pictures that they make for it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use frazil_toolchain::workspace_root;

use crate::helpers::{Console, paused_with_card};

/// It shows a browser, so no script can make it.
const PANEL: &str = "docs/images/panel.png";
/// It takes too long for a test.
const SLOW: &str = "examples/large-flakes.txt";

fn files_in(folder: &str) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(workspace_root().join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn screenshot(line: &str) -> Option<PathBuf> {
    let path = line.strip_prefix("@screenshot ")?;
    Some(workspace_root().join(path.trim()))
}

/// Runs a script, and returns the kept pictures that differ from those it makes.
fn outdated_by(script: &Path) -> Vec<PathBuf> {
    let mut session = paused_with_card("snow");
    let mut outdated = Vec::new();
    for line in fs::read_to_string(script).unwrap().lines() {
        let Some(path) = screenshot(line) else {
            session.ok(line);
            continue;
        };
        let made = session.picture().unwrap().into_rgb();
        if !image::open(&path).is_ok_and(|kept| *kept.into_rgb8() == made) {
            outdated.push(path);
        }
    }
    outdated
}

#[test]
fn every_script_runs_and_makes_the_pictures_in_the_manual() {
    let scripts = files_in("scripts");
    let outdated = Vec::from_iter(scripts.iter().flat_map(|script| outdated_by(script)));
    assert!(
        outdated.is_empty(),
        "if the change is meant, remake these with `cargo xtask gallery`: {outdated:#?}"
    );
}

#[test]
fn every_screenshot_in_the_manual_has_a_script() {
    let mut pictures = files_in("docs/images");
    pictures.remove(&workspace_root().join(PANEL));
    for script in files_in("scripts")
        .into_iter()
        .chain([workspace_root().join(SLOW)])
    {
        for path in fs::read_to_string(script)
            .unwrap()
            .lines()
            .filter_map(screenshot)
        {
            pictures.remove(&path);
        }
    }
    assert_eq!(pictures, BTreeSet::new());
}

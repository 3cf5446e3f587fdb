//! The kernel itself, whatever the scene.

mod age;
mod boot;
mod bridges;
mod console;
mod crashes;
mod manual;
mod monkey;
mod pace;
pub mod patch;
mod play;
mod replies;
mod report;
mod selftest;
mod tables;

use frazil::Session;

use crate::helpers::Console;

/// The name and help on each line of a reply such as that of `scenes` or `preset`.
fn described(session: &mut Session, line: &str) -> Vec<(String, String)> {
    let reply = session.ok(line);
    let pairs = reply.lines().map(|line| line.split_once(": ").expect(line));
    pairs
        .map(|(name, help)| (name.into(), help.into()))
        .collect()
}

fn scene_names(session: &mut Session) -> Vec<String> {
    let scenes = described(session, "scenes");
    scenes.into_iter().map(|(name, _)| name).collect()
}

/// Asserts that some line holds `text`.
#[track_caller]
fn assert_says(lines: &[String], text: &str) {
    assert!(
        lines.iter().any(|line| line.contains(text)),
        "no `{text}` in {lines:#?}"
    );
}

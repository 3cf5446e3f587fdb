//! Every scene comes back from a save: today's, and one kept from an earlier firmware.

use std::fs;
use std::path::{Path, PathBuf};

use frazil::Session;
use frazil_card::Image;

use super::{STATE, card_with, image_in, paused_with};
use crate::helpers::Console;

/// A name, which starts with the scene's, and the way from its start to a state worth saving.
const RUNS: &[(&str, &str)] = &[
    // One run a line.
    ("snow", "set alpha 1.7\nseed 3 3\nstep 8"),
    ("snow-gravner", "set model gravner\nstep 4"),
    ("snow-border", "clear\npreset hexagon\nseed 320 4\nstep 4"),
    ("snow-large", "set grid large\nplant 3 3\nstep 8\npan 9 0"),
    ("snow-single", "set grid single\npreset fern\nstep 40"),
    ("launch", "set every 3\nset trace on\nstep 10"),
    (
        "launch-bounce",
        "set count 3\nset vy 29\nlaunch\nstep 20\nset vy 1\nset bounce 0.9\nset colors bursts\nlaunch\nstep 12",
    ),
    ("fire", "seed 400 200\nstep 30"),
    ("fire-level", "set level 2\nstep 2"),
    ("fire-banked", "set level 2\nseed 400 200\nstep 3"),
    ("dla", "set walkers 2000\nstep 10"),
    ("dla-single", "set mode single\nstep 3"),
    ("dla-coral", "preset coral\nstep 9\nrespawn\nstep 30"),
    ("dla-lightning", "preset lightning\nstep 2"),
    ("dla-laplace", "set mode laplace\nstep 2"),
    (
        "ocean",
        "preset storm\nset fish 40\ncamera 0 -3 0 20 5\nstep 5",
    ),
];

fn scene_of(run: &str) -> &str {
    run.split_once('-').map_or(run, |(scene, _)| scene)
}

fn script_of(&(name, lines): &(&str, &str)) -> String {
    format!("scene {}\n{lines}\nsave {name}", scene_of(name))
}

/// Without the sensor's readings: their count and their noise go by the clock, which no save holds.
fn state_of(session: &mut Session) -> Vec<String> {
    const READINGS: [&str; 4] = ["samples=", "tilt_x=", "tilt_y=", "variance="];
    let is_reading = |line: &str| READINGS.iter().any(|name| line.starts_with(name));
    let state = session.ok(STATE);
    let lines = state.lines().filter(|line| !is_reading(line));
    lines.map(str::to_owned).collect()
}

#[test]
fn a_run_goes_on_after_a_power_cycle_as_if_never_stopped() {
    let mut session = paused_with(Image::formatted());
    let mut expected = Vec::new();
    for run in RUNS {
        session.ok(&script_of(run));
        session.ok("step 7");
        expected.push((run.0, state_of(&mut session), session.picture().unwrap()));
    }
    session.ok("@power-cycle\npause");
    for (name, state, picture) in expected {
        session.ok(&format!("load {name}\nstep 7"));
        assert_eq!(state_of(&mut session), state, "{name}");
        assert!(session.picture().unwrap() == picture, "{name}");
    }
}

fn sample_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/saves")
}

/// The run and the hash of each sample, which is named RUN.HASH.sav.
fn samples() -> Vec<(String, String)> {
    let parts = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let (run, hash) = name.strip_suffix(".sav")?.split_once('.')?;
        Some((run.to_owned(), hash.to_owned()))
    };
    let entries = fs::read_dir(sample_folder()).unwrap();
    entries
        .map(|entry| parts(entry.unwrap()).unwrap())
        .collect()
}

/// A sample stands for the saves on users' cards: when a scene's state changes, raise its
/// `state_version` and keep reading the old one.
#[test]
fn every_kept_sample_loads_with_its_hash_and_runs_on() {
    let samples = samples();
    assert!(!samples.is_empty());
    for (run, hash) in samples {
        let file = fs::read(sample_folder().join(format!("{run}.{hash}.sav"))).unwrap();
        let mut session = paused_with(card_with(&[("sample.sav", &file)]));
        assert_eq!(session.ok("load sample\nhash").trim(), hash, "{run}");
        assert_eq!(session.value("step\nstatus", "scene"), scene_of(&run));
    }
}

#[test]
fn every_scene_has_a_run_and_every_run_a_sample() {
    let mut session = paused_with(Image::formatted());
    for scene in session.ok("scenes").lines() {
        let (name, _help) = scene.split_once(':').unwrap();
        let has_run = RUNS.iter().any(|(run, _)| scene_of(run) == name);
        assert!(has_run, "add a line for {name} to RUNS");
    }

    let kept = samples();
    let mut written = Vec::new();
    for run @ (name, _) in RUNS {
        if !kept.iter().any(|(sampled, _)| sampled == name) {
            let hash = session.ok(&format!("{}\nhash", script_of(run)));
            let file = image_in(&mut session).read_file(&format!("{name}.sav"));
            let path = sample_folder().join(format!("{name}.{}.sav", hash.trim()));
            fs::write(&path, file.unwrap()).unwrap();
            written.push(path);
        }
    }
    assert!(written.is_empty(), "new samples to commit: {written:?}");
}

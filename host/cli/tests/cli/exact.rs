//! `--exact` against the shortcuts, while the FPGA's engines or the cores are at work.

use std::fs;

use tempfile::TempDir;

use crate::frazil_in;

/// The state, the picture, and how many instructions and clocks it took to reach them.
/// Returns what was printed.
fn assert_same_with_and_without_shortcuts(lines: &str) -> String {
    let script = format!("pause\n{lines}\nhash\ntime\n@stats\n@screenshot a.png\n");
    let [fast, exact] = [&[][..], &["--exact"]].map(|flags| {
        let folder = TempDir::new().unwrap();
        let run = frazil_in(
            folder.path(),
            &[&["run", "--headless"], flags].concat(),
            &script,
        );
        assert_eq!(run.status, 0, "{run:?}");
        (run.stdout, fs::read(folder.path().join("a.png")).unwrap())
    });
    assert_eq!(fast.0, exact.0);
    assert!(fast.1 == exact.1, "the pictures differ");
    fast.0
}

#[test]
fn the_solver_runs_alike() {
    assert_same_with_and_without_shortcuts("scene launch\nset trace on\nlaunch\nstep 40");
}

#[test]
fn the_snow_engine_runs_alike() {
    assert_same_with_and_without_shortcuts("scene snow\nset engine fpga\nset gamma 1\nstep 6");
}

/// At this speed a scene takes as many steps as it has time for, so any cost that differs shows.
#[test]
fn play_gets_as_far() {
    let play = |scene| format!("scene {scene}\nset speed 1000\nplay\n@frames 1\npause\nstatus\n");
    let printed = assert_same_with_and_without_shortcuts(&["snow", "dla"].map(play).concat());
    let counts = printed
        .lines()
        .filter_map(|line| line.strip_prefix("step="));
    let counts = Vec::from_iter(counts.map(|count| count.parse::<u32>().unwrap()));
    assert!(
        counts.len() == 2 && counts.iter().all(|count| (2..1000).contains(count)),
        "{counts:?}"
    );
}

//! `--exact` against the shortcuts, while the FPGA's engines are at work.

use std::fs;

use tempfile::TempDir;

use crate::frazil_in;

/// The state, the picture, and how many instructions and clocks it took to reach them.
fn assert_same_with_and_without_shortcuts(lines: &str) {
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
}

#[test]
fn the_solver_runs_alike() {
    assert_same_with_and_without_shortcuts("scene launch\nset trace on\nlaunch\nstep 40");
}

#[test]
fn the_snow_engine_runs_alike() {
    assert_same_with_and_without_shortcuts("scene snow\nset engine fpga\nset gamma 1\nstep 6");
}

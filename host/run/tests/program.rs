//! The program that `cargo xtask run` starts. host/cli's tests try its options, through `frazil run`.

use std::fs;
use std::process::Command;

#[test]
fn it_grows_a_snowflake_and_ends_with_its_script_s_status() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script.txt");
    fs::write(
        &script,
        "pause\nscene snow\nstep 800\nstatus\nset alpha 9\n",
    )
    .unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_frazil-run"))
        .arg("--headless")
        .arg(script)
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&run.stdout).contains("ice=1513\n"),
        "{run:?}"
    );
    assert_eq!(run.status.code(), Some(1));
}

//! The command lines of release 0.1.0 still work. tests/samples/0.1.0 says what each file is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use frazil_toolchain::workspace_root;
use tempfile::TempDir;

use crate::{FRAZIL, frazil};

fn sample(name: &str) -> PathBuf {
    workspace_root().join("tests/samples/0.1.0").join(name)
}

#[test]
fn its_manual_s_command_lines_work() -> Result<()> {
    let folder = TempDir::new()?;
    let programs = Path::new(FRAZIL).with_file_name("");
    let run = Command::new("sh")
        .arg(sample("commands.sh"))
        .current_dir(&folder)
        .env(
            "PATH",
            format!("{}:{}", programs.display(), env::var("PATH")?),
        )
        .env("XDG_DATA_HOME", folder.path())
        .output()?;
    let printed = String::from_utf8([run.stdout, run.stderr].concat())?;
    assert!(run.status.success(), "{printed}");
    for text in [
        "140 triangles, with --nose z --up y",
        "130.2 x 150.0 mm, cells of 0.932 mm; pieces: 1, holes: 0",
        "wrote sweep/sheet.png and sweep/results.csv",
    ] {
        assert!(printed.contains(text), "no `{text}` in {printed}");
    }
    for file in ["my flake.bmp", "click.vcd", "flake.svg"] {
        assert!(folder.path().join(file).metadata()?.len() > 0, "{file}");
    }
    Ok(())
}

#[test]
fn its_options_are_all_there() -> Result<()> {
    for line in fs::read_to_string(sample("options.txt"))?.lines() {
        let (command, options) = line.split_once(' ').unwrap();
        let help = frazil(&[command, "--help"], "").stdout;
        let words = Vec::from_iter(help.split([' ', ',', '\n']));
        for option in options.split(' ') {
            assert!(words.contains(&option), "{command} {option}");
        }
    }
    Ok(())
}

//! The `frazil` program, run as its users run it.

mod assets;
mod debugging;
mod exact;
mod flakes;
mod headless;
mod image;
mod kept;
mod live;
mod outputs;
mod panel;
mod programs;
mod released;
mod serial;
mod studies;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const FRAZIL: &str = env!("CARGO_BIN_EXE_frazil");

/// How a run ended.
#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs `frazil ARGUMENTS` in `folder`, with `input` on its standard input.
fn frazil_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    let stdin = tempfile::NamedTempFile::new().unwrap();
    fs::write(&stdin, input).unwrap();
    let output = Command::new(FRAZIL)
        .args(arguments)
        .current_dir(folder)
        .env("XDG_DATA_HOME", folder)
        .stdin(File::open(&stdin).unwrap())
        .output()
        .unwrap();
    Outcome {
        status: output.status.code().expect("no signal ended it"),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// Runs `frazil ARGUMENTS` in an empty folder.
fn frazil(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    frazil_in(TempDir::new().unwrap().path(), arguments, input)
}

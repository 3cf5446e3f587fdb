//! `cargo xtask`. It does `run` itself, so that a newcomer does not wait for the other tasks and
//! their crates to be compiled. Those are in host/tasks.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::Result;
use frazil_toolchain::workspace_root;
use xtask::packages::Installer;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(env::args_os().skip(1));
    if let Some((installer, rest)) = as_run(&arguments) {
        match xtask::run(&installer, rest)? {}
    }
    let error = Command::new(env!("CARGO"))
        .args([
            "run",
            "--quiet",
            "--package=frazil-tasks",
            "--manifest-path",
        ])
        .arg(workspace_root().join("Cargo.toml"))
        .arg("--")
        .args(arguments)
        .exec();
    Err(error.into())
}

/// Reads `run ARGUMENTS`, with or without `--yes` on either side of `run`.
fn as_run(arguments: &[OsString]) -> Option<(Installer, &[OsString])> {
    let (assume_yes, rest) = match arguments {
        [yes, run, rest @ ..] | [run, yes, rest @ ..] if yes == "--yes" && run == "run" => {
            (true, rest)
        }
        [run, rest @ ..] if run == "run" => (false, rest),
        _ => return None,
    };
    let rest = rest.strip_prefix(&["--".into()]).unwrap_or(rest);
    Some((Installer { assume_yes }, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_run_is_kept_here_and_its_arguments_pass_unchanged() {
        for (line, expected) in [
            ("run", Some((false, ""))),
            ("--yes run --headless -", Some((true, "--headless -"))),
            ("run --yes a.txt", Some((true, "a.txt"))),
            ("run -- --help", Some((false, "--help"))),
            ("test run", None),
            ("--yes", None),
        ] {
            let arguments = Vec::from_iter(line.split(' ').map(OsString::from));
            let found = as_run(&arguments)
                .map(|(installer, rest)| (installer.assume_yes, rest.join(" ".as_ref())));
            assert_eq!(found, expected.map(|(yes, rest)| (yes, rest.into())));
        }
    }
}

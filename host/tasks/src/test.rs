//! `cargo xtask test`: every test, and then one line of totals.

use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use frazil_card::Preloader;
use xshell::{Cmd, Shell, cmd};
use xtask::packages::{self, Installer};

/// `cargo test`, with overflow checks and debug assertions in all of our crates.
pub fn cargo(shell: &Shell) -> Cmd<'_> {
    cmd!(
        shell,
        "cargo test --release --workspace --config .cargo/checks.toml"
    )
}

pub fn all(shell: &Shell, installer: &Installer, filter: Option<String>) -> Result<ExitCode> {
    installer.ensure(&[packages::BUILD, packages::TEST, Preloader::PACKAGES].concat())?;
    let start = Instant::now();
    let command = cargo(shell).arg("--no-fail-fast").args(filter);
    eprintln!("$ {command}");
    let mut tests = Command::from(command).stdout(Stdio::piped()).spawn()?;
    let mut totals = Totals::default();
    for line in BufReader::new(tests.stdout.take().context("no pipe")?).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        writeln!(io::stdout(), "{line}")?;
        totals.count(&line);
    }
    // A build that fails, or a test program that is killed, leaves no count of failures.
    let (verdict, status) = match tests.wait()?.success() {
        true if totals.passed > 0 => ("ok", ExitCode::SUCCESS),
        true => ("FAILED, since no test ran", ExitCode::FAILURE),
        false => ("FAILED", ExitCode::FAILURE),
    };
    let seconds = start.elapsed().as_secs();
    writeln!(io::stdout(), "{verdict}: {totals}, in {seconds} s")?;
    Ok(status)
}

#[derive(Default)]
struct Totals {
    passed: u32,
    failed: u32,
    ignored: u32,
}

impl Totals {
    /// Takes in the line with which a test program ends, and passes over any other.
    fn count(&mut self, line: &str) {
        let result = line.strip_prefix("test result: ").unwrap_or_default();
        for pair in Vec::from_iter(result.split(' ')).windows(2) {
            match (pair[0].parse::<u32>(), pair[1]) {
                (Ok(count), "passed;") => self.passed += count,
                (Ok(count), "failed;") => self.failed += count,
                (Ok(count), "ignored;") => self.ignored += count,
                _ => {}
            }
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (passed, failed, ignored) = (self.passed, self.failed, self.ignored);
        write!(f, "{passed} passed, {failed} failed, {ignored} ignored")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_programs_results_add_up() {
        let mut totals = Totals::default();
        for line in [
            "test result: ok. 232 passed; 0 failed; 1 ignored; 0 measured; 9 filtered out",
            "a test says: 7 passed; and more",
            "test result: FAILED. 46 passed; 2 failed; 0 ignored; 0 measured; 0 filtered out",
        ] {
            totals.count(line);
        }
        assert_eq!(totals.to_string(), "278 passed, 2 failed, 1 ignored");
    }
}

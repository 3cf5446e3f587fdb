//! The Debian packages that each task needs, and their installation.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

/// For the virtual board: Unicorn needs cmake and libclang, and the RTL needs Verilator.
pub const BUILD: &[&str] = &[
    "build-essential",
    "cmake",
    "libclang-dev",
    "pkg-config",
    "verilator",
];
/// For the tests that put other people's software beside ours.
pub const TEST: &[&str] = &[
    "chromium",
    "chromium-sandbox",
    "gcc-arm-none-eabi",
    "gdb-multiarch",
    "libnewlib-arm-none-eabi",
    "picocom",
    "qemu-system-arm",
    "tcl",
];
/// For the benchmarks.
pub const BENCH: &[&str] = &["chromium", "chromium-sandbox", "gcc-arm-none-eabi", "llvm"];
/// For the linters.
pub const LINT: &[&str] = &["shellcheck"];

/// Installs packages with apt.
pub struct Installer {
    /// Whether to go ahead without asking.
    pub assume_yes: bool,
}

impl Installer {
    /// Installs those of `packages` that are missing, after asking unless told not to or root.
    pub fn ensure(&self, packages: &[&str]) -> Result<()> {
        let shell = Shell::new()?;
        let format = "${Package} ${db:Status-Status}\n";
        let Ok(known) = cmd!(shell, "dpkg-query --show --showformat {format}").read() else {
            eprintln!(
                "note: not a Debian system; this needs the likes of {}",
                packages.join(" ")
            );
            return Ok(());
        };
        let installed: Vec<_> = known
            .lines()
            .filter_map(|line| line.strip_suffix(" installed"))
            .collect();
        let mut missing = packages.to_vec();
        missing.retain(|package| !installed.contains(package));
        missing.sort_unstable();
        missing.dedup();
        if missing.is_empty() {
            return Ok(());
        }

        eprintln!("These system packages are missing: {}", missing.join(" "));
        let is_root = cmd!(shell, "id -u").read()? == "0";
        if !(is_root || self.assume_yes || user_agrees()?) {
            bail!("nothing was installed: install them yourself, or pass --yes");
        }
        let as_root = if is_root { "env" } else { "sudo" };
        // Apt's chatter goes to standard error, since a script's output may follow it.
        let apt = |arguments: &[&str]| -> Result<()> {
            let apt = cmd!(
                shell,
                "{as_root} DEBIAN_FRONTEND=noninteractive apt-get {arguments...}"
            );
            eprintln!("$ {apt}");
            let status = std::process::Command::from(apt)
                .stdin(std::process::Stdio::null())
                .stdout(io::stderr())
                .status()?;
            anyhow::ensure!(status.success(), "apt-get {} failed", arguments[0]);
            Ok(())
        };
        apt(&["update", "-qq"])?;
        apt(&[&["install", "-qq", "--no-install-recommends"], &missing[..]].concat())
    }
}

fn user_agrees() -> Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    eprint!("Install them with sudo apt-get? [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

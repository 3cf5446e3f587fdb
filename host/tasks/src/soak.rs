//! The system tests' long runs, which CI has no time for.

use anyhow::Result;
use xshell::Shell;
use xtask::packages::{self, Installer};

pub fn monkey(shell: &Shell, installer: &Installer, minutes: u32, seed: u64) -> Result<()> {
    installer.ensure(packages::BUILD)?;
    crate::test::cargo(shell)
        .args(["--test", "system", "kernel::monkey", "--", "--nocapture"])
        .env("MONKEY_SECONDS", (60 * u64::from(minutes)).to_string())
        .env("MONKEY_SEED", seed.to_string())
        .run()?;
    Ok(())
}

pub fn exhibit(shell: &Shell, installer: &Installer, minutes: u32) -> Result<()> {
    installer.ensure(packages::BUILD)?;
    crate::test::cargo(shell)
        .args([
            "--test",
            "system",
            "exhibit::",
            "--",
            "--ignored",
            "--nocapture",
        ])
        .env("EXHIBIT_SECONDS", (60 * u64::from(minutes)).to_string())
        .run()?;
    Ok(())
}

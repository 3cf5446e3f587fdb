//! The long run of the monkey in `tests/system/kernel/monkey`.

use anyhow::Result;
use xshell::Shell;

use crate::packages::{self, Installer};

pub fn run(shell: &Shell, installer: &Installer, minutes: u32, seed: u64) -> Result<()> {
    installer.ensure(packages::BUILD)?;
    crate::cargo_test(shell)
        .args(["--test", "system", "kernel::monkey", "--", "--nocapture"])
        .env("MONKEY_SECONDS", (60 * u64::from(minutes)).to_string())
        .env("MONKEY_SEED", seed.to_string())
        .run()?;
    Ok(())
}

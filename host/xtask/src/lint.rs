//! Formatting and lints, with warnings denied.

use anyhow::Result;
use frazil_toolchain::{firmware_cargo, firmware_target_dir, workspace_root};
use xshell::{Shell, cmd};

use crate::packages::Installer;

pub fn all(shell: &Shell, installer: &Installer) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    // A build script declares these modules, so Cargo does not see them.
    let blocks = frazil_rtl::declarations(workspace_root())?;
    cmd!(shell, "rustfmt --edition 2024 --check {blocks...}")
        .quiet()
        .run()?;
    cmd!(
        shell,
        "cargo clippy --release --workspace --all-targets --features frazil-fuzz/frazil -- -D warnings"
    )
    .run()?;
    firmware(shell)?;
    crate::fpga::lint::run(shell, installer)?;
    crate::python::lint(shell, installer)?;
    crate::licences::check(shell)?;
    cmd!(shell, "shellcheck .ci/run").run()?;
    Ok(())
}

pub fn firmware(shell: &Shell) -> Result<()> {
    let packages = [
        "frazil-kernel",
        "frazil-boot",
        "frazil-models",
        "frazil-registers",
    ];
    firmware_cargo(shell, "clippy", &firmware_target_dir())?
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .args(["--lib", "--bins", "--examples", "--", "-D", "warnings"])
        .run()?;
    Ok(())
}

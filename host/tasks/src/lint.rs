//! Formatting and lints, with warnings denied.

use anyhow::Result;
use frazil_toolchain::{
    Program, build_firmware, firmware_cargo, firmware_target_dir, workspace_root,
};
use xshell::{Shell, cmd};
use xtask::packages::Installer;

pub fn all(shell: &Shell, installer: &Installer) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    // A build script declares these modules, so Cargo sees them no more than the template.
    let blocks = frazil_rtl::declarations(workspace_root())?;
    cmd!(
        shell,
        "rustfmt --edition 2024 --check {blocks...} template/src/main.rs"
    )
    .quiet()
    .run()?;
    cmd!(
        shell,
        "cargo clippy --release --workspace --all-targets --features frazil-fuzz/frazil-assets,frazil-fuzz/frazil-run -- -D warnings"
    )
    .run()?;
    firmware(shell)?;
    crate::fpga::lint::run(shell, installer)?;
    crate::fpga::tutorial::check(shell, installer)?;
    crate::python::lint(shell, installer)?;
    crate::licences::check(shell)?;
    cmd!(shell, "shellcheck .ci/run tests/samples/0.1.0/commands.sh").run()?;
    Ok(())
}

pub fn firmware(shell: &Shell) -> Result<()> {
    let packages = ["frazil-boot", "frazil-models", "frazil-registers"];
    firmware_cargo(shell, "clippy", &firmware_target_dir())?
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .args(["--lib", "--bins", "--examples", "--", "-D", "warnings"])
        .run()?;
    // The layers that other programs build on have a manual of their own.
    firmware_cargo(shell, "doc", &firmware_target_dir())?
        .args(["--package", "frazil-boot", "--lib", "--no-deps"])
        .run()?;
    let kernel = build_firmware(Program::Kernel, &firmware_target_dir())?;
    crate::errata::check(&shell.read_binary_file(kernel)?)
}

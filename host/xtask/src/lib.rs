//! Building the host's programs, with the system packages that this needs.

pub mod packages;

use std::convert::Infallible;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::thread;

use anyhow::Result;
use frazil_toolchain::{Program, firmware_build, firmware_target_dir, workspace_root};
use xshell::{Shell, cmd};

use packages::Installer;

/// The options of `frazil run` that need decoders for pictures, which are slow to compile.
const ASSET_OPTIONS: [&str; 3] = ["--model", "--skybox", "--water"];

/// Builds the `frazil` program and returns its path.
pub fn build(installer: &Installer) -> Result<PathBuf> {
    build_package(installer, "frazil")
}

/// Becomes `frazil run ARGUMENTS`, having built no more than those need.
pub fn run(installer: &Installer, arguments: &[OsString]) -> Result<Infallible> {
    let names_asset = |argument: &OsString| {
        let argument = argument.to_string_lossy();
        ASSET_OPTIONS.iter().any(|name| argument.starts_with(name))
    };
    let (package, subcommand) = match arguments.iter().any(names_asset) {
        true => ("frazil", Some("run")),
        false => ("frazil-run", None),
    };
    let mut program = Command::new(build_package(installer, package)?);
    // Replacing this process hands over the terminal, signals and exit status.
    Err(program.args(subcommand).args(arguments).exec().into())
}

fn build_package(installer: &Installer, package: &str) -> Result<PathBuf> {
    installer.ensure(packages::BUILD)?;
    let shell = Shell::new()?;
    shell.change_dir(workspace_root());
    thread::scope(|scope| {
        // Cargo would start on the firmware last, and its optimisation keeps only one core busy.
        // If this fails, the build script that needs the firmware tells why.
        scope.spawn(|| {
            let shell = Shell::new()?;
            let build = firmware_build(&shell, Program::Kernel, &firmware_target_dir())?;
            anyhow::Ok(build.ignore_stderr().run()?)
        });
        cmd!(
            shell,
            "cargo build --release --package {package} --target-dir target"
        )
        .run()
    })?;
    Ok(workspace_root().join("target/release").join(package))
}

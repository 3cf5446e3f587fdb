//! Builds the firmware from a build script, an xtask or a test, whatever Cargo set up around them.

mod sources;
mod sysroot;
mod template;

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

pub use sources::sources_of;
pub use template::copy_template;

/// The Rust target of the Cortex-A9.
pub const TARGET: &str = "armv7a-none-eabihf";

/// Variables through which an outer Cargo would leak host settings into the firmware.
const HOST_VARIABLES: [&str; 4] = [
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_BUILD_TARGET",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTFLAGS",
];

/// The packages that have bare-metal programs, behind their feature `firmware`.
const PACKAGES: [&str; 3] = ["frazil-kernel", "frazil-bsp", "frazil-hal"];

/// A bare-metal program.
#[derive(Clone, Copy, Debug)]
pub enum Program<'a> {
    /// The firmware that goes on the card.
    Kernel,
    /// One in `bsp/examples` or `hal/examples`.
    Example(&'a str),
}

/// The top of the checkout.
pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this crate lies two levels below the workspace")
}

/// Where tools that outlive a checkout are kept.
pub fn cache_dir() -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("no cache folder: set HOME or XDG_CACHE_HOME")?;
    Ok(cache.join("frazil"))
}

/// The target directory for firmware builds in a checkout. The host's is locked while it builds.
pub fn firmware_target_dir() -> PathBuf {
    workspace_root().join("target/firmware-build")
}

impl Program<'_> {
    /// Cargo's option for its kind, the folder that it is built in, and its name.
    fn parts(&self) -> [&str; 3] {
        match self {
            Self::Kernel => ["--bin", "", "frazil-kernel"],
            Self::Example(name) => ["--example", "examples", name],
        }
    }
}

/// Builds `program` and returns its ELF file.
pub fn build_firmware(program: Program, target_dir: &Path) -> Result<PathBuf> {
    firmware_build(&Shell::new()?, program, target_dir)?
        .run()
        .context("the firmware did not build")?;
    let [_, folder, name] = program.parts();
    Ok(target_dir
        .join(TARGET)
        .join("firmware")
        .join(folder)
        .join(name))
}

/// The command that builds `program`.
pub fn firmware_build<'a>(
    shell: &'a Shell,
    program: Program,
    target_dir: &Path,
) -> Result<Cmd<'a>> {
    let [kind, _, name] = program.parts();
    let cargo = firmware_cargo(shell, "build", target_dir)?;
    Ok(cargo.args([kind, name]).quiet())
}

/// `cargo SUBCOMMAND` for the ARM target, which is installed first if it is missing.
pub fn firmware_cargo<'a>(
    shell: &'a Shell,
    subcommand: &str,
    target_dir: &Path,
) -> Result<Cmd<'a>> {
    let mut flags = relative_path_flags()?;
    let mut doc_flags = vec!["-Dwarnings".to_owned()];
    if let Some(sysroot) = sysroot::ensure(shell)? {
        let flag = format!("--sysroot={}", sysroot.display());
        flags.push(flag.clone());
        doc_flags.push(flag);
    }
    shell.change_dir(workspace_root());
    Ok(cargo(shell)
        .args([subcommand, "--target", TARGET, "--profile", "firmware"])
        .args(PACKAGES.map(|package| format!("--package={package}")))
        .args(PACKAGES.map(|package| format!("--features={package}/firmware")))
        .arg("--target-dir")
        .arg(target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env("CARGO_ENCODED_RUSTDOCFLAGS", doc_flags.join("\x1f"))
        .env("DEFMT_LOG", "info"))
}

/// Panic messages and debugging information name files. These flags of rustc make the names
/// relative, so that a program is the same from every checkout, and tells nothing of who built it.
pub fn relative_path_flags() -> Result<Vec<String>> {
    let registry = cargo_home()?.join("registry/src");
    Ok(vec![
        format!("--remap-path-prefix={}=.", workspace_root().display()),
        format!("--remap-path-prefix={}=cargo", registry.display()),
    ])
}

fn cargo(shell: &Shell) -> Cmd<'_> {
    let cargo = env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    HOST_VARIABLES
        .iter()
        .fold(cmd!(shell, "{cargo}"), Cmd::env_remove)
}

/// Where Cargo keeps its downloads.
pub fn cargo_home() -> Result<PathBuf> {
    env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::home_dir()?.join(".cargo")))
        .context("no Cargo home: set HOME or CARGO_HOME")
}

//! Copies `template/` out of the checkout.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml_writer::ToTomlValue;
use xshell::Shell;

use crate::{sysroot, workspace_root};

/// Makes a crate in the new `folder`, whose `cargo run` boots it with the program at `frazil`.
pub fn copy_template(folder: &Path, frazil: &Path) -> Result<()> {
    ensure!(!folder.exists(), "{} exists already", folder.display());
    let (shell, root) = (Shell::new()?, workspace_root());
    let quoted = |prefix: &str, path: &Path| {
        let path = path.to_str().context("the checkout's path is not UTF-8")?;
        anyhow::Ok(format!("{prefix}{path}").to_toml_value())
    };
    let mut changes = vec![
        (r#""../bsp""#, quoted("", &root.join("bsp"))?),
        (r#""frazil""#, quoted("", frazil)?),
    ];
    if let Some(sysroot) = sysroot::ensure(&shell)? {
        let flag = quoted("--sysroot=", &sysroot)?;
        changes.push(("rustflags = [", format!("rustflags = [{flag}, ")));
    }
    for name in [
        "Cargo.toml",
        ".cargo/config.toml",
        ".gitignore",
        "src/main.rs",
    ] {
        let text = shell.read_file(root.join("template").join(name))?;
        let text = (changes.iter()).fold(text, |text, (old, new)| text.replace(old, new));
        shell.write_file(folder.join(name), text)?;
    }
    // The versions that the drivers are tested with.
    Ok(shell.copy_file(root.join("Cargo.lock"), folder)?)
}

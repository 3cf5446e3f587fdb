//! Checks the panel's page. Only this task needs Node.js.

use anyhow::Result;
use frazil_toolchain::workspace_root;
use xshell::{Shell, cmd};
use xtask::packages::Installer;

pub fn lint(shell: &Shell, installer: &Installer) -> Result<()> {
    // Many people have npm from outside Debian, and Debian's would conflict with it.
    if cmd!(shell, "npm --version").read().is_err() {
        installer.ensure(&["npm"])?;
    }
    let _inside = shell.push_dir(workspace_root().join("host/run/web"));
    cmd!(shell, "npm ci --no-audit --no-fund").run()?;
    cmd!(shell, "npm run --silent lint").run()?;
    Ok(())
}

//! `cargo xtask bitstream`: Quartus compiles the design into target/frazil.rbf.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use frazil_card::BITSTREAM_NAME;
use frazil_toolchain::workspace_root;
use xshell::{Shell, cmd};

use super::project::{self, FOLDER as PROJECT};
use crate::packages::Installer;
use crate::python::{Python, YOSYS};

pub fn run(shell: &Shell, installer: &Installer) -> Result<()> {
    project::write(shell, &Python::with(shell, installer, YOSYS)?)?;
    if cmd!(shell, "quartus_sh --version").quiet().read().is_err() {
        bail!(
            "quartus_sh is not on the PATH. Install Quartus Prime Lite with Cyclone V support and \
             add its quartus/bin folder to the PATH, or copy the folder {PROJECT} to a machine \
             that has it and open frazil.qpf there (see docs/fpga.md)"
        );
    }

    let _in_project = shell.push_dir(PROJECT);
    shell.remove_path(BITSTREAM_NAME)?;
    cmd!(shell, "quartus_sh --flow compile frazil")
        .run()
        .with_context(|| format!("Quartus failed; its reports are in {PROJECT}"))?;
    check_timing(&shell.read_file("frazil.sta.summary")?)?;

    // Only now, so that a failed build leaves the last good bitstream in place.
    let bitstream = workspace_root().join("target").join(BITSTREAM_NAME);
    fs::rename(shell.current_dir().join(BITSTREAM_NAME), &bitstream)
        .context("Quartus wrote no bitstream")?;
    println!("{}", bitstream.display());
    Ok(())
}

/// Quartus calls a compilation successful even when it misses timing.
fn check_timing(summary: &str) -> Result<()> {
    let mut check = None;
    for (key, value) in summary.lines().filter_map(|line| line.split_once(':')) {
        match (key.trim(), value.trim()) {
            ("Type", name) => check = Some(name),
            ("Slack", slack) => ensure!(
                !slack.starts_with('-'),
                "the design misses timing, with {slack} ns of slack in {}; see {PROJECT}/frazil.sta.rpt",
                check.unwrap_or("a check")
            ),
            _ => {}
        }
    }
    ensure!(
        check.is_some(),
        "Quartus checked no timing; see {PROJECT}/frazil.sta.rpt"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::check_timing;

    #[test]
    fn any_negative_slack_or_no_analysis_at_all_is_a_failure() {
        let setup =
            "Type  : Slow 1100mV 85C Model Setup 'clock_50'\nSlack : 3.120\nTNS   : 0.000\n";
        let hold = "Type  : Fast 1100mV 0C Model Hold 'clock_50'\nSlack : -0.042\nTNS   : -0.084\n";
        assert!(check_timing(setup).is_ok());
        let error = check_timing(&format!("{setup}\n{hold}")).unwrap_err();
        assert!(
            error
                .to_string()
                .contains("-0.042 ns of slack in Fast 1100mV 0C Model Hold")
        );
        assert!(check_timing("").is_err());
    }
}

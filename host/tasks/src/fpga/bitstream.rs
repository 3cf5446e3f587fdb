//! `cargo xtask bitstream`: Quartus compiles the design into target/frazil.rbf.

use std::fs;

use anyhow::{Context, Result, bail};
use frazil_card::BITSTREAM_NAME;
use frazil_toolchain::workspace_root;
use xshell::{Shell, cmd};
use xtask::packages::Installer;

use super::project::{self, FOLDER as PROJECT};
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

    // Only now, so that a failed build leaves the last good bitstream in place.
    let bitstream = workspace_root().join("target").join(BITSTREAM_NAME);
    fs::rename(shell.current_dir().join(BITSTREAM_NAME), &bitstream)
        .with_context(|| format!("Quartus wrote no bitstream; see {PROJECT}/frazil.sta.rpt"))?;
    println!("{}", bitstream.display());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs the project's last step after a compilation with this timing summary. Gives what it
    /// printed, and the bitstream that is left. A script stands in for Quartus's converter.
    fn after(summary: &str) -> Result<(String, Option<String>)> {
        let shell = Shell::new()?;
        let folder = shell.create_temp_dir()?;
        shell.change_dir(folder.path());
        shell.write_file("frazil.sta.summary", summary)?;
        shell.write_file(BITSTREAM_NAME, "an earlier one")?;
        shell.write_file("quartus_cpf", "#!/bin/sh\necho \"$@\" >frazil.rbf\n")?;
        cmd!(shell, "chmod +x quartus_cpf").quiet().run()?;
        let step = workspace_root().join(project::LAST_STEP);
        let tcl = format!("set quartus(binpath) [pwd]; source {{{}}}", step.display());
        let complaint = cmd!(shell, "tclsh").stdin(tcl).read_stderr()?;
        Ok((complaint, shell.read_file(BITSTREAM_NAME).ok()))
    }

    #[test]
    fn any_negative_slack_or_no_analysis_at_all_leaves_no_bitstream() -> Result<()> {
        let setup =
            "Type  : Slow 1100mV 85C Model Setup 'clock_50'\nSlack : 3.120\nTNS   : 0.000\n";
        let hold =
            "Type  : Fast 1100mV 0C Model Hold 'clock_50'\r\nSlack : -0.042\r\nTNS   : -0.084\r\n";
        let converted = "-c -o bitstream_compression=on frazil.sof frazil.rbf\n";
        assert_eq!(after(setup)?, (String::new(), Some(converted.into())));
        for (summary, cause) in [
            (
                format!("{setup}\n{hold}"),
                "-0.042 ns of slack in Fast 1100mV 0C Model Hold",
            ),
            (String::new(), "checked no timing"),
        ] {
            let (complaint, bitstream) = after(&summary)?;
            assert!(complaint.contains(cause), "{complaint}");
            assert_eq!(bitstream, None);
        }
        Ok(())
    }
}

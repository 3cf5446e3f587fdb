//! `cargo xtask lint-rtl`: every warning that Verilator has, then what only Quartus would mind.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};
use xtask::packages::Installer;

use super::{HAND_WRITTEN, HPS_FILES, PRIMITIVES_FILE, TOP, pins};
use crate::python::{Python, SLANG};

pub fn run(shell: &Shell, installer: &Installer) -> Result<()> {
    installer.ensure(&["verilator"])?;
    let mut sources = frazil_rtl::sources(&shell.current_dir())?;
    let around = HPS_FILES.into_iter().chain(HAND_WRITTEN);
    sources.extend(around.chain([PRIMITIVES_FILE]).map(PathBuf::from));
    let [_, block_ram, ram_model] = frazil_rtl::NETLIST.map(PathBuf::from);
    sources.push(ram_model.clone());

    for (top, files) in [(TOP, &sources[..]), ("m10k", &[block_ram, ram_model])] {
        eprintln!("$ verilator --lint-only -Wall --top-module {top}");
        cmd!(
            shell,
            "verilator --lint-only -Wall --assert +1364-2001ext+v --top-module {top} {files...}"
        )
        .quiet()
        .run()
        .ok()
        .context("Verilator found fault with the RTL")?;
    }

    eprintln!("$ fpga/witness/dialect.py");
    let python = Python::with(shell, installer, SLANG)?;
    let dialect = python
        .program(shell, "python")
        .arg("fpga/witness/dialect.py");
    let outcome = dialect.args(&sources).run();
    outcome
        .ok()
        .context("Quartus Prime Lite would not take the RTL as it is")?;
    pins::check(shell)
}

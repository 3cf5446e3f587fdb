//! Builds the firmware, so that the program can carry it.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;
use frazil_toolchain::{Program, build_firmware, firmware_target_dir, sources_of};

fn main() -> Result<()> {
    let target_dir = firmware_target_dir();
    let elf = build_firmware(Program::Kernel, &target_dir)?;
    for source in sources_of(&elf, &target_dir)? {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    fs::copy(
        elf,
        PathBuf::from(env::var("OUT_DIR")?).join("firmware.elf"),
    )?;
    Ok(())
}

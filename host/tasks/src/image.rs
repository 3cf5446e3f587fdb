//! `cargo xtask image`: the SD card image, made afresh from the checkout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use frazil_card::{BITSTREAM_NAME, Image, Preloader};
use frazil_toolchain::{Program, build_firmware, firmware_target_dir, workspace_root};
use xtask::packages::Installer;

/// Writes target/frazil.img.
pub fn build(installer: &Installer) -> Result<()> {
    let image = fresh(installer)?;
    let path = workspace_root().join("target/frazil.img");
    set_aside_if_used(&path, &image)?;
    image.save(&path)?;
    println!("{}", path.display());
    Ok(())
}

/// A bootable image, with target/frazil.rbf on it if there is one.
pub fn fresh(installer: &Installer) -> Result<Image> {
    installer.ensure(Preloader::PACKAGES)?;
    let preloader = Preloader::obtain()?;
    let kernel = fs::read(build_firmware(Program::Kernel, &firmware_target_dir())?)?;
    let mut image = Image::bootable(&preloader, &kernel)?;

    let bitstream = workspace_root().join("target").join(BITSTREAM_NAME);
    if bitstream.exists() {
        image
            .add_bitstream(&fs::read(&bitstream)?)
            .with_context(|| format!("cannot use {}", bitstream.display()))?;
    }
    if let Some(warning) = image.bitstream_warning()? {
        eprintln!("\n{warning}\n");
    }
    Ok(image)
}

/// The old image may hold saves or added files by now, which a fresh one must not wipe out.
fn set_aside_if_used(path: &Path, fresh: &Image) -> Result<()> {
    if !path.exists() || !has_files_missing_from(&Image::open(path)?, fresh) {
        return Ok(());
    }
    let spare = (1..)
        .map(|number| path.with_file_name(format!("frazil-old-{number}.img")))
        .find(|candidate| !candidate.exists())
        .expect("the numbers never run out");
    fs::rename(path, &spare)?;
    eprintln!(
        "note: the last image had files of its own, so it is kept as {}",
        spare.display()
    );
    Ok(())
}

fn has_files_missing_from(old: &Image, fresh: &Image) -> bool {
    let differs = |name: &str| old.read_file(name).ok() != fresh.read_file(name).ok();
    old.files()
        .is_ok_and(|files| files.iter().any(|file| differs(&file.name)))
}

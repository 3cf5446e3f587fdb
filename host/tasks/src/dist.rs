//! `cargo xtask dist`: an archive that runs without the checkout, Rust or Verilator.

use std::env::consts::{ARCH, OS};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use frazil_card::Preloader;
use frazil_toolchain::{cache_dir, cargo_home, relative_path_flags, workspace_root};
use xshell::{Shell, cmd};
use xtask::packages::{self, Installer};

use crate::fpga::project;
use crate::licences::{self, Crate, UNLINKED};
use crate::python::{Python, YOSYS};

const README: &str = include_str!("../dist/README.txt");
/// The manual, and the files that its commands name.
const MANUAL: [&str; 8] = [
    "CHANGELOG.md",
    "LICENSE-APACHE",
    "LICENSE-GPL",
    "LICENSE-MIT",
    "docs",
    "examples",
    "scripts",
    "tests/samples/assets",
];
const FONT_LICENCE: &str = "fpga/rtl/video/LICENSE-Spleen";
/// For C and C++. A prefix map would hold a path, which their build tools split at its spaces.
const BARE_FILE_NAMES: &str = "-Wno-builtin-macro-redefined -D__FILE__=__FILE_NAME__";
/// Crates keep their licences and notices in files whose names start so.
const NOTICE_NAMES: [&str; 5] = ["COPYING", "COPYRIGHT", "LICEN", "NOTICE", "UNLICENSE"];

/// Builds and packs everything, and prints where the archive is.
pub fn build(shell: &Shell, installer: &Installer) -> Result<()> {
    // The GPL asks for the very source from which the programs were made.
    let changes = cmd!(shell, "git status --porcelain").read()?;
    ensure!(
        changes.is_empty(),
        "commit these first, since the archive's source is that of HEAD:\n{changes}"
    );
    installer.ensure(packages::BUILD)?;
    licences::check(shell)?;

    let name = format!("frazil-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let target = workspace_root().join("target");
    let staging = shell.create_temp_dir()?;
    let top = shell.create_dir(staging.path().join(&name))?;

    let program = top.join("frazil");
    add_program(shell, &program)?;
    let image = crate::image::fresh(installer)?;
    image.save(&top.join("frazil.img"))?;
    Preloader::ship(&program)?;
    shell.write_file(top.join("README.txt"), README)?;
    cmd!(shell, "cp -r --parents {MANUAL...} {top}").run()?;
    let quartus = shell.create_dir(top.join("quartus"))?;
    for file in project::write(shell, &Python::with(shell, installer, YOSYS)?)? {
        shell.copy_file(file, &quartus)?;
    }
    add_sources(shell, &top)?;
    check_names_no_folder(shell, &top)?;

    let (archive, parent) = (target.join(format!("{name}.tar.gz")), staging.path());
    cmd!(
        shell,
        "tar --sort=name --owner=0 --group=0 -czf {archive} -C {parent} {name}"
    )
    .run()?;
    println!("{}", archive.display());
    Ok(())
}

/// Builds `frazil` anew, since the usual build names the folders of whoever made it.
fn add_program(shell: &Shell, program: &Path) -> Result<()> {
    cmd!(
        shell,
        "cargo build --release --package frazil --target-dir target/dist"
    )
    .env(
        "CARGO_ENCODED_RUSTFLAGS",
        relative_path_flags()?.join("\x1f"),
    )
    .envs([("CFLAGS", BARE_FILE_NAMES), ("CXXFLAGS", BARE_FILE_NAMES)])
    .run()?;
    let built = "target/dist/release/frazil";
    let symbols = cmd!(shell, "nm --demangle {built}").read()?;
    ensure!(
        !symbols.contains(&format!("{UNLINKED}::")),
        "frazil links {UNLINKED}, whose licence does not fit in with the GPL"
    );

    Ok(cmd!(shell, "strip -o {program} {built}").run()?)
}

fn check_names_no_folder(shell: &Shell, top: &Path) -> Result<()> {
    for folder in [workspace_root().join("target"), cargo_home()?, cache_dir()?] {
        let search = cmd!(shell, "grep -rlF {folder} {top}").ignore_status();
        let files = search.read()?;
        ensure!(files.is_empty(), "{} is named in {files}", folder.display());
    }
    Ok(())
}

/// The source of everything in the program and on the card, and the notices that go with it.
fn add_sources(shell: &Shell, top: &Path) -> Result<()> {
    let source = shell.create_dir(top.join("source"))?;
    cmd!(
        shell,
        "git archive --prefix=frazil/ -o {source}/frazil.tar.gz HEAD"
    )
    .run()?;
    shell.copy_file(Preloader::source()?, &source)?;
    let verilator = cmd!(shell, "verilator --getenv VERILATOR_ROOT").read()?;
    cmd!(
        shell,
        "tar -czf {source}/verilator-runtime.tar.gz -C {verilator} include"
    )
    .run()?;

    let folder = shell.create_dir(source.join("crates"))?;
    let mut crates = licences::in_host_program(shell)?;
    crates.append(&mut licences::in_firmware(shell)?);
    let mut notices = format!(
        "======== The font Spleen\n\n{}\n",
        shell.read_file(FONT_LICENCE)?
    );
    for Crate {
        name,
        version,
        licence,
        ..
    } in crates.iter().filter(|found| !found.is_ours)
    {
        shell.copy_file(
            in_registry(shell, "cache", &format!("{name}-{version}.crate"))?,
            &folder,
        )?;
        writeln!(notices, "======== {name} {version}: {licence}\n")?;
        for file in shell.read_dir(in_registry(shell, "src", &format!("{name}-{version}"))?)? {
            let file_name = file
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_uppercase();
            if file.is_file()
                && NOTICE_NAMES
                    .iter()
                    .any(|start| file_name.starts_with(start))
            {
                writeln!(
                    notices,
                    "{}",
                    String::from_utf8_lossy(&shell.read_binary_file(file)?)
                )?;
            }
        }
    }
    Ok(shell.write_file(top.join("NOTICES.txt"), notices)?)
}

/// Where Cargo keeps a download, in its `cache`, or what it unpacked, in `src`.
fn in_registry(shell: &Shell, part: &str, name: &str) -> Result<PathBuf> {
    let registries = shell.read_dir(cargo_home()?.join("registry").join(part))?;
    let mut places = registries.iter().map(|registry| registry.join(name));
    places
        .find(|place| place.exists())
        .with_context(|| format!("Cargo has no {name}; run `cargo fetch`"))
}

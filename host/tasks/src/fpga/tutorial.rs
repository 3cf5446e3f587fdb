//! Follows the FPGA tutorial in a copy of the checkout, as far as the linters.

use anyhow::{Result, ensure};
use frazil_toolchain::{copy_template, workspace_root};
use xshell::{Shell, cmd};
use xtask::packages::Installer;

const PAGE: &str = "docs/tutorials/add-an-fpga-block.md";
const FOLDER: &str = "target/tutorial";
/// The declaration, the RTL and the driver.
const FILES: usize = 3;

pub fn check(shell: &Shell, installer: &Installer) -> Result<()> {
    eprintln!("Following {PAGE} in {FOLDER}.");
    let folder = workspace_root().join(FOLDER);
    let (checkout, program) = (folder.join("frazil"), folder.join("collatz"));
    shell.remove_path(&checkout)?;
    shell.remove_path(&program)?;

    let listed = cmd!(
        shell,
        "git ls-files -z --cached --others --exclude-standard"
    )
    .read()?;
    for path in listed.split_terminator('\0') {
        if shell.path_exists(path) {
            shell.write_file(checkout.join(path), shell.read_binary_file(path)?)?;
        }
    }
    copy_template(&program, "frazil".as_ref())?;
    let manifest = program.join("Cargo.toml");
    let [from, to] = [workspace_root(), &checkout].map(|root| root.display().to_string());
    shell.write_file(&manifest, shell.read_file(&manifest)?.replace(&from, &to))?;

    let page = shell.read_file(PAGE)?;
    let files = Vec::from_iter(files_in(&page));
    ensure!(
        files.len() == FILES,
        "{PAGE} gives {} files, not {FILES}",
        files.len()
    );
    let _in_copy = shell.push_dir(&checkout);
    let _target = shell.push_env("CARGO_TARGET_DIR", folder.join("target"));
    for (path, text) in files {
        shell.write_file(path, text)?;
    }
    cmd!(
        shell,
        "cargo test --quiet --package frazil-registers --test generated"
    )
    .env("UPDATE_EXPECT", "1")
    .ignore_stdout()
    .run()?;
    super::lint::run(shell, installer)?;

    let _in_program = shell.push_dir(&program);
    Ok(cmd!(shell, "cargo clippy --quiet -- -D warnings").run()?)
}

/// Each path and text that stands as "Write `PATH`:" and a block of code.
fn files_in(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\nWrite `").skip(1).filter_map(|step| {
        let (path, fenced) = step.split_once("`:\n\n```")?;
        let (_language, code) = fenced.split_once('\n')?;
        Some((path, code.split_once("```")?.0))
    })
}

//! `cargo xtask renode`: the unchanged kernel, on an emulator whose models others wrote.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use frazil_toolchain::{Program, build_firmware, cache_dir, firmware_target_dir, workspace_root};
use xshell::{Cmd, Shell, cmd};

const VERSION: &str = "1.16";
const PROMPT: &str = "frazil> ";
/// Emulated time for the whole script. Renode counts 100 million instructions to a second.
const SCRIPT_SECONDS: &str = "3";

/// Only `hash` answers with a body.
const SCRIPT: &str = "pause
scene snow
seed 40 40
seed 600 400
step 100
hash
";

/// Runs one script on Renode and on `frazil`, both with a blank FPGA, and compares their hashes.
pub fn compare(shell: &Shell, frazil: &Path) -> Result<()> {
    let ours = cmd!(shell, "{frazil} run --headless --fpga blank")
        .stdin(SCRIPT)
        .read()?;
    let transcript = run_on_renode(shell)?;
    println!("{transcript}\n");

    ensure!(transcript.contains(PROMPT), "Renode showed no prompt");
    ensure!(
        !transcript.contains("second core"),
        "core 1 did not start on Renode"
    );
    let replies = transcript.split(PROMPT);
    let hashes = replies.filter_map(|reply| reply.strip_prefix("hash\n")?.lines().next());
    let theirs = Vec::from_iter(hashes).join("\n");
    ensure!(
        theirs == ours,
        "Renode gives the hash {theirs:?}, and the virtual board {ours:?}"
    );
    println!("Renode and the virtual board agree: {ours}");
    Ok(())
}

/// Returns all that the console showed.
fn run_on_renode(shell: &Shell) -> Result<String> {
    let files = workspace_root().join("host/tasks/renode");
    let folder = workspace_root().join("target/renode");
    let (script, transcript) = (folder.join("run.resc"), folder.join("console.txt"));
    shell.remove_path(&folder)?;

    let firmware = build_firmware(Program::Kernel, &firmware_target_dir())?;
    let paths = [
        ("platform", files.join("de1-soc.repl")),
        ("firmware", firmware),
        ("transcript", transcript.clone()),
    ];
    let mut commands = Vec::from(paths.map(|(name, path)| format!("${name}={}", quoted(&path))));
    commands.push(format!("include {}", quoted(&files.join("boot.resc"))));
    commands.extend(
        SCRIPT
            .lines()
            .map(|line| format!("uart0 WriteLine {line:?}")),
    );
    commands.push(format!("emulation RunFor {SCRIPT_SECONDS:?}\nquit\n"));
    shell.write_file(&script, commands.join("\n"))?;

    let _inside = shell.push_dir(&folder);
    // After an error Renode takes commands from its input, so that ends it too.
    let log = renode(shell)?
        .args(["--disable-gui", "--console", "--plain", "run.resc"])
        .stdin("quit\n")
        .read()?;
    let shown = shell
        .read_file(transcript)
        .with_context(|| format!("Renode did not start the board:\n{log}"))?;
    Ok(shown.replace('\r', ""))
}

/// A path as Renode's monitor takes it.
fn quoted(path: &Path) -> String {
    format!("@{}", path.display()).replace(' ', "\\ ")
}

/// The Renode on the path, or else conda-forge's, which is installed on first use.
fn renode(shell: &Shell) -> Result<Cmd<'_>> {
    if cmd!(shell, "renode --version").read().is_ok() {
        return Ok(cmd!(shell, "renode"));
    }
    let prefix = install(shell)?;
    Ok(cmd!(shell, "micromamba run -p {prefix} renode"))
}

fn install(shell: &Shell) -> Result<PathBuf> {
    let prefix = cache_dir()?.join(format!("renode-{VERSION}"));
    if cmd!(shell, "micromamba --version").read().is_err() {
        bail!("put Renode {VERSION} (https://renode.io) on the path, or micromamba to install it");
    }
    if !prefix.join("bin/renode").exists() {
        eprintln!("Installing Renode, about 1 GB, in {}", prefix.display());
        cmd!(
            shell,
            "micromamba create -qy -p {prefix} -c conda-forge renode-cli={VERSION}"
        )
        .run()?;
    }
    Ok(prefix)
}

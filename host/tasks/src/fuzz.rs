//! `cargo xtask fuzz`: cargo-fuzz on stable Rust, started from the inputs in the repository.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Each target, the folder of real inputs that it starts from, and its features. The host's
/// crates are slow to build, so only their own targets have them.
const TARGETS: [(&str, &str, &str); 6] = [
    ("asset", "fuzz/seeds/asset", "link"),
    ("console", "scripts", "link"),
    ("model", "fuzz/seeds/model", "link,frazil-assets"),
    ("mouse", "fuzz/seeds/mouse", "link"),
    ("save", "tests/samples/saves", "link"),
    ("script", "scripts", "link,frazil-run"),
];

pub fn run(shell: &Shell, filter: &str, seconds: u32) -> Result<()> {
    cmd!(shell, "cargo fuzz --version")
        .run()
        .context("this needs `cargo install cargo-fuzz`")?;
    let limit = format!("-max_total_time={seconds}");
    for (target, seeds, features) in TARGETS.iter().filter(|(name, ..)| name.contains(filter)) {
        let corpus = shell.create_dir(format!("target/fuzz-corpus/{target}"))?;
        // The sanitisers need a nightly compiler; overflow checks and assertions do not.
        cmd!(
            shell,
            "cargo fuzz run --sanitizer none --codegen-units 16 --features {features}
                {target} {corpus} {seeds} -- {limit} -timeout=20"
        )
        // The logger exists on the board only.
        .env("DEFMT_LOG", "off")
        .run()?;
    }
    Ok(())
}

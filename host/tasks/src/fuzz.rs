//! `cargo xtask fuzz`: cargo-fuzz on stable Rust, started from the inputs in the repository.

use anyhow::Result;
use frazil_toolchain::cache_dir;
use xshell::{Shell, cmd};

const CARGO_FUZZ: &str = "cargo-fuzz@0.13.2";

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
    let tools = cache_dir()?;
    cmd!(
        shell,
        "cargo install --quiet --locked --debug --root {tools} {CARGO_FUZZ}"
    )
    .run()?;
    let limit = format!("-max_total_time={seconds}");
    for (target, seeds, features) in TARGETS.iter().filter(|(name, ..)| name.contains(filter)) {
        let corpus = shell.create_dir(format!("target/fuzz-corpus/{target}"))?;
        // The sanitisers need a nightly compiler; overflow checks and assertions do not. Tracing
        // every comparison would take most of the time, and the seeds hold the magic words.
        cmd!(
            shell,
            "{tools}/bin/cargo-fuzz fuzz run --sanitizer none --no-trace-compares --codegen-units 16 --features {features}
                {target} {corpus} {seeds} -- {limit} -timeout=20"
        )
        // The logger exists on the board only.
        .env("DEFMT_LOG", "off")
        .run()?;
    }
    Ok(())
}

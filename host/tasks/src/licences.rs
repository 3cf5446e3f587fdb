//! Which crates go into the firmware and the host program, and whether their licences allow it.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use frazil_toolchain::TARGET;
use spdx::{Expression, ParseMode};
use xshell::{Shell, cmd};

/// These fit in with both MIT and GPL-2.0. Apache-2.0 does not fit in with the second.
const PERMISSIVE: &[&str] = &[
    "0BSD",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "ISC",
    "MIT",
    "Unlicense",
    "Zlib",
];
/// These fit in with GPL-2.0 alone, the MPL through its section 3.3.
const COPYLEFT: &[&str] = &["GPL-2.0", "GPL-2.0-only", "MPL-2.0"];

/// Under Apache-2.0 alone. It serves a part of defmt-decoder that we never call, and
/// `cargo xtask dist` checks that none of it is linked.
pub const UNLINKED: &str = "dissimilar";

/// A crate that is compiled into a program.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Crate {
    pub name: String,
    pub version: String,
    pub licence: String,
    pub is_ours: bool,
}

pub fn check(shell: &Shell) -> Result<()> {
    let mut misfits = Vec::new();
    for (program, crates, allowed) in [
        ("the firmware", in_firmware(shell)?, PERMISSIVE.to_vec()),
        (
            "frazil",
            in_host_program(shell)?,
            [PERMISSIVE, COPYLEFT].concat(),
        ),
    ] {
        for Crate { name, licence, .. } in crates {
            if !is_allowed(&licence, &allowed) {
                misfits.push(format!(
                    "{program} cannot hold {name}, whose licence is `{licence}`"
                ));
            }
        }
    }
    ensure!(misfits.is_empty(), misfits.join("\n"));
    Ok(())
}

pub fn in_firmware(shell: &Shell) -> Result<BTreeSet<Crate>> {
    linked(
        shell,
        &[
            "--package=frazil-kernel",
            "--features=firmware",
            "--target",
            TARGET,
        ],
    )
}

pub fn in_host_program(shell: &Shell) -> Result<BTreeSet<Crate>> {
    linked(shell, &["--package=frazil", "--prune", UNLINKED])
}

/// Macros and build scripts are tools, so their licences do not bear on the program.
fn linked(shell: &Shell, selection: &[&str]) -> Result<BTreeSet<Crate>> {
    let format = "{l}|{p}";
    let tree = cmd!(shell, "cargo tree --locked {selection...} --edges normal,no-proc-macro --prefix none --format {format}").read()?;
    let parse = |line: &str| {
        let (licence, package) = line.split_once('|')?;
        let mut words = package.split(' ');
        Some(Crate {
            name: words.next()?.to_owned(),
            version: words.next()?.strip_prefix('v')?.to_owned(),
            licence: licence.to_owned(),
            is_ours: package.contains("(/"),
        })
    };
    tree.lines()
        .map(|line| parse(line).with_context(|| format!("cargo tree printed `{line}`")))
        .collect()
}

fn is_allowed(licence: &str, allowed: &[&str]) -> bool {
    Expression::parse_mode(licence, ParseMode::LAX).is_ok_and(|expression| {
        expression.evaluate(|term| {
            term.license
                .id()
                .is_some_and(|id| allowed.contains(&id.name))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_needs_one_allowed_licence_and_a_combination_needs_all() {
        for licence in [
            "MIT OR Apache-2.0",
            "MIT/Apache-2.0",
            "(Apache-2.0 OR MIT) AND BSD-3-Clause",
        ] {
            assert!(is_allowed(licence, PERMISSIVE), "{licence}");
        }
        for licence in ["Apache-2.0", "GPL-2.0-only", "MIT AND GPL-3.0-only", ""] {
            assert!(!is_allowed(licence, PERMISSIVE), "{licence}");
        }
    }
}

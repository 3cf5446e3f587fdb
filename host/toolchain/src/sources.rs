//! Learns from Cargo which files went into a program.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::workspace_root;

/// The files from which Cargo has built `program` in `target_dir`, with their crates' manifests.
pub fn sources_of(program: &Path, target_dir: &Path) -> Result<BTreeSet<PathBuf>> {
    let list = program.with_extension("d");
    let rule =
        fs::read_to_string(&list).with_context(|| format!("cannot read {}", list.display()))?;
    let root = workspace_root();
    let mut sources = BTreeSet::from([root.join("Cargo.lock")]);
    // What the build itself wrote would always look newer than the build.
    for source in prerequisites(&rule).filter(|source| !source.starts_with(target_dir)) {
        let folders = source
            .ancestors()
            .take_while(|folder| folder.starts_with(root));
        let manifests = folders.map(|folder| folder.join("Cargo.toml"));
        sources.extend(manifests.filter(|manifest| manifest.is_file()));
        sources.insert(source);
    }
    Ok(sources)
}

/// Reads Cargo's one Makefile rule, in which a backslash keeps a space within a name.
fn prerequisites(rule: &str) -> impl Iterator<Item = PathBuf> {
    let rule = rule.trim_end().replace("\\ ", "\0");
    let words = rule.split(' ').skip(1);
    Vec::from_iter(words.map(|word| word.replace('\0', " ").into())).into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_hold_spaces() {
        let found = prerequisites("/my\\ work/kernel: /my\\ work/a.rs /b.rs\n");
        assert!(found.eq(["/my work/a.rs", "/b.rs"].map(PathBuf::from)));
    }
}

//! Finds the blocks' declarations, and works out the design's digest.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    for folder in frazil_rtl::DIGESTED {
        println!("cargo::rerun-if-changed=../../{folder}");
    }

    let (mut design, mut blocks, mut lines) = (String::new(), Vec::new(), Vec::new());
    let repository = package.join("../..").canonicalize()?;
    for path in frazil_rtl::declarations(&repository)? {
        let name = path.file_stem().unwrap_or_default().display();
        let file = repository.join(&path);
        writeln!(design, "#[path = {file:?}] pub mod {name};")?;
        blocks.push(format!("{name}::BLOCK"));
        lines.push(format!("{name}::LINES"));
    }
    let (count, blocks, lines) = (blocks.len(), blocks.join(", "), lines.join(" + "));
    let digest = frazil_rtl::digest(&repository)?;
    writeln!(
        design,
        "const DECLARED: [map::Block; {count}] = [{blocks}];
        const LINES_IN_USE: u32 = {lines};
        /// What `digest` in the system block reads in the design that this was built with.
        pub const DIGEST: u32 = {digest:#x};"
    )?;
    let path = PathBuf::from(env::var("OUT_DIR")?).join("design.rs");
    Ok(fs::write(path, design)?)
}

//! Puts link.ld where aarch32-rt's linker script looks for the memory map.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=link.ld");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::copy("link.ld", out_dir.join("memory.x"))?;
    println!("cargo::rustc-link-search={}", out_dir.display());
    Ok(())
}

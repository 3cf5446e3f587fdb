//! Compiles `translator/`, which speeds up Unicorn's translated code, against Unicorn's sources.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=translator");
    let back_end = match env::var("CARGO_CFG_TARGET_ARCH")?.as_str() {
        "x86_64" => Some("i386"),
        "aarch64" => Some("aarch64"),
        _ => None,
    };
    // A Unicorn that was installed on the system comes without its sources.
    let (Some(back_end), Some(root)) = (back_end, env::var_os("DEP_UNICORN_ROOT")) else {
        println!("cargo::warning=this Unicorn cannot be tuned, so the board will be slower");
        return Ok(());
    };
    let build = Path::new(&root).join("build");
    let source = source_of(&build)?;
    let folders = [
        "glib_compat",
        "include",
        "qemu",
        "qemu/include",
        "qemu/target/arm",
        "qemu/tcg",
    ];
    // The folders and the definitions are those of Unicorn's CMakeLists.txt.
    cc::Build::new()
        .std("gnu11")
        .warnings(false)
        .debug(false)
        .opt_level(2)
        .includes([&build, &build.join("arm-softmmu")])
        .includes(folders.map(|folder| source.join(folder)))
        .include(source.join("qemu/tcg").join(back_end))
        .flags(["-DNDEBUG", "-DNEED_CPU_H", "-D_GNU_SOURCE"])
        .flags(["-D_FILE_OFFSET_BITS=64", "-include", "arm.h"])
        .file("translator/translator.c")
        .link_lib_modifier("+whole-archive")
        .compile("translator");
    Ok(())
}

/// The sources that CMake built in `build`.
fn source_of(build: &Path) -> Result<PathBuf> {
    let cache = fs::read_to_string(build.join("CMakeCache.txt"))?;
    let mut lines = cache.lines();
    let source = lines.find_map(|line| line.strip_prefix("CMAKE_HOME_DIRECTORY:INTERNAL="));
    Ok(source.context("CMake names no sources for Unicorn")?.into())
}

//! Compiles the RTL with Verilator, and links it with Verilator's runtime and our shim.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const RUNTIME_SOURCES: [&str; 4] = [
    "verilated.cpp",
    "verilated_dpi.cpp",
    "verilated_threads.cpp",
    "verilated_vcd_c.cpp",
];

fn main() -> Result<()> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let repository = package.join("../..");
    let shim = package.join("shim");
    let generated = PathBuf::from(env::var("OUT_DIR")?).join("verilated");
    println!("cargo::rerun-if-changed=shim");

    let shell = Shell::new()?;
    shell.change_dir(&repository);
    let root = cmd!(shell, "verilator --getenv VERILATOR_ROOT")
        .read()
        .context("Verilator 5 is needed: `cargo xtask build` installs it")?;
    let include = Path::new(&root).join("include");

    shell.remove_path(&generated)?;
    let (design, inputs) = design(&repository, &shim)?;
    for input in inputs {
        println!("cargo::rerun-if-changed=../../{input}");
    }
    let top = frazil_rtl::TOP;
    // Warnings are for `cargo xtask lint-rtl`, so that a newer Verilator cannot break the build.
    // Registers start at zero, as they do in the FPGA.
    cmd!(
        shell,
        "verilator --cc --top-module {top} --prefix Vfabric --Mdir {generated} -Wno-fatal -Wno-lint
            -O3 --x-assign fast --x-initial fast --assert --trace --trace-structs
            --no-trace-params --timescale 1ns/1ns {design...}"
    )
    .run()?;

    // Parsing Verilator's headers takes longer than most of its files do, so they are compiled as
    // two units: what runs every clock, optimised, and what runs once.
    let (mut hot, mut cold) = (String::new(), String::new());
    for path in shell.read_dir(&generated)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.ends_with(".cpp") {
            let is_cold = ["__Slow", "__Syms", "__Trace"].map(|mark| name.contains(mark));
            let unit = if is_cold.contains(&true) {
                &mut cold
            } else {
                &mut hot
            };
            unit.push_str(&format!("#include \"{name}\"\n"));
        }
    }
    hot.push_str("#include \"shim.cpp\"\n");
    shell.write_file(generated.join("hot.cpp"), hot)?;
    shell.write_file(generated.join("cold.cpp"), cold)?;

    let mut compiler = cc::Build::new();
    compiler
        .cpp(true)
        .std("c++17")
        .warnings(false)
        .debug(false)
        .includes([&include, &include.join("vltstd")])
        // The runtime prints through the shim, which keeps the text for an error message.
        .define("VL_PRINTF", "frazil_printf")
        .flags(["-include", "shim/print.h"]);

    let runtime = RUNTIME_SOURCES.map(|name| include.join(name));
    let runtime_objects = compiler
        .clone()
        .opt_level(1)
        .files(runtime)
        .compile_intermediates();
    let cold_objects = compiler
        .clone()
        .opt_level(0)
        .file(generated.join("cold.cpp"))
        .compile_intermediates();
    compiler
        .opt_level(2)
        .includes([&shim, &generated])
        .file(generated.join("hot.cpp"))
        .objects(runtime_objects)
        .objects(cold_objects)
        .compile("fabric");
    Ok(())
}

/// Verilator's arguments that name the design, and the files and folders that it rests on.
fn design(repository: &Path, shim: &Path) -> Result<(Vec<OsString>, &'static [&'static str])> {
    if cfg!(feature = "netlist") {
        // A flat design makes functions so long that they would take an age to optimise.
        let options = ["--output-split-cfuncs", "200", "--trace-depth", "1"];
        let arguments = frazil_rtl::NETLIST.iter().chain(&options);
        let arguments = arguments.map(OsString::from).collect();
        return Ok((arguments, &frazil_rtl::NETLIST));
    }
    let digest = format!("-GDIGEST=32'h{:x}", frazil_rtl::digest(repository)?);
    let mut arguments = vec![digest.into(), shim.join("visible.vlt").into()];
    arguments.extend(frazil_rtl::sources(repository)?.into_iter().map(Into::into));
    Ok((arguments, &frazil_rtl::DIGESTED))
}

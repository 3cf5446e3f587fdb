//! The Quartus project: plain Verilog that Yosys writes from the RTL, and the few files around it.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use frazil_toolchain::workspace_root;
use xshell::Shell;

use super::{HAND_WRITTEN, HPS_FILES, PIN_FILE, PRIMITIVES_FILE, REPORTS, pins, yosys};
use crate::python::Python;

pub const FOLDER: &str = "target/quartus";
/// What fpga/yosys/netlist.ys writes.
pub const NETLIST: &str = frazil_rtl::NETLIST[0];
const TIMING_FILE: &str = "fpga/quartus/timing.sdc";
/// Writes the bitstream once Quartus has compiled.
pub const LAST_STEP: &str = "fpga/quartus/bitstream.tcl";
/// The one register that the timing constraints name.
const SYNCHRONISER: &str = "reg [2:0] running_q";

/// Writes the project, which needs nothing outside its folder, and returns its files.
pub fn write(shell: &Shell, python: &Python) -> Result<Vec<PathBuf>> {
    pins::check(shell)?;
    let digest = frazil_rtl::digest(workspace_root())?;
    write_netlist(shell, python, digest)?;

    let mut settings = shell.read_file("fpga/quartus/settings.qsf")?;
    writeln!(settings, "\n{}", shell.read_file(PIN_FILE)?)?;
    let mut assign =
        |name, value: &str| writeln!(settings, "set_global_assignment -name {name} {value}");
    assign("STRATIX_JTAG_USER_CODE", &format!("{digest:08X}"))?;

    shell.copy_file(LAST_STEP, FOLDER)?;
    let mut files = vec!["frazil.qpf", "frazil.qsf", "bitstream.tcl"];
    for path in [NETLIST, TIMING_FILE].into_iter().chain(HAND_WRITTEN) {
        let name = path.rsplit('/').next().unwrap_or(path);
        assign(
            if path == TIMING_FILE {
                "SDC_FILE"
            } else {
                "VERILOG_FILE"
            },
            name,
        )?;
        if path != NETLIST {
            shell.copy_file(path, FOLDER)?;
        }
        files.push(name);
    }
    shell.write_file(format!("{FOLDER}/frazil.qsf"), settings)?;
    shell.write_file(
        format!("{FOLDER}/frazil.qpf"),
        "PROJECT_REVISION = \"frazil\"\n",
    )?;
    Ok(Vec::from_iter(
        files.iter().map(|name| Path::new(FOLDER).join(name)),
    ))
}

fn write_netlist(shell: &Shell, python: &Python, digest: u32) -> Result<()> {
    let mut design = frazil_rtl::sources(workspace_root())?;
    design.push(format!("-GDIGEST=32'd{digest}").into());
    let hps = ["fpga/rtl/common/axi_pkg.sv", PRIMITIVES_FILE]
        .into_iter()
        .chain(HPS_FILES);
    let script = yosys::read(frazil_rtl::TOP, design) + &yosys::read("hps", hps);
    shell.write_file(format!("{REPORTS}/read.ys"), script)?;
    shell.create_dir(FOLDER)?;
    eprintln!("Writing {NETLIST}, with the digest {digest:08x}.");
    yosys::run(shell, python, "netlist", "fpga/yosys/netlist.ys")?;
    ensure!(
        shell.read_file(NETLIST)?.contains(SYNCHRONISER),
        "{NETLIST} has no `{SYNCHRONISER}`, which {TIMING_FILE} names"
    );
    Ok(())
}

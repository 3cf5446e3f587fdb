//! The FPGA design's tasks: lint it, put it before its witnesses, and compile it for the board.

pub mod bitstream;
pub mod lint;
mod pins;
pub mod project;
mod proofs;
mod route;
mod synth;
pub mod tutorial;
pub mod witness;
mod yosys;

/// The module with the board's pins.
const TOP: &str = "de1_soc";
const TOP_FILE: &str = "fpga/quartus/de1_soc.v";
const PIN_FILE: &str = "fpga/quartus/pins.qsf";
/// The Verilog that Quartus reads as we wrote it.
const HAND_WRITTEN: [&str; 3] = [TOP_FILE, "fpga/quartus/hps_border.v", "fpga/quartus/m10k.v"];
/// The module `hps`, which Yosys flattens as it does the design.
const HPS_FILES: [&str; 2] = ["fpga/quartus/hps_bridge.sv", "fpga/quartus/hps.sv"];
/// Declares what Quartus has built in.
const PRIMITIVES_FILE: &str = "fpga/quartus/hps_primitives.sv";
/// Where the tools leave their logs and reports.
const REPORTS: &str = "target/witness";

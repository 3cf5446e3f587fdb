//! Writes the module that joins every block to the register bus, its interrupt line and the tick.

use std::fmt::{Display, Formatter, Result};

use frazil_registers::map::Block;

/// What every block has.
const REQUIRED: [&str; 5] = ["clk_i", "rst_i", "bus_i", "rdata_o", "idle_o"];

const HEAD: &str = "\
// Generated from fpga/registers/src/blocks and the ports of each block's module.
//
// Every block, on the register bus. A port that is no part of that comes out under its block's name.
module blocks (
    input  logic clk_i,
    input  logic rst_i,
    input  axi_pkg::access_t access_i,
    output logic [31:0] rdata_o,
    output logic [system_regs::IRQ_COUNT-1:0] irq_o,
    output logic idle_o,
    input  logic tick_i,
    output logic wants_tick_o";

const BUS: &str = "
  bus_pkg::request_t bus[BLOCKS];
  logic [31:0] rdata[BLOCKS];
  logic [BLOCKS-1:0] idle, wants_tick;

  assign idle_o = &idle;
  assign wants_tick_o = |wants_tick;

  register_bus #(
      .BLOCKS(BLOCKS)
  ) u_register_bus (
      .clk_i,
      .access_i,
      .rdata_o,
      .bus_o(bus),
      .rdata_i(rdata)
  );";

struct Port {
    direction: String,
    kind: String,
    name: String,
}

/// A block, and the ports of the module that has its name.
pub struct Module {
    block: &'static Block,
    ports: Vec<Port>,
}

impl Module {
    /// Reads the ports in the header of `source`, each declared with its direction and type.
    pub fn new(block: &'static Block, source: &str) -> Self {
        let code = source.lines().filter_map(|line| line.split("//").next());
        let code = Vec::from_iter(code).join(" ");
        let header = code.split(");").next().unwrap_or_default();
        let first = ["input ", "output "].map(|direction| header.find(direction));
        let list = &header[first.into_iter().flatten().min().unwrap_or_default()..];
        let name = block.name;
        let port = |text: &str| match Vec::from_iter(text.split_whitespace())[..] {
            [direction @ ("input" | "output"), ref kind @ .., name] => Port {
                direction: direction.to_owned(),
                kind: kind.join(" "),
                name: name.to_owned(),
            },
            _ => panic!("{name}.sv: expected `input TYPE NAME` or `output TYPE NAME`: {text}"),
        };
        let ports = list.split(',').map(port).collect();
        let module = Self { block, ports };
        for port in REQUIRED {
            assert!(module.has(port), "{name}.sv needs the port {port}");
        }
        assert!(
            module.has("irq_o") == block.irq.is_some(),
            "{name}.sv needs the port irq_o if {name}.rs declares an irq, and only then"
        );
        module
    }

    fn has(&self, name: &str) -> bool {
        self.ports.iter().any(|port| port.name == name)
    }

    /// What a port is joined to, unless it is the block's own affair.
    fn shared_wire(&self, port: &Port) -> Option<String> {
        let index = self.block.index;
        Some(match port.name.as_str() {
            "clk_i" | "rst_i" | "tick_i" => port.name.clone(),
            "bus_i" => format!("bus[{index}]"),
            "rdata_o" => format!("rdata[{index}]"),
            "idle_o" => format!("idle[{index}]"),
            "wants_tick_o" => format!("wants_tick[{index}]"),
            "irq_o" => format!("irq_o[{}]", self.block.irq?),
            _ => return None,
        })
    }

    fn outer_name(&self, port: &Port) -> String {
        let prefix = format!("{}_", self.block.name);
        format!("{prefix}{}", port.name.trim_start_matches(&prefix))
    }
}

impl Display for Module {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let Block { name, index, .. } = self.block;
        let connections = self.ports.iter().map(|port| {
            let wire = self.shared_wire(port);
            let wire = wire.unwrap_or_else(|| self.outer_name(port));
            format!("      .{}({wire})", port.name)
        });
        let connections = Vec::from_iter(connections).join(",\n");
        writeln!(out, "  {name} u_{name} (\n{connections}\n  );")?;
        if !self.has("wants_tick_o") {
            writeln!(out, "  assign wants_tick[{index}] = 1'b0;")?;
        }
        Ok(())
    }
}

/// The whole of `fpga/rtl/blocks.sv`.
pub struct Wiring(pub Vec<Module>);

impl Display for Wiring {
    fn fmt(&self, out: &mut Formatter) -> Result {
        write!(out, "{HEAD}")?;
        for module in &self.0 {
            for port in &module.ports {
                if module.shared_wire(port).is_none() {
                    let name = module.outer_name(port);
                    write!(out, ",\n    {:6} {} {name}", port.direction, port.kind)?;
                }
            }
        }
        let count = self.0.len();
        writeln!(out, "\n);\n\n  localparam BLOCKS = {count};\n{BUS}")?;
        for module in &self.0 {
            write!(out, "\n{module}")?;
        }
        writeln!(out, "\nendmodule")
    }
}

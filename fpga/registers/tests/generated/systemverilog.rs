//! Writes a block as a SystemVerilog package.

use std::fmt::{Display, Formatter, Result};

use frazil_registers::map::{Block, Layout};
use heck::{ToShoutySnakeCase, ToSnakeCase};

/// The package `BLOCK_regs`: offsets, a packed struct for each layout, choices and constants.
pub struct Package(pub &'static Block);

impl Display for Package {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let block = self.0;
        let name = block.name;
        writeln!(
            out,
            "// Generated from fpga/registers/src/blocks/{name}.rs; described in docs/registers.md.\n\n\
             // Some of these numbers matter only to the firmware.\n\
             // verilator lint_off UNUSEDPARAM\n\
             package {name}_regs;\n"
        )?;
        for register in block.registers {
            let (name, offset) = (register.name.to_uppercase(), register.offset);
            writeln!(out, "  localparam logic [15:0] {name} = 16'h{offset:04x};")?;
            if let Some(words) = register.words {
                writeln!(out, "  localparam {name}_WORDS = {words};")?;
            }
        }
        for layout in block.layouts {
            writeln!(out)?;
            write_struct(out, layout)?;
            write_choices(out, layout)?;
        }

        writeln!(out)?;
        for constant in block.constants {
            writeln!(out, "  localparam {} = {};", constant.name, constant.value)?;
        }
        writeln!(out, "\nendpackage\n// verilator lint_on UNUSEDPARAM")
    }
}

/// The struct ends with its highest field, so that a cast from a bus word drops the unused bits.
fn write_struct(out: &mut Formatter, layout: &Layout) -> Result {
    let mut members = Vec::new();
    let mut free_bit = 0;
    for field in layout.fields {
        if field.offset > free_bit {
            members.push((field.offset - free_bit, format!("gap_{free_bit}")));
        }
        members.push((field.bits, field.name.to_lowercase()));
        free_bit = field.offset + field.bits;
    }

    writeln!(out, "  typedef struct packed {{")?;
    for (bits, name) in members.iter().rev() {
        match bits {
            1 => writeln!(out, "    logic {name};")?,
            _ => writeln!(out, "    logic [{}:0] {name};", bits - 1)?,
        }
    }
    writeln!(out, "  }} {}_t;", layout.name.to_snake_case())
}

fn write_choices(out: &mut Formatter, layout: &Layout) -> Result {
    for field in layout.fields {
        for choice in field.values {
            let name = format!("{}_{}", field.name, choice.name.to_shouty_snake_case());
            let (bits, top, value) = (field.bits, field.bits - 1, choice.value);
            writeln!(
                out,
                "  localparam logic [{top}:0] {name} = {bits}'d{value};"
            )?;
        }
    }
    Ok(())
}

//! Writes the register map as a page of the manual.

use std::fmt::{Display, Formatter, Result};

use frazil_registers::BLOCK_BYTES;
use frazil_registers::map::{Access, Block, Layout};

use crate::sentence;

const INTRODUCTION: &str = "\
# The FPGA's registers

<!-- Generated from fpga/registers/src, whose lib.rs says how. -->

Each block owns 64 KiB of the lightweight bridge's window. Registers are 32 bits wide, and narrower \
writes are ignored. An address with no readable register reads as zero. Interrupts are levels. \
[The FPGA design](fpga.md) explains how the blocks work.";

const LIGHTWEIGHT_WINDOW: usize = 0xff20_0000;
/// The GIC's number for line 0.
const FIRST_INTERRUPT: u32 = 72;

/// The whole of `docs/registers.md`.
pub struct Reference(pub &'static [Block]);

impl Display for Reference {
    fn fmt(&self, out: &mut Formatter) -> Result {
        writeln!(out, "{INTRODUCTION}")?;
        write_contents(out, self.0)?;
        for block in self.0 {
            write_registers(out, block)?;
            for layout in block.layouts {
                write_layout(out, layout)?;
            }
            write_constants(out, block)?;
        }
        Ok(())
    }
}

fn write_contents(out: &mut Formatter, blocks: &[Block]) -> Result {
    writeln!(out, "\n| Block | ARM address | Interrupt |\n|---|---|---|")?;
    for Block {
        name, index, irq, ..
    } in blocks
    {
        let address = LIGHTWEIGHT_WINDOW + index * BLOCK_BYTES;
        let irq = irq.map(|line| format!("line {line}, GIC {}", FIRST_INTERRUPT + line));
        let irq = irq.unwrap_or_default();
        writeln!(out, "| [{name}](#{name}) | {address:#X} | {irq} |")?;
    }
    Ok(())
}

fn write_registers(out: &mut Formatter, block: &Block) -> Result {
    writeln!(out, "\n## {}\n\n{}\n", block.name, sentence(block.doc))?;
    writeln!(out, "| Offset | Register | Access | Layout | Meaning |")?;
    writeln!(out, "|---|---|---|---|---|")?;
    for register in block.registers {
        let length = register.words.map(|words| format!("[{words}]"));
        let access = match register.access {
            Access::ReadOnly => "read",
            Access::WriteOnly => "write",
            Access::ReadWrite => "read, write",
        };
        writeln!(
            out,
            "| {:#06x} | `{}{}` | {access} | {} | {} |",
            register.offset,
            register.name,
            length.unwrap_or_default(),
            register.layout.unwrap_or_default(),
            sentence(register.doc)
        )?;
    }
    Ok(())
}

fn write_layout(out: &mut Formatter, layout: &Layout) -> Result {
    writeln!(out, "\n**{}.** {}\n", layout.name, sentence(layout.doc))?;
    writeln!(out, "| Bits | Field | Meaning |\n|---|---|---|")?;
    for field in layout.fields {
        let bits = match field.bits {
            1 => field.offset.to_string(),
            bits => format!("{}:{}", field.offset + bits - 1, field.offset),
        };
        writeln!(
            out,
            "| {bits} | `{}` | {} |",
            field.name,
            sentence(field.doc)
        )?;
        for choice in field.values {
            let meaning = sentence(choice.doc);
            writeln!(out, "| | {} = {} | {meaning} |", choice.name, choice.value)?;
        }
    }
    Ok(())
}

fn write_constants(out: &mut Formatter, block: &Block) -> Result {
    if !block.constants.is_empty() {
        writeln!(out, "\n| Constant | Value | Meaning |\n|---|---|---|")?;
    }
    for constant in block.constants {
        let value = match constant.value {
            large @ 0x1_0000.. => format!("{large} ({large:#x})"),
            small => small.to_string(),
        };
        let meaning = sentence(constant.doc);
        writeln!(out, "| `{}` | {value} | {meaning} |", constant.name)?;
    }
    Ok(())
}

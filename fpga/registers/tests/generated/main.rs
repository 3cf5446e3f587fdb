//! Holds the committed SystemVerilog packages, the wiring and `docs/registers.md` to the register map.
//! With `UPDATE_EXPECT=1`, it rewrites them.

mod markdown;
mod systemverilog;
mod wiring;

use std::fs;
use std::path::PathBuf;

use expect_test::expect_file;
use frazil_registers::map::Doc;
use frazil_registers::{BLOCKS, system};

fn repository() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A doc comment as one line.
fn sentence(doc: Doc) -> String {
    doc.concat().trim().to_owned()
}

#[test]
fn the_systemverilog_packages_are_current() {
    for block in BLOCKS {
        let path = repository().join(format!("fpga/rtl/registers/{}_regs.sv", block.name));
        expect_file![path].assert_eq(&systemverilog::Package(block).to_string());
    }
}

#[test]
fn the_wiring_is_current() {
    let sources = frazil_rtl::sources(&repository()).unwrap();
    let modules = BLOCKS.iter().map(|block| {
        let file = format!("{}.sv", block.name);
        let path = sources.iter().find(|path| path.ends_with(&file));
        let path = path.unwrap_or_else(|| panic!("write the block's RTL, as {file} in fpga/rtl"));
        wiring::Module::new(block, &fs::read_to_string(repository().join(path)).unwrap())
    });
    let path = repository().join("fpga/rtl/blocks.sv");
    expect_file![path].assert_eq(&wiring::Wiring(modules.collect()).to_string());
}

#[test]
fn the_register_reference_is_current() {
    let path = repository().join("docs/registers.md");
    expect_file![path].assert_eq(&markdown::Reference(BLOCKS).to_string());
}

#[test]
fn blocks_share_no_interrupt_line() {
    let lines = BLOCKS.iter().filter_map(|block| block.irq);
    assert!(
        lines.eq(0..system::IRQ_COUNT),
        "the blocks' interrupt lines must count from 0 without a gap, in address order"
    );
}

#[test]
fn fields_ascend_within_their_word_and_hold_their_values() {
    for layout in BLOCKS.iter().flat_map(|block| block.layouts) {
        let mut free_bit = 0;
        for field in layout.fields {
            let name = format!("{}::{}", layout.name, field.name);
            assert!(field.offset >= free_bit, "{name} overlaps the field before");
            free_bit = field.offset + field.bits;
            assert!(free_bit <= u32::BITS, "{name} leaves the word");
            for choice in field.values {
                assert_eq!(choice.value >> field.bits, 0, "{name} is too narrow");
            }
        }
    }
}

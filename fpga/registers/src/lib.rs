//! The register map of Frazil's FPGA design, declared once.
//!
//! Each file in `src/blocks` is a module whose `block!` yields its typed registers and a
//! [`map::Block`]. The SystemVerilog packages in `fpga/rtl/registers`, the wiring in
//! `fpga/rtl/blocks.sv` and `docs/registers.md` are written from those descriptions. After adding
//! or changing a block, bring them up to date with
//!
//! ```text
//! UPDATE_EXPECT=1 cargo test --release -p frazil-registers
//! ```

#![no_std]
#![forbid(unsafe_code)]

#[macro_use]
mod declare;
pub mod map;

// The blocks' modules, `DECLARED`, `LINES_IN_USE` and `DIGEST`.
include!(concat!(env!("OUT_DIR"), "/design.rs"));

/// Bytes of the lightweight bridge's window that each block owns.
pub const BLOCK_BYTES: usize = 0x1_0000;

/// Every block, in address order.
pub const BLOCKS: &[map::Block] = &in_address_order(DECLARED);

mod sealed {
    pub trait Declared {}
}

/// The registers of one block. Only `block!` implements it, so drivers may trust the offset.
pub trait Window: sealed::Declared {
    /// Bytes from the start of the lightweight bridge's window to them.
    const OFFSET: usize;
}

const fn in_address_order<const N: usize>(declared: [map::Block; N]) -> [map::Block; N] {
    let (mut blocks, mut taken) = (declared, [false; N]);
    let mut next = 0;
    while next < N {
        let block = declared[next];
        assert!(
            block.index < N && !taken[block.index],
            "each block needs an index of its own, counting from 0 without a gap"
        );
        (blocks[block.index], taken[block.index]) = (block, true);
        next += 1;
    }
    blocks
}

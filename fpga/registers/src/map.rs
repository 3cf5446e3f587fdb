//! The register map as plain data, for whatever is generated from it.

/// A doc comment, a line at a time.
pub type Doc = &'static [&'static str];

/// One block of the design, as seen from the lightweight bridge.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The name of the block's module.
    pub name: &'static str,
    /// What the block does.
    pub doc: Doc,
    /// Its place in the window, in units of [`BLOCK_BYTES`](crate::BLOCK_BYTES).
    pub index: usize,
    /// The FPGA-to-HPS interrupt line that it drives.
    pub irq: Option<u32>,
    /// Its registers, in address order.
    pub registers: &'static [Register],
    /// How its words divide into fields.
    pub layouts: &'static [Layout],
    /// Numbers that firmware and RTL must agree on.
    pub constants: &'static [Constant],
}

/// What software may do with a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Writes are ignored.
    ReadOnly,
    /// Reads return zero.
    WriteOnly,
    /// Both have a meaning.
    ReadWrite,
}

/// A 32-bit register, or an array of them.
#[derive(Debug)]
pub struct Register {
    /// Its name in `Registers`.
    pub name: &'static str,
    /// What it holds or does.
    pub doc: Doc,
    /// Bytes from the start of the block.
    pub offset: usize,
    /// What software may do with it.
    pub access: Access,
    /// The name of its [`Layout`], unless it is a plain number.
    pub layout: Option<&'static str>,
    /// The length of an array.
    pub words: Option<usize>,
}

/// The division of a word into fields.
#[derive(Debug)]
pub struct Layout {
    /// The name of its module.
    pub name: &'static str,
    /// What such a word is.
    pub doc: Doc,
    /// Its fields, lowest bits first.
    pub fields: &'static [Field],
}

/// Adjacent bits of a word.
#[derive(Debug)]
pub struct Field {
    /// Its name in the layout's module.
    pub name: &'static str,
    /// What it means.
    pub doc: Doc,
    /// Its lowest bit.
    pub offset: u32,
    /// Its width.
    pub bits: u32,
    /// Its named values, if it is a choice.
    pub values: &'static [Constant],
}

/// A named number.
#[derive(Debug)]
pub struct Constant {
    /// Its name in Rust.
    pub name: &'static str,
    /// What it means.
    pub doc: Doc,
    /// The number.
    pub value: i64,
}

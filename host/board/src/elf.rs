//! Programs and their symbols, from ELF files.

use std::ops::Range;

use object::elf::{EM_ARM, ET_EXEC, PT_LOAD};
use object::read::elf::{ElfFile32, FileHeader, ProgramHeader};
use object::{LittleEndian, Object, ObjectSymbol};

use crate::ram::Ram;

/// Why a file cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ElfError {
    /// It is damaged, or of another kind.
    #[error("not a 32-bit little-endian ELF file: {0}")]
    Format(String),
    /// It is for another processor, or not linked.
    #[error(
        "not a linked ARM executable; build it with arm-none-eabi-gcc or for armv7a-none-eabihf"
    )]
    NotArm,
    /// It does not fit the board's memory.
    #[error(
        "it needs memory at {0:#010x}; the board has SDRAM from 0 to 0x3fffffff \
         and on-chip RAM from 0xffff0000"
    )]
    OutsideMemory(u32),
}

impl From<object::Error> for ElfError {
    fn from(error: object::Error) -> Self {
        Self::Format(error.to_string())
    }
}

/// What a loader copies to memory. `.bss` is no part of it: clearing that is the program's job.
pub(crate) struct Executable {
    segments: Vec<(u32, Vec<u8>)>,
    pub entry: u32,
}

impl Executable {
    pub fn parse(bytes: &[u8]) -> Result<Self, ElfError> {
        let file = ElfFile32::<LittleEndian>::parse(bytes)?;
        let header = file.elf_header();
        if header.e_machine(LittleEndian) != EM_ARM || header.e_type(LittleEndian) != ET_EXEC {
            return Err(ElfError::NotArm);
        }
        let mut segments = Vec::new();
        for segment in file.elf_program_headers() {
            if segment.p_type(LittleEndian) != PT_LOAD || segment.p_filesz(LittleEndian) == 0 {
                continue;
            }
            let address = segment.p_paddr(LittleEndian);
            let data = segment
                .data(LittleEndian, bytes)
                .map_err(|()| ElfError::Format("the file is cut short".into()))?;
            if !Ram::holds(address, data.len()) {
                return Err(ElfError::OutsideMemory(address));
            }
            segments.push((address, data.to_vec()));
        }
        let entry = header.e_entry(LittleEndian);
        if !Ram::holds(entry, 1) {
            return Err(ElfError::OutsideMemory(entry));
        }
        Ok(Self { segments, entry })
    }

    pub fn load(&self, ram: &mut Ram) {
        for (address, data) in &self.segments {
            ram.write(*address, data).expect("checked when parsed");
        }
    }
}

#[derive(Clone)]
struct Symbol {
    address: u32,
    /// 0 for a label in assembly, which reaches to the next symbol.
    size: u32,
    mangled: String,
}

impl Symbol {
    fn name(&self) -> String {
        let mut name = format!("{:#}", rustc_demangle::demangle(&self.mangled));
        // LLVM numbers the parts into which it splits a variable.
        name.truncate(name.strip_suffix(".0").map_or(name.len(), str::len));
        name
    }
}

/// A program's symbols, in order of address.
#[derive(Clone, Default)]
pub(crate) struct Symbols(Vec<Symbol>);

impl Symbols {
    pub fn parse(bytes: &[u8]) -> Result<Self, ElfError> {
        let file = ElfFile32::<LittleEndian>::parse(bytes)?;
        let mut symbols = Vec::new();
        for symbol in file.symbols() {
            let name = symbol.name()?;
            // `$a`, `$t` and `$d` only mark ARM code, Thumb code and data.
            if symbol.section_index().is_none() || name.is_empty() || name.starts_with(['$', '.']) {
                continue;
            }
            let thumb_bit = u32::from(symbol.kind() == object::SymbolKind::Text);
            symbols.push(Symbol {
                address: symbol.address() as u32 & !thumb_bit,
                size: symbol.size() as u32,
                mangled: name.into(),
            });
        }
        symbols.sort_by_key(|symbol| (symbol.address, symbol.size));
        Ok(Self(symbols))
    }

    /// The symbol that holds `address`, if one does, and the addresses that share its fate.
    fn find(&self, address: u32) -> (Option<&Symbol>, Range<u32>) {
        /// No label is taken to reach further than this.
        const LABEL_REACH: u32 = 0x1000;
        let after = self.0.partition_point(|symbol| symbol.address <= address);
        let next = self.0.get(after).map_or(u32::MAX, |symbol| symbol.address);
        let Some(symbol) = self.0[..after].last() else {
            return (None, 0..next);
        };
        let reach = if symbol.size == 0 {
            LABEL_REACH
        } else {
            symbol.size
        };
        let end = symbol.address.saturating_add(reach).min(next);
        if address < end {
            (Some(symbol), symbol.address..end)
        } else {
            (None, end..next)
        }
    }

    /// The function that holds `address`, or else the gap between two.
    pub fn extent(&self, address: u32) -> Range<u32> {
        self.find(address).1
    }

    pub fn name(&self, address: u32) -> Option<String> {
        self.find(address).0.map(Symbol::name)
    }

    /// The symbol that holds `address`, as `name+0x10`.
    pub fn describe(&self, address: u32) -> Option<String> {
        let symbol = self.find(address).0?;
        Some(format!("{}+{:#x}", symbol.name(), address - symbol.address))
    }

    pub fn address(&self, name: &str) -> Option<u32> {
        let symbol = self.0.iter().find(|symbol| symbol.name() == name)?;
        Some(symbol.address)
    }
}

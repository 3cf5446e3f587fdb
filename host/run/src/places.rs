//! Finds the source lines behind an address in a program.

use std::path::Path;

use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian};
use object::{Object, ObjectSection};

use crate::Error;

/// What comes before the address in a crash report or a fault.
const ADDRESS_PREFIX: &str = "pc=0x";
/// What the firmware's build calls the folder of other people's crates.
const CRATES: &str = "cargo";

/// The debugging information of one ELF file.
pub struct Places<'elf>(addr2line::Context<EndianSlice<'elf, LittleEndian>>);

impl<'elf> Places<'elf> {
    /// Reads the ELF file of the program that the board runs.
    pub fn of(elf: &'elf [u8]) -> Result<Self, Error> {
        let file = object::File::parse(elf)
            .map_err(|cause| Error::usage(format_args!("not an ELF file: {cause}")))?;
        let dwarf = Dwarf::load(|id| {
            let section = file.section_by_name(id.name());
            let bytes = section.map_or(Ok(&[][..]), |section| section.data())?;
            Ok::<_, object::Error>(EndianSlice::new(bytes, LittleEndian))
        });
        let context = addr2line::Context::from_dwarf(dwarf.map_err(Error::usage)?);
        context.map(Self).map_err(Error::usage)
    }

    /// Source lines for the `pc=0x…` in `line`: the place itself, then those it was inlined into.
    pub fn in_line(&self, line: &str) -> Vec<String> {
        let mut places = Vec::new();
        let frames = address_in(line).map(|pc| self.0.find_frames(pc).skip_all_loads());
        let Some(Ok(mut frames)) = frames else {
            return places;
        };
        while let Ok(Some(frame)) = frames.next() {
            let function = frame
                .function
                .as_ref()
                .and_then(|name| name.demangle().ok());
            let (file, line) = frame.location.map_or((None, None), |at| (at.file, at.line));
            places.push(format!(
                "  {} {} ({}:{})",
                if places.is_empty() { "at" } else { "in" },
                function.as_deref().unwrap_or("?"),
                short(Path::new(file.unwrap_or("?"))),
                line.unwrap_or(0),
            ));
        }
        places
    }
}

/// The address that a crash report or a fault names.
pub fn address_in(line: &str) -> Option<u64> {
    let (_, rest) = line.split_once(ADDRESS_PREFIX)?;
    let digits = rest.split(|c: char| !c.is_ascii_hexdigit()).next()?;
    u64::from_str_radix(digits, 16).ok()
}

/// A source file's name without the folders of the machine that built it: from the checkout or the
/// current folder, or else from its crate's folder.
pub fn short(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let below = path
        .strip_prefix(&here)
        .ok()
        .filter(|_| here.parent().is_some());
    let path = below.unwrap_or(path);
    let parts = Vec::from_iter(path.iter().filter(|part| *part != "."));
    let first = match parts.iter().rposition(|part| *part == "src") {
        _ if path.is_relative() && !path.starts_with(CRATES) => 0,
        Some(source) => source.saturating_sub(1),
        None => parts.len().saturating_sub(1),
    };
    parts[first..]
        .join("/".as_ref())
        .to_string_lossy()
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_nothing_of_the_machine_that_built_it() {
        let here = std::env::current_dir().unwrap();
        for (path, expected) in [
            ("./src/kernel/start.rs".into(), "src/kernel/start.rs"),
            (
                "./fpga/registers/src/lib.rs".into(),
                "fpga/registers/src/lib.rs",
            ),
            (
                "cargo/index-1949/crc-3.4.0/src/lib.rs".into(),
                "crc-3.4.0/src/lib.rs",
            ),
            (
                "/rustc/5980/library/core/src/ptr/mod.rs".into(),
                "core/src/ptr/mod.rs",
            ),
            (
                "/home/someone/blink/src/main.rs".into(),
                "blink/src/main.rs",
            ),
            ("/home/someone/hello.c".into(), "hello.c"),
            (here.join("examples/c/switches.c"), "examples/c/switches.c"),
        ] {
            assert_eq!(short(&path), expected);
        }
    }
}

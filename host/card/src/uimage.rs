//! U-Boot's legacy image format (`include/image.h`), in which the preloader takes the kernel.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use crc::{CRC_32_ISO_HDLC, Crc};
use object::elf::{EM_ARM, FileHeader32, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};
use object::{LittleEndian, read};

const MAGIC: u32 = 0x2705_1956;
pub const HEADER_BYTES: usize = 64;
const HEADER_CRC_FIELD: Range<usize> = 4..8;
const NO_TIMESTAMP: u32 = 0;
const OS_U_BOOT: u8 = 17;
const ARCHITECTURE_ARM: u8 = 2;
const TYPE_FIRMWARE: u8 = 5;
const NOT_COMPRESSED: u8 = 0;
const NAME_OFFSET: usize = 32;
const CRC32: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The header lands just below the program, and the preloader's heap starts at the top.
const LOADABLE: Range<u64> = HEADER_BYTES as u64..0x0070_0000;

/// The bytes that a program wants at an address.
type Segment<'a> = (u32, &'a [u8]);

/// Flattens an ARM ELF file into a uImage.
pub fn from_elf(elf: &[u8], name: &str) -> Result<Vec<u8>> {
    let (entry, segments) = parse(elf)
        .ok()
        .flatten()
        .context("the program is not a 32-bit ARM ELF file")?;
    let (load_address, program) = flatten(&segments)?;

    let words = [
        MAGIC,
        0, // The header's own CRC counts as zero while it is worked out.
        NO_TIMESTAMP,
        program.len() as u32,
        load_address,
        entry,
        CRC32.checksum(&program),
    ];
    let mut image: Vec<u8> = words.into_iter().flat_map(u32::to_be_bytes).collect();
    image.extend([OS_U_BOOT, ARCHITECTURE_ARM, TYPE_FIRMWARE, NOT_COMPRESSED]);
    image.extend(name.bytes());
    image.resize(HEADER_BYTES, 0);
    let header_crc = CRC32.checksum(&image);
    image[HEADER_CRC_FIELD].copy_from_slice(&header_crc.to_be_bytes());
    image.extend(program);
    Ok(image)
}

/// Whether a uImage's header gives it this name.
pub fn is_named(header: &[u8], name: &str) -> bool {
    header[NAME_OFFSET..].split(|&byte| byte == 0).next() == Some(name.as_bytes())
}

/// The entry point and the segments with contents, unless the file is for another machine.
fn parse(elf: &[u8]) -> read::Result<Option<(u32, Vec<Segment<'_>>)>> {
    let header = FileHeader32::<LittleEndian>::parse(elf)?;
    let endian = header.endian()?;
    let segments: Option<Vec<_>> = header
        .program_headers(endian, elf)?
        .iter()
        .filter(|segment| segment.p_type(endian) == PT_LOAD && segment.p_filesz(endian) > 0)
        .map(|segment| Some((segment.p_paddr(endian), segment.data(endian, elf).ok()?)))
        .collect();
    Ok(segments
        .filter(|_| header.e_machine(endian) == EM_ARM)
        .map(|segments| (header.e_entry(endian), segments)))
}

/// The lowest address, and everything from there on with the gaps zeroed.
fn flatten(segments: &[Segment]) -> Result<(u32, Vec<u8>)> {
    let start = segments.iter().map(|&(address, _)| address).min();
    let start = start.context("the program has nothing to load")?;
    let mut program = Vec::new();
    for &(address, bytes) in segments {
        let end = u64::from(address) + bytes.len() as u64;
        ensure!(
            LOADABLE.start <= address.into() && end <= LOADABLE.end,
            "the program has bytes at {address:#x}..{end:#x}, \
             and the preloader can only load {LOADABLE:#x?}"
        );
        let offset = (address - start) as usize;
        program.resize(program.len().max(offset + bytes.len()), 0);
        program[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    Ok((start, program))
}

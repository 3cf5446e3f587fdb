//! The Cortex-A9's registers as GDB sees them, with VFP and NEON.

use std::sync::LazyLock;

use frazil_board::Registers;
use gdbstub::arch::Arch;

pub enum CortexA9 {}

impl Arch for CortexA9 {
    type Usize = u32;
    type Registers = RegisterFile;
    type BreakpointKind = usize;
    type RegId = ();

    fn target_description_xml() -> Option<&'static str> {
        static DESCRIPTION: LazyLock<String> = LazyLock::new(description);
        Some(&DESCRIPTION)
    }
}

/// Features and register names are those of the GDB manual, "ARM Features". GDB derives the
/// single-precision and quad registers by itself.
fn description() -> String {
    let register =
        |name: &str, bits, kind| format!(r#"<reg name="{name}" bitsize="{bits}" type="{kind}"/>"#);
    let general = (0..13).map(|n| register(&format!("r{n}"), 32, "uint32"));
    let special = [
        ("sp", "data_ptr"),
        ("lr", "uint32"),
        ("pc", "code_ptr"),
        ("cpsr", "uint32"),
    ];
    let core: String = general
        .chain(special.map(|(name, kind)| register(name, 32, kind)))
        .collect();
    let doubles = (0..32).map(|n| register(&format!("d{n}"), 64, "ieee_double"));
    let vfp: String = doubles.chain([register("fpscr", 32, "uint32")]).collect();
    format!(
        r#"<?xml version="1.0"?>
        <target version="1.0">
          <architecture>arm</architecture>
          <osabi>none</osabi>
          <feature name="org.gnu.gdb.arm.core">{core}</feature>
          <feature name="org.gnu.gdb.arm.vfp">{vfp}</feature>
          <feature name="org.gnu.gdb.arm.neon"/>
        </target>"#
    )
}

/// One core's registers, which travel in the order of the description.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RegisterFile(pub Registers);

impl gdbstub::arch::Registers for RegisterFile {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.0.r[15]
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        let Registers { r, cpsr, d, fpscr } = &self.0;
        let core = r.iter().chain([cpsr]).flat_map(|word| word.to_le_bytes());
        let vfp = d.iter().flat_map(|double| double.to_le_bytes());
        core.chain(vfp)
            .chain(fpscr.to_le_bytes())
            .map(Some)
            .for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, mut bytes: &[u8]) -> Result<(), ()> {
        let Registers { r, cpsr, d, fpscr } = &mut self.0;
        for word in r.iter_mut().chain([cpsr]) {
            *word = u32::from_le_bytes(take(&mut bytes)?);
        }
        for double in d {
            *double = u64::from_le_bytes(take(&mut bytes)?);
        }
        *fpscr = u32::from_le_bytes(take(&mut bytes)?);
        Ok(())
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], ()> {
    let (first, rest) = bytes.split_first_chunk().ok_or(())?;
    *bytes = rest;
    Ok(*first)
}

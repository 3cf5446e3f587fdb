//! Erratum 782772: a write to a device, and then a mispredicted exclusive access, can deadlock a
//! Cortex-A9. So every way to an LDREX or STREX must pass a barrier after its last store.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind};

const ALWAYS: u32 = 0xE;
const STACK_POINTER: u32 = 13;

/// Fails, naming the functions, unless the program is safe.
pub fn check(elf: &[u8]) -> Result<()> {
    let file = ElfFile32::<LittleEndian>::parse(elf)?;
    let text = file.section_by_name(".text").context("there is no code")?;
    let (mut functions, mut is_code) = (BTreeMap::new(), BTreeMap::new());
    for symbol in file.symbols() {
        let (address, name) = (symbol.address() as u32, symbol.name()?);
        if symbol.section_index() != Some(text.index()) {
            continue;
        } else if let Some(kind) = name.strip_prefix('$') {
            ensure!(
                !kind.starts_with('t'),
                "Thumb code at {address:#x} cannot be checked"
            );
            is_code.insert(address, kind.starts_with('a'));
        } else if symbol.kind() == SymbolKind::Text {
            functions.insert(address, name);
        }
    }
    let words = text
        .data()?
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| u32::from_le_bytes(bytes));
    let code = (text.address() as u32..).step_by(4).zip(words);
    let code = code.filter(|(at, _)| is_code.range(..=at).next_back().is_some_and(|(_, &is)| is));
    let code = BTreeMap::from_iter(code);
    ensure!(
        code.values().any(|&word| is_exclusive(word)),
        "no exclusive access was found"
    );

    let exposed = exposed(&code, &functions.keys().copied().collect());
    let place = |at: u32| {
        let (_, name) = functions.range(..=at).next_back().unwrap_or((&0, &"?"));
        format!("{at:#010x} in {name}")
    };
    ensure!(
        exposed.is_empty(),
        "erratum 782772: these exclusive accesses need a DMB before them; use a critical section, \
         a releasing swap or frazil_boot::cpu::before_exclusive_access:\n{}",
        Vec::from_iter(exposed.into_iter().map(place)).join("\n")
    );
    Ok(())
}

/// The exclusive accesses that can be reached from a store, a call or an entry with no barrier.
fn exposed(code: &BTreeMap<u32, u32>, entries: &BTreeSet<u32>) -> Vec<u32> {
    let mut ways_to = BTreeMap::<u32, Vec<u32>>::new();
    for (&at, &word) in code {
        let next = falls_through(word).then_some(at + 4);
        for to in next.into_iter().chain(branch_target(at, word)) {
            ways_to.entry(to).or_default().push(at);
        }
    }
    let is_exposed = |start: &u32| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![*start]);
        while let Some(at) = open.pop() {
            // What nothing is seen to reach is reached through a table.
            let Some(ways) = ways_to.get(&at).filter(|_| !entries.contains(&at)) else {
                return true;
            };
            for &before in ways.iter().filter(|before| !is_barrier(code[before])) {
                if is_call(code[&before]) || may_write_a_device(code[&before]) {
                    return true;
                }
                open.extend(seen.insert(before).then_some(before));
            }
        }
        false
    };
    let exclusives = code.iter().filter(|(_, word)| is_exclusive(**word));
    exclusives.map(|(&at, _)| at).filter(is_exposed).collect()
}

// The encodings are those of Arm DDI 0406C, chapter A5.

fn is_exclusive(word: u32) -> bool {
    word & 0x0F80_0FF0 == 0x0180_0F90
}

/// DSB or DMB.
fn is_barrier(word: u32) -> bool {
    word & 0xFFFF_FFE0 == 0xF57F_F040
}

fn is_call(word: u32) -> bool {
    word & 0x0F00_0000 == 0x0B00_0000 || word & 0x0FFF_FFF0 == 0x012F_FF30
}

fn branch_target(at: u32, word: u32) -> Option<u32> {
    let offset = (word << 8).cast_signed() >> 6;
    (word & 0x0F00_0000 == 0x0A00_0000).then(|| (at + 8).wrapping_add_signed(offset))
}

/// All but an unconditional branch, `bx` or `pop` into the PC.
fn falls_through(word: u32) -> bool {
    let leaves = branch_target(0, word).is_some()
        || word & 0x0FFF_FFF0 == 0x012F_FF10
        || word & 0x0E10_8000 == 0x0810_8000;
    word >> 28 != ALWAYS || !leaves
}

/// Any store but an exclusive one, or one to the stack.
fn may_write_a_device(word: u32) -> bool {
    let is_store = match word >> 25 & 7 {
        _ if word >> 28 > ALWAYS => word & 0x0F30_0000 == 0x0400_0000,
        0 => word & 0x0010_00B0 == 0xB0,
        3 if word & 0x10 != 0 => false,
        2..=4 | 6 => word & 0x0010_0000 == 0,
        _ => false,
    };
    is_store && word >> 16 & 0xF != STACK_POINTER
}

#[cfg(test)]
mod tests {
    use super::*;

    const DMB: u32 = 0xF57F_F05B;
    const LDREX: u32 = 0xE191_0F9F;
    const STREX: u32 = 0xE181_2F90;
    const PUSH: u32 = 0xE92D_4010;
    const CALL: u32 = 0xEB00_0040;
    /// STR, STRB, STRH, STRD, STM, VSTR and VST1, each at r1.
    const STORES: [u32; 7] = [
        0xE581_0000,
        0xE5C1_0000,
        0xE1C1_00B0,
        0xE1C1_20F0,
        0xE881_0005,
        0xED81_0B00,
        0xF401_070F,
    ];

    /// A conditional branch by so many instructions.
    fn branch(by: i32) -> u32 {
        0x1A00_0000 | (by - 2).cast_unsigned() & 0x00FF_FFFF
    }

    fn is_safe(words: &[u32]) -> bool {
        let code = (0x100..).step_by(4).zip(words.iter().copied()).collect();
        exposed(&code, &[0x100].into()).is_empty()
    }

    #[test]
    fn a_loop_behind_a_barrier_is_safe() {
        assert!(is_safe(&[STORES[0], DMB, PUSH, LDREX, STREX, branch(-2)]));
    }

    #[test]
    fn any_way_round_the_barrier_is_found() {
        assert!(!is_safe(&[LDREX]));
        assert!(!is_safe(&[DMB, CALL, LDREX]));
        assert!(!is_safe(&[branch(2), DMB, LDREX]));
        for store in STORES {
            assert!(!is_safe(&[DMB, store, LDREX]), "{store:#x}");
            assert!(!is_safe(&[DMB, LDREX, store, branch(-2)]), "{store:#x}");
        }
    }
}

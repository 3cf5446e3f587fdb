//! Which lines the cores' L1 caches and their shared L2 would hold.
//!
//! Each allocates on reads and writes, and replaces in turn. Prefetching is left out.

use crate::access::CORES;

pub const LINE_BYTES: u32 = 32;
const L1_BYTES: usize = 32 << 10;
const L2_BYTES: usize = 512 << 10;
const NO_LINE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Fetch,
    Read,
    Write,
}

/// Where a line was found.
pub(super) enum Found {
    L1,
    /// In the L2 cache, or in the other core's L1.
    L2,
    Memory,
}

#[derive(Clone)]
struct Set<const WAYS: usize> {
    lines: [u32; WAYS],
    victim: usize,
}

#[derive(Clone)]
struct Cache<const WAYS: usize>(Vec<Set<WAYS>>);

impl<const WAYS: usize> Cache<WAYS> {
    fn new(bytes: usize) -> Self {
        let empty = Set {
            lines: [NO_LINE; WAYS],
            victim: 0,
        };
        Self(vec![empty; bytes / LINE_BYTES as usize / WAYS])
    }

    fn set(&mut self, line: u32) -> &mut Set<WAYS> {
        let index = line as usize & (self.0.len() - 1);
        &mut self.0[index]
    }

    /// Tells whether it held the line, as it does afterwards.
    fn bring(&mut self, line: u32) -> bool {
        let set = self.set(line);
        let was_held = set.lines.contains(&line);
        if !was_held {
            set.lines[set.victim] = line;
            set.victim = (set.victim + 1) % WAYS;
        }
        was_held
    }
}

pub(super) struct Caches {
    instructions: [Cache<4>; CORES],
    data: [Cache<4>; CORES],
    l2: Cache<8>,
}

impl Caches {
    pub fn new() -> Self {
        let l1 = || std::array::from_fn(|_| Cache::new(L1_BYTES));
        Self {
            instructions: l1(),
            data: l1(),
            l2: Cache::new(L2_BYTES),
        }
    }

    pub fn touch(&mut self, core: usize, line: u32, usage: Use) -> Found {
        let mut is_next_door = false;
        let l1 = if usage == Use::Fetch {
            &mut self.instructions
        } else {
            let others = &mut self.data[1 - core].set(line).lines;
            if let Some(copy) = others.iter_mut().find(|held| **held == line) {
                is_next_door = true;
                if usage == Use::Write {
                    *copy = NO_LINE;
                }
            }
            &mut self.data
        };
        if l1[core].bring(line) {
            Found::L1
        } else if is_next_door || self.l2.bring(line) {
            Found::L2
        } else {
            Found::Memory
        }
    }
}

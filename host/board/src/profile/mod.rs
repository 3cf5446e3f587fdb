//! Where the cores spend their instructions, and where they would miss their caches.

mod caches;
mod calls;

pub(crate) use self::caches::Use;
use self::caches::{Caches, Found, LINE_BYTES};
use self::calls::Calls;
pub use self::calls::Costs;
use crate::access::CORES;
use crate::elf::Symbols;

/// One chain of calls.
#[derive(Clone, Debug)]
pub struct Stack {
    /// The core that made it.
    pub core: usize,
    /// The functions' names, outermost first.
    pub functions: Vec<String>,
    /// What the last of them cost by itself.
    pub costs: Costs,
}

pub(crate) struct Profiler {
    symbols: Symbols,
    caches: Caches,
    calls: [Calls; CORES],
}

impl Profiler {
    pub fn new(symbols: Symbols) -> Self {
        Self {
            symbols,
            caches: Caches::new(),
            calls: std::array::from_fn(|_| Calls::new()),
        }
    }

    pub fn restart(&mut self, core: usize) {
        self.calls[core].restart();
    }

    pub fn run_block(&mut self, core: usize, address: u32, bytes: u32, instructions: u32) {
        self.calls[core].jump(address, &self.symbols);
        self.calls[core].costs().instructions += u64::from(instructions);
        self.touch(core, address, bytes, Use::Fetch);
    }

    pub fn touch(&mut self, core: usize, address: u32, bytes: u32, usage: Use) {
        let last = address.saturating_add(bytes.saturating_sub(1));
        let costs = self.calls[core].costs();
        for line in address / LINE_BYTES..=last / LINE_BYTES {
            let found = self.caches.touch(core, line, usage);
            costs.l1_misses += u64::from(!matches!(found, Found::L1));
            costs.l2_misses += u64::from(matches!(found, Found::Memory));
        }
    }

    pub fn stacks(&self) -> Vec<Stack> {
        let name = |start| (self.symbols.name(start)).unwrap_or_else(|| format!("{start:#010x}"));
        let of_core = |core: usize| {
            self.calls[core].stacks().map(move |(starts, costs)| Stack {
                core,
                functions: starts.into_iter().map(name).collect(),
                costs,
            })
        };
        (0..CORES).flat_map(of_core).collect()
    }
}

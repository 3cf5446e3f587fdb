//! One core's call stacks, worked out from the order in which it runs blocks of code.
//!
//! A jump to another function's start is a call, and a jump into a function that is on the stack is
//! a return. So a tail call shows as a call, and a function that calls itself shows once.

use std::collections::HashMap;
use std::iter;
use std::ops::{AddAssign, Range};

use crate::elf::Symbols;

/// A program that switches tasks never returns, and would otherwise grow the tree for ever.
const DEEPEST: usize = 64;
const ROOT: usize = 0;

/// What some code has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Costs {
    /// Instructions run.
    pub instructions: u64,
    /// Fetches, loads and stores that would miss the core's L1 caches.
    pub l1_misses: u64,
    /// Those of them that would miss the L2 cache too.
    pub l2_misses: u64,
}

impl AddAssign for Costs {
    fn add_assign(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.l1_misses += other.l1_misses;
        self.l2_misses += other.l2_misses;
    }
}

/// A function, as reached by one chain of calls.
#[derive(Default)]
struct Call {
    code: Range<u32>,
    caller: usize,
    depth: usize,
    costs: Costs,
}

pub(super) struct Calls {
    calls: Vec<Call>,
    /// By caller and first address.
    callees: HashMap<(usize, u32), usize>,
    current: usize,
}

impl Calls {
    pub fn new() -> Self {
        Self {
            calls: vec![Call::default()],
            callees: HashMap::new(),
            current: ROOT,
        }
    }

    /// Forgets the stack, as a reset does.
    pub fn restart(&mut self) {
        self.current = ROOT;
    }

    /// The costs of the function that is running.
    pub fn costs(&mut self) -> &mut Costs {
        &mut self.calls[self.current].costs
    }

    /// `call`, its caller, and so on.
    fn chain(&self, call: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(call), |&call| Some(self.calls[call].caller))
            .take_while(|&call| call != ROOT)
    }

    pub fn jump(&mut self, address: u32, symbols: &Symbols) {
        if self.calls[self.current].code.contains(&address) {
            return;
        }
        let resumed = self.chain(self.current).find(|&call| {
            let code = &self.calls[call].code;
            code.contains(&address) && code.start != address
        });
        self.current = resumed.unwrap_or_else(|| self.call(symbols.extent(address)));
    }

    fn call(&mut self, code: Range<u32>) -> usize {
        let is_lost = self.calls[self.current].depth == DEEPEST;
        let caller = if is_lost { ROOT } else { self.current };
        *self.callees.entry((caller, code.start)).or_insert_with(|| {
            self.calls.push(Call {
                code,
                caller,
                depth: self.calls[caller].depth + 1,
                costs: Costs::default(),
            });
            self.calls.len() - 1
        })
    }

    /// Each stack, as its functions' addresses with the outermost first, and what its last has cost.
    pub fn stacks(&self) -> impl Iterator<Item = (Vec<u32>, Costs)> {
        (ROOT + 1..self.calls.len()).map(|call| {
            let starts = self.chain(call).map(|call| self.calls[call].code.start);
            let mut starts = Vec::from_iter(starts);
            starts.reverse();
            (starts, self.calls[call].costs)
        })
    }
}

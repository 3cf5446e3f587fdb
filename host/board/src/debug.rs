//! The board as a debugger sees it. Cores are numbered 0 and 1; any other number panics.

use std::cell::RefCell;
use std::rc::Rc;

use crate::access::Access;
use crate::profile::{Profiler, Stack};
use crate::ram::PAGE_BYTES;
use crate::{Board, Fault, NotMemory, Registers, Violation};

impl Board {
    /// Whether the reset manager holds a core.
    pub fn core_in_reset(&self, core: usize) -> bool {
        self.cores[core].is_none()
    }

    /// A core's registers; all 0 while it is in reset.
    pub fn registers(&self, core: usize) -> Registers {
        (self.cores[core].as_ref()).map_or_else(Registers::default, |core| core.registers())
    }

    /// Changes a core's registers, unless it is in reset.
    pub fn set_registers(&mut self, core: usize, registers: &Registers) {
        if let Some(core) = &mut self.cores[core] {
            core.set_registers(registers);
        }
    }

    /// Reads RAM through a core's MMU. Peripherals are refused, since reads can change them.
    pub fn read_memory(
        &mut self,
        core: usize,
        address: u32,
        buffer: &mut [u8],
    ) -> Result<(), NotMemory> {
        self.visit_memory(core, address, buffer.len(), |done, memory| {
            buffer[done..][..memory.len()].copy_from_slice(memory);
        })
    }

    /// Writes RAM through a core's MMU, even where that maps it read-only.
    pub fn write_memory(
        &mut self,
        core: usize,
        address: u32,
        bytes: &[u8],
    ) -> Result<(), NotMemory> {
        // A first pass, so that a write that fails changes nothing.
        self.visit_memory(core, address, bytes.len(), |_, _| {})?;
        for core in self.cores.iter_mut().flatten() {
            core.forget_code();
        }
        self.visit_memory(core, address, bytes.len(), |done, memory| {
            memory.copy_from_slice(&bytes[done..][..memory.len()]);
        })
    }

    /// Calls `visit` with each page's part of a range, and the number of bytes before that part.
    fn visit_memory(
        &mut self,
        core: usize,
        start: u32,
        length: usize,
        mut visit: impl FnMut(usize, &mut [u8]),
    ) -> Result<(), NotMemory> {
        let mut done = 0;
        while done < length {
            let address = start.wrapping_add(done as u32);
            let count = (length - done).min((PAGE_BYTES - address % PAGE_BYTES) as usize);
            let physical = match &self.cores[core] {
                Some(core) => core.translate(&mut self.bus.ram, address)?,
                None => address,
            };
            visit(done, self.bus.ram.slice(physical, count)?);
            done += count;
        }
        Ok(())
    }

    /// Reads a peripheral's register as core 0 would, with whatever that changes.
    pub fn read_register(&mut self, address: u32) -> Result<u32, Violation> {
        self.bus.read(&mut Access::word(address, self.now))
    }

    /// The address of a symbol, named as in Rust or C source.
    pub fn symbol_address(&self, name: &str) -> Option<u32> {
        self.symbols.address(name)
    }

    /// Starts a new profile, with empty caches. It slows the emulation, and changes nothing in it.
    pub fn start_profile(&mut self) {
        let fresh = Profiler::new(self.symbols.clone());
        if let Some(profiler) = &self.profiler {
            profiler.replace(fresh);
            return;
        }
        let profiler = self.profiler.insert(Rc::new(RefCell::new(fresh)));
        for core in self.cores.iter_mut().flatten() {
            core.report_to(profiler);
        }
    }

    /// Every chain of calls since [`start_profile`](Self::start_profile), with its costs.
    pub fn profile(&self) -> Vec<Stack> {
        let profiler = self.profiler.as_ref();
        profiler.map_or_else(Vec::new, |profiler| profiler.borrow().stacks())
    }

    /// Stops either core before the instruction at `address`. Breakpoints outlive resets.
    pub fn add_breakpoint(&mut self, address: u32) {
        self.breakpoints.insert(address);
        for core in self.cores.iter_mut().flatten() {
            core.add_breakpoint(address);
        }
    }

    /// Removes a breakpoint, if there is one at `address`.
    pub fn remove_breakpoint(&mut self, address: u32) {
        self.breakpoints.remove(&address);
        for core in self.cores.iter_mut().flatten() {
            core.remove_breakpoint(address);
        }
    }

    /// Runs one instruction on a core, waking it if need be. It takes no interrupt meanwhile.
    pub fn step(&mut self, core: usize) -> Result<(), Fault> {
        self.guarded(|board| {
            let Some(stepped) = &mut board.cores[core] else {
                return Ok(());
            };
            stepped.wake(board.now);
            let result = stepped.step(&mut board.bus);
            board.after_turn(core, result).map(drop)
        })
    }
}

//! What a debugger can do to one core.

use unicorn_engine::{UcHookId, Unicorn};

use super::hooks::stop;
use super::link::Exit;
use super::mmu::Intent;
use super::registers::RegisterFile;
use super::{Core, INSTRUCTION_BYTES, Registers, Turn};
use crate::Violation;
use crate::bus::Bus;
use crate::ram::{NotMemory, Ram};

impl Core {
    pub fn registers(&self) -> Registers {
        self.engine.snapshot()
    }

    pub fn set_registers(&mut self, registers: &Registers) {
        self.engine.restore(registers);
    }

    /// The physical address behind a virtual one, if privileged code may read it.
    pub fn translate(&self, ram: &mut Ram, address: u32) -> Result<u32, NotMemory> {
        let mut mmu = self.engine.mmu();
        mmu.privileged = true;
        mmu.translate(ram, address, Intent::Read)
            .map(|mapping| mapping.physical)
            .map_err(|_| NotMemory(address))
    }

    /// Discards translated code, after memory or hooks have changed behind the engine's back.
    pub fn forget_code(&mut self) {
        self.engine.ctl_flush_tb().expect("code can be flushed");
    }

    pub fn add_breakpoint(&mut self, address: u32) {
        let link = self.link.clone();
        let hook = self.hook_instructions(address, address, move |engine| {
            if link.resuming_from.take() != Some(address) {
                stop(engine, &link, Exit::Breakpoint);
            }
        });
        if let Some(earlier) = self.breakpoints.insert(address, hook) {
            self.unhook(earlier);
        }
    }

    pub fn remove_breakpoint(&mut self, address: u32) {
        if let Some(hook) = self.breakpoints.remove(&address) {
            self.unhook(hook);
        }
        if self.link.resuming_from.get() == Some(address) {
            self.link.resuming_from.set(None);
        }
    }

    /// Runs one instruction, and takes no interrupt.
    pub fn step(&mut self, bus: &mut Bus) -> Result<Turn, Violation> {
        let pc = self.pc();
        let link = self.link.clone();
        // This hook stops the core at the next instruction in line, and the clock after a branch.
        let next = (pc.saturating_add(1), pc.saturating_add(INSTRUCTION_BYTES));
        let hook = self.hook_instructions(next.0, next.1, move |engine| {
            stop(engine, &link, Exit::Breakpoint);
        });
        let end = self.time() + 1;
        for limit in [&self.link.turn_end, &self.link.limit, &self.link.watch] {
            limit.set(end);
        }
        self.link.resuming_from.set(Some(pc));
        let result = self.execute(bus);
        self.unhook(hook);
        let pc = self.pc();
        let on_breakpoint = self.breakpoints.contains_key(&pc);
        self.link.resuming_from.set(on_breakpoint.then_some(pc));
        result
    }

    /// Makes the function at `address` return `value` at once.
    pub fn skip_function(&mut self, address: u32, value: u32) {
        use unicorn_engine::RegisterARM::{LR, PC, R0};
        self.hook_instructions(address, address, move |engine| {
            engine.set(R0, value);
            engine.set(PC, engine.get(LR));
        });
    }

    fn hook_instructions(
        &mut self,
        first: u32,
        last: u32,
        mut action: impl FnMut(&mut Unicorn<()>) + 'static,
    ) -> UcHookId {
        self.forget_code();
        self.engine
            .add_code_hook(first.into(), last.into(), move |engine, _, _| {
                action(engine)
            })
            .expect("a code hook can be added")
    }

    fn unhook(&mut self, hook: UcHookId) {
        self.engine.remove_hook(hook).expect("the hook was added");
        self.forget_code();
    }
}

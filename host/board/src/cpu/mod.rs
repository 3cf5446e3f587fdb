//! One Cortex-A9 core, on Unicorn.

mod coprocessor;
mod cycle_counter;
mod debug;
mod exception;
mod hooks;
mod link;
mod mmu;
mod profiling;
mod registers;
mod tlb;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use unicorn_engine::{
    Arch, ArmCpuModel, Mode, Prot, RegisterARM, TlbType, UcHookId, Unicorn, uc_error,
};

use self::exception::Exception;
use self::link::{Exit, Link, TLB_ENTRIES};
pub use self::registers::Registers;
use self::registers::{
    CBAR, CPSR_ABORT_MASKED, CPSR_FIQ_MASKED, CPSR_IRQ_MASKED, CPSR_THUMB, MIDR, MODE_SUPERVISOR,
    RegisterFile, SCR, SCTLR, VBAR,
};
use crate::Violation;
use crate::bus::Bus;
use crate::hps::MPCORE_BASE;
use crate::profile::Profiler;
use crate::ram::{ON_CHIP_BASE, PAGE_BYTES, Ram};
use crate::time::{Cycles, nanoseconds};

/// Thumb code is counted at this size too.
const INSTRUCTION_BYTES: u32 = 4;
const CORTEX_A9_R3P0: u32 = 0x413F_C090;
/// Alignment checking, branch prediction and the instruction cache.
const SCTLR_SET_BY_PRELOADER: u32 = 1 << 1 | 1 << 11 | 1 << 12;
/// What YIELD and WFE take. They mark spin loops, which are dear to emulate and change nothing.
const SPIN_PAUSE: Cycles = nanoseconds(250);
/// Unicorn sizes its TLB to the program only when it is flushed, so many misses prompt a flush.
const MISSES_BEFORE_RESIZING: u32 = 20_000;

type Engine = Unicorn<'static, ()>;

/// How a core's turn ended.
#[derive(PartialEq, Eq)]
pub(crate) enum Turn {
    Over,
    Breakpoint,
    /// It has made a semihosting call, and stands behind it.
    Semihosting,
}

/// A core that is out of reset. It maps the board's RAM, and must not outlive it.
pub(crate) struct Core {
    engine: Engine,
    link: Rc<Link>,
    breakpoints: BTreeMap<u32, UcHookId>,
    /// Whether it waits in WFI.
    pub asleep: bool,
}

impl Core {
    /// A core as reset leaves it: at address 0, in secure supervisor mode with all masks set.
    /// An `exact` one runs Unicorn's translation as it comes.
    pub fn new(index: usize, now: Cycles, ram: &mut Ram, exact: bool) -> Self {
        let link = Rc::new(Link::new(index, now, !exact));
        let mut engine = new_engine(&link, ram).expect("Unicorn is built with the Cortex-A9");
        engine.set_cp15(SCR, 0);
        engine.set_cp15(MIDR, CORTEX_A9_R3P0);
        engine.set_cp15(CBAR, MPCORE_BASE);
        let masks = CPSR_ABORT_MASKED | CPSR_IRQ_MASKED | CPSR_FIQ_MASKED;
        engine.set(RegisterARM::CPSR, MODE_SUPERVISOR | masks);
        Self {
            engine,
            link,
            breakpoints: BTreeMap::new(),
            asleep: false,
        }
    }

    /// Jumps to `address`; bit 0 chooses Thumb state.
    pub fn jump(&mut self, address: u32) {
        self.engine.set(RegisterARM::PC, address);
    }

    /// Sets the system registers as the preloader leaves them.
    pub fn set_up_as_preloader(&mut self) {
        let sctlr = self.engine.cp15(SCTLR);
        self.engine.set_cp15(SCTLR, sctlr | SCTLR_SET_BY_PRELOADER);
        self.engine.set_cp15(VBAR, ON_CHIP_BASE);
    }

    pub fn report_to(&mut self, profiler: &Rc<RefCell<Profiler>>) {
        profiling::add(&mut self.engine, &self.link, profiler).expect("hooks can be added");
    }

    pub fn time(&self) -> Cycles {
        self.link.time.get()
    }

    pub fn instructions(&self) -> u64 {
        self.time() - self.link.waited.get()
    }

    pub fn pc(&self) -> u32 {
        self.engine.pc()
    }

    pub fn wake(&mut self, now: Cycles) {
        self.asleep = false;
        let sleep = now.saturating_sub(self.time());
        self.link.wait(sleep);
        self.link.slept.update(|slept| slept + sleep);
    }

    /// Runs until `end`, the bus's next event, WFI or a breakpoint, taking interrupts on the way.
    pub fn run(&mut self, bus: &mut Bus, end: Cycles) -> Result<Turn, Violation> {
        self.link.turn_end.set(end);
        loop {
            self.link.plan(bus);
            if self.asleep || self.time() >= self.link.limit.get() {
                return Ok(Turn::Over);
            }
            if bus.irq(self.link.core) && self.engine.cpsr() & CPSR_IRQ_MASKED == 0 {
                Exception::Irq.enter(&mut self.engine);
            }
            match self.execute(bus)? {
                Turn::Over => {}
                stopped => return Ok(stopped),
            }
        }
    }

    /// Starts the engine once, and deals with whatever stops it.
    fn execute(&mut self, bus: &mut Bus) -> Result<Turn, Violation> {
        if self.link.misses.get() > MISSES_BEFORE_RESIZING {
            (self.link.tlb_entries).update(|entries| (4 * entries).min(*TLB_ENTRIES.end()));
            self.flush_tlb();
        }
        let start = self.engine.resume_address().into();
        let result = self
            .link
            .lend(bus, || self.engine.emu_start(start, 0, 0, 0));
        match (self.link.take_exit(), result) {
            (Some(Exit::Pause), _) => {}
            (Some(Exit::Breakpoint), _) => {
                self.uncount_rest_of_block();
                self.link.resuming_from.set(Some(self.pc()));
                return Ok(Turn::Breakpoint);
            }
            (Some(Exit::Exception(Exception::SupervisorCall)), _) if self.is_semihosting(bus) => {
                return Ok(Turn::Semihosting);
            }
            (Some(Exit::Exception(exception)), _) => {
                // An abort leaves its trap in the TLB.
                self.flush_tlb();
                exception.enter(&mut self.engine);
                self.link.wait(1);
            }
            (Some(Exit::Violation(violation)), _) => return Err(violation),
            (None, Ok(())) => self.asleep = true,
            // Unicorn reports YIELD and WFE as invalid too, but with the PC past them.
            (None, Err(uc_error::INSN_INVALID)) if self.pc() == self.link.block_end.get() => {
                self.link.wait(SPIN_PAUSE);
            }
            (None, Err(uc_error::INSN_INVALID)) => Exception::Undefined.enter(&mut self.engine),
            (None, Err(error)) => return Err(Violation::Core(error.to_string())),
        }
        Ok(Turn::Over)
    }

    /// Whether the supervisor call just made is one for a debug probe, which nothing else will take.
    fn is_semihosting(&self, bus: &mut Bus) -> bool {
        const ARM_CALL: u32 = 0x0F12_3456;
        const THUMB_CALL: u32 = 0xDFAB;
        let address = self.translate(&mut bus.ram, self.pc().wrapping_sub(2));
        let behind = address.and_then(|address| bus.ram.word(address.wrapping_sub(2)));
        let is_call = behind.is_ok_and(|word| match self.engine.cpsr() & CPSR_THUMB {
            0 => word & 0x0FFF_FFFF == ARM_CALL,
            _ => word >> 16 == THUMB_CALL,
        });
        is_call && (bus.has_probe || self.engine.cp15(VBAR) == ON_CHIP_BASE)
    }

    fn uncount_rest_of_block(&mut self) {
        let rest = self.link.block_end.get().wrapping_sub(self.pc());
        let instructions = Cycles::from(rest.div_ceil(INSTRUCTION_BYTES));
        self.link.time.set(self.time() - instructions);
    }

    fn flush_tlb(&mut self) {
        self.link.misses.set(0);
        self.engine.ctl_flush_tlb().expect("the TLB can be flushed");
    }
}

fn new_engine(link: &Rc<Link>, ram: &mut Ram) -> Result<Engine, uc_error> {
    let mut engine = Unicorn::new(Arch::ARM, Mode::ARM)?;
    engine.ctl_set_cpu_model(ArmCpuModel::CORTEX_A9 as i32)?;
    engine.ctl_set_page_size(PAGE_BYTES)?;
    // An empty list of exits, or else the engine would stop at address 0.
    engine.ctl_exits_enable()?;
    engine.ctl_set_tlb_type(TlbType::VIRTUAL)?;
    for (address, bytes, host) in ram.regions() {
        // SAFETY: the region is `bytes` long and never moves, and the board drops its cores before
        // its RAM. The host touches it only while no core is between hooks.
        unsafe { engine.mem_map_ptr(address.into(), bytes.into(), Prot::ALL, host.cast())? };
    }
    hooks::add_clock(&mut engine, link)?;
    hooks::add_peripherals(&mut engine, link)?;
    hooks::add_exceptions(&mut engine, link)?;
    tlb::add(&mut engine, link)?;
    Ok(engine)
}

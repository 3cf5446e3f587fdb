//! Wires a Unicorn engine to the board: its clock, its peripherals and its exceptions.

use std::ffi::c_void;
use std::rc::Rc;

use unicorn_engine::{
    HookType, RegisterARM, Unicorn, uc_emu_stop, uc_engine, uc_error, uc_hook_add, uc_mmio_map,
    uc_reg_read,
};

use super::exception::Exception;
use super::link::{Exit, Link};
use super::mmu::FaultStatus;
use super::registers::CPSR_IRQ_MASKED;
use super::{Engine, INSTRUCTION_BYTES};
use crate::Violation;
use crate::access::Access;
use crate::bus::Bus;
use crate::ram::{ON_CHIP_BASE, SDRAM_BYTES};
use crate::time::Cycles;

/// To Unicorn, a range that ends before it starts is every address.
pub(super) const EVERYWHERE: (u64, u64) = (1, 0);

// QEMU's numbers for exceptions, from target/arm/cpu.h.
const EXCP_SWI: u32 = 2;
const EXCP_DATA_ABORT: u32 = 4;
const EXCP_BKPT: u32 = 7;

pub(super) fn stop(engine: &mut Unicorn<()>, link: &Link, exit: Exit) {
    link.stop(exit);
    engine.emu_stop().expect("a running core can be stopped");
}

/// Advances the core's clock by each block of instructions, and stops it between blocks.
///
/// Tuned code calls this only from `link.watch` on, and otherwise does the counting itself.
extern "C" fn count_block(engine: *mut uc_engine, address: u64, bytes: u32, link: &Link) {
    let time = link.time.get();
    if time >= link.watch.get() && (time >= link.limit.get() || takes_interrupts(engine)) {
        link.stop(Exit::Pause);
        // SAFETY: Unicorn passes the engine that is running this hook.
        unsafe { uc_emu_stop(engine) };
        return;
    }
    link.time
        .set(time + Cycles::from(bytes.div_ceil(INSTRUCTION_BYTES)));
    link.block_end.set((address as u32).wrapping_add(bytes));
}

fn takes_interrupts(engine: *mut uc_engine) -> bool {
    let mut cpsr = 0_u32;
    // SAFETY: the engine is the one running the calling hook, and CPSR is 32 bits wide.
    unsafe { uc_reg_read(engine, RegisterARM::CPSR.into(), (&raw mut cpsr).cast()) };
    cpsr & CPSR_IRQ_MASKED == 0
}

pub(super) fn add_clock(engine: &mut Engine, link: &Rc<Link>) -> Result<(), uc_error> {
    let mut hook = 0;
    // SAFETY: `count_block` has the signature of a block hook. The link outlives the engine, whose
    // other hooks each own a reference to it, and is only ever shared.
    unsafe {
        uc_hook_add(
            engine.get_handle(),
            &raw mut hook,
            HookType::BLOCK.0 as i32,
            count_block as *mut c_void,
            Rc::as_ptr(link).cast_mut().cast(),
            EVERYWHERE.0,
            EVERYWHERE.1,
        )
    }
    .into()
}

type Write = unsafe extern "C" fn(*mut uc_engine, u64, u32, u64, *mut c_void);

/// The addresses between the two memories, and what takes a store to them.
#[repr(C)]
pub(super) struct Peripherals {
    write: Write,
    start: u32,
    end: u32,
}

impl Default for Peripherals {
    fn default() -> Self {
        Self {
            write,
            start: SDRAM_BYTES,
            end: ON_CHIP_BASE,
        }
    }
}

/// Sends every access to them to the bus.
pub(super) fn add_peripherals(engine: &mut Engine, link: &Rc<Link>) -> Result<(), uc_error> {
    let Peripherals { write, start, end } = Peripherals::default();
    let (link, bytes) = (Rc::as_ptr(link).cast_mut().cast(), (end - start).into());
    // SAFETY: the link outlives the engine, as in `add_clock`.
    unsafe {
        uc_mmio_map(
            engine.get_handle(),
            start.into(),
            bytes,
            Some(read),
            link,
            Some(write),
            link,
        )
    }
    .into()
}

unsafe extern "C" fn read(
    engine: *mut uc_engine,
    offset: u64,
    bytes: u32,
    link: *mut c_void,
) -> u64 {
    // SAFETY: it is what `add_peripherals` gave.
    let link = unsafe { &*link.cast() };
    access(engine, link, offset, bytes, Bus::read).into()
}

unsafe extern "C" fn write(
    engine: *mut uc_engine,
    offset: u64,
    bytes: u32,
    value: u64,
    link: *mut c_void,
) {
    // SAFETY: it is what `add_peripherals` or `add_clock` gave.
    let link = unsafe { &*link.cast() };
    access(engine, link, offset, bytes, |bus, access| {
        bus.write(access, value as u32)
    });
}

#[inline(always)]
fn access<T: Default>(
    engine: *mut uc_engine,
    link: &Link,
    offset: u64,
    bytes: u32,
    perform: impl FnOnce(&mut Bus, &mut Access) -> Result<T, Violation>,
) -> T {
    // After a Thumb If-Then block, Unicorn notices a stop only behind the next access, which it
    // then repeats on resuming.
    if link.stopping.get() {
        return T::default();
    }
    let mut access = Access {
        core: link.core,
        now: link.time.get(),
        address: SDRAM_BYTES + offset as u32,
        bytes,
        stall: 0,
    };
    let result = link.with_bus(|bus| {
        let result = perform(bus, &mut access);
        link.plan(bus);
        result
    });
    link.wait(access.stall);
    result.unwrap_or_else(|violation| {
        link.stop(Exit::Violation(violation));
        // SAFETY: Unicorn passes the engine that is running the calling hook.
        unsafe { uc_emu_stop(engine) };
        T::default()
    })
}

pub(super) fn add_exceptions(engine: &mut Engine, link: &Rc<Link>) -> Result<(), uc_error> {
    let link = link.clone();
    engine.add_intr_hook(move |engine, number| {
        let exit = match number {
            EXCP_SWI => Exit::Exception(Exception::SupervisorCall),
            EXCP_BKPT => Exit::Exception(Exception::PrefetchAbort(FaultStatus::DEBUG_EVENT)),
            // The only abort that Unicorn raises itself. It keeps the address to itself.
            EXCP_DATA_ABORT => Exit::Exception(Exception::DataAbort {
                status: FaultStatus::ALIGNMENT,
                address: 0,
            }),
            _ => Exit::Violation(Violation::Core(format!(
                "exception {number} is not modelled (13 is a secure monitor call)"
            ))),
        };
        stop(engine, &link, exit);
    })?;
    Ok(())
}

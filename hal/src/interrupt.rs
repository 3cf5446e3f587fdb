//! The Cortex-A9's interrupt controller (Arm IHI 0048A; DDI 0407, chapter 3).
//!
//! Every interrupt stays in group 0 and at one priority, so handlers never nest. Shared interrupts
//! go to core 0. A driver [`bind`]s its handler where it is made.

use core::sync::atomic::{AtomicPtr, Ordering};

use frazil_boot::{cpu, platform};
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::register_structs;
use tock_registers::registers::{ReadOnly, ReadWrite, WriteOnly};

use crate::registers::registers_at;

const CPU_INTERFACE_OFFSET: usize = 0x100;
const DISTRIBUTOR_OFFSET: usize = 0x1000;

register_structs! {
    Distributor {
        (0x000 => control: ReadWrite<u32>),
        (0x004 => _reserved0),
        (0x100 => set_enable: [ReadWrite<u32>; 8]),
        (0x120 => _reserved1),
        (0x180 => clear_enable: [ReadWrite<u32>; 8]),
        (0x1A0 => _reserved2),
        (0x200 => pending: [ReadOnly<u32>; 8]),
        (0x220 => _reserved3),
        (0x400 => priority: [ReadWrite<u8>; 256]),
        (0x500 => _reserved4),
        (0x800 => target: [ReadWrite<u8>; 256]),
        (0x900 => _reserved5),
        (0xC00 => trigger: [ReadWrite<u32>; 16]),
        (0xC40 => _reserved6),
        (0xF00 => software: WriteOnly<u32>),
        (0xF04 => @END),
    },
    CpuInterface {
        (0x00 => control: ReadWrite<u32>),
        (0x04 => priority_mask: ReadWrite<u32>),
        (0x08 => _reserved0),
        (0x0C => acknowledge: ReadOnly<u32>),
        (0x10 => end: WriteOnly<u32>),
        (0x14 => @END),
    }
}

const ENABLE: u32 = 1;
const PRIORITY: u8 = 0x80;
const PRIORITY_MASK: u32 = 0xF0;
const CORE_0: u8 = 1 << 0;
const FIRST_SHARED: usize = 32;
const EDGE_TRIGGERED: u32 = 0b10;
const ID_MASK: u32 = 0x3FF;
const SOFTWARE_TARGETS_SHIFT: u32 = 16;

/// The software interrupt with which one core wakes the other.
const WAKE: u8 = 0;

/// A `fn()` for each interrupt, or null.
static HANDLERS: [AtomicPtr<()>; 256] = [const { AtomicPtr::new(core::ptr::null_mut()) }; 256];

/// A peripheral that raises an interrupt.
///
/// # Safety
///
/// `ID` must be its number at the controller, and at most one value of the type may exist.
pub unsafe trait Source {
    /// The interrupt's number.
    const ID: u8;
}

/// What serves the interrupt of `S`.
pub trait Handler<S: Source> {
    /// Runs on core 0 with interrupts masked, and must clear the cause.
    fn on_interrupt();
}

/// Has `H` serve the interrupt of `source` from now on, and unmasks it.
pub fn bind<S: Source, H: Handler<S>>(_source: &mut S) {
    set_handler(S::ID, H::on_interrupt);
    enable(S::ID);
}

pub(crate) fn set_handler(id: u8, handler: fn()) {
    HANDLERS[usize::from(id)].store(handler as *mut (), Ordering::Release);
}

/// Sets an interrupt up, as a level for core 0 if it is shared, and unmasks it.
pub(crate) fn enable(id: u8) {
    let (distributor, id) = (distributor(), usize::from(id));
    distributor.priority[id].set(PRIORITY);
    if id >= FIRST_SHARED {
        distributor.target[id].set(CORE_0);
        // Sixteen interrupts share the word.
        let trigger = &distributor.trigger[id / 16];
        cpu::without_interrupts(|| trigger.set(trigger.get() & !(EDGE_TRIGGERED << (id % 16 * 2))));
    }
    distributor.set_enable[id / 32].set(1 << (id % 32));
}

fn disable(id: u8) {
    let id = usize::from(id);
    distributor().clear_enable[id / 32].set(1 << (id % 32));
}

/// Whether an interrupt is waiting to be served, masked or not.
pub(crate) fn is_pending(id: u8) -> bool {
    let id = usize::from(id);
    distributor().pending[id / 32].get() >> (id % 32) & 1 != 0
}

fn distributor() -> &'static Distributor {
    // SAFETY: the MPCore has the distributor at this offset.
    unsafe { registers_at(platform().private_peripherals + DISTRIBUTOR_OFFSET) }
}

fn cpu_interface() -> &'static CpuInterface {
    // SAFETY: the MPCore has each core's own interface at this offset.
    unsafe { registers_at(platform().private_peripherals + CPU_INTERFACE_OFFSET) }
}

/// Starts the controller, from core 0.
pub(crate) fn start() {
    distributor().control.set(ENABLE);
    set_handler(WAKE, || {});
    start_this_core();
}

/// Lets interrupts through to the calling core.
pub(crate) fn start_this_core() {
    cpu_interface().priority_mask.set(PRIORITY_MASK);
    cpu_interface().control.set(ENABLE);
    enable(WAKE);
}

/// Ends the sleep of `core`, which then sees everything written before.
pub(crate) fn wake(core: u32) {
    cpu::complete_accesses();
    let targets = 1 << (SOFTWARE_TARGETS_SHIFT + core);
    distributor().software.set(targets | u32::from(WAKE));
}

/// Serves one interrupt. One with no handler only ends a sleep, and is masked until the next.
///
/// # Safety
///
/// Only the IRQ exception may call it, since handlers count on interrupts being masked.
pub(crate) unsafe fn serve() {
    acknowledge(|id| {
        let handler = HANDLERS[usize::from(id)].load(Ordering::Relaxed);
        // SAFETY: the table holds only null, which is `None`, and what `set_handler` put there.
        match unsafe { core::mem::transmute::<*mut (), Option<fn()>>(handler) } {
            Some(handler) => handler(),
            None => disable(id),
        }
    });
}

/// Takes the most urgent pending interrupt, if there is one, and runs `handler` on its number.
pub(crate) fn acknowledge(handler: impl FnOnce(u8)) {
    let acknowledged = cpu_interface().acknowledge.get();
    // The numbers above 255 all mean that nothing is pending.
    if let Ok(id) = u8::try_from(acknowledged & ID_MASK) {
        handler(id);
        cpu::complete_accesses();
        cpu_interface().end.set(acknowledged);
    }
}

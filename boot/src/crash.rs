//! Turns panics and exceptions into one line, kept in the black box and shown by the platform.

use core::fmt::{Arguments, Write};
use core::panic::PanicInfo;
use core::sync::atomic::{AtomicBool, Ordering};

use aarch32_cpu::asm::core_id;
use aarch32_cpu::register::{Dfar, Dfsr, Ifsr};

use crate::black_box::{BlackBox, CRASH_BYTES, Record};
use crate::mmu::SECTION_BYTES;
use crate::{Stamp, cpu, layout, platform};

const DFSR_WRITE: u32 = 1 << 11;

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    match info.location() {
        Some(place) => report(format_args!("panic at {place}: {}", info.message())),
        None => report(format_args!("panic: {}", info.message())),
    }
}

#[unsafe(no_mangle)]
extern "C" fn _undefined_handler(pc: usize) -> ! {
    report(format_args!("undefined instruction, pc={pc:#010x}"))
}

#[unsafe(no_mangle)]
extern "C" fn _svc_handler(number: u32) -> ! {
    report(format_args!("unexpected supervisor call {number}"))
}

#[unsafe(no_mangle)]
extern "C" fn _prefetch_abort_handler(pc: usize) -> ! {
    let cause = fault_name(Ifsr::read().raw_value());
    report(format_args!("prefetch abort ({cause}), pc={pc:#010x}"))
}

#[unsafe(no_mangle)]
extern "C" fn _data_abort_handler(pc: usize) -> ! {
    let (status, address) = (Dfsr::read().raw_value(), Dfar::read().0 as usize);
    let stacks = layout::stack_section();
    if (stacks..stacks + SECTION_BYTES).contains(&address) && !layout::is_stack(address) {
        report(format_args!(
            "stack overflow at {address:#010x}, pc={pc:#010x}"
        ));
    }
    let access = if status & DFSR_WRITE == 0 {
        "reading"
    } else {
        "writing"
    };
    let cause = fault_name(status);
    report(format_args!(
        "data abort {access} {address:#010x} ({cause}), pc={pc:#010x}"
    ))
}

/// Names the status in DFSR or IFSR (Arm DDI 0406C, table B3-23).
fn fault_name(register: u32) -> &'static str {
    match (register >> 6 & 0x10) | (register & 0xF) {
        0x01 => "misaligned",
        0x05 | 0x07 => "not mapped",
        0x0D | 0x0F => "not permitted",
        0x08 => "bus error",
        0x16 => "bus error on an earlier write: address and pc are not exact",
        _ => "other fault",
    }
}

fn report(what: Arguments) -> ! {
    static REPORTING: AtomicBool = AtomicBool::new(false);

    cpu::mask_interrupts();
    // Not a swap: exclusive accesses do not work before the MMU is on. If both cores slip through
    // together, the record fails its checksum and is reported lost.
    if REPORTING.load(Ordering::Acquire) {
        // The first report ends the run, or else the watchdog does.
        loop {
            cpu::wait_for_interrupt();
        }
    }
    REPORTING.store(true, Ordering::Release);

    let mut line = heapless::String::<CRASH_BYTES>::new();
    // A report that is cut short is still worth having.
    let _ = write!(line, "crash: core {}: {what}", core_id() & 0xFF);
    let _ = Stamp::ours().map(|stamp| write!(line, "{stamp}"));
    let mut record = Record::EMPTY;
    record.store(0, line.as_bytes());
    BlackBox::leave_crash(record);
    cpu::complete_accesses();
    // SAFETY: the run is over, so nothing that it interrupts will go on.
    unsafe { (platform().halt)(&line) }
}

//! Shows the profiler every block that a core runs, and every load and store in SDRAM.

use std::cell::RefCell;
use std::rc::Rc;

use unicorn_engine::{HookType, MemType, uc_error};

use super::hooks::EVERYWHERE;
use super::link::Link;
use super::{Engine, INSTRUCTION_BYTES, tlb};
use crate::profile::{Profiler, Use};
use crate::ram::SDRAM_BYTES;

pub(super) fn add(
    engine: &mut Engine,
    link: &Rc<Link>,
    profiler: &Rc<RefCell<Profiler>>,
) -> Result<(), uc_error> {
    let core = link.core;
    profiler.borrow_mut().restart(core);

    let (link, of_blocks) = (link.clone(), profiler.clone());
    let (start, end) = EVERYWHERE;
    engine.add_block_hook(start, end, move |_, address, bytes| {
        // The clock's hook comes first, and may have stopped the core short of this block.
        if !link.stopping.get() {
            let instructions = bytes.div_ceil(INSTRUCTION_BYTES);
            (of_blocks.borrow_mut()).run_block(core, address as u32, bytes, instructions);
        }
    })?;

    let of_data = profiler.clone();
    let (kinds, last) = (HookType::MEM_READ | HookType::MEM_WRITE, SDRAM_BYTES - 1);
    engine.add_mem_hook(
        kinds,
        0,
        last.into(),
        move |engine, kind, address, bytes, _| {
            let usage = if kind == MemType::WRITE {
                Use::Write
            } else {
                Use::Read
            };
            (of_data.borrow_mut()).touch(core, address as u32, bytes as u32, usage);
            tlb::forget_if_then_state(engine);
            true
        },
    )?;

    // What has been translated so far calls neither hook.
    engine.ctl_flush_tb()?;
    engine.ctl_flush_tlb()
}

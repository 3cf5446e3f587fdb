//! Puts right the two system registers that Unicorn gets wrong, by hooking the instructions that
//! use them. Every engine believes itself core 0, and its cycle counter follows the PC's clock.

use std::cell::Cell;
use std::rc::Rc;

use unicorn_engine::Unicorn;

use super::INSTRUCTION_BYTES;
use super::link::Link;
use super::registers::{RegisterFile, general};
use crate::bits::field;
use crate::ram::{PAGE_BYTES, word_at};

/// Leaves out the condition and Rt of an MRC or MCR.
const MASK: u32 = 0x0FFF_0FFF;
const READ_MPIDR: u32 = 0x0E10_0FB0;
const WRITE_PMCR: u32 = 0x0E09_0F1C;
const WRITE_PMCNTENSET: u32 = 0x0E09_0F3C;
const WRITE_PMCNTENCLR: u32 = 0x0E09_0F5C;
const READ_PMCCNTR: u32 = 0x0E19_0F1D;
const MPIDR_OF_CORE_0: u32 = 0x8000_0000;

/// Hooks each such instruction in a page of code.
pub(super) fn correct_page(engine: &mut Unicorn<()>, link: &Rc<Link>, page: u32, code: &[u8]) {
    for offset in (0..=PAGE_BYTES - INSTRUCTION_BYTES).step_by(2) {
        let arm = word_at(code, offset as usize);
        let thumb = arm.rotate_left(16);
        for instruction in [arm, thumb] {
            let correct: Correction = match instruction & MASK {
                READ_MPIDR if link.core != 0 => |link, value| match value {
                    MPIDR_OF_CORE_0 => value | link.core as u32,
                    _ => value,
                },
                READ_PMCCNTR => |link, _| link.cycle_counter(|counter| counter.value()),
                WRITE_PMCR => |link, value| {
                    link.cycle_counter(|counter| counter.set_control(value));
                    value
                },
                WRITE_PMCNTENSET => |link, value| {
                    link.cycle_counter(|counter| counter.select(value, true));
                    value
                },
                WRITE_PMCNTENCLR => |link, value| {
                    link.cycle_counter(|counter| counter.select(value, false));
                    value
                },
                _ => continue,
            };
            let register = general(field(instruction, 15, 12) as usize);
            hook_after(engine, link.clone(), page + offset, register, correct);
        }
    }
}

/// Takes what the instruction left in its register, and gives what should be there.
type Correction = fn(&Link, u32) -> u32;

fn hook_after(
    engine: &mut Unicorn<()>,
    link: Rc<Link>,
    address: u32,
    register: i32,
    correct: Correction,
) {
    let (address, has_run) = (u64::from(address), Cell::new(false));
    let next = address + u64::from(INSTRUCTION_BYTES);
    // The next instruction may also be reached by a branch.
    let hook = move |engine: &mut Unicorn<()>, reached, _| {
        if has_run.replace(reached == address) && reached == next {
            engine.set(register, correct(&link, engine.get(register)));
        }
    };
    (engine.add_code_hook(address, next, hook)).expect("a code hook can be added");
}

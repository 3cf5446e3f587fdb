//! The regions of link.ld, as addresses.

use core::ops::Range;

use aarch32_rt::stacks::Stack;

/// The address of a symbol that the linker defines.
macro_rules! symbol {
    ($name:ident) => {{
        unsafe extern "C" {
            static $name: u8;
        }
        (&raw const $name).addr()
    }};
}

const CORES: usize = 2;
/// The lowest quarter of each stack is its guard. Rust has no stack probes on this target, so a
/// guard must be wider than any one frame.
const GUARD_FRACTION: usize = 4;

/// Code, constants and the variables' initial values.
pub fn image() -> Range<usize> {
    symbol!(_image_start)..symbol!(_image_end)
}

/// The ELF note with the linker's build ID, which is empty if it made none.
pub fn build_note() -> Range<usize> {
    symbol!(_build_note_start)..symbol!(_build_note_end)
}

/// All variables, initialised or not.
pub fn variables() -> Range<usize> {
    symbol!(_variables_start)..symbol!(__euninit)
}

/// The start of the section that holds all stacks.
pub fn stack_section() -> usize {
    symbol!(_stack_section)
}

/// The start of the section that survives a warm reset.
pub fn black_box() -> usize {
    symbol!(_black_box)
}

/// Whether `address` is in the usable part of some stack.
pub fn is_stack(address: usize) -> bool {
    Stack::iter()
        .flat_map(|mode| (0..CORES).filter_map(move |core| mode.range(core)))
        .any(|stack| {
            let (bottom, top) = (stack.start.addr(), stack.end.addr());
            (bottom + (top - bottom) / GUARD_FRACTION..top).contains(&address)
        })
}

//! The two bridges from the processor to the FPGA, and the interrupt lines that come back.

use core::marker::PhantomData;
use core::ops::RangeInclusive;

use frazil_boot::cpu;
use tock_registers::interfaces::Writeable;
use tock_registers::registers::WriteOnly;

use crate::interrupt::{self, Source};
use crate::registers::registers_at;
use crate::reset;

pub(crate) const MAIN_WINDOW: usize = 0xC000_0000;
const LIGHTWEIGHT_WINDOW: usize = 0xFF20_0000;
/// The whole of both windows: 960 MiB and 2 MiB.
pub(crate) const WINDOWS: [RangeInclusive<usize>; 2] =
    [MAIN_WINDOW..=0xFBFF_FFFF, LIGHTWEIGHT_WINDOW..=0xFF3F_FFFF];

const FIRST_INTERRUPT: u8 = 72;
const LINES: u32 = 64;

const L3_REMAP: usize = 0xFF80_0000;
/// As the preloader left it. The register cannot be read, so every write repeats it.
const ON_CHIP_RAM_AT_ZERO: u32 = 1 << 0;
const MAIN_VISIBLE: u32 = 1 << 3;
const LIGHTWEIGHT_VISIBLE: u32 = 1 << 4;

/// Both bridges, open for good, from [`FpgaManager::open_bridges`].
///
/// [`FpgaManager::open_bridges`]: crate::fpga_manager::FpgaManager::open_bridges
pub struct Bridges {
    taken_lines: u64,
    stays_on_core_0: PhantomData<*const ()>,
}

impl Bridges {
    pub(crate) fn open() -> Self {
        reset::hold_bridges(false);
        remap(MAIN_VISIBLE | LIGHTWEIGHT_VISIBLE);
        Self {
            taken_lines: 0,
            stays_on_core_0: PhantomData,
        }
    }

    /// Interrupt line `N`, if the FPGA has one and this is the first time.
    pub fn take_line<const N: u32>(&mut self) -> Option<Line<N>> {
        (N < LINES && self.taken_lines >> N & 1 == 0).then(|| {
            self.taken_lines |= 1 << N;
            Line(PhantomData)
        })
    }

    /// Whether the interrupt controller sees a line high, whoever has taken it.
    pub fn is_pending(&self, line: u32) -> bool {
        line < LINES && interrupt::is_pending(FIRST_INTERRUPT + line as u8)
    }
}

/// One of the FPGA's 64 interrupt lines.
pub struct Line<const N: u32>(PhantomData<*const ()>);

// SAFETY: `take_line` gives each line once, and only those that exist.
unsafe impl<const N: u32> Source for Line<N> {
    const ID: u8 = FIRST_INTERRUPT + N as u8;
}

/// What lies at `offset` behind the lightweight bridge.
///
/// # Safety
///
/// The bridges must be open, and `T` must describe the design there, in volatile cells only.
pub unsafe fn lightweight<T>(offset: usize) -> &'static T {
    // SAFETY: by the caller's promise.
    unsafe { registers_at(LIGHTWEIGHT_WINDOW + offset) }
}

/// What lies at `offset` behind the main bridge.
///
/// # Safety
///
/// As for [`lightweight`].
pub unsafe fn main<T>(offset: usize) -> &'static T {
    // SAFETY: by the caller's promise.
    unsafe { registers_at(MAIN_WINDOW + offset) }
}

/// Closes both bridges, after which an access is a data abort and not a hang.
pub(crate) fn close() {
    cpu::complete_accesses();
    reset::hold_bridges(true);
    remap(0);
}

fn remap(visible: u32) {
    // SAFETY: this is the register's address.
    let remap: &WriteOnly<u32> = unsafe { registers_at(L3_REMAP) };
    remap.set(ON_CHIP_RAM_AT_ZERO | visible);
    cpu::complete_accesses();
}

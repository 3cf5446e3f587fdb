//! Where `timebase.sv` is after any number of clocks, and when its events fall.

use frazil_registers::{system, video};

const LINE_CLOCKS: u64 = video::LINE_CLOCKS as u64;
const TICK_CLOCKS: u64 = system::TICK_CLOCKS as u64;
const VISIBLE_CLOCKS: u64 = LINE_CLOCKS * video::HEIGHT as u64;

/// Clocks in a video frame: 16.8 ms.
pub const FRAME_CLOCKS: u64 = LINE_CLOCKS * video::FRAME_LINES as u64;

/// The `timebase_pkg::jump_t` that leaves the timebase as `clock` clocks would.
pub fn jump_to(clock: u64) -> u32 {
    let line = clock % FRAME_CLOCKS / LINE_CLOCKS;
    (1 << 30 | (clock % TICK_CLOCKS) << 21 | line << 11 | (clock % LINE_CLOCKS)) as u32
}

/// The first clock from `clock` on during which the tick is high.
#[inline]
pub fn next_tick(clock: u64) -> u64 {
    clock.next_multiple_of(TICK_CLOCKS)
}

/// How often blanking has started before `clock`.
#[inline]
pub fn frames_before(clock: u64) -> u64 {
    clock.saturating_sub(VISIBLE_CLOCKS).div_ceil(FRAME_CLOCKS)
}

/// The first clock from `clock` on during which blanking starts.
#[inline]
pub fn next_vblank(clock: u64) -> u64 {
    VISIBLE_CLOCKS + frames_before(clock) * FRAME_CLOCKS
}

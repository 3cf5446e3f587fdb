//! A board that has run for years, with its counters about to wrap.

use std::time::Duration;

use frazil::{Options, Session};
use frazil_board::Fpga;

use super::patch::{MASK_INTERRUPTS, address_of, interpose, store_at_r0};
use crate::helpers::Console;

const GLOBAL_TIMER: u32 = 0xFFFE_C200;
const TICK: Duration = Duration::from_nanos(5);
/// The timer's high word after 2³² ms, when a 32-bit count of ticks or microseconds wraps too.
pub const FIFTY_DAYS: u32 = 200_000;
/// The same after five times 2³² frames of 16.8 ms.
const ELEVEN_YEARS: u32 = 84 * FIFTY_DAYS;

/// Moves the timer of a paused board on, to `lead` before its high word becomes `high`.
pub fn age(session: &mut Session, high: u32, lead: Duration) {
    let low = (lead.div_duration_f64(TICK) as u32).wrapping_neg();
    // The count can be written only while it stands still.
    let code = [
        MASK_INTERRUPTS,
        store_at_r0(1, 8),
        store_at_r0(2, 0),
        store_at_r0(3, 4),
        store_at_r0(4, 8),
    ];
    interpose(session, &code, |registers| {
        registers.r[..5].copy_from_slice(&[GLOBAL_TIMER, 0, low, high - 1, 1]);
    });
}

/// Plays and clicks for 30 frames. Returns the reply to `status`, and the hash of what follows.
fn play(fpga: Fpga, is_old: bool) -> String {
    let mut options = Options::default();
    options.board.fpga = fpga;
    let mut session = Session::boot(options).unwrap();
    session.ok("pause\nscene snow\n@move 90 90\n@frames 2");
    if is_old {
        age(&mut session, ELEVEN_YEARS, Duration::from_millis(200));
        let frames = address_of(&mut session, "frazil_bsp::fabric::video::FRAMES");
        let count = (u32::MAX - 12).to_le_bytes();
        session.board().write_memory(0, frames, &count).unwrap();
    }
    session.notes();

    let step = session.value("@frames 2\nplay\n@frames 30\npause\nstatus", "step");
    assert!((30..=31).contains(&step.parse().unwrap()), "{step} steps");
    let outcome = session.ok("clear\n@click 100 100\nseed 59 59\nstep 5\nhash\nstatus");
    assert_eq!(session.notes(), [""; 0]);
    assert_eq!(session.board().stats().resets, 0);
    outcome
}

#[test]
fn play_keeps_its_pace_while_every_count_of_time_wraps() {
    for fpga in [Fpga::Ours, Fpga::Blank] {
        assert_eq!(play(fpga, true), play(fpga, false));
    }
}

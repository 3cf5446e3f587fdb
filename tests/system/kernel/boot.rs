//! Starting, restarting and the watchdog.

use std::time::Duration;

use frazil::Session;

use super::assert_says;
use super::patch::{SLEEP, back, replace_hash};
use crate::helpers::{Console, boot, paused};

/// Waits for ever, for something that no interrupt brings. Returns how long the board was away.
pub fn hang(session: &mut Session) -> Duration {
    replace_hash(session, &[SLEEP, back(1)]);
    let start = session.board().now();
    assert!(session.refused("hash").contains("restarted"));
    session.board().now() - start
}

#[test]
fn power_up_is_snow_playing_with_nothing_to_report() {
    let mut session = boot();
    let status = session.ok("@frames 3\nstatus");
    for line in [
        "scene=snow",
        "paused=false",
        "exhibit=off",
        "mouse=present",
        "fpga=ready",
        "reset_cause=power-on",
    ] {
        assert!(status.lines().any(|found| found == line), "{status}");
    }
    assert_eq!(session.notes(), [""; 0]);
}

/// The low word of the timer wraps 27 times meanwhile.
#[test]
fn ten_idle_minutes_pass_without_a_reset() {
    let mut session = paused("snow");
    let hash = session.ok("step 5\nhash");
    session.board().run_for(Duration::from_secs(600)).unwrap();
    assert_eq!(session.board().stats().resets, 0);
    assert_eq!(session.ok("hash"), hash);
    assert_eq!(session.value("status", "mouse"), "present");
}

/// The boot ROM has four copies of the preloader, and moves on at each reset unless told not to.
#[test]
fn a_hung_loop_is_reset_five_times_in_a_row() {
    let mut session = boot();
    for resets in 1..=5 {
        let seconds = hang(&mut session).as_secs_f64();
        assert!((2.6..3.0).contains(&seconds), "{seconds}");
        assert_eq!(session.board().stats().resets, resets);
        assert_says(&session.notes(), "hung, and the watchdog reset the board");
        assert_eq!(session.value("status", "reset_cause"), "watchdog");
    }
    assert_eq!(session.value("reboot\nstatus", "reset_cause"), "reboot");
    assert_eq!(
        session.value("@power-cycle\nstatus", "reset_cause"),
        "power-on"
    );
}

#[test]
fn reboot_starts_afresh_and_keeps_the_log() {
    const GROW: &str = "pause\nscene snow\n@click 100 100\nstep 20\nhash";
    let mut fresh = boot();
    let expected = (fresh.ok(GROW), fresh.picture().unwrap());

    let mut session = boot();
    let log = session.ok("scene launch\npreset fountain\n@frames 3\nlog");
    session.ok("reboot");
    assert_eq!(session.notes(), [""; 0]);
    assert_eq!(session.value("status", "scene"), "snow");
    assert!(session.ok("log").starts_with(&log));
    assert!((session.ok(GROW), session.picture().unwrap()) == expected);
    assert_eq!(session.board().fabric().hex(), fresh.board().fabric().hex());
}

//! The `@` lines.

use crate::helpers::{Console, boot, paused};

#[test]
fn frames_pass_at_the_monitor_s_rate() {
    let mut session = boot();
    session.ok("pause\n@frames 2");
    let start: u64 = session.value("@stats", "emulated_us").parse().unwrap();
    let first = session.board().fabric().frames();
    let end: u64 = session
        .value("@frames 10\n@stats", "emulated_us")
        .parse()
        .unwrap();
    assert_eq!(session.board().fabric().frames() - first, 10);
    assert!((end - start).abs_diff(168_000) < 100, "{start} to {end}");
}

#[test]
fn a_click_finds_its_pixel_after_the_cursor_was_lost() {
    let expected = paused("snow").ok("seed 600 20\nseed 30 400\nseed 200 200\nhash");
    let clicks = "@click 600 20\n@nudge -77 300\n@click 30 400\n\
                  @unplug mouse\n@move 9 9\n@plug mouse\n@click 200 200\nhash";
    assert_eq!(paused("snow").ok(clicks), expected);
}

#[test]
fn a_power_cycle_starts_afresh() {
    let mut session = paused("snow");
    session.ok("set alpha 2\n@move 10 10\n@power-cycle");
    assert_eq!(session.value("get alpha", "alpha"), "1");
    assert_eq!(
        session.ok("pause\nclear\n@click 100 100\ndump"),
        "col,row\n33,49\n"
    );
}

#[test]
fn typed_lines_are_answered_before_the_next_command() {
    let mut session = paused("snow");
    let script = r#"@type "step 20\rget beta\r"
                    get alpha"#;
    assert_eq!(session.ok(script), "alpha=1\n");
    assert_eq!(session.value("status", "step"), "20");
}

#[test]
fn expect_checks_the_last_reply_only() {
    let mut session = paused("snow");
    session.ok("get alpha\n@frames 1\n@expect alpha=1\nget beta");
    assert!(session.refused("@expect alpha").contains("beta=0.4"));
}

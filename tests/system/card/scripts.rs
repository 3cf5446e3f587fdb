//! `run`, and autorun.txt.

use std::time::Duration;

use frazil::Session;

use super::{assert_mentions, card_with, image_in, options_with, paused_with};
use crate::helpers::{Console, paused};

#[test]
fn a_script_from_notepad_does_what_typing_it_does() {
    let typed = "# Two flakes\nclear\n\nseed 100 100\nSeed 300 200\nstep 5\ndump\nhash";
    let saved = format!("\u{feff}{}", typed.replace('\n', "\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut session = paused_with(card_with(&[
        ("Two Flakes.TXT", saved.as_bytes()),
        ("unicode.txt.txt", &utf16),
    ]));
    let expected = paused("snow").ok(typed);
    for line in [
        "run two flakes",
        "run \"Two Flakes.txt\"",
        "run unicode.txt",
    ] {
        assert_eq!(session.ok(line), expected, "{line}");
    }
}

#[test]
fn a_line_reads_alike_at_the_prompt_on_the_card_and_in_a_host_script() {
    const OUTCOME: &str = "get beta\nget color\nls";
    let text = format!(
        "set\u{a0}beta 0.65  # damp air, 5 \u{b0}C\n\
         set color #80c0ff #sky\n\
         save one # first try {}\n\
         save \u{201c}two # 2\u{201d}\u{200b}\n\
         save three #3\n",
        "x".repeat(400)
    );
    let outcome_of = |play: &dyn Fn(&mut Session)| {
        let mut session = paused_with(card_with(&[("s.txt", text.as_bytes())]));
        play(&mut session);
        session.ok(OUTCOME)
    };
    let typed = outcome_of(&|session| session.send(text.as_bytes()));
    assert_mentions(&typed, &["beta=0.65\ncolor=#80c0ff\n"]);
    assert_mentions(&typed, &[" one.sav", " two # 2.sav", " three #3.sav"]);
    assert_eq!(outcome_of(&|session| drop(session.ok("run s"))), typed);
    assert_eq!(outcome_of(&|session| drop(session.ok(&text))), typed);
}

#[test]
fn the_first_error_ends_every_script_and_names_its_line() {
    let mut session = paused_with(card_with(&[
        ("outer.txt", b"step\nrun good\nrun inner\nstep 100"),
        ("good.txt", b"step"),
        ("inner.txt", b"step\n\n# Too much:\nset alpha 99\nstep 100"),
        ("loop.txt", b"run loop"),
        ("rich.txt", b"{\\rtf1\\ansi step\\par\r\n}\r\n\0"),
        ("mouse.txt", b"@click 1 1"),
        ("huge.txt", &vec![b'\n'; (1 << 20) + 1]),
    ]));
    assert_mentions(&session.refused("run outer"), &["inner.txt:4: alpha takes"]);
    assert_eq!(session.value("status", "step"), "3");
    assert_mentions(&session.refused("run loop"), &["loop.txt:1: ", "4 deep"]);
    assert_mentions(&session.refused("run mouse"), &["mouse.txt:1: @ lines"]);
    assert_mentions(&session.refused("run rich"), &["RTF", "as plain text"]);
    assert_mentions(&session.refused("run huge"), &["limit of 1048576 bytes"]);
    assert_eq!(session.value("run good\nstatus", "step"), "4");
}

#[test]
fn ctrl_c_ends_a_script() {
    let mut session = paused_with(card_with(&[
        ("long.txt", b"step 1000000\nsave never"),
        ("short.txt", b"get hud"),
    ]));
    session.submit("run long");
    session.pass_frames(1).unwrap();
    session.send(b"\x03");
    session.wait_until_ready().unwrap();
    assert_eq!(
        session.take_reply().unwrap().failure.unwrap(),
        "interrupted"
    );
    assert_eq!(session.ok("run short"), "hud=on\n");
    assert!(!image_in(&mut session).has_file("never.sav").unwrap());
}

fn boot_with_autorun(script: &[u8]) -> Session {
    let mut options = options_with(card_with(&[("AUTORUN.TXT", script)]));
    options.timeout = Some(Duration::from_secs(5));
    Session::boot(options).unwrap()
}

#[test]
fn autorun_runs_before_the_first_prompt() {
    let mut session = boot_with_autorun(b"scene launch\r\nstep 3\r\nget hud");
    assert_mentions(&session.notes().concat(), &["running autorun.txt"]);
    assert_mentions(&session.ok("status"), &["scene=launch\nstep=3\n"]);
}

#[test]
fn an_autorun_in_rich_text_is_named() {
    for name in ["Autorun.rtf", "autorun.txt.rtf"] {
        let card = card_with(&[(name, br"{\rtf1 exhibit}")]);
        let mut session = Session::boot(options_with(card)).unwrap();
        session.ok("@frames 2");
        assert_mentions(&session.notes().concat(), &[".rtf: ", "plain text"]);
    }
}

#[test]
fn autorun_cannot_lock_the_user_out() {
    for (script, cause) in [
        ("pause\nreboot", "never end"),
        ("pause\nsnow", "no command"),
    ] {
        let mut session = boot_with_autorun(script.as_bytes());
        assert_mentions(&session.notes().concat(), &["note: autorun.txt:2: ", cause]);
        assert_eq!(session.value("status", "paused"), "true");
    }
}

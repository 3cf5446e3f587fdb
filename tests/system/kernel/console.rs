//! The console, byte by byte on the wire.

use std::time::Duration;

use frazil::Session;
use frazil::session::FRAME;

use super::patch::{DECREMENT_R3, MASK_INTERRUPTS, back_unless_zero, interpose};
use super::replies::Replies;
use super::scene_names;
use crate::helpers::{Console, boot, paused};

/// A byte's time at 115200 8N1.
const BYTE: Duration = Duration::from_nanos(86_806);
const LOST: &str = "error: bytes of this line were lost on the way";

/// The scene that takes the most instructions to play.
fn heaviest_scene(session: &mut Session) -> String {
    let scenes = scene_names(session).into_iter();
    let instructions = |session: &mut Session| session.board().stats().instructions[0];
    let cost = |scene: &String| {
        session.ok(&format!("scene {scene}"));
        let before = instructions(session);
        session.ok("@frames 3");
        instructions(session) - before
    };
    scenes.max_by_key(cost).unwrap()
}

#[test]
fn a_paste_of_12_kb_during_the_heaviest_scene_loses_nothing_and_does_not_lag() {
    let mut session = boot();
    let scene = heaviest_scene(&mut session);
    session.ok(&format!("scene {scene}"));

    let speeds = Vec::from_iter((0..128).map(|index| format!("1.{index:03}1")));
    let lines = speeds
        .iter()
        .map(|speed| format!("set speed {speed:0<72}\r\nget  speed \r\n"));
    let paste = String::from_iter(lines);
    assert!(paste.len() >= 12 << 10);
    let start = session.board().now();
    let replies = Replies::of(&mut session).to(&mut session, &paste);

    let expected = speeds
        .iter()
        .flat_map(|speed| ["ok".into(), format!("speed={speed}"), "ok".into()]);
    assert_eq!(replies, Vec::from_iter(expected));
    // The echo, the prompts and the replies share one wire, which sets the pace.
    let answered =
        paste.len() + speeds.len() * "ok\r\nfrazil> speed=1.0001\r\nok\r\nfrazil> ".len();
    let lag = (session.board().now() - start).saturating_sub(BYTE * answered as u32);
    assert!(lag < Duration::from_millis(200), "{lag:?} in {scene}");
    let steps: u32 = session.value("status", "step").parse().unwrap();
    assert!(steps > 60, "{scene} took only {steps} steps meanwhile");
}

/// How long a reply keeps the user waiting, apart from its time and the line's on the wire.
fn delay_of_reply(session: &mut Session) -> Duration {
    const EXCHANGE: &str = "\rget speed\r\nspeed=1000\r\nok\r\nfrazil> ";
    let start = session.board().now();
    session.ok("get speed");
    (session.board().now() - start).saturating_sub(BYTE * EXCHANGE.len() as u32)
}

#[test]
fn a_line_is_answered_within_a_frame_however_busy_the_scene() {
    let mut session = boot();
    for scene in scene_names(&mut session) {
        session.ok(&format!("scene {scene}\n@frames 3\nset speed 1000"));
        for phase in 0..4 {
            session.pass_until(FRAME * phase / 4, |_| false).unwrap();
            let delay = delay_of_reply(&mut session);
            assert!(delay < FRAME, "{delay:?} in {scene}");
        }
    }
}

/// These pictures take several frames each, and the last starts with painting a sky.
#[test]
fn a_line_is_answered_within_a_frame_during_the_oceans_longest_pictures() {
    let mut session = paused("ocean");
    for view in [
        "camera 0 -6 0 0 10\nset fish 2000",
        "camera 0 200 0 0 -90\nset sea storm",
        "set sky dusk",
    ] {
        session.ok(&format!("play\nset speed 1000\n{view}"));
        for phase in 0..6 {
            session.pass_until(FRAME * phase / 6, |_| false).unwrap();
            let delay = delay_of_reply(&mut session);
            assert!(delay < FRAME, "{delay:?} after {view}");
        }
    }
}

#[test]
fn a_line_that_overran_the_uart_is_refused_and_its_neighbours_run() {
    let mut session = paused("snow");
    let replies = Replies::of(&mut session);
    session.send(format!("set beta 0.5\rset alpha 1.{}", "5".repeat(200)).as_bytes());
    // 20 ms without interrupts is too long for a FIFO of 128 bytes.
    let deaf = [MASK_INTERRUPTS, DECREMENT_R3, back_unless_zero(1)];
    interpose(&mut session, &deaf, |registers| registers.r[3] = 8_000_000);

    let lines = replies.to(&mut session, "\rget alpha\rget beta\r");
    assert!(lines[1].starts_with(LOST), "{lines:?}");
    assert_eq!(lines[2..], ["alpha=1", "ok", "beta=0.5", "ok"]);
}

#[test]
fn a_line_that_overflowed_the_queue_is_refused() {
    let mut session = paused("snow");
    let replies = Replies::of(&mut session);
    // Seven seconds of replies hold up what follows for longer than the queue lasts.
    let hold_up = "help\r".repeat(7 * 11_520 / session.ok("help").len());
    session.send(format!("{hold_up}set alpha 2{}", " ".repeat(66_000)).as_bytes());
    session.wait_until_ready().unwrap();

    let lines = replies.to(&mut session, "\rget alpha\r");
    let [.., refusal, alpha, _] = &lines[..] else {
        panic!()
    };
    assert!(refusal.starts_with(LOST), "{refusal}");
    assert_eq!(alpha, "alpha=1");
}

#[test]
fn any_terminal_s_keys_give_the_same_command() {
    let mut session = paused("snow");
    let replies = Replies::of(&mut session);
    for keys in [
        "get beta\r",
        "get beta\n",
        "get beta\r\n",
        "\r\n\n\r  GET   Beta \r",
        "get\tbeta\r",
        "\u{feff}get beta\r",
        "get betx\x08a\r",
        "\x7f\x7fget bexx\x7f\x7fta\r",
        "get bta\x1b[D\x1b[De\r",
        "get bta\x1bOD\x1bOD\x1bOD\x1bOCe\r",
        "xet beta\x1b[H\x1b[3~g\x1b[F\r",
        "\x1b[A\r",
        "step 9\x15get beta\r",
        "step 9\x03get beta\r",
        "ge\tbet\t\r",
        "\x1b[200~get beta\x1b[201~\r",
        "get\x1b[15~ \x1b[1;5P\x1b[?1;2c\x00\x11\x13beta\r",
        "\x1bget beta\x1b\r",
        "get beta\x1b[\r",
    ] {
        assert_eq!(
            replies.to(&mut session, keys),
            ["beta=0.4", "ok"],
            "{keys:?}"
        );
    }
    assert_eq!(session.value("status", "step"), "0");
}

#[test]
fn a_wrong_line_is_told_what_is_accepted_and_changes_nothing() {
    const STATE: &str = "get\nstatus\nhash";
    let mut session = paused("snow");
    session.ok("@frames 3\nstep 10");
    let before = (session.ok(STATE), session.picture().unwrap());
    let long_line = format!("set alpha 2.{}", "0".repeat(10_000));
    let replies = Replies::of(&mut session);
    for (line, accepted) in [
        ("set alpha 99", "to 2.6, not '99'"),
        ("set alpha nan", "to 2.6, not 'nan'"),
        ("set beta 0,65", "a decimal point"),
        ("set alpha", "usage: set NAME VALUE"),
        ("set alpha 1 2", "usage: set NAME VALUE"),
        ("set alfa 1", "alpha, beta"),
        ("set alpha ２", "plain ASCII"),
        ("set hud maybe", "off or on"),
        (
            "seed 900 -1",
            "0 to 639, not '900'; Y takes a whole number from 0 to 479",
        ),
        ("step -1", "0 to 1000000000"),
        ("scene hail", "snow, launch"),
        ("preset none", "try "),
        ("clear everything", "all or nothing"),
        ("dump nonsense", "dump takes "),
        ("launch", "scene launch"),
        ("frobnicate", "try help, scene"),
        (&long_line, "at most 300 bytes"),
    ] {
        let lines = replies.to(&mut session, format!("{line}\r"));
        let is_told = |error: &str| error.starts_with("error: ") && error.contains(accepted);
        assert!(
            matches!(&lines[..], [error] if is_told(error)),
            "{line:.40}: {lines:?}"
        );
    }
    assert_eq!(session.ok(STATE), before.0);
    assert!(session.picture().unwrap() == before.1);
}

#[test]
fn ctrl_c_stops_a_long_command_after_any_line_ending() {
    let mut session = paused("launch");
    let replies = Replies::of(&mut session);
    for ending in ["\r", "\n", "\r\n"] {
        session.send(format!("step 1e9{ending}").as_bytes());
        session.pass_frames(1).unwrap();
        let lines = replies.to(&mut session, "\x03step 3\r");
        assert_eq!(lines, ["error: interrupted", "ok"], "{ending:?}");
    }
}

#[test]
fn a_paste_leaves_the_same_picture_as_its_lines_one_by_one() {
    const LINES: &str = "set hud off\nseed 90 90\nstep 9\nset color red\nseed 400 90\nstep 9\n";
    let (mut typed, mut pasted) = (paused("snow"), paused("snow"));
    typed.ok(LINES);
    // A line that is never finished must not hold the picture back.
    Replies::of(&mut pasted).to(&mut pasted, format!("{LINES}half a line"));
    assert!(pasted.picture().unwrap() == typed.picture().unwrap());
}

//! Who paused the scene decides how long the pause lasts.

use frazil::Session;

use crate::helpers::{Console, paused_with_card};

/// Snow pauses itself.
const AT_BORDER: &str = "scene snow\nclear\npreset hexagon\nseed 320 4\nplay\n@frames 5";

#[track_caller]
fn assert_paused_after(session: &mut Session, lines: &str, expected: bool) {
    let paused = session.value(&format!("{lines}\nstatus"), "paused");
    assert_eq!(paused, expected.to_string(), "{lines}");
}

#[test]
fn only_the_user_s_pause_outlasts_the_scene() {
    let mut session = paused_with_card("launch");
    session.ok("play\nsave moving");
    for next in ["scene launch", "reset", "clear", "load moving"] {
        assert_paused_after(&mut session, AT_BORDER, true);
        assert_paused_after(&mut session, next, false);
        assert_paused_after(&mut session, &format!("{AT_BORDER}\npause\n{next}"), true);
    }

    assert_paused_after(&mut session, "play\n@switch 0 on\nclear\nload moving", true);
    assert_paused_after(&mut session, "scene snow", false);
    assert_paused_after(&mut session, "scene launch", true);
    assert_paused_after(&mut session, "pause\nscene snow", true);
}

#[test]
fn a_scene_saved_while_paused_comes_back_paused() {
    let mut session = paused_with_card("snow");
    session.ok(&format!(
        "save still\nplay\nsave moving\n{AT_BORDER}\nsave finished"
    ));
    let hash = session.ok("hash");
    assert_paused_after(&mut session, "@power-cycle\nload moving", false);
    assert_eq!(session.ok("load finished\n@frames 3\nhash"), hash);
    assert_paused_after(&mut session, "seed 100 100", false);
    assert_paused_after(&mut session, "load still\nseed 100 100", true);
    assert_paused_after(&mut session, "load moving", true);
}

//! Zooming, panning and following.

use frazil::Session;

use super::appearance;
use crate::helpers::{Console, paused};

fn zoom(session: &mut Session) -> f64 {
    session.value("status", "zoom").parse().unwrap()
}

#[test]
fn the_mouse_moves_the_view_as_the_commands_do() {
    let mut session = paused("snow");
    session.ok("set cursor off\npreset ribs\nstep 40");
    let start = appearance(&mut session);
    session.ok("zoom 2 300 200\npan 30 -20");
    let typed = appearance(&mut session);
    assert!(typed != start);
    session.ok("zoom fit");
    assert!(appearance(&mut session) == start);
    session.ok("@move 300 200\n@wheel -4\n@press right\n@move 330 180\n@release right");
    assert!(appearance(&mut session) == typed);
    session.ok("@press middle\n@release middle");
    assert!(appearance(&mut session) == start);
}

#[test]
fn zooming_keeps_the_cell_under_the_cursor() {
    let mut session = paused("snow");
    let planted = session.ok("clear\nseed 411 97\ndump");
    for factor in [1.3, 7.0, 1000.0, 0.2] {
        assert_eq!(
            session.ok(&format!("zoom {factor} 411 97\nseed 411 97\ndump")),
            planted
        );
    }
    assert_eq!(zoom(&mut session), 64.0 / 5.0);
    session.ok("zoom 0.001\npan 100000 -100000");
    assert_eq!(zoom(&mut session), 2.0);
    assert!(
        session.ok("set engine fpga").is_empty()
            && session.refused("zoom 2").contains("engine cpu")
    );
}

#[test]
fn the_view_follows_the_growth_until_the_user_takes_over() {
    let mut session = paused("snow");
    session.ok("set grid single\npreset hexagon\nstep 100");
    let followed = zoom(&mut session);
    assert!((200.0..230.0).contains(&(100.0 * followed)), "{followed}");
    session.ok("pan 1 0\nstep 30");
    assert_eq!(zoom(&mut session), followed);
    session.ok("zoom fit");
    assert!((200.0..230.0).contains(&(130.0 * zoom(&mut session))));
}

use std::sync::mpsc;

use super::*;
use crate::Options;
use crate::script::{Button, Point};

struct Nobody;

impl Audience for Nobody {
    fn is_present(&self) -> bool {
        false
    }

    fn long_command(&self) -> Option<String> {
        None
    }

    fn may_look_around(&self) -> bool {
        false
    }

    fn study(&self, _: &mut dyn Target) -> Result<(), Error> {
        Ok(())
    }

    fn expect_change(&self) {}

    fn show_action(&self, _: &Action) {}

    fn show_reading(&self, _: &str) {}

    fn show_error(&self, error: &Error) {
        panic!("{error}");
    }
}

/// Clicks as a page does, and serves it all.
fn click(session: &mut Session, at: Point) -> Result<(), Error> {
    let (page, requests) = mpsc::channel();
    for input in [
        Input::Point(at, (0, 0)),
        Input::Action(Action::Press(Button::Left)),
        Input::Action(Action::Release(Button::Left)),
    ] {
        page.send(input.into()).unwrap();
    }
    let mut live = Live::new(session, requests, &Nobody);
    while live.requests.has_any() {
        live.turn()?;
    }
    Ok(())
}

/// Clicks as soon as the firmware talks to the mouse.
fn assert_click_lands_during_talk(session: &mut Session) -> Result<(), Error> {
    session.run("pause\nclear\nseed 100 200")?;
    let expected = session.run("hash")?;
    session.run("clear")?;
    let is_talking = (0..100_000)
        .any(|_| session.tick().is_ok() && !session.board().fabric_mut().mouse().is_settled());
    assert!(is_talking);
    click(session, Point { x: 100, y: 200 })?;
    assert_eq!(session.run("hash")?, expected);
    Ok(())
}

#[test]
fn a_click_lands_under_the_pointer_while_the_mouse_is_being_set_up() -> Result<(), Error> {
    assert_click_lands_during_talk(&mut Session::boot(Options::default())?)
}

#[test]
fn a_click_lands_under_the_pointer_while_a_silent_mouse_is_probed() -> Result<(), Error> {
    let mut session = Session::boot(Options::default())?;
    session.run("@move 500 400")?;
    assert_click_lands_during_talk(&mut session)
}

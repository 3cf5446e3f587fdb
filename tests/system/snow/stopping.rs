//! When `stop` pauses play.

use frazil::Session;

use crate::helpers::{Console, paused};

#[test]
fn play_stops_once_at_the_border_and_a_seed_carries_on() {
    const NEAR_BORDER: &str = "pause\nclear\npreset hexagon\nseed 320 10";
    let mut session = paused("snow");
    session.ok(&format!("{NEAR_BORDER}\nset speed 3\nplay\n@frames 6"));
    assert_eq!(session.value("status", "step"), "5");
    assert!(session.notes().concat().contains("border"));
    let step = |session: &mut Session| session.value("status", "step").parse::<u32>().unwrap();
    session.ok("seed 100 100\n@frames 4");
    assert!(step(&mut session) > 12);

    session.ok(&format!("{NEAR_BORDER}\nstep 9\n@frames 2"));
    assert_eq!(step(&mut session), 9);
    assert_eq!(session.notes(), ["note: ice has reached the border"]);
    session.ok(&format!("{NEAR_BORDER}\nset stop off\nplay\n@frames 4"));
    assert!(step(&mut session) > 5 && session.notes().is_empty());
}

#[test]
fn no_clicking_fills_the_sky_and_a_click_on_a_full_one_starts_again() {
    let mut session = paused("snow");
    let ice = |session: &mut Session| session.value("status", "ice").parse::<u32>().unwrap();
    session.ok("preset hexagon\nset speed 20\nplay");
    let mut counts = Vec::new();
    for click in 0..12 {
        session.ok(&format!("@click {} 30\n@frames 12", 60 + 45 * click));
        counts.push(ice(&mut session));
    }
    assert!(
        counts.iter().all(|&count| count < 320 * 240 * 65 / 100),
        "{counts:?}"
    );
    assert!(!counts.is_sorted(), "{counts:?}");
    assert!(session.notes().concat().contains("click to start again"));
}

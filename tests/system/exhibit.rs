//! `wait` and `repeat`, and the exhibit that is made of them.

use std::env;
use std::time::Duration;

use frazil::session::FRAME;
use frazil::{ErrorKind, Options, Session};
use frazil_board::Card;
use frazil_card::Image;

use crate::helpers::{Console, paused, screen_text, with_files};

const TOUR: &str = include_str!("../../src/commands/exhibit/tour.txt");
/// Two acts that cost next to nothing to run.
const SHORT_TOUR: &[u8] = b"scene launch\nset vx 1\nwait 0.5\nScene launch\nset vx 2\nwait 0.5";

fn steps(session: &mut Session) -> u32 {
    session.value("status", "step").parse().unwrap()
}

fn exhibit(session: &mut Session) -> String {
    session.value("status", "exhibit")
}

/// A board that has booted with this as its autorun.txt, and whose power fails at any write.
fn exhibiting(autorun: &str) -> Session {
    let mut image = Image::formatted();
    image.add_file("autorun.txt", autorun.as_bytes()).unwrap();
    image.add_file("short.txt", SHORT_TOUR).unwrap();
    let mut card = Card::from_image(image);
    card.cut_power_after(0);
    let mut options = Options::default();
    options.board.card = Some(card);
    let mut session = Session::power_on(options).unwrap();
    session.board().fabric_mut().set_switch(4, true);
    session.wait_for_boot().unwrap();
    session
}

#[test]
fn wait_lets_the_scene_play_for_so_long_while_the_processor_sleeps() {
    let mut session = paused("launch");
    let (start, before) = (
        session.board().now(),
        session.board().stats().instructions[0],
    );
    session.ok("play\nwait 1.5\npause");
    let waited = session.board().now() - start;
    assert!(
        waited.abs_diff(Duration::from_millis(1500) + FRAME) <= FRAME,
        "{waited:?}"
    );
    assert!((89..=91).contains(&steps(&mut session)));
    assert!(session.board().stats().instructions[0] - before < 10_000_000);

    // A pause is the script's to end.
    let before = steps(&mut session);
    session.ok("wait .2\nwait paused");
    assert_eq!(steps(&mut session), before);
}

#[test]
fn wait_paused_ends_with_the_scene_at_its_limit_or_at_ctrl_c() {
    let mut session = paused("launch");
    session.ok("play\nwait paused 0.2");
    session.submit("wait paused");
    session.pass_frames(20).unwrap();
    assert!(session.take_reply().is_none());
    session.ok("@switch 0 on");
    assert!(session.take_reply().unwrap().failure.is_none());

    session.submit("wait 1000");
    session.pass_frames(2).unwrap();
    session.send(b"\x03");
    session.pass_frames(1).unwrap();
    assert_eq!(
        session.take_reply().unwrap().failure.unwrap(),
        "interrupted"
    );

    for (line, advice) in [
        ("wait -1", "from 0 to 86400 seconds"),
        ("wait 0,5", "decimal point"),
        ("wait for it", "only paused"),
        ("@quiet repeat", "only in a script"),
    ] {
        assert!(session.refused(line).contains(advice), "{line}");
    }
}

#[test]
fn repeat_starts_its_own_script_again_and_never_locks_the_user_out() {
    let mut session = with_files(
        "launch",
        &[
            ("outer.txt", b"run inner\nstep 100\nRepeat 2\nstep 1000"),
            ("inner.txt", b"step\nrepeat 3"),
            ("spin.txt", b"repeat"),
        ],
    );
    session.ok("run outer");
    assert_eq!(steps(&mut session), 2 * (3 + 100) + 1000);

    session.submit("run spin");
    session.ok("@key 1");
    session.send(b"\x03");
    assert_eq!(session.value("status", "launched"), "256");
}

#[test]
fn a_script_on_the_host_repeats_as_one_on_the_card_does() {
    let mut session = paused("launch");
    session.ok("step\nRepeat 3 # so far\nstep 100");
    assert_eq!(steps(&mut session), 103);

    let options = Options {
        timeout: Some(Duration::from_millis(300)),
        ..Options::default()
    };
    let endless = Session::boot(options).unwrap().run("repeat");
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::Timeout);
}

#[test]
fn an_autorun_that_plays_for_ever_leaves_the_board_to_be_worked() {
    let mut session = exhibiting("scene launch\nwait 100\nrepeat");
    assert!(session.board().now() < Duration::from_secs(1));
    session.ok("@key 1\n@frames 2");
    assert_eq!(session.ok("@hex"), "hex=   256\n");
    session.send(b"\x03");
    assert_eq!(session.value("status", "launched"), "256");
}

#[test]
fn every_line_of_the_tour_is_taken_and_it_visits_every_scene() {
    let mut session = paused("snow");
    let lines = TOUR
        .lines()
        .filter(|line| !line.starts_with("wait") && *line != "play");
    session.ok(&Vec::from_iter(lines).join("\n"));
    for scene in session.ok("scenes").lines() {
        let (name, _) = scene.split_once(':').unwrap();
        assert!(TOUR.contains(&format!("scene {name}\n")), "{name}");
    }
}

#[test]
fn it_gives_way_at_the_first_touch_and_resumes_a_minute_after_the_last() {
    let mut session = exhibiting("exhibit short");
    let vx_after =
        |session: &mut Session, frames| session.value(&format!("@frames {frames}\nget vx"), "vx");
    assert_eq!(
        [15, 30, 30].map(|frames| vx_after(&mut session, frames)),
        ["1", "2", "1"]
    );
    assert!(screen_text(&mut session).contains("Move the mouse or press a key"));

    session.ok("@nudge 1 0");
    assert_eq!(exhibit(&mut session), "waiting");
    assert!(!screen_text(&mut session).contains("Move the mouse"));
    session.ok("@frames 600\n@key 1\n@key 3 down\n@key 0 down\n@key 3 up\n@key 0 up");
    assert!(screen_text(&mut session).contains("End the exhibit"));
    session.ok("wait 55");
    assert_eq!(session.value("status", "launched"), "256");
    assert!(screen_text(&mut session).contains("The exhibit resumes in 5 s"));

    session.ok("wait 5.1");
    assert_eq!(
        (exhibit(&mut session), vx_after(&mut session, 1)),
        ("touring".into(), "2".into())
    );
    assert!(!screen_text(&mut session).contains("End the exhibit"));
}

#[test]
fn it_starts_from_the_menu_outlasts_questions_and_ends_for_good_at_a_command() {
    let mut session = paused("launch");
    session.ok("@click 520 8");
    let text = screen_text(&mut session);
    let row = text
        .lines()
        .position(|line| line.contains("Exhibit"))
        .unwrap();
    session.ok(&format!("@click 400 {}\n@nudge 5 5\n@frames 3", 16 * row));
    session.ok("get\npreset\nhelp\nhash");
    session.refused("set nothing 1");
    assert!(session.ok("status").starts_with("scene=snow\n"));
    assert_eq!(exhibit(&mut session), "touring");

    session.ok("scene launch\nset vx 7\n@nudge 5 5\npause\nwait 61");
    assert!(session.notes().concat().contains("the exhibit has ended"));
    assert_eq!(
        (exhibit(&mut session), session.ok("get vx")),
        ("off".into(), "vx=7\n".into())
    );
}

#[test]
fn the_exhibit_s_game_sets_no_record_and_a_visitor_gets_a_new_one() {
    let game = b"scene fire\nseed 240 368\nset spray on\nstep 80\nscene fire\nseed 240 368\nset spray on\nstep 80\nwait 9";
    let mut session = with_files("snow", &[("game.txt", game)]);
    session.ok("exhibit game\n@frames 40");
    assert_eq!(session.value("status", "score"), "100");
    assert!(screen_text(&mut session).contains("best 0"));
    session.ok("@nudge 1 1\n@frames 2");
    let status = session.ok("get spray\nstatus");
    assert!(
        status.starts_with("spray=off") && status.ends_with("score=0\nbest=0\n"),
        "{status}"
    );
    assert!(!session.ok("ls").contains("fire.rec"));
}

#[test]
fn a_script_unfit_for_it_is_refused_and_a_line_that_fails_costs_only_its_act() {
    let mut session = with_files(
        "launch",
        &[
            ("still.txt", b"scene fire"),
            ("nested.txt", b"wait 1\n\nRUN still"),
            (
                "typo.txt",
                b"scene launch\npreset firewroks\nwait 900\nscene launch\nset vx 2\nwait 900",
            ),
        ],
    );
    assert!(session.refused("exhibit still").contains("needs a wait"));
    assert!(session.refused("exhibit nested").contains("nested.txt:3: "));
    assert!(session.refused("exhibit none").contains("none: "));
    assert_eq!(exhibit(&mut session), "off");

    assert_eq!(session.ok("exhibit typo\nwait 2.2\nget vx"), "vx=2\n");
    assert!(session.notes().concat().contains("typo.txt:2: no preset"));
    session.ok("exhibit off");
    assert_eq!(exhibit(&mut session), "off");
}

#[test]
#[ignore = "an emulated hour; cargo xtask exhibit runs it"]
fn the_tour_runs_for_an_hour_without_a_reset_a_failure_or_a_write_to_the_card() {
    let seconds = env::var("EXHIBIT_SECONDS").map_or(3600, |text| text.parse().unwrap());
    let mut session = exhibiting("exhibit");
    let (mut last_act, mut acts) = (Duration::ZERO, 0);
    while session.board().now() < Duration::from_secs(seconds) {
        session.pass_frames(60).unwrap();
        let now = session.board().now();
        for note in session.notes() {
            println!("{:6.0} s  {note}", now.as_secs_f64());
            assert!(!note.contains("the tour:"), "a line has failed");
            if note.contains("exhibit: scene") {
                (last_act, acts) = (now, acts + 1);
            }
        }
        assert!(
            now - last_act < Duration::from_secs(60),
            "the tour is stuck"
        );
        let status = session.ok("status");
        assert!(
            status.contains("exhibit=touring") && status.contains("reset_cause=power-on"),
            "{status}"
        );
    }
    println!(
        "{:.0?} emulated, with no reset and no write: {acts} acts, of {} in a tour",
        session.board().now(),
        TOUR.matches("\nscene ").count()
    );
}

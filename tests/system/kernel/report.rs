//! `report` writes down what it tests and times, and leaves the scene as it was.

use frazil::{Options, Session};
use frazil_board::{Card, Fpga};
use frazil_card::Image;

use super::scene_names;
use crate::helpers::{Console, paused_with_card};

const STATE: &str = "status\nget\nhash";

fn file(session: &mut Session, name: &str) -> String {
    let image = session.board().card_mut().unwrap().image().unwrap();
    String::from_utf8(image.read_file(name).unwrap()).unwrap()
}

/// The cycles and the microseconds on the line that starts with `what`.
fn cost(report: &str, what: &str) -> [f64; 2] {
    let line = report
        .lines()
        .find(|line| line.starts_with(what))
        .expect(what);
    let values = line.split(' ').filter_map(|word| word.split_once('='));
    let values = Vec::from_iter(values.map(|(_, value)| value.parse::<f64>().unwrap()));
    values.try_into().expect(line)
}

#[test]
fn the_file_has_every_check_and_timing_and_the_scene_carries_on() {
    let mut session = paused_with_card("snow");
    let before = session.ok(&format!("preset fern\nstep 30\n{STATE}"));
    let shown = session.ok("report");
    assert_eq!(session.ok(STATE), before);

    let report = file(&mut session, "report.txt").replace("\r\n", "\n");
    assert_eq!(shown, format!("{report}written to report.txt\n"));
    assert_eq!(report.matches(": passed").count(), 8, "{report}");
    for scene in scene_names(&mut session) {
        assert!(cost(&report, &format!("{scene}, a step"))[0] > 100.0);
    }
    // The core is awake while it waits for a bridge, and mostly asleep while it waits for the card.
    let [cycles, microseconds] = cost(&report, "main bridge, 1024 reads");
    assert!(
        (cycles / microseconds / 800.0 - 1.0).abs() < 0.02,
        "{report}"
    );
    let [cycles, microseconds] = cost(&report, "card, 256 KiB written");
    assert!(cycles / microseconds < 400.0, "{report}");
    assert_eq!(session.ok("ls").lines().count(), 1);
}

#[test]
fn a_board_with_no_design_still_reports_and_an_earlier_report_is_kept() {
    let mut image = Image::formatted();
    image.add_file("report.txt", b"mine").unwrap();
    let mut options = Options::default();
    options.board.card = Some(Card::from_image(image));
    options.board.fpga = Fpga::Blank;
    let mut session = Session::boot(options).unwrap();
    session.ok("report");
    assert_eq!(file(&mut session, "report.txt"), "mine");
    let report = file(&mut session, "report-2.txt");
    for text in [
        "fpga=blank",
        "bridges: FAILED",
        "launch: the FPGA is blank",
        "snow, a step",
    ] {
        assert!(report.contains(text), "{report}");
    }
}

#[test]
fn ctrl_c_among_the_scenes_brings_the_users_back() {
    let mut session = paused_with_card("snow");
    let before = session.ok(&format!("step 30\n{STATE}"));
    session.send(b"report\r");
    let mut shown = Vec::new();
    while !String::from_utf8_lossy(&shown).contains("launch, a step") {
        session
            .board()
            .run_for(frazil::session::FRAME / 16)
            .unwrap();
        shown.extend(session.board().uart_take());
    }
    session.ok("@type \"\\u0003\"\n@frames 60");
    assert_eq!(session.ok(STATE), before);
}

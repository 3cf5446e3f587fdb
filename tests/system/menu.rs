//! The on-screen menu, worked by the mouse and by the keys, and read off the screen.

use frazil::Session;
use frazil_board::Card;
use frazil_card::Image;

use crate::helpers::{Console, boot, paused, paused_with_card, screen_text, with_files};

const CHORD: &str = "@key 3 down\n@key 0 down\n@key 3 up\n@key 0 up";
/// In characters: where labels start, and the row of the first item.
const LABEL: usize = 44;
const FIRST_ROW: usize = 2;
/// In pixels: a parameter's arrows, and the ends of its gauge.
const LESS: usize = 460;
const MORE: usize = 548;
const GAUGE: [usize; 2] = [560, 623];

fn is_open(session: &mut Session) -> bool {
    screen_text(session).contains("KEY1   KEY0")
}

/// The labels of the items that show, each with its row of the screen.
fn items(session: &mut Session) -> Vec<(usize, String)> {
    let text = screen_text(session);
    let keys = text.lines().position(|line| line.contains("KEY1   KEY0"));
    let rule = keys.unwrap_or_else(|| panic!("the menu is closed:\n{text}")) - 5;
    let rows = text.lines().enumerate().take(rule).skip(FIRST_ROW);
    let labels = rows.filter_map(|(row, line)| {
        let label = line[LABEL..].trim().split("  ").next()?;
        (!label.is_empty()).then(|| (row, label.to_owned()))
    });
    labels.collect()
}

fn labels(session: &mut Session) -> Vec<String> {
    Vec::from_iter(items(session).into_iter().map(|(_, label)| label))
}

/// The middle of an item's row, in pixels.
#[track_caller]
fn height_of(session: &mut Session, label: &str) -> usize {
    let items = items(session);
    let found = items.iter().find(|(_, other)| other == label);
    16 * found.unwrap_or_else(|| panic!("no {label} in {items:?}")).0 + 8
}

fn click_at(session: &mut Session, x: usize, label: &str) {
    let y = height_of(session, label);
    session.ok(&format!("@click {x} {y}\n@frames 2"));
}

/// Opens the menu by its button if need be, and clicks these items in turn.
fn click(session: &mut Session, labels: &[&str]) {
    if !is_open(session) {
        session.ok("@click 520 8");
    }
    labels
        .iter()
        .for_each(|label| click_at(session, 8 * LABEL + 20, label));
}

/// On a page just opened, moves down to an item.
fn key_down_to(session: &mut Session, label: &str) {
    let labels = labels(session);
    let index = labels.iter().position(|other| other == label).expect(label);
    (usize::from(labels[0] == "Back")..index).for_each(|_| _ = session.ok("@key 2"));
}

fn key_through(session: &mut Session, labels: &[&str]) {
    session.ok(CHORD);
    for label in labels {
        key_down_to(session, label);
        session.ok("@key 0\n@frames 2");
    }
}

fn names(session: &mut Session, line: &str) -> Vec<String> {
    let reply = session.ok(line);
    let names = reply
        .lines()
        .filter_map(|line| line.split([':', '=']).next());
    names.map(String::from).collect()
}

#[test]
fn the_first_screen_says_how_to_open_it_and_the_mouse_alone_changes_the_scene() {
    let mut session = boot();
    let text = screen_text(&mut session);
    assert!(text.contains("[Menu]") && text.contains("click Menu, or press KEY3 and KEY0"));
    click(&mut session, &["Scenes", "launch"]);
    assert!(!is_open(&mut session));
    click(&mut session, &["Presets", "fountain"]);
    click(&mut session, &["Pause"]);
    let status = session.ok("status");
    assert!(status.starts_with("scene=launch\n") && status.contains("paused=true"));
    assert_ne!(session.value("status", "alive"), "0");
    assert!(session.notes().concat().contains("menu: preset fountain"));

    click(&mut session, &["Play"]);
    assert_eq!(session.value("status", "paused"), "false");
}

#[test]
fn it_opens_in_every_scene_without_touching_it_and_offers_what_the_console_does() {
    let mut session = paused("snow");
    let scenes = names(&mut session, "scenes");
    for scene in &scenes {
        const STATE: &str = "get\nhash";
        session.ok(&format!("scene {scene}"));
        let before = session.ok(STATE);
        // Either key may come first.
        session.ok("@key 0 down\n@key 3 down\n@key 0 up\n@key 3 up");
        let (presets, parameters) = (names(&mut session, "preset"), names(&mut session, "get"));
        let main = labels(&mut session);
        assert!(
            main.iter()
                .filter(|label| parameters.contains(label))
                .count()
                >= 2,
            "{main:?}"
        );
        assert_eq!(main.contains(&"Presets".into()), !presets.is_empty());

        if !presets.is_empty() {
            click(&mut session, &["Presets"]);
            let shown = labels(&mut session);
            assert_eq!(shown[1..], presets[..presets.len().min(19)]);
            session.ok("@key 3");
        }
        click(&mut session, &["All parameters"]);
        let mut shown = labels(&mut session);
        session.ok("@wheel 30");
        shown.extend(labels(&mut session));
        assert!(
            parameters.iter().all(|name| shown.contains(name)),
            "{shown:?}"
        );

        session.ok("@click 100 300 right\n@click 100 300");
        assert!(!is_open(&mut session));
        assert_eq!(session.ok(STATE), before, "{scene}");
    }
    click(&mut session, &["Scenes"]);
    assert_eq!(labels(&mut session)[1..], scenes);
}

#[test]
fn the_keys_alone_choose_a_scene_change_a_parameter_save_and_load() {
    let mut session = paused_with_card("snow");
    session.ok("@unplug mouse");
    key_through(&mut session, &["Scenes", "launch"]);
    assert_eq!(session.value("status", "paused"), "false");

    session.ok(CHORD);
    key_down_to(&mut session, "gravity");
    assert_eq!(session.ok("@key 3\nget gravity"), "gravity=-0.3\n");
    assert_eq!(session.ok("@key 0\n@key 0\nget gravity"), "gravity=-0.1\n");
    // A key that is held goes on, up to the end of the range.
    assert_eq!(
        session.ok("@key 0 down\n@frames 200\n@key 0 up\nget gravity"),
        "gravity=2\n"
    );
    session.ok(CHORD);
    assert!(!is_open(&mut session));

    key_through(&mut session, &["Save"]);
    assert!(screen_text(&mut session).contains("saved as launch-1"));
    session.ok(&format!("{CHORD}\nscene fire"));
    key_through(&mut session, &["Load", "launch-1"]);
    assert_eq!(session.ok("get gravity"), "gravity=2\n");
    assert!(!is_open(&mut session));
}

#[test]
fn arrows_and_gauges_set_parameters_and_starting_again_keeps_them() {
    let mut session = paused("launch");
    click(&mut session, &[]);
    for (x, name, value) in [
        (MORE, "vx", "5"),
        (LESS, "vy", "8"),
        (GAUGE[1], "bounce", "1"),
        (GAUGE[0], "gravity", "-2"),
        (MORE, "trace", "on"),
    ] {
        click_at(&mut session, x, name);
        assert_eq!(session.value("get", name), value);
    }
    let y = height_of(&mut session, "gravity");
    session.ok(&format!("@drag {} {y} 592 400", GAUGE[0]));
    assert_eq!(session.value("get", "gravity"), "0");

    click(&mut session, &["launch"]);
    assert_eq!(session.value("status", "launched"), "256");
    let settings = session.ok("@switch 2 on\nget");
    click(&mut session, &["Start again"]);
    assert_eq!(
        (session.value("status", "launched"), session.ok("get")),
        ("0".into(), settings)
    );
    assert_eq!(session.ok("@switch 2 off\nget drag"), "drag=0\n");
}

#[test]
fn a_finished_flake_says_what_to_do_and_starts_again_from_the_menu() {
    let mut session = paused("snow");
    session.ok("clear\npreset hexagon\nseed 320 4\nset speed 20\nplay");
    session.ok("wait paused 30\nset speed 0.01");
    assert!(screen_text(&mut session).contains("start again from the menu"));
    click(&mut session, &["Start again"]);
    assert_eq!(session.value("status", "paused"), "false");
    assert_eq!(session.value("status", "ice"), "1");
}

#[test]
fn a_save_replaces_none_and_the_card_s_faults_show_in_the_menu() {
    let mut session = paused("launch");
    click(&mut session, &["Save"]);
    assert!(screen_text(&mut session).contains("no SD card"));
    session
        .board()
        .insert_card(Card::from_image(Image::formatted()));
    click(&mut session, &["Load"]);
    assert!(screen_text(&mut session).contains("no saves yet"));

    let mut session = with_files(
        "launch",
        &[("Launch-7.SAV", b"not a save"), ("notes.txt", b"")],
    );
    click(&mut session, &["Save"]);
    session.ok("@frames 10");
    click(&mut session, &["Load"]);
    assert_eq!(labels(&mut session), ["Back", "launch-8", "launch-7"]);
    click(&mut session, &["launch-7"]);
    assert!(screen_text(&mut session).contains("launch-7.sav:"));
}

#[test]
fn with_the_text_off_both_buttons_open_it_and_closing_leaves_no_trace() {
    let mut session = paused("launch");
    session.ok("set hud off\nset cursor off");
    let before = session.picture().unwrap();
    session.ok("@press right\n@press left\n@release left\n@release right");
    assert!(is_open(&mut session) && session.picture().unwrap() != before);
    click(&mut session, &["Close"]);
    assert!(session.picture().unwrap() == before);

    // There is no button then, so its place is the scene's.
    assert_eq!(session.value("@click 520 8\nstatus", "launched"), "256");
}

#[test]
fn what_was_held_when_it_opened_is_let_go() {
    let mut session = paused("fire");
    session.ok(&format!(
        "@move 100 100\n@press left\n{CHORD}\n@release left\n{CHORD}\nstep 30"
    ));
    assert_eq!(session.value("status", "water"), "1490");
    // However long KEY0 comes before KEY3, it does not cost the game.
    session.ok("@key 0 down\n@frames 20\n@key 3 down\n@key 0 up\n@key 3 up");
    assert!(is_open(&mut session));
    assert_eq!(session.value("status", "water"), "1490");
}

#[test]
fn it_stops_a_script_that_repeats_and_waits_for_a_long_command() {
    let mut session = with_files("launch", &[("loop.txt", b"wait 0.1\nrepeat")]);
    session.submit("run loop");
    click(&mut session, &["Stop the script"]);
    assert!(session.take_reply().unwrap().failure.is_none());

    session.submit("step 1e9");
    click(&mut session, &["Start again"]);
    assert!(screen_text(&mut session).contains("a long command"));
}

//! `ls`, `rm` and `shot`, and cards that come and go.

use frazil::Session;
use frazil_board::Card;
use frazil_card::Image;
use image::ImageFormat;

use super::{assert_mentions, card_with, image_in, paused_with};
use crate::helpers::Console;

#[test]
fn every_file_is_listed_with_its_size_until_it_is_removed() {
    let mut image = Image::formatted();
    let mut expected = Vec::new();
    for size in 0..40 {
        let name = format!("Notes from day {size}.txt");
        image.add_file(&name, &vec![b'#'; size]).unwrap();
        expected.push(format!("{size:>9}  {name}\n"));
    }
    let mut session = paused_with(image);
    assert_eq!(session.ok("ls"), expected.concat());

    expected.remove(7);
    assert_eq!(session.ok("rm notes from day 7.txt\nls"), expected.concat());
    assert_mentions(&session.refused("rm day 7"), &["day 7: not on the card"]);
    assert_mentions(&session.refused("ls nowhere"), &["not on the card"]);
}

#[test]
fn a_card_can_be_pulled_and_an_older_kind_put_in() {
    let mut session = paused_with(card_with(&[("first.txt", b"")]));
    session.board().eject_card();
    for line in ["ls", "save a", "load a", "run a", "shot a", "rm a"] {
        assert_mentions(&session.refused(line), &["no SD card"]);
    }

    let small = Card::from_image(card_with(&[("second.txt", b"get hud")]));
    session.board().insert_card(small.with_standard_capacity());
    assert_eq!(session.ok("run second\nsave a\nload a"), "hud=on\n");
}

#[test]
fn the_longest_name_can_be_loaded_and_removed() {
    let name = "n".repeat(251);
    let mut session = paused_with(Image::formatted());
    session.ok(&format!("save {name}\nload \"{name}.sav\"\nrm {name}.sav"));
    assert_mentions(&session.refused(&format!("save {name}n")), &["at most 255"]);
    assert_eq!(session.ok("ls"), "");
}

#[test]
fn a_name_that_fat_cannot_hold_is_refused() {
    let mut session = paused_with(Image::formatted());
    assert_mentions(&session.refused("save what?"), &["a name cannot"]);
    assert_mentions(&session.refused("save a #try"), &["could start a comment"]);
    assert_mentions(&session.refused("save a/"), &["no file name"]);
    assert_mentions(&session.refused("save no/folder"), &["not on the card"]);
    assert_mentions(&session.refused("shot flake.png"), &[".bmp"]);
    assert_eq!(session.ok("ls"), "");
}

#[track_caller]
fn assert_shot_is_the_monitor(session: &mut Session) {
    session.ok("set hud off\nset cursor off\nshot My Snowflake");
    let file = image_in(session).read_file("my snowflake.bmp").unwrap();
    let shot = image::load_from_memory_with_format(&file, ImageFormat::Bmp).unwrap();
    let monitor = session.picture().unwrap().into_rgb();
    assert_eq!((shot.width(), shot.height()), (640, 480));
    assert!(monitor.chunks(3).any(|pixel| pixel != &monitor[..3]));
    assert!(shot.into_rgb8().into_raw() == monitor);
}

#[test]
fn a_shot_holds_what_the_monitor_shows() {
    let mut session = paused_with(Image::formatted());
    for script in ["seed 3 470\nstep 10", "scene launch\nlaunch\nstep 10"] {
        session.ok(script);
        assert_shot_is_the_monitor(&mut session);
    }
}

//! `save` and `load`.

use std::io::Read;

use flate2::read::GzDecoder;
use frazil::{Options, Session};
use frazil_board::Card;
use frazil_card::Image;

use super::appearance;
use crate::helpers::Console;

fn with_card(image: Image) -> Session {
    let mut options = Options::default();
    options.board.card = Some(Card::from_image(image));
    let mut session = Session::boot(options).unwrap();
    session.ok("pause");
    session
}

#[test]
fn a_loaded_flake_grows_on_as_if_never_interrupted() {
    let mut session = with_card(Image::formatted());
    for setup in [
        "preset fall\nset lattice square",
        "preset fall\nset engine fpga",
        "preset fern\nset sigma 0.05",
        "preset lace\nset grid large\nzoom 3 300 200",
        "preset fern\nset grid large\nset view vapour",
    ] {
        session.ok(&format!(
            "reset\n{setup}\nstep 10\nset color gold\nplant 0 0\nstep 5"
        ));
        session.ok("save flake\nstep 10");
        let expected = appearance(&mut session);
        session.ok("reset\nload flake\nstep 10");
        assert!(appearance(&mut session) == expected, "{setup}");
    }
}

#[test]
fn saves_of_version_1_still_load() {
    let mut image = Image::formatted();
    let samples: [(&[u8], _); 2] = [
        (include_bytes!("samples/reiter-1.sav.gz"), "preset fall"),
        (include_bytes!("samples/gravner-1.sav.gz"), "preset fern"),
    ];
    for (index, (packed, _)) in samples.iter().enumerate() {
        let mut save = Vec::new();
        GzDecoder::new(*packed).read_to_end(&mut save).unwrap();
        image.add_file(&format!("{index}.sav"), &save).unwrap();
    }
    let mut session = with_card(image);
    // Those saves have no heights, which only the light shows.
    const BY_AGE: &str = "set view age";
    for (index, (_, preset)) in samples.iter().enumerate() {
        let as_saved = format!("reset\n{preset}\nstep 10\nset color gold\nplant 0 0\nstep 5");
        session.ok(&format!("{as_saved}\nstep 10\n{BY_AGE}"));
        let expected = appearance(&mut session);
        session.ok(&format!("reset\nload {index}\nstep 10\n{BY_AGE}"));
        assert!(appearance(&mut session) == expected, "{preset}");
    }
}

#[test]
fn a_finished_flake_of_version_1_does_not_grow_over_the_screen() {
    let mut save = Vec::new();
    let packed: &[u8] = include_bytes!("samples/border-1.sav.gz");
    GzDecoder::new(packed).read_to_end(&mut save).unwrap();
    let mut image = Image::formatted();
    image.add_file("border.sav", &save).unwrap();
    let mut session = with_card(image);
    assert_eq!(
        session.value("play\nload border\n@frames 3\nstatus", "step"),
        "2"
    );
}

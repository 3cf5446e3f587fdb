//! The SD card: booting from it, and what the console does with it.

mod bitstream;
mod boot;
mod files;
mod layouts;
mod resets;
mod saves;
mod scenes;
mod scripts;
mod u_boot;

use frazil::{Options, Session};
use frazil_board::Card;
use frazil_card::Image;

use crate::helpers::Console;

/// All that the console can tell of a scene.
const STATE: &str = "status\nget\nhash";

/// A formatted card with these files on it.
fn card_with(files: &[(&str, &[u8])]) -> Image {
    let mut image = Image::formatted();
    for (name, contents) in files {
        image.add_file(name, contents).unwrap();
    }
    image
}

fn options_with(image: Image) -> Options {
    let mut options = Options::default();
    options.board.card = Some(Card::from_image(image));
    options
}

/// A board with this card, paused at the start of the snow scene.
fn paused_with(image: Image) -> Session {
    let mut session = Session::boot(options_with(image)).unwrap();
    session.ok("pause\nscene snow");
    session
}

fn slot(session: &mut Session) -> &mut Card {
    session.board().card_mut().expect("a card is in")
}

/// The card as a PC would find it now.
fn image_in(session: &mut Session) -> Image {
    slot(session).image().expect("it is in memory").clone()
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no '{part}' in: {text}");
    }
}

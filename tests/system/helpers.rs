//! What most system tests start with.

use frazil::{ErrorKind, Options, Session};
use frazil_board::Card;
use frazil_card::Image;

/// The default board at its prompt.
pub fn boot() -> Session {
    Session::boot(Options::default()).expect("the board boots")
}

/// The default board, paused at the exact start of a scene.
pub fn paused(scene: &str) -> Session {
    let mut session = boot();
    session.ok(&format!("pause\nscene {scene}"));
    session
}

/// The same, with an empty card in the slot.
pub fn paused_with_card(scene: &str) -> Session {
    with_files(scene, &[])
}

/// The same, with these files on the card.
pub fn with_files(scene: &str, files: &[(&str, &[u8])]) -> Session {
    let mut image = Image::formatted();
    for (name, contents) in files {
        image.add_file(name, contents).unwrap();
    }
    let mut session = paused(scene);
    session.board().insert_card(Card::from_image(image));
    session
}

/// The text overlay once it has caught up, with a space for whatever is not ASCII.
pub fn screen_text(session: &mut Session) -> String {
    session.pass_frames(1).unwrap();
    session.board().fabric().text()
}

/// Shorthand for scripts whose outcome a test is sure of.
pub trait Console {
    /// The bodies of lines that must succeed.
    fn ok(&mut self, lines: &str) -> String;

    /// The message of a line that must be refused.
    fn refused(&mut self, line: &str) -> String;

    /// One value of a reply made of `name=value` words, such as that of `status` or `@stats`.
    #[track_caller]
    fn value(&mut self, line: &str, name: &str) -> String {
        let reply = self.ok(line);
        let mut pairs = reply
            .split_whitespace()
            .filter_map(|word| word.split_once('='));
        let found = pairs.find(|(key, _)| *key == name);
        found
            .unwrap_or_else(|| panic!("no {name} in {reply}"))
            .1
            .to_owned()
    }
}

impl Console for Session {
    #[track_caller]
    fn ok(&mut self, lines: &str) -> String {
        match self.run(lines) {
            Ok(bodies) => bodies,
            Err(error) => panic!("{error}\nin: {lines}"),
        }
    }

    #[track_caller]
    fn refused(&mut self, line: &str) -> String {
        let error = self.run(line).expect_err(line);
        assert_eq!(error.kind(), ErrorKind::Line, "{error}");
        error.to_string()
    }
}

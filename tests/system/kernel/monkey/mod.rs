//! A seeded monkey at the board. Whatever it does, the firmware must neither crash nor hang, and
//! the board must find no fault. `cargo xtask monkey` sets the seed and a longer time.

mod lines;

use std::cell::Cell;
use std::collections::HashMap;
use std::env;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use frazil::{Error, ErrorKind, Options, Session};
use frazil_board::{Card, Stop};
use frazil_card::Image;

use super::age::{FIFTY_DAYS, age};
use super::scene_names;
use crate::helpers::Console;
use lines::{Vocabulary, pick};

const MOVES_IN_ROUND: usize = 8;
/// A round that takes this much emulated time has hung.
const ROUND_LIMIT: Duration = Duration::from_secs(120);
/// What the firmware says when it has failed, or thinks that the sound hardware has.
const ALARMS: &[&str] = &["crash", "hung", "restarted", "try selftest", "were lost"];

struct Monkey {
    session: Session,
    rng: Rng,
    scenes: Vec<String>,
    vocabularies: HashMap<String, Vocabulary>,
    deadline: Rc<Cell<Duration>>,
    power_was_cut: Rc<Cell<bool>>,
    spare_card: Option<Card>,
    leaps: u32,
    rounds: usize,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let mut options = Options::default();
        options.board.seed = seed;
        let mut image = Image::formatted();
        for (name, text) in lines::SCRIPTS {
            image.add_file(name, text.as_bytes()).unwrap();
        }
        options.board.card = Some(Card::from_image(image));
        let mut session = Session::boot(options).unwrap();

        let deadline = Rc::new(Cell::new(ROUND_LIMIT));
        let power_was_cut = Rc::new(Cell::new(false));
        let (limit, is_cut) = (deadline.clone(), power_was_cut.clone());
        session.set_driver(Box::new(move |board, duration| {
            assert!(board.now() < limit.get(), "the board has hung");
            is_cut.set(board.run_for(duration).unwrap() == Stop::PowerCut);
            match is_cut.get() {
                true => Err(Error::new(ErrorKind::Fault, "the power was cut")),
                false => Ok(()),
            }
        }));
        Self {
            scenes: scene_names(&mut session),
            session,
            rng: Rng::with_seed(seed),
            vocabularies: HashMap::new(),
            deadline,
            power_was_cut,
            spare_card: None,
            leaps: 0,
            rounds: 0,
        }
    }

    /// Some moves in one scene. Each is printed, for the test's report if it fails.
    fn round(&mut self) {
        self.deadline.set(self.session.board().now() + ROUND_LIMIT);
        // The first rounds, which are all of a short run, are two in each scene.
        let scene = match self.scenes.get(self.rounds / 2) {
            Some(scene) => Some(scene),
            None => (self.rng.u8(..4) == 0).then(|| pick(&mut self.rng, &self.scenes)),
        };
        if let Some(scene) = scene.cloned() {
            self.run(&format!("scene {scene}"));
        }
        let scene = self.session.value("status", "scene");
        let vocabulary = self.vocabularies.remove(&scene);
        let vocabulary = vocabulary.unwrap_or_else(|| Vocabulary::of(&mut self.session));

        for _ in 0..MOVES_IN_ROUND {
            match self.make_move(&vocabulary) {
                Err(_) if self.power_was_cut.get() => self.run("@power-cycle"),
                outcome => outcome.unwrap(),
            }
            self.session.notes().iter().for_each(|note| judge(note));
        }
        let cause = self.session.value("status", "reset_cause");
        assert!(!["crash", "watchdog"].contains(&cause.as_str()), "{cause}");
        self.vocabularies.insert(scene, vocabulary);
        self.rounds += 1;
    }

    fn make_move(&mut self, vocabulary: &Vocabulary) -> Result<(), Error> {
        let rng = &mut self.rng;
        match rng.u8(..100) {
            0..48 => {
                let line = vocabulary.line(rng);
                return self.enter(&line);
            }
            48..52 => {
                let lines = (0..rng.u8(2..9)).map(|_| vocabulary.line(rng) + "\r\n");
                let paste = String::from_iter(lines);
                return self.type_keys(paste.as_bytes());
            }
            52..56 => {
                let keys = lines::keys(rng);
                return self.type_keys(&keys);
            }
            56..66 => {
                let visit = lines::menu_visit(rng);
                self.run(&visit);
            }
            66..88 => {
                let action = lines::action(rng);
                self.run(&action);
            }
            88 => {
                let button = pick(rng, &["warm", "cold"]);
                self.run(&format!("@reset {button}"));
                self.leaps = 0;
            }
            89..92 => {
                let frames = rng.u8(1..20);
                self.run(&format!("@frames {frames}"));
            }
            92 | 93 => self.swap_card(),
            94 | 95 => self.leap_in_time(),
            96 | 97 => return self.cut_power(vocabulary),
            98 => return self.cut_power_in_a_save(),
            _ => self.walk_away(),
        }
        Ok(())
    }

    fn run(&mut self, lines: &str) {
        println!("{lines}");
        self.session.ok(lines);
    }

    /// Types a line. It may be refused.
    fn enter(&mut self, line: &str) -> Result<(), Error> {
        println!("{line}");
        self.session.submit(line);
        self.wait_impatiently()?;
        let failure = self.session.take_reply().and_then(|reply| reply.failure);
        failure.inspect(|cause| judge(cause));
        Ok(())
    }

    fn type_keys(&mut self, keys: &[u8]) -> Result<(), Error> {
        println!("# types \"{}\"", keys.escape_ascii());
        self.session.send(keys);
        self.wait_impatiently()
    }

    /// Waits for the prompt, and presses Ctrl-C whenever that takes too long.
    fn wait_impatiently(&mut self) -> Result<(), Error> {
        let patience = Duration::from_millis(self.rng.u64(30..600));
        while !self
            .session
            .pass_until(patience, |session| session.is_ready())?
        {
            if self.session.typed().is_none() {
                println!("# Ctrl-C");
                self.session.send(b"\x03");
            }
        }
        Ok(())
    }

    /// Pulls the card out if it is in, and more readily puts it back.
    fn swap_card(&mut self) {
        // The menu or the exhibit may be writing to it, and they finish before this is answered.
        self.run("exhibit off");
        let board = self.session.board();
        match self.spare_card.take() {
            Some(card) => board.insert_card(card),
            None if self.rng.bool() => self.spare_card = board.eject_card(),
            None => {}
        }
        println!("# card out: {}", self.spare_card.is_some());
    }

    /// Has the next moves meet the wrap of any 32-bit count of time.
    fn leap_in_time(&mut self) {
        // A leap would time out any wait in progress, and a moving camera draws even while paused.
        (0..4).for_each(|key| self.run(&format!("@key {key} up")));
        self.run("@release left\n@release right\npause\n@frames 200\n# 50 days pass");
        self.leaps += 1;
        let lead = Duration::from_millis(self.rng.u64(1..300));
        let high = FIFTY_DAYS * self.leaps;
        age(&mut self.session, high, lead);
        self.run("play");
    }

    /// Switches the board off in the middle of some command.
    fn cut_power(&mut self, vocabulary: &Vocabulary) -> Result<(), Error> {
        let line = vocabulary.line(&mut self.rng);
        println!("# begins {line}");
        self.session.submit(&line);
        let delay = Duration::from_millis(self.rng.u64(5..40));
        self.session.pass_until(delay, |_| false)?;
        self.run("@power-cycle");
        self.leaps = 0;
        Ok(())
    }

    fn cut_power_in_a_save(&mut self) -> Result<(), Error> {
        self.run("exhibit off");
        let writes = self.rng.u64(..12);
        println!("# the power will fail after {writes} blocks");
        if let Some(card) = self.session.board().card_mut() {
            card.cut_power_after(writes);
        }
        self.enter("save a")?;
        if let Some(card) = self.session.board().card_mut() {
            card.cut_power_after(u64::MAX);
        }
        Ok(())
    }

    fn walk_away(&mut self) {
        let frames = self.rng.u32(60..600);
        self.run(&format!("pause\n@frames {frames}"));
    }
}

#[track_caller]
fn judge(message: &str) {
    let is_alarming = ALARMS.iter().any(|alarm| message.contains(alarm));
    assert!(!is_alarming, "{message}");
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().expect(name))
}

#[test]
fn nothing_that_a_monkey_does_breaks_the_board() {
    let mut monkey = Monkey::new(setting("MONKEY_SEED", 1));
    let end = Duration::from_secs(setting("MONKEY_SECONDS", 0));
    while monkey.session.board().now() < end || monkey.rounds < 2 * monkey.scenes.len() {
        monkey.round();
        println!("# {:.0?} emulated", monkey.session.board().now());
    }
    println!("# {} moves, no harm", monkey.rounds * MOVES_IN_ROUND);
}

//! One point of a sweep, from power-up to its readings.

use std::fmt;
use std::io::{self, Cursor};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use frazil_board::Card;
use frazil_card::Image;
use image::RgbImage;

use super::grid::Point;
use crate::kept::{Folder, Keeper};
use crate::runner::{Output, Runner};
use crate::script::{Script, Step};
use crate::session::MONITOR_SIZE;
use crate::signals::Interruption;
use crate::{Error, Options, Session};

/// Names and values, in the order in which they first appeared.
pub type Readings = Vec<(String, String)>;

pub type Outcome = Result<Readings, Error>;

/// A line of `status` to wait for.
#[derive(Clone)]
pub struct Condition {
    name: String,
    value: String,
}

impl FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=');
        let (name, value) = parts.ok_or("expected NAME=VALUE, such as paused=true")?;
        let [name, value] = [name, value].map(|part| part.trim().to_lowercase());
        Ok(Self { name, value })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

pub struct Trial {
    pub point: Point,
    /// What errors call the script.
    pub name: String,
    /// The script, with the point's values filled in.
    pub script: String,
    pub until: Option<Condition>,
    pub timeout: Duration,
}

pub struct Findings {
    pub readings: Readings,
    /// What a headless run of the script would print.
    pub printed: String,
    pub picture: RgbImage,
}

impl Trial {
    /// Finds what is wrong without a board, so that a long sweep fails at once or not at all.
    pub fn check(&self) -> Result<(), Error> {
        for line in self.lines() {
            let line = line?;
            Step::parse(&line.text).map_err(|error| error.at(line.place))?;
        }
        Ok(())
    }

    /// What the script writes to the card goes to `card_folder`.
    pub fn run(&self, card_folder: PathBuf, interruption: Interruption) -> Result<Findings, Error> {
        let mut options = Options {
            timeout: Some(self.timeout),
            ..Options::default()
        };
        let card = Card::from_image(Image::with_examples());
        let keeper = Keeper::of(&card, Folder::among(vec![card_folder]));
        options.board.card = Some(card);
        let mut session = Session::boot(options)?;
        session.observe(interruption);
        if let Some(mut keeper) = keeper {
            keeper.take_as_known();
            session.observe(keeper);
        }
        let mut printed = Printed::default();
        Runner::default().run(self.lines(), &mut session, &mut printed)?;
        if let Some(condition) = &self.until {
            play_until(&mut session, condition)?;
        }
        // Paused, the readings and the picture show the same step.
        let status = session.run("pause\n status")?;
        let hash = session.run("hash")?;
        let (width, height) = MONITOR_SIZE;
        let picture = RgbImage::from_raw(width, height, session.picture()?.into_rgb())
            .expect("a picture holds three bytes for each pixel");
        session.finish()?;

        let mut readings = readings(&format!("{}{status}", printed.0));
        readings.push(("hash".into(), hash.trim().into()));
        Ok(Findings {
            readings,
            printed: printed.0,
            picture,
        })
    }

    fn lines(&self) -> Script {
        Script::new(&self.name, Cursor::new(self.script.clone()))
    }
}

fn play_until(session: &mut Session, condition: &Condition) -> Result<(), Error> {
    let refuse = |cause: String| Err(Error::line(cause).at(format_args!("--until {condition}")));
    loop {
        let status = readings(&session.run("status")?);
        let find = |name: &str| {
            let found = status.iter().find(|(known, _)| known == name);
            found.map(|(_, value)| value.as_str())
        };
        match find(&condition.name) {
            Some(value) if value == condition.value => return Ok(()),
            Some(value) if find("paused") == Some("true") => {
                return refuse(format!(
                    "the scene is paused with {}={value}",
                    condition.name
                ));
            }
            Some(_) => session.pass_frames(1)?,
            None => {
                let names: Vec<&str> = status.iter().map(|(name, _)| name.as_str()).collect();
                return refuse(format!("`status` has only {}", names.join(", ")));
            }
        }
    }
}

/// Collects the lines that consist of `name=value` words; a name keeps its last value.
fn readings(text: &str) -> Readings {
    let pairs = text.lines().filter_map(|line| {
        let words = line.split_whitespace().map(|word| word.split_once('='));
        words.collect::<Option<Vec<_>>>()
    });
    let mut readings = Readings::new();
    for (name, value) in pairs.flatten() {
        match readings.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = value.into(),
            None => readings.push((name.into(), value.into())),
        }
    }
    readings
}

/// Keeps the bodies. Notes from many boards at once would only bury the progress bar.
#[derive(Default)]
struct Printed(String);

impl Output for Printed {
    fn body(&mut self, text: &str) -> io::Result<()> {
        self.0.push_str(text);
        Ok(())
    }

    fn note(&mut self, _: &str) {}

    fn failure(&mut self, _: &Error) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readings_come_from_name_value_lines_and_the_last_wins() {
        let found = readings("step=1\ncol,row\n1,2\na=2 b=3\nsee x=4\nstep=9\n");
        let expected = [("step", "9"), ("a", "2"), ("b", "3")];
        assert_eq!(found, expected.map(|(n, v)| (n.into(), v.into())));
    }
}

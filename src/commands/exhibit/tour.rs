//! The script that an exhibit plays, and its place in it.

use core::fmt::Display;

use crate::card::script::{self, Lines};
use crate::card::{Path, TourText};
use crate::commands::System;
use crate::console::Line;
use crate::{Error, Result, failure, refuse};

const OWN: &str = include_str!("tour.txt");
const OWN_NAME: &str = "the tour";
/// These would end the exhibit, or need the console.
const FORBIDDEN: [&str; 3] = ["exhibit", "reboot", "run"];

#[derive(Default)]
pub struct Tour {
    ram: TourText,
    /// The file that is in `ram`, and its length. With none, the tour is our own.
    file: Option<(Path, usize)>,
    pub lines: Lines,
}

impl Tour {
    /// Goes to the start of our own tour.
    pub fn choose_own(&mut self) {
        (self.file, self.lines) = (None, Lines::default());
    }

    /// Goes to the start of a script from the card. It is kept in RAM, so the card may be pulled.
    pub fn choose_file(system: &mut System, name: &Path) -> Result {
        let room = &mut system.staging.bytes()[..TourText::BYTES];
        let (path, text, start) = script::read(&mut system.devices.card, name, room)?;
        let mut lines = start;
        check(&mut lines, text).map_err(|error| located(&path, &lines, &error))?;

        let tour = &mut system.exhibit.tour;
        tour.ram.bytes()[..text.len()].copy_from_slice(text);
        (tour.file, tour.lines) = (Some((path, text.len())), start);
        Ok(())
    }

    /// The next command. After the last there is none, once, and then the first comes again.
    pub fn next_command(&mut self) -> Result<Option<Line>> {
        let text = match self.file {
            Some((_, length)) => &self.ram.bytes()[..length],
            None => OWN.as_bytes(),
        };
        let line = self.lines.next_command(text)?;
        if line.is_none() {
            self.lines.start_afresh();
        }
        Ok(line)
    }

    /// Moves on to the next `scene` line, or else to the start: what is in between counted on the
    /// scene as the tour had left it.
    pub fn skip_to_next_act(&mut self) {
        loop {
            let before = self.lines;
            match self.next_command() {
                Ok(None) => return,
                Ok(Some(line)) if is_command(&line, "scene") => return self.lines = before,
                _ => {}
            }
        }
    }

    /// Adds to `error` where it happened.
    pub fn locate(&self, error: &Error) -> Error {
        let name = self.file.as_ref().map_or(OWN_NAME, |(path, _)| path);
        located(name, &self.lines, error)
    }
}

/// Whether a line's first word is `name`, in any letter case.
pub fn is_command(line: &str, name: &str) -> bool {
    let first = line.split(' ').next();
    first.is_some_and(|word| word.eq_ignore_ascii_case(name))
}

/// Finds what is better refused now than when nobody is there to see.
fn check(lines: &mut Lines, text: &[u8]) -> Result {
    let mut has_wait = false;
    while let Some(line) = lines.next_command(text)? {
        if let Some(name) = FORBIDDEN.iter().find(|name| is_command(&line, name)) {
            refuse!("an exhibit's script may not hold {name}");
        }
        script::check_is_for_board(&line)?;
        has_wait |= is_command(&line, "wait");
    }
    if !has_wait {
        refuse!("an exhibit's script needs a wait, or its scenes never play");
    }
    Ok(())
}

fn located(name: impl Display, lines: &Lines, error: &Error) -> Error {
    failure!("{name:.80}:{}: {error}", lines.number())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_own_tour_passes_the_checks_and_comes_round_act_by_act() {
        check(&mut Lines::default(), OWN.as_bytes()).unwrap();
        let acts = Vec::from_iter(OWN.lines().filter(|line| line.starts_with("scene ")));
        let mut tour = Tour::default();
        for act in acts.iter().chain(&acts) {
            tour.skip_to_next_act();
            assert_eq!(tour.next_command().unwrap().unwrap(), *act);
        }
    }
}

//! `report`: tests and times the board, and writes what it found to the card.

mod stopwatch;
mod timings;

use core::fmt::Write;

use frazil_registers::DIGEST;

use super::card::MAX_SNAPSHOT_BYTES;
use super::selftest::Testing;
use super::{Job, Outcome, Progress, System};
use crate::card::{CardError, Volume};
use crate::console::{Arguments, Output};
use crate::wording::Word;
use crate::{Result, failure};

/// Earlier reports are kept, up to this many.
const MOST_REPORTS: u32 = 99;

/// Twice what a report takes with every check failing.
type Text = heapless::String<4096>;
type FileName = heapless::String<16>;

/// `report`, under way.
pub struct Reporting {
    text: Text,
    part: Part,
}

enum Part {
    Checks(Testing),
    Bridges,
    Card,
    /// The user's scene waits in the staging buffer, as a snapshot of this length.
    Scene {
        index: usize,
        snapshot: usize,
    },
    File,
}

/// Shows text, and keeps it with the line ends that every editor takes.
struct Both<'a>(&'a mut Text, &'a mut dyn Output);

impl Output for Both<'_> {
    fn put(&mut self, text: &str) {
        self.1.put(text);
        for line in text.split_inclusive('\n') {
            let _ = match line.strip_suffix('\n') {
                Some(line) => write!(self.0, "{line}\r\n"),
                None => self.0.write_str(line),
            };
        }
    }
}

pub fn report(system: &mut System, _: Arguments, out: &mut dyn Output) -> Outcome {
    let mut text = Text::new();
    let out = &mut Both(&mut text, out);
    let devices = &system.devices;
    let cores = 1 + u8::from(devices.second_core.is_running());
    let (fpga, cause) = (devices.fpga.word(), system.reset.cause().word());
    writeln!(
        out,
        "Frazil {}, design {DIGEST:08x}",
        env!("CARGO_PKG_VERSION")
    );
    writeln!(out, "fpga={fpga} reset_cause={cause} cores={cores}");
    let part = Part::Checks(Testing::begin(system));
    Ok(Some(Job::Report(Reporting { text, part })))
}

impl Reporting {
    /// What fails on the way goes into the report. Only the last step can fail the command.
    pub(super) fn advance(
        &mut self,
        system: &mut System,
        out: &mut dyn Output,
    ) -> Result<Progress> {
        let both = &mut Both(&mut self.text, out);
        let (name, outcome) = match self.part {
            Part::Checks(ref mut testing) => match testing.advance(system, both) {
                Ok(Progress::Running) => return Ok(Progress::Running),
                verdict => ("selftest", verdict.map(drop)),
            },
            Part::Bridges => ("bridges", timings::bridges(system, both)),
            Part::Card => ("card", timings::card(system, both)),
            Part::Scene { index, .. } => {
                let scene = system.stage.descriptions().nth(index);
                match scene.map(|scene| scene.name) {
                    Some(name) => (name, timings::scene(system, name, both)),
                    None => ("the scene's return", self.put_scene_back(system)),
                }
            }
            Part::File => {
                let name = write_file(system, &self.text)?;
                writeln!(out, "written to {name}");
                return Ok(Progress::Done);
            }
        };
        if let Err(error) = outcome {
            writeln!(Both(&mut self.text, out), "{name}: {error}");
        }
        self.part = self.next_part(system)?;
        Ok(Progress::Running)
    }

    fn next_part(&self, system: &mut System) -> Result<Part> {
        Ok(match self.part {
            Part::Checks(_) => Part::Bridges,
            Part::Bridges => Part::Card,
            Part::Card => {
                let snapshot = system.stage.save(
                    &mut system.devices,
                    &mut system.staging.bytes()[..MAX_SNAPSHOT_BYTES],
                )?;
                Part::Scene { index: 0, snapshot }
            }
            Part::Scene { index, snapshot } if index < system.stage.descriptions().count() => {
                let index = index + 1;
                Part::Scene { index, snapshot }
            }
            Part::Scene { .. } | Part::File => Part::File,
        })
    }

    /// Brings the user's scene back, if others have taken its place.
    pub(super) fn put_scene_back(&self, system: &mut System) -> Result {
        let Part::Scene { snapshot, .. } = self.part else {
            return Ok(());
        };
        let (kept, undo) = system.staging.bytes().split_at_mut(MAX_SNAPSHOT_BYTES);
        system
            .stage
            .load(&mut system.devices, &kept[..snapshot], undo)
    }

    /// The checks need the mouse to be heard, and the timings need to be left alone.
    pub(super) fn freezes_scene(&self) -> bool {
        !matches!(self.part, Part::Checks(_))
    }
}

fn write_file(system: &mut System, text: &str) -> Result<FileName> {
    let written = system.devices.card.with_file("report.txt", |volume| {
        let Some(name) = free_name(volume)? else {
            return Ok(None);
        };
        volume.replace(&name, text.as_bytes()).map(|()| Some(name))
    })?;
    written.ok_or_else(|| failure!("the card has {MOST_REPORTS} reports; `rm` one"))
}

fn free_name(volume: &mut Volume) -> Result<Option<FileName>, CardError> {
    for number in 1..=MOST_REPORTS {
        let mut name = FileName::new();
        let _ = match number {
            1 => write!(name, "report.txt"),
            _ => write!(name, "report-{number}.txt"),
        };
        if volume.size(&name)?.is_none() {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

//! `save` and `load`. A snapshot passes whole through RAM, so that the scene never meets the card.

use core::task::Poll;

use crate::card;
use crate::card::sealed::{Reader, Writer};
use crate::card::{Path, Staging};
use crate::commands::{Job, Outcome, Progress, System};
use crate::console::{Arguments, Output};
use crate::{Result, failure};

/// What the name of a save ends in.
pub const SAVE_EXTENSION: &str = ".sav";
/// The other half holds what is needed to undo a load.
pub const MAX_SNAPSHOT_BYTES: usize = Staging::BYTES / 2;

/// `save`, under way.
pub struct Saving {
    path: Path,
    length: usize,
    writer: Writer,
}

pub fn save(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let path = Path::new(arguments.rest())?.ending_in(SAVE_EXTENSION)?;
    let buffer = &mut system.staging.bytes()[..MAX_SNAPSHOT_BYTES];
    let length = system.stage.save(&mut system.devices, buffer)?;
    let card = &mut system.devices.card;
    let writer = card.with_file(&path, |volume| Writer::begin(volume, &path, length))?;
    Ok(Some(Job::Save(Saving {
        path,
        length,
        writer,
    })))
}

impl Saving {
    pub(in crate::commands) fn advance(&mut self, system: &mut System) -> Result<Progress> {
        let snapshot = &system.staging.bytes()[..self.length];
        let card = &mut system.devices.card;
        let state = card.with_file(&self.path, |volume| {
            self.writer.advance(volume, &self.path, snapshot)
        })?;
        Ok(match state {
            Poll::Pending => Progress::Running,
            Poll::Ready(()) => Progress::Done,
        })
    }

    pub(in crate::commands) fn abandon(&self, system: &mut System) {
        // With the card gone there is nothing to tidy, and the earlier save is safe regardless.
        let _ = system.devices.card.mounted(|volume| {
            self.writer.abandon(volume, &self.path);
            Ok::<_, card::Error>(())
        });
    }
}

/// `load`, under way.
pub struct Loading {
    path: Path,
    reader: Reader,
}

pub fn load(system: &mut System, mut arguments: Arguments, _: &mut dyn Output) -> Outcome {
    let name = Path::new(arguments.rest())?;
    let card = &mut system.devices.card;
    let path = card.with_file(&name, |volume| name.find(volume, SAVE_EXTENSION))?;
    let reader = card.with_file(&path, |volume| Reader::begin(volume, &path))?;
    Ok(Some(Job::Load(Loading { path, reader })))
}

impl Loading {
    pub(in crate::commands) fn advance(&mut self, system: &mut System) -> Result<Progress> {
        let Self { path, reader } = self;
        let (buffer, undo) = system.staging.bytes().split_at_mut(MAX_SNAPSHOT_BYTES);
        let card = &mut system.devices.card;
        let state = card.with_file(&path, |volume| reader.advance(volume, path, buffer))?;
        let Poll::Ready(snapshot) = state else {
            return Ok(Progress::Running);
        };
        let loaded = system.stage.load(&mut system.devices, snapshot, undo);
        loaded.map_err(|error| failure!("{path:.80}: {error}"))?;
        Ok(Progress::Done)
    }
}

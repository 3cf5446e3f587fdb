//! Long commands, which advance a slice at a time so that the main loop keeps turning.

use super::System;
use super::card::{Listing, Loading, Running, Saving, Scripts};
use super::report::Reporting;
use super::selftest::Testing;
use super::wait::Waiting;
use crate::console::Output;
use crate::{Result, refuse};

/// Items of a table in one slice. Their lines fit the room that the main loop keeps for output.
const ITEMS_IN_SLICE: u32 = 32;

/// A command that is still running.
// There is no heap to box a report's text in.
#[expect(clippy::large_enum_variant)]
pub enum Job {
    /// `step`.
    Step {
        /// The steps still to take.
        remaining: u32,
    },
    /// `dump`.
    Dump {
        /// Which of the scene's tables.
        table: usize,
        /// The next item.
        index: usize,
    },
    /// `save`.
    Save(Saving),
    /// `load`.
    Load(Loading),
    /// `run`, or autorun.txt.
    Run(Running),
    /// `wait`.
    Wait(Waiting),
    /// `repeat`, which the script that holds it carries out.
    Repeat {
        /// How often the script is to run in all, if not for ever.
        times: Option<u32>,
    },
    /// `ls`.
    List(Listing),
    /// `selftest`.
    SelfTest(Testing),
    /// `report`.
    Report(Reporting),
    /// `reboot`, which the main loop carries out once it has answered.
    Reboot,
}

/// How a job stands after a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is more to do.
    Running,
    /// It is done.
    Done,
    /// It is done, and the processor is to restart.
    Reboot,
}

impl Job {
    /// Does the next slice.
    pub fn advance(&mut self, system: &mut System, out: &mut dyn Output) -> Result<Progress> {
        match self {
            Self::Step { remaining } => {
                system.stage.step_slice(&mut system.devices, remaining)?;
                Ok(if *remaining == 0 {
                    Progress::Done
                } else {
                    Progress::Running
                })
            }
            Self::Dump { table, index } => {
                for _ in 0..ITEMS_IN_SLICE {
                    if !system
                        .stage
                        .dump(&mut system.devices, *table, *index, out)?
                    {
                        return Ok(Progress::Done);
                    }
                    *index += 1;
                }
                Ok(Progress::Running)
            }
            Self::Save(saving) => saving.advance(system),
            Self::Load(loading) => loading.advance(system),
            Self::Run(running) => running.advance(system, out),
            Self::Wait(waiting) => Ok(waiting.progress(system)),
            Self::Repeat { .. } => {
                refuse!("repeat works only in a script")
            }
            Self::List(listing) => listing.advance(system, out),
            Self::SelfTest(testing) => testing.advance(system, out),
            Self::Report(reporting) => reporting.advance(system, out),
            Self::Reboot => Ok(Progress::Reboot),
        }
    }

    /// Tidies up after Ctrl-C.
    pub fn abandon(&self, system: &mut System) {
        match self {
            Self::Save(saving) => saving.abandon(system),
            Self::Run(_) => Scripts::abandon(system),
            Self::Report(reporting) => {
                if let Err(error) = reporting.put_scene_back(system) {
                    system.stage.run.note(format_args!("{error}"));
                }
            }
            _ => {}
        }
    }

    /// Whether nobody typed the command, so that nobody waits for an answer.
    pub fn is_unprompted(&self) -> bool {
        matches!(self, Self::Run(running) if running.is_autorun())
    }

    /// Whether it only lets time pass, in which the scene plays and the processor may sleep.
    pub fn is_waiting(&self) -> bool {
        match self {
            Self::Run(running) => running.is_waiting(),
            _ => matches!(self, Self::Wait(_)),
        }
    }

    /// Whether the scene must stay as it is meanwhile, so that frames and input have to wait.
    pub fn freezes_scene(&self) -> bool {
        match self {
            Self::Step { .. } | Self::Wait(_) | Self::SelfTest(_) => false,
            Self::Run(running) => running.freezes_scene(),
            Self::Report(reporting) => reporting.freezes_scene(),
            _ => true,
        }
    }
}

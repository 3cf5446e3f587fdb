//! `selftest`: tries each part of the board in turn, and leaves the scene as it was.

mod engines;
mod links;
mod peripherals;

pub use peripherals::SCRATCH_FILE;

use super::{Job, Outcome, Progress, System};
use crate::console::{Arguments, Output};
use crate::wording::TRY_SELFTEST;
use crate::{Error, Result, failure};

/// One part of the board, and how to try it.
struct Check {
    name: &'static str,
    /// The part without which this one cannot be judged.
    needs: Option<&'static str>,
    run: Trial,
}

/// Tries a part, or goes on trying it, and says what is wrong with it.
type Trial = fn(&mut System) -> Result<Progress>;

const fn check(name: &'static str, needs: Option<&'static str>, run: Trial) -> Check {
    Check { name, needs, run }
}

/// Each comes after the part that it needs.
static CHECKS: [Check; 8] = [
    check("bridges", None, links::bridges),
    check("interrupts", Some("bridges"), links::interrupts),
    check("video RAM", Some("bridges"), links::video_ram),
    check("GPU", Some("video RAM"), engines::gpu),
    check("solver", Some("video RAM"), engines::solver),
    check("snow engine", Some("video RAM"), engines::snow),
    check("mouse", Some("bridges"), peripherals::mouse),
    check("card", None, peripherals::card),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Passed,
    Failed,
    Skipped,
}

/// `selftest`, under way.
pub struct Testing {
    /// One for each of [`CHECKS`] that has ended.
    verdicts: heapless::Vec<Verdict, { CHECKS.len() }>,
}

pub fn selftest(system: &mut System, _: Arguments, _: &mut dyn Output) -> Outcome {
    Ok(Some(Job::SelfTest(Testing::begin(system))))
}

impl Testing {
    pub(super) fn begin(system: &mut System) -> Self {
        if let Some(fabric) = system.devices.fpga.fabric() {
            fabric.ps2.ask_for_mouse();
        }
        let verdicts = heapless::Vec::new();
        Self { verdicts }
    }

    /// Runs the next check. Each puts back what it used, so Ctrl-C may come between any two.
    pub(super) fn advance(
        &mut self,
        system: &mut System,
        out: &mut dyn Output,
    ) -> Result<Progress> {
        let Some(Check { name, needs, run }) = CHECKS.get(self.verdicts.len()) else {
            return self.conclusion();
        };
        let verdict = match needs.filter(|&part| !self.has_passed(part)) {
            Some(part) => {
                writeln!(out, "{name}: not tested without the {part}");
                Verdict::Skipped
            }
            None => match run(system) {
                Ok(Progress::Running) => return Ok(Progress::Running),
                Ok(_) => {
                    writeln!(out, "{name}: passed");
                    Verdict::Passed
                }
                Err(error) => {
                    writeln!(out, "{name}: FAILED, {}", without_advice(&error));
                    defmt::error!("selftest: {=str} failed", name);
                    Verdict::Failed
                }
            },
        };
        self.verdicts.extend([verdict]);
        Ok(Progress::Running)
    }

    fn parts(&self, wanted: Verdict) -> impl Iterator<Item = &'static str> {
        let judged = CHECKS.iter().zip(&self.verdicts);
        judged.filter_map(move |(check, &verdict)| (verdict == wanted).then_some(check.name))
    }

    fn has_passed(&self, part: &str) -> bool {
        self.parts(Verdict::Passed).any(|name| name == part)
    }

    fn conclusion(&self) -> Result<Progress> {
        let mut failed = self.parts(Verdict::Failed);
        let Some(first) = failed.next() else {
            return Ok(Progress::Done);
        };
        let error = failure!("failed: {first}");
        Err(failed.fold(error, |error, name| failure!("{error}, {name}")))
    }
}

/// The drivers' errors send the user here.
fn without_advice(error: &Error) -> &str {
    error.as_str().trim_end_matches(TRY_SELFTEST)
}

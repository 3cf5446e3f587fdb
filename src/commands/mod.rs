//! The console's commands: their table, and the running of a line.

#![forbid(unsafe_code)]

mod card;
mod complete;
mod exhibit;
mod help;
mod job;
mod machine;
mod report;
mod scene;
mod selftest;
mod wait;

pub use card::{SAVE_EXTENSION, Scripts, autorun};
pub use complete::candidates;
pub use exhibit::Exhibit;
pub use job::{Job, Progress};

use frazil_hal::cycles::CycleCounter;
use frazil_hal::reset::Reset;

use crate::card::Staging;
use crate::console::{Arguments, Line, OneOf, Output, Usage};
use crate::devices::Devices;
use crate::scenes::{self, Stage};
use crate::{Result, refuse};

/// What commands act on.
pub struct System {
    /// The parts of the board, which the scenes borrow.
    pub devices: Devices,
    /// The scenes.
    pub stage: Stage,
    /// Restarts, and why the processor last started.
    pub reset: Reset,
    /// Counts the processor's cycles.
    pub cycles: CycleCounter,
    /// RAM for a file on its way to or from the card.
    pub staging: Staging,
    /// The scripts from the card that are running.
    pub scripts: Scripts,
    /// The tour that plays when nobody is there.
    pub exhibit: Exhibit,
}

impl System {
    /// Enters the first scene. The scenes can be handed out only once, so there is one system.
    pub fn new(mut devices: Devices, reset: Reset, cycles: CycleCounter) -> Self {
        Self {
            stage: Stage::new(scenes::take_all(), &mut devices),
            devices,
            reset,
            cycles,
            staging: Staging::default(),
            scripts: Scripts::default(),
            exhibit: Exhibit::default(),
        }
    }
}

/// A command is done, or goes on as a job.
pub type Outcome = Result<Option<Job>>;

/// A command that every scene has.
pub struct Command {
    /// How it is written and what it does.
    pub usage: Usage,
    run: fn(&mut System, Arguments, &mut dyn Output) -> Outcome,
}

const fn command(
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
    run: fn(&mut System, Arguments, &mut dyn Output) -> Outcome,
) -> Command {
    Command {
        usage: Usage {
            name,
            arguments,
            help,
        },
        run,
    }
}

/// The commands, in the order of `help`.
#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    command("help", "[WORD]", "list the commands, or explain a command, parameter or preset", help::help),
    command("scene", "NAME", "enter a scene, as reset leaves it", scene::scene),
    command("scenes", "", "list the scenes", help::scenes),
    command("set", "NAME VALUE", "change a parameter, live", scene::set),
    command("get", "[NAME]", "print parameters as name=value", scene::get),
    command("params", "", "describe the parameters, as CSV", help::params),
    command("preset", "[NAME]", "list the presets, or apply one", scene::preset),
    command("seed", "X Y", "do what a left click at that pixel does", scene::seed),
    command("pause", "", "stop stepping", scene::pause),
    command("play", "", "step on, at speed steps a frame", scene::play),
    command("step", "[N]", "pause, then run exactly N steps (1) at full speed", scene::step),
    command("wait", "SECONDS|paused [SECONDS]", "let the scene play for so long, or until it pauses", wait::wait),
    command("clear", "[all]", "empty the scene; all restores the parameters too", scene::clear),
    command("restart", "", "restore the starting content, and keep the parameters", scene::restart),
    command("reset", "", "restore the parameters and the starting content", scene::reset),
    command("status", "", "print the state of the scene and the board", machine::status),
    command("time", "", "print the last step's compute and draw time", scene::time),
    command("dump", "[WHAT]", "print the scene's state as CSV", scene::dump),
    command("hash", "", "print a checksum of the model's whole state", scene::hash),
    command("save", "NAME...", "keep the scene with its whole state on the card", card::save),
    command("load", "NAME...", "carry on from a save", card::load),
    command("run", "FILE...", "run a script from the card", card::run),
    command("repeat", "[TIMES]", "in a script: start it again, for ever or until it has run so often", wait::repeat),
    command("exhibit", "[FILE|off]...", "tour every scene for ever, or a script of yours, giving way to visitors", exhibit::exhibit),
    command("shot", "FILE...", "write the picture to the card, as a .bmp", card::shot),
    command("ls", "[FOLDER]...", "list the files on the card, with their sizes", card::ls),
    command("rm", "FILE...", "delete a file from the card", card::rm),
    command("selftest", "", "try each part of the board, and name what fails", selftest::selftest),
    command("report", "", "test and time the board, and write it all to the card", report::report),
    command("log", "", "print the log, as defmt frames for frazil console", machine::log),
    command("reboot", "", "restart the processor", machine::reboot),
];

/// Runs a command line, whatever its letter case. The reply's body goes to `out`.
pub fn execute(system: &mut System, mut line: Line, out: &mut dyn Output) -> Outcome {
    line.make_ascii_lowercase();
    let (name, rest) = line.split_once(' ').unwrap_or((&line, ""));

    if let Some(command) = COMMANDS.iter().find(|command| command.usage.name == name) {
        return (command.run)(system, Arguments::new(&command.usage, rest)?, out);
    }
    let stage = &mut system.stage;
    if stage.commands().any(|usage| usage.name == name) {
        return stage
            .command(&mut system.devices, name, rest, out)
            .map(|()| None);
    }
    if let Some(owner) = stage.scene_with_command(name) {
        refuse!(
            "{name} belongs to another scene; enter it first with: scene {}",
            owner.name
        );
    }
    refuse!(
        "no command '{name:.40}'; try {}",
        OneOf(usages(stage).map(|usage| usage.name))
    )
}

/// The commands of every scene, then those of the one that is on.
fn usages(stage: &Stage) -> impl Iterator<Item = &'static Usage> + Clone {
    COMMANDS
        .iter()
        .map(|command| &command.usage)
        .chain(stage.commands())
}

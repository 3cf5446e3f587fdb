//! `frazil run`: boots the virtual board.

mod headless;
mod interactive;
mod profile;
mod progress;
mod pty;
mod raw;
mod saved_script;
mod setup;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, ValueEnum};
use frazil_board::Program;

use crate::kept::{Folder, Keeper};
use crate::places::Places;
use crate::script::Script;
use crate::signals::{self, Interruption};
use crate::{Error, ErrorKind, Session, gdb};
pub use setup::{CardFile, install};

const EXIT_STATUS_HELP: &str = "\
Exit status: 0 on success, 1 if a line failed, 2 for wrong usage, 3 if the board stopped on a \
fault, 4 on --timeout. With --semihosting, the program's own.";

/// What `frazil run` takes.
#[derive(Args)]
#[command(after_help = EXIT_STATUS_HELP)]
pub struct Arguments {
    /// Console lines and @ lines to run first; - is standard input
    script: Option<PathBuf>,
    /// No panel, no pacing: run the script, or standard input, and print only the replies' bodies
    #[arg(long)]
    headless: bool,
    /// Carry on after a failed line; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
    /// Give up after so much emulated time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Headless, with standard input and output wired straight to the UART
    #[arg(long, conflicts_with = "script")]
    raw: bool,
    /// Boot this SD image through the boot ROM and the preloader; writes go to the file
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Run this bare-metal program in place of the firmware
    #[arg(long, value_name = "FILE")]
    elf: Option<PathBuf>,
    /// Power up without Frazil's design in the FPGA
    #[arg(long, value_name = "STATE")]
    fpga: Option<OtherDesign>,
    /// Set the MSEL switches, MSEL4 first, and power up with the FPGA as they would leave it
    #[arg(long, value_name = "BITS", value_parser = setup::msel)]
    msel: Option<u8>,
    /// Answer the program's semihosting calls: print its output, and end with its exit status
    #[arg(long, requires = "elf")]
    semihosting: bool,
    /// Take no simulation shortcuts: run every clock, and take the picture from the VGA pins
    #[arg(long)]
    exact: bool,
    /// Offer the UART as a serial device, for picocom, PuTTY or `frazil console`; Ctrl-C quits
    #[arg(long, conflicts_with = "raw")]
    pty: bool,
    /// Wait for GDB on this loopback port before the first instruction; 0 is any free one
    #[arg(long, value_name = "PORT")]
    gdb: Option<u16>,
    /// Write a VCD waveform of the fabric, from the script's `@trace on` to its `@trace off`
    #[arg(long, value_name = "FILE", conflicts_with = "raw")]
    trace: Option<PathBuf>,
    /// Write the run's instructions and simulated cache misses by function, for speedscope
    #[arg(long, value_name = "FILE.json")]
    profile: Option<PathBuf>,
    /// Serve the panel on this port; 0 is any free one [default: 7640 if it is free]
    #[arg(long, conflicts_with_all = ["headless", "raw"])]
    port: Option<u16>,
    /// Print the panel's address, but do not open it
    #[arg(long, conflicts_with_all = ["headless", "raw"])]
    no_browser: bool,
    /// On leaving, save the session as a script that replays it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["headless", "raw"])]
    save_script: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum OtherDesign {
    /// Unconfigured
    Blank,
    /// Another design, whose bridges never answer
    Foreign,
}

impl Arguments {
    fn is_interactive(&self) -> bool {
        !(self.headless || self.raw)
    }

    fn runs_built_in_firmware(&self) -> bool {
        self.elf.is_none() && self.image.is_none()
    }

    /// Someone else's program need not have a prompt.
    fn wait_for_boot(&self, session: &mut Session) -> Result<(), Error> {
        match self.elf {
            Some(_) => Ok(()),
            None => session.wait_for_boot(),
        }
    }
}

/// Reads a length of time from the command line.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}

/// Runs the board, with `assets` on its card.
pub fn execute(arguments: &Arguments, assets: &[CardFile]) -> Result<(), Error> {
    let interruption = Interruption::default();
    let quit = &interruption.0;
    let script = arguments.script.as_deref();
    let script = script.map(|path| Script::open(path, &interruption));
    let script = script.transpose()?;
    let options = setup::options(arguments, assets)?;
    let is_debugging = arguments.gdb.is_some() || arguments.elf.is_some();
    let elf = match &options.board.program {
        Program::Elf(elf) => Some(elf),
        Program::Image { symbols } => symbols.as_ref(),
    };
    let elf: Option<Arc<[u8]>> = elf.filter(|_| is_debugging).map(|elf| elf[..].into());
    let kept = Folder::for_this_run();
    let card = options.board.card.as_ref();
    let keeper = card.and_then(|card| Keeper::of(card, kept.clone()));
    let mut session = Session::power_on(options)?;
    if let Some(mut keeper) = keeper {
        // Later, the message would break into the console's own lines.
        if arguments.is_interactive() {
            keeper.announce();
        }
        session.observe(keeper);
    }
    if let Some(path) = &arguments.trace {
        session.prepare_trace(path)?;
    }
    if let Some(path) = &arguments.profile {
        profile::attach(&mut session, path, arguments)?;
    }
    if let Some(port) = arguments.gdb {
        gdb::attach(&mut session, port, elf.clone(), Arc::clone(quit))?;
    }
    if !arguments.is_interactive() {
        // So that a recording, a waveform or a profile is completed.
        signals::quit_on_signals(quit)?;
        session.observe(interruption.clone());
    }
    let outcome = if arguments.raw {
        raw::run(&mut session, arguments)
    } else if arguments.headless && arguments.pty {
        pty::run_headless(&mut session, script, arguments, &interruption)
    } else if arguments.headless {
        headless::run(&mut session, script, arguments, &interruption)
    } else {
        interactive::run(&mut session, script, arguments, quit, &kept)
    };
    let outcome = outcome.map_err(|error| with_source_lines(error, elf.as_deref()));
    // A recording is worth having most of all when the run has failed.
    session.finish().and(outcome)
}

/// Follows a fault's address with its place in the source, if the program knows that.
fn with_source_lines(error: Error, elf: Option<&[u8]>) -> Error {
    let elf = elf.filter(|_| error.kind() == ErrorKind::Fault);
    match elf.and_then(|elf| Places::of(elf).ok()) {
        Some(places) => {
            let message = error.to_string();
            let lines = [vec![message.clone()], places.in_line(&message)].concat();
            Error::new(error.kind(), lines.join("\n"))
        }
        None => error,
    }
}

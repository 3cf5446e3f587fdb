//! `frazil console`: a real board on a serial cable, or a virtual one on its `--pty`.

mod decode;
mod interactive;
mod port;
mod remote;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use decode::Decoder;
use port::Port;
use remote::RemoteBoard;

use crate::runner::{Runner, StandardStreams};
use crate::script::Script;
use crate::signals::{self, Interruption};
use crate::{Error, FIRMWARE, files};

const EXIT_STATUS_HELP: &str = "\
Exit status: 0 on success, 1 if a line failed, 2 for wrong usage, 3 if the board does not answer, \
4 on --timeout.";

/// What `frazil console` takes.
#[derive(clap::Args)]
#[command(after_help = EXIT_STATUS_HELP)]
pub struct Arguments {
    /// The serial device, such as /dev/ttyUSB0
    port: String,
    /// Run these lines, print only the replies' bodies, and exit; - is standard input
    script: Option<PathBuf>,
    /// Decode logs and addresses with this ELF file, not with the built-in firmware
    #[arg(long, value_name = "FILE")]
    elf: Option<PathBuf>,
    /// Carry on after a failed line; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
    /// Give up on the script after so much real time
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

/// Runs the script, or what is piped in, or else joins the terminal to the board.
pub fn execute(arguments: &Arguments) -> Result<(), Error> {
    let stdin = Path::new("-");
    let piped = (!io::stdin().is_terminal()).then_some(stdin);
    let script = arguments.script.as_deref().or(piped);
    let interruption = Interruption::default();
    let quit = &interruption.0;
    let script = script.map(|path| Script::open(path, &interruption));
    let script = script.transpose()?;
    signals::quit_on_signals(quit)?;
    let (elf, name) = match &arguments.elf {
        Some(path) => (files::read_elf(path)?, path.to_string_lossy()),
        // The parsers need aligned bytes, which the heap gives and `include_bytes!` does not.
        None => (FIRMWARE.to_vec(), "the built-in firmware".into()),
    };
    let decoder = Decoder::new(&elf).map_err(|error| error.at(name))?;
    let port = Port::open(&arguments.port)?;

    let Some(script) = script else {
        return interactive::run(port, decoder, quit);
    };
    let mut board = RemoteBoard::connect(port, decoder, arguments.timeout, quit)?;
    Runner::new(arguments.keep_going).run(script, &mut board, &mut StandardStreams)
}

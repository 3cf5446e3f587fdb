//! From the board to the prompt.

use core::time::Duration;

use frazil_bsp::Board;
use frazil_bsp::fpga::BITSTREAM;
use frazil_bsp::sensors::Accelerometers;
use frazil_hal::reset::Cause;
use frazil_hal::watchdog::Watchdog;

use super::frames::FrameClock;
use super::main_loop::Kernel;
use super::shell::Shell;
use crate::card::Card;
use crate::commands::{self, System};
use crate::console::{Output, Terminal};
use crate::devices::{Devices, Fpga};
use crate::log::{self, Remains};
use crate::menu::Menu;
use crate::wording::{self, Word};

/// Above the longest wait that has its own timeout, and with it its own message.
const WATCHDOG_PERIOD: Duration = Duration::from_millis(2500);

/// Brings the kernel up and runs the main loop.
pub fn start(mut board: Board) -> ! {
    let watchdog = Watchdog::start(board.watchdog, WATCHDOG_PERIOD);
    board.card.slot.while_waiting(watchdog.feeder());
    let mut terminal = Terminal::new(board.uart);
    let out = &mut terminal;
    let version = env!("CARGO_PKG_VERSION");
    writeln!(out, "\nFrazil {version} on the DE1-SoC. Type help.");

    let cause = board.reset.cause();
    report_last_run(cause, &log::start(cause.is_warm()), out);
    defmt::info!("started after {=str}", cause.word());
    if !board.second_core.is_running() {
        writeln!(
            out,
            "note: the second core did not start, so one does all the work"
        );
    }

    if board.fpga.check().is_err() {
        match board.fpga.load(&mut board.card) {
            Ok(()) => writeln!(out, "Loaded the FPGA from {BITSTREAM}."),
            Err(error) => writeln!(
                out,
                "note: {}",
                wording::load_failure(error, board.fpga.msel())
            ),
        }
    }
    let mut fpga = Fpga(board.fpga.open());
    defmt::info!("fpga {=str}", fpga.word());
    if let Err(reason) = fpga.require() {
        writeln!(out, "note: {reason}");
    }

    let frames = FrameClock::new(fpga.is_ready());
    let devices = Devices {
        fpga,
        card: Card(board.card),
        second_core: board.second_core,
        accelerometers: Accelerometers::new(
            board.accelerometer_bus,
            board.header_bus,
            board.ticker,
        ),
    };
    let mut kernel = Kernel {
        frames,
        system: System::new(devices, board.reset, board.cycles),
        shell: Shell::new(terminal),
        menu: Menu::default(),
        watchdog,
    };
    let autorun = commands::autorun(&mut kernel.system);
    kernel.shell.open(&mut kernel.system, autorun);
    kernel.run()
}

fn report_last_run(cause: Cause, remains: &Remains, out: &mut Terminal) {
    match (cause, &remains.crash) {
        (_, Some(crash)) => writeln!(out, "note: the last run ended with {crash}"),
        (Cause::Crash, None) => writeln!(out, "note: the last run crashed"),
        (Cause::Watchdog, None) => writeln!(
            out,
            "note: the last run hung, and the watchdog reset the board"
        ),
        _ => {}
    }
    // Every run logs its start, so an empty log is a lost one.
    if cause.is_warm() && remains.entries == 0 {
        writeln!(
            out,
            "note: the log and any crash record were lost in the reset"
        );
    } else if matches!(cause, Cause::Crash | Cause::Watchdog) {
        let entries = remains.entries;
        writeln!(out, "note: {entries} log entries survived; type log");
    }
}

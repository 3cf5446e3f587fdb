//! Checks of what is plugged into the board.

use core::time::Duration;

use frazil_hal::timer;

use crate::card::BLOCK_BYTES;
use crate::commands::{Progress, System};
use crate::{Result, failure, refuse};

/// About as long as a byte takes on the PS/2 wires.
const MOUSE_POLL_INTERVAL: Duration = Duration::from_millis(1);
pub const SCRATCH_FILE: &str = "~frazil.tmp";

/// Awaits the answer to the question that `selftest` began with. The main loop carries on the
/// dialogue, in which every wait has its timeout.
pub fn mouse(system: &mut System) -> Result<Progress> {
    let ps2 = &system.devices.fpga.require()?.ps2;
    if ps2.is_asking_for_mouse() {
        timer::sleep(MOUSE_POLL_INTERVAL);
        return Ok(Progress::Running);
    }
    if !ps2.has_mouse() {
        refuse!("no mouse answers; plug a PS/2 mouse into the PS/2 port");
    }
    Ok(Progress::Done)
}

/// Writes a file of a few blocks, reads it back and deletes it.
pub fn card(system: &mut System) -> Result<Progress> {
    // 251 is prime, so no two blocks are alike.
    let written: [u8; 4 * BLOCK_BYTES] = core::array::from_fn(|index| (index % 251) as u8);
    let mut found = written.map(|byte| !byte);
    let tried = system.devices.card.mounted(|volume| {
        volume.replace(SCRATCH_FILE, &written)?;
        let read = volume.read(SCRATCH_FILE, 0, &mut found);
        read.and(volume.remove(SCRATCH_FILE))
    });
    tried.map_err(|error| failure!("{error}"))?;
    if found != written {
        refuse!("a file reads back differently from how it was written; try another card");
    }
    Ok(Progress::Done)
}

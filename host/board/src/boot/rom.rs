//! What the boot ROM does after a reset (Cyclone V HPS manual, appendix A, "Booting and
//! Configuration").

use super::{card, stand_in};
use crate::Violation;
use crate::bus::Bus;
use crate::cpu::Core;
use crate::elf::Executable;
use crate::hps::ResetCause;
use crate::ram::ON_CHIP_BASE;

/// The bits in `permodrst` of watchdog 0 and the SD/MMC controller.
const RELEASED: [u32; 2] = [6, 22];
/// The block that it points r0 at, in the top of on-chip RAM (table A-18).
const SHARED_BLOCK: u32 = 0xFFFF_FE00;
const SAVED_STATUS: u32 = 0x38;
const CALIBRATION_SUCCEEDED: u32 = 1;

/// Where the ROM found something to start.
#[derive(PartialEq, Eq)]
pub(crate) enum Source {
    Card,
    OnChipRam,
}

/// Points core 0 at `executable`, or if there is none at the preloader.
pub(crate) fn start(
    core: &mut Core,
    bus: &mut Bus,
    executable: Option<&Executable>,
    cause: ResetCause,
) -> Result<Source, Violation> {
    let causes = begin(core, bus);
    match (bus.hps.system_manager.ram_boot_entry(), executable) {
        (Some(stand_in::DETOUR), Some(executable)) => {
            stand_in::start(core, bus, executable, causes)?;
            return Ok(Source::Card);
        }
        (Some(entry), _) => {
            core.jump(ON_CHIP_BASE + entry);
            return Ok(Source::OnChipRam);
        }
        (None, _) => {}
    }

    let first_copy = first_copy(bus, cause)?;
    let copy = match executable {
        Some(executable) => stand_in::start(core, bus, executable, causes).map(|()| first_copy),
        None => start_preloader(core, bus, first_copy),
    }?;
    bus.hps.system_manager.record_preloader(copy);
    Ok(Source::Card)
}

/// Starts the watchdog, and moves the causes of the reset from their register to the ROM's block.
fn begin(core: &mut Core, bus: &mut Bus) -> u32 {
    let hps = &mut bus.hps;
    (RELEASED.into_iter()).for_each(|bit| hps.reset_manager.release_peripheral(bit));
    hps.watchdog0.start_as_boot_rom(core.time());
    let causes = hps.reset_manager.take_causes();
    hps.rewire_all();

    let saved = bus
        .ram
        .write(SHARED_BLOCK + SAVED_STATUS, &causes.to_le_bytes());
    saved.expect("the block is in on-chip RAM");
    let mut registers = core.registers();
    registers.r[0] = SHARED_BLOCK;
    core.set_registers(&registers);
    causes
}

fn first_copy(bus: &Bus, cause: ResetCause) -> Result<u32, Violation> {
    if cause.is_cold() {
        return Ok(0);
    }
    let problem = match bus.hps.system_manager.next_preloader() {
        _ if !bus.hps.clock_manager.is_bypassed() => {
            "the PLLs outlived the warm reset, so it clocks the card too fast; the preloader must \
             send it to on-chip RAM, as the one that `frazil image` writes does"
        }
        card::COPIES.. => {
            "resets have used up all four copies of the preloader; a program must restart \
             watchdog 0 in time, and write 0x49535756 to initswstate once it has booted"
        }
        copy => return Ok(copy),
    };
    Err(Violation::Boot(problem.into()))
}

/// Tells which copy it started.
fn start_preloader(core: &mut Core, bus: &mut Bus, first_copy: u32) -> Result<u32, Violation> {
    let slot = (bus.hps.sdmmc.slot.as_mut())
        .ok_or_else(|| Violation::Boot("there is no card in the slot".into()))?;
    let preloader = card::find_preloader(&mut slot.card, first_copy)?;
    (bus.ram.write(ON_CHIP_BASE, &preloader.code)).expect("a valid preloader fits on-chip RAM");
    // Calibration tunes delays against the analogue behaviour of real SDRAM chips.
    if let Some(address) = preloader.calibration {
        core.skip_function(address, CALIBRATION_SUCCEEDED);
    }
    core.jump(ON_CHIP_BASE + card::ENTRY as u32);
    Ok(preloader.copy)
}

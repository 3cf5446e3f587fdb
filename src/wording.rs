//! What the console says of the drivers' errors and states: their cause, and then what to do.

#![forbid(unsafe_code)]

use frazil_bsp::card::{self, DiskError};
use frazil_bsp::fabric;
use frazil_bsp::fpga::{Absence, BITSTREAM, LoadError};
use frazil_bsp::sensors::{Chip, Fault};
use frazil_hal::fpga_manager::{Failure, Msel};
use frazil_hal::reset::Cause;

use crate::devices::Fpga;
use crate::{Error, failure};

/// What follows every error that `selftest` could look into.
pub const TRY_SELFTEST: &str = "; try selftest";

/// Something with a name in `status`.
pub trait Word {
    /// That name.
    fn word(&self) -> &'static str;
}

impl Word for Cause {
    fn word(&self) -> &'static str {
        match self {
            Self::PowerOn => "power-on",
            Self::Cold => "cold-reset",
            Self::Warm => "warm-reset",
            Self::Reboot => "reboot",
            Self::Crash => "crash",
            Self::Watchdog => "watchdog",
        }
    }
}

impl Word for Fpga {
    fn word(&self) -> &'static str {
        match self.0 {
            Ok(_) => "ready",
            Err(Absence::Blank) => "blank",
            Err(Absence::Mismatch(_) | Absence::Stale(_)) => "mismatch",
        }
    }
}

impl Word for Result<Chip, Fault> {
    fn word(&self) -> &'static str {
        match self {
            Ok(Chip::Adxl345) => "adxl345",
            Ok(Chip::Mpu6050) => "mpu6050",
            Err(Fault::Missing) => "missing",
            Err(Fault::Stuck) => "stuck",
            Err(Fault::BusStuck) => "bus-stuck",
        }
    }
}

impl From<fabric::Error> for Error {
    fn from(error: fabric::Error) -> Self {
        match error {
            fabric::Error::Lattice => failure!("{error}"),
            _ => failure!("{error}{TRY_SELFTEST}"),
        }
    }
}

impl From<Absence> for Error {
    fn from(absence: Absence) -> Self {
        failure!("{absence}, so there is no picture; put {BITSTREAM} on the card and reboot")
    }
}

/// What follows an error of the card's.
pub fn card_advice(error: card::Error) -> &'static str {
    match error {
        card::Error::Disk(DiskError::Absent) => "; push it in until it clicks",
        card::Error::Disk(DiskError::Unusable) => "; use a microSD, SDHC or SDXC card",
        card::Error::Disk(DiskError::Busy) => "; wait, then try again",
        card::Error::Disk(DiskError::Damaged(_)) => "; try another card",
        card::Error::DamagedFileSystem => "; repair it on a PC (chkdsk or fsck.fat)",
        card::Error::Full => "; make room with `rm`",
        card::Error::FolderFull => "; `rm` a file in it, or name another folder",
        card::Error::NotFound => "; `ls` shows what is",
        card::Error::ReadOnly => "; choose another name",
        _ => "",
    }
}

/// Why the bitstream did not load, with the switches standing at `msel`.
pub fn load_failure(error: LoadError, msel: Msel) -> Error {
    const MAKE: &str = "cargo xtask bitstream";
    match error {
        LoadError::Empty => failure!("{error}; copy it to the card again"),
        LoadError::Card(card::Error::NotFound) if !msel.allows_loading() => failure!(
            "the card has no {BITSTREAM}, and the MSEL switches are {msel} but must be {}; \
             make the file with {MAKE}, and set them with the power off",
            Msel::COMPRESSED
        ),
        LoadError::Card(card::Error::NotFound) => {
            failure!("the card has no {BITSTREAM}; make it with {MAKE}")
        }
        LoadError::Card(cause) => failure!("{error}{}", card_advice(cause)),
        LoadError::Absent(_) => {
            failure!("{BITSTREAM} is not the design for this firmware; make it again with {MAKE}")
        }
        LoadError::Refused { cause, needed } => {
            let kind = if needed == Msel::COMPRESSED {
                "a compressed"
            } else {
                "an uncompressed"
            };
            let facts = failure!(
                "{error}. The MSEL switches are {msel}, and for {kind} bitstream must be {needed}"
            );
            if cause == Failure::WrongMsel || msel != needed {
                failure!("{facts}; set them, under the board, with the power off")
            } else {
                failure!("{facts}; so make the file again for the 5CSEMA5 with {MAKE}")
            }
        }
    }
}

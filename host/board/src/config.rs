//! How a board is put together, and what can be wrong with it.

use std::ops::Range;
use std::time::Duration;

use frazil_fabric::Bridge;

use crate::parts::Card;

/// What a board holds when its power comes on.
#[derive(Debug)]
pub struct Config {
    /// What the cores run.
    pub program: Program,
    /// The card in the microSD slot.
    pub card: Option<Card>,
    /// What the FPGA holds at power-up.
    pub fpga: Fpga,
    /// Take no shortcut: simulate every FPGA clock, take the picture from the VGA pins, and run
    /// Unicorn's translation as it comes.
    pub exact: bool,
    /// The FPGA's mode select pins MSEL\[4:0\], set by SW10.
    pub msel: u8,
    /// Answer semihosting calls, as a debug probe would.
    pub semihosting: bool,
    /// Seeds the garbage in RAM and the accelerometer's noise.
    pub seed: u64,
}

impl Config {
    /// A board with our design in its FPGA, no card, and MSEL set for a compressed bitstream.
    pub fn new(program: Program) -> Self {
        Self {
            program,
            card: None,
            fpga: Fpga::Ours,
            exact: false,
            msel: 0b01010,
            semihosting: false,
            seed: 1,
        }
    }
}

/// Where the cores' program comes from.
#[derive(Clone, Debug)]
pub enum Program {
    /// An ELF file, loaded after every reset and entered in the state that the preloader leaves.
    Elf(Vec<u8>),
    /// Whatever the boot ROM finds on the card.
    Image {
        /// An ELF file whose symbols name the places in faults.
        symbols: Option<Vec<u8>>,
    },
}

/// What the FPGA holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fpga {
    /// Frazil's RTL.
    Ours,
    /// Nothing: it is not configured.
    Blank,
    /// Another design, whose bridges never answer.
    Foreign,
}

/// Something wrong with the hardware, applied from outside the firmware and the RTL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defect {
    /// The UART's interrupt line glitches, so the core is interrupted with nothing to do.
    InterruptStorm {
        /// The time between glitches; at least a microsecond is used.
        period: Duration,
    },
    /// Reads through a bridge come back with bits inverted.
    FlippedBits {
        /// The bridge that is affected.
        bridge: Bridge,
        /// The byte offsets in its window that are affected.
        offsets: Range<u32>,
        /// The bits of each 32-bit word that are inverted.
        mask: u32,
    },
    /// One of the FPGA's interrupt lines does not reach the interrupt controller.
    CutInterrupt {
        /// The line's number, from 0.
        line: u32,
    },
    /// The FPGA rejects every bitstream, as it does a damaged one.
    FailedConfiguration,
    /// The accelerometer does not acknowledge its address.
    MissingAccelerometer,
    /// The accelerometer answers, but takes no new samples.
    StuckAccelerometer,
    /// Something holds SCL low on both I2C buses, so no transfer ends.
    StuckI2cBus,
    /// The parts on both I2C buses were cut off in mid-byte, and hold SDA low until they are clocked.
    HeldI2cData,
}

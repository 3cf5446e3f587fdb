//! Why the board stopped.

use std::fmt;

use frazil_fabric::Bridge;

/// A mistake that silicon would hang on, ignore or get wrong, and where the program made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What went wrong.
    pub violation: Violation,
    /// The instruction at fault, unless no core was involved.
    pub place: Option<Place>,
}

/// An instruction on one core.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The core's number.
    pub core: usize,
    /// The instruction's address.
    pub pc: u32,
    /// The symbol that holds it, as `name+0x10`.
    pub symbol: Option<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.violation)?;
        match &self.place {
            Some(place) => write!(f, " ({place})"),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "core {}, pc={:#010x}", self.core, self.pc)?;
        match &self.symbol {
            Some(symbol) => write!(f, " in {symbol}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Fault {}

/// The kinds of mistake that stop the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    /// A peripheral refused an access to one of its registers.
    #[error("{peripheral} at {address:#010x}: {refusal}")]
    Register {
        /// The peripheral's name.
        peripheral: &'static str,
        /// The register's address.
        address: u32,
        /// Why it refused.
        refusal: Refusal,
    },
    /// An access through a bridge could not complete.
    #[error("{bridge} at {address:#010x}: {problem}")]
    Bridge {
        /// The bridge.
        bridge: Bridge,
        /// The address in its window.
        address: u32,
        /// Why not.
        problem: BridgeProblem,
    },
    /// Our RTL failed an assertion, or did not complete an AXI transaction.
    #[error(transparent)]
    Fabric(#[from] frazil_fabric::Error),
    /// A part on an I2C bus was asked for something that it has not, or that is not modelled.
    #[error("{0}")]
    Sensor(String),
    /// The SD/MMC controller's DMA engine cannot follow its descriptors.
    #[error("SD/MMC DMA: {0}")]
    Dma(String),
    /// The host could not read or write the file that holds the card.
    #[error("the card's file failed: {0}")]
    CardFile(String),
    /// Neither memory nor a modelled peripheral is at this physical address.
    #[error("nothing is modelled at address {0:#010x}")]
    Unmodelled(u32),
    /// The program was fetched from somewhere other than memory.
    #[error("the program jumped to {0:#010x}, which is not memory")]
    NotCode(u32),
    /// The first megabyte was used while the L2 address filter sends it to the boot ROM.
    #[error("{0:#010x} is not SDRAM: the L2 cache's address filter must start at 0 and be enabled")]
    FilteredOut(u32),
    /// The translation tables let the core cache, reorder or prefetch from a peripheral.
    #[error(
        "the peripheral at {address:#010x} must be mapped Device and execute-never, but is {found}"
    )]
    Mapping {
        /// The physical address that was accessed.
        address: u32,
        /// How it is mapped.
        found: &'static str,
    },
    /// The UART's settings differ from those of the terminal on its wires.
    #[error("wrong baud rate or framing: UART0 is set to {0}, and the terminal to 115200 8N1")]
    Baud(String),
    /// The boot ROM has nothing to start.
    #[error("the boot ROM cannot boot: {0}")]
    Boot(String),
    /// The program asked a debug probe for help, and has no handler of its own for that.
    #[error("the program made a semihosting call, which needs a debug probe; add --semihosting")]
    Semihosting,
    /// The core did something that the emulator cannot follow.
    #[error("the emulated core cannot go on: {0}")]
    Core(String),
}

/// Why a peripheral refused an access.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The reset manager holds it in reset; carries its bit in `permodrst`.
    #[error("it is still in reset; clear bit {0} of the reset manager's permodrst first")]
    InReset(u32),
    /// The model has no register there.
    #[error("no register is modelled there")]
    Unmodelled,
    /// The register cannot be read.
    #[error("the register is write-only, and was read")]
    WriteOnly,
    /// The register cannot be written.
    #[error("the register is read-only, and was written")]
    ReadOnly,
    /// The access is narrower than the register, or not aligned.
    #[error("the register takes only aligned 32-bit accesses")]
    Width,
    /// The access breaks a rule of the peripheral's manual.
    #[error("{0}")]
    Misuse(String),
}

impl Refusal {
    pub(crate) fn misuse(rule: impl Into<String>) -> Self {
        Self::Misuse(rule.into())
    }
}

/// Why an access through a bridge could not complete.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BridgeProblem {
    /// Its bit in `brgmodrst` is set.
    #[error("the bridge is in reset; clear its bit of the reset manager's brgmodrst first")]
    InReset,
    /// Its bit in the L3 remap register is clear.
    #[error("the bridge is invisible; set its bit of the L3 remap register first")]
    Invisible,
    /// The FPGA is not configured.
    #[error("the FPGA is blank, so the access would never end")]
    Blank,
    /// The FPGA holds a design that does not answer.
    #[error("the AXI transaction got no answer: the FPGA holds another design")]
    Foreign,
}

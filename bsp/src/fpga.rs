//! The FPGA before its bridges are open: what it holds, and loading it from the card.

use frazil_boot::{Reserve, reserve};
use frazil_hal::bridges;
use frazil_hal::fpga_manager::{Failure, FpgaManager, Msel};
use frazil_registers::DIGEST;
use frazil_registers::system::{self, IDENTITY_WORD};
use tock_registers::interfaces::Readable;

use crate::card::{self, Card};
use crate::fabric::Fabric;

/// The bitstream's file, in the card's top folder.
pub const BITSTREAM: &str = "frazil.rbf";

/// Uncompressed, every design for the 5CSEMA5 is as long as the chip's 56 Mbit of configuration.
const UNCOMPRESSED_AT_LEAST_BYTES: usize = 7_000_000;
type Bitstream = [u8; 8 << 20];

/// What the FPGA holds in place of our design.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Absence {
    /// No design.
    #[error("the FPGA is blank")]
    Blank,
    /// Another design, which shows this identity word.
    #[error("the FPGA holds another design (identity {0:#010x})")]
    Mismatch(u32),
    /// Our design, but built from other RTL or registers than this program. It has this digest.
    #[error("the FPGA holds design {0:08x} and this firmware needs {DIGEST:08x}")]
    Stale(u32),
}

/// Why the FPGA does not hold our design.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// The file could not be read.
    #[error("cannot read {BITSTREAM}: {0}")]
    Card(#[from] card::Error),
    /// The file has no bytes.
    #[error("{BITSTREAM} is empty")]
    Empty,
    /// The FPGA did not take it.
    #[error("the FPGA did not load {BITSTREAM}: {cause}")]
    Refused {
        /// Where configuration stopped.
        cause: Failure,
        /// How the MSEL switches must stand for a file of its size.
        needed: Msel,
    },
    /// It loaded, and is not ours.
    #[error(transparent)]
    Absent(#[from] Absence),
}

/// The FPGA, for as long as its design may still be changed.
pub struct Fpga {
    manager: FpgaManager,
    buffer: Option<&'static mut Bitstream>,
}

impl Fpga {
    pub(crate) fn new(manager: FpgaManager) -> Self {
        let buffer = None;
        Self { manager, buffer }
    }

    /// Loads our design from the card, unless it is there already, and gives its drivers.
    pub fn start(mut self, card: &mut Card) -> Result<Fabric, LoadError> {
        if self.check().is_err() {
            self.load(card)?;
        }
        Ok(self.open()?)
    }

    /// Whether it holds our design. This touches no bridge of another, which might never answer.
    pub fn check(&mut self) -> Result<(), Absence> {
        match self.manager.design_word() {
            Some(IDENTITY_WORD) => {}
            Some(word) => return Err(Absence::Mismatch(word)),
            None => return Err(Absence::Blank),
        }
        let read = || {
            // SAFETY: the bridges are open meanwhile, and every design with that identity has this
            // block.
            let system: &system::Registers = unsafe { bridges::lightweight(system::OFFSET) };
            system.digest.get()
        };
        match self.manager.peek(read) {
            DIGEST => Ok(()),
            other => Err(Absence::Stale(other)),
        }
    }

    /// How the MSEL switches stand.
    pub fn msel(&self) -> Msel {
        self.manager.msel()
    }

    /// Loads [`BITSTREAM`]. The design stays as it is unless the whole file has been read.
    pub fn load(&mut self, card: &mut Card) -> Result<(), LoadError> {
        static BUFFER: Reserve<Bitstream> = reserve!(Bitstream);
        // Zeroing the buffer takes a while, so it waits until there is a file for it.
        card.mounted(|volume| volume.size(BITSTREAM)?.ok_or(card::Error::NotFound))?;
        let take = || BUFFER.take().expect("there is one FPGA");
        let buffer = self.buffer.get_or_insert_with(take);
        let bitstream = card.mounted(|volume| volume.read_whole(BITSTREAM, *buffer))?;
        let needed = match bitstream.len() {
            0 => return Err(LoadError::Empty),
            UNCOMPRESSED_AT_LEAST_BYTES.. => Msel::UNCOMPRESSED,
            _ => Msel::COMPRESSED,
        };
        let configured = self.manager.configure(bitstream);
        configured.map_err(|cause| LoadError::Refused { cause, needed })?;
        Ok(self.check()?)
    }

    /// Opens the bridges and gives the drivers, if it holds our design.
    pub fn open(mut self) -> Result<Fabric, Absence> {
        self.check()?;
        // SAFETY: the design is ours, and with the manager gone it stays so.
        Ok(unsafe { Fabric::new(self.manager.open_bridges()) })
    }

    /// Gives up the manager, for a design of your own.
    pub fn into_manager(self) -> FpgaManager {
        self.manager
    }
}

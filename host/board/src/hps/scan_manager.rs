//! The scan manager (Cyclone V HPS manual, "Scan Manager"), which sets up the I/O pins and can
//! reach the FPGA's JTAG port. It is never busy.

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::Refusal;
use crate::bits::{bit, flag};

const STATUS: u32 = 0x00;
const ENABLE: u32 = 0x04;
const ONE_BYTE: u32 = 0x10;
const FOUR_BYTES: u32 = 0x1C;

const FPGA_CHAIN: u32 = 7;
/// The 5CSEMA5's IDCODE, which is what its JTAG port shifts out after a reset.
const FPGA_IDENTITY: u32 = 0x02D1_20DD;

static LAYOUT: Layout = Layout {
    offsets: &[STATUS..=ENABLE],
    ..Layout::EMPTY
};

pub(crate) struct ScanManager(Storage);

impl Default for ScanManager {
    fn default() -> Self {
        Self(Storage::new(&LAYOUT))
    }
}

impl Peripheral for ScanManager {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        match offset {
            ONE_BYTE..=FOUR_BYTES => {
                let bytes = (offset - ONE_BYTE) / 4 + 1;
                let identity = FPGA_IDENTITY & u32::MAX >> (32 - 8 * bytes);
                Ok(flag(bit(self.0.get(ENABLE), FPGA_CHAIN), identity))
            }
            _ => self.0.load(offset),
        }
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        match offset {
            ONE_BYTE..=FOUR_BYTES => Ok(()),
            _ => self.0.store(offset, value),
        }
    }

    fn reset(&mut self) {
        self.0.reset();
    }
}

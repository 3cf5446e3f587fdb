//! The SDRAM controller's settings and its PHY's (Cyclone V HPS manual, "SDRAM Controller
//! Subsystem"). SDRAM works whatever they are.

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::Refusal;

const STATIC_SETTINGS: u32 = 0x5C;
/// It clears itself once the settings have been taken.
const APPLY: u32 = 1 << 3;

static LAYOUT: Layout = Layout {
    offsets: &[0x000..=0x0EC, 0x140..=0x15C],
    ..Layout::EMPTY
};

pub(crate) struct SdramController(Storage);

impl Default for SdramController {
    fn default() -> Self {
        Self(Storage::new(&LAYOUT))
    }
}

impl Peripheral for SdramController {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        self.0.load(offset)
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        match offset {
            STATIC_SETTINGS => self.0.store(offset, value & !APPLY),
            _ => self.0.store(offset, value),
        }
    }

    fn reset(&mut self) {
        self.0.reset();
    }
}

//! The snoop control unit's registers (ARM DDI 0407, 2.2). No cache is modelled.

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::Refusal;

const CONTROL: u32 = 0x00;
const CONFIGURATION: u32 = 0x04;
const POWER_STATUS: u32 = 0x08;
const INVALIDATE_ALL: u32 = 0x0C;
/// Holds the workaround for erratum 764369.
const DIAGNOSTIC: u32 = 0x30;
const FILTER_START: u32 = 0x40;
const FILTER_END: u32 = 0x44;
const ACCESS_CONTROL: u32 = 0x50;
const NON_SECURE_ACCESS: u32 = 0x54;

/// Two cores, each with a 32 KiB data cache.
const CONFIGURATION_VALUE: u32 = 0x0501;

static LAYOUT: Layout = Layout {
    offsets: &[
        CONTROL..=CONTROL,
        POWER_STATUS..=POWER_STATUS,
        DIAGNOSTIC..=DIAGNOSTIC,
        FILTER_START..=FILTER_END,
        ACCESS_CONTROL..=NON_SECURE_ACCESS,
    ],
    initial: &[(ACCESS_CONTROL, 0xF)],
    constants: &[(CONFIGURATION, CONFIGURATION_VALUE)],
};

pub(crate) struct Scu(Storage);

impl Default for Scu {
    fn default() -> Self {
        Self(Storage::new(&LAYOUT))
    }
}

impl Peripheral for Scu {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        match offset {
            INVALIDATE_ALL => Err(Refusal::WriteOnly),
            _ => self.0.load(offset),
        }
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        match offset {
            INVALIDATE_ALL => Ok(()),
            _ => self.0.store(offset, value),
        }
    }

    fn reset(&mut self) {
        self.0.reset();
    }
}

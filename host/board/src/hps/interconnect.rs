//! The L3 interconnect's registers (Cyclone V HPS manual, "System Interconnect"). Only the remap
//! steers anything.

use std::collections::BTreeMap;

use frazil_fabric::Bridge;

use super::peripheral::{Context, Peripheral};
use crate::Refusal;
use crate::bits::bit;

const REMAP: u32 = 0x00;
const FIRST_SECURITY: u32 = 0x08;
const LAST_SECURITY: u32 = 0xA0;

const IDENTITY: [(u32, u32); 9] = [
    (0x1FD0, 0x04),
    (0x1FE0, 0x01),
    (0x1FE4, 0xB3),
    (0x1FE8, 0x6B),
    (0x1FEC, 0x00),
    (0x1FF0, 0x0D),
    (0x1FF4, 0xF0),
    (0x1FF8, 0x05),
    (0x1FFC, 0xB1),
];
/// From here on each master and slave has a page, with some of [`TUNING`].
const FIRST_PORT: u32 = 0x2000;
const PORT_BYTES: u32 = 0x1000;
/// Issuing, merging, AHB control, the write tidemark and quality of service.
const TUNING: [u32; 8] = [0x08, 0x24, 0x28, 0x40, 0x44, 0x100, 0x104, 0x108];

fn is_tuning(offset: u32) -> bool {
    offset >= FIRST_PORT && TUNING.contains(&(offset % PORT_BYTES))
}

fn identity(offset: u32) -> Result<u32, Refusal> {
    let found = IDENTITY.into_iter().find(|&(own, _)| own == offset);
    found.map(|(_, value)| value).ok_or(Refusal::Unmodelled)
}

#[derive(Default)]
pub(crate) struct Interconnect {
    remap: u32,
    tuning: BTreeMap<u32, u32>,
}

impl Interconnect {
    pub fn shows(&self, bridge: Bridge) -> bool {
        let index = match bridge {
            Bridge::Main => 3,
            Bridge::Lightweight => 4,
        };
        bit(self.remap, index)
    }
}

impl Peripheral for Interconnect {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        match offset {
            REMAP | FIRST_SECURITY..=LAST_SECURITY => Err(Refusal::WriteOnly),
            _ if is_tuning(offset) => Ok(self.tuning.get(&offset).copied().unwrap_or(0)),
            _ => identity(offset),
        }
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        match offset {
            REMAP => self.remap = value,
            // These admit non-secure masters, and the cores stay secure.
            FIRST_SECURITY..=LAST_SECURITY => {}
            _ if is_tuning(offset) => drop(self.tuning.insert(offset, value)),
            _ => return identity(offset).and(Err(Refusal::ReadOnly)),
        }
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}

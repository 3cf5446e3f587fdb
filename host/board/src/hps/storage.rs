//! Registers that keep what is written to them, and steer nothing that is modelled.

use std::ops::RangeInclusive;

use crate::Refusal;

/// Which registers exist, and their values after reset.
pub(crate) struct Layout {
    pub offsets: &'static [RangeInclusive<u32>],
    /// Offset and value of those that do not start at 0.
    pub initial: &'static [(u32, u32)],
    /// Offset and value of read-only registers that never change, besides `offsets`.
    pub constants: &'static [(u32, u32)],
}

impl Layout {
    pub const EMPTY: Self = Self {
        offsets: &[],
        initial: &[],
        constants: &[],
    };

    fn holds(&self, offset: u32) -> bool {
        self.offsets.iter().any(|range| range.contains(&offset))
    }

    fn constant(&self, offset: u32) -> Result<u32, Refusal> {
        let found = self.constants.iter().find(|&&(own, _)| own == offset);
        found.map(|&(_, value)| value).ok_or(Refusal::Unmodelled)
    }
}

pub(crate) struct Storage {
    layout: &'static Layout,
    values: Vec<u32>,
}

impl Storage {
    pub fn new(layout: &'static Layout) -> Self {
        let last = layout.offsets.iter().map(|range| *range.end()).max();
        let values = vec![0; last.unwrap_or(0) as usize / 4 + 1];
        let mut storage = Self { layout, values };
        for &(offset, value) in layout.initial {
            storage.set(offset, value);
        }
        storage
    }

    /// The value of a register that the layout is known to have.
    pub fn get(&self, offset: u32) -> u32 {
        self.values[offset as usize / 4]
    }

    /// Changes a register that the layout is known to have.
    pub fn set(&mut self, offset: u32, value: u32) {
        self.values[offset as usize / 4] = value;
    }

    pub fn load(&self, offset: u32) -> Result<u32, Refusal> {
        if self.layout.holds(offset) {
            Ok(self.get(offset))
        } else {
            self.layout.constant(offset)
        }
    }

    pub fn store(&mut self, offset: u32, value: u32) -> Result<(), Refusal> {
        if !self.layout.holds(offset) {
            return self.layout.constant(offset).and(Err(Refusal::ReadOnly));
        }
        self.set(offset, value);
        Ok(())
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.layout);
    }
}

//! How a peripheral is joined to the rest of the chip.

#[derive(Clone, Copy)]
pub(super) struct Wiring {
    pub name: &'static str,
    pub base: u32,
    /// The offset and size of each stretch of addresses that it answers.
    windows: &'static [(u32, u32)],
    pub interrupt: Option<usize>,
    pub reset_bit: Option<u32>,
    /// Whether it drives, reads or routes the pins that GPIO shares.
    pub has_pins: bool,
}

/// A block of 4 KiB, with no other wires yet.
pub(super) const fn at(base: u32, name: &'static str) -> Wiring {
    Wiring {
        name,
        base,
        windows: &[(0, 0x1000)],
        interrupt: None,
        reset_bit: None,
        has_pins: false,
    }
}

impl Wiring {
    pub const fn windows(self, windows: &'static [(u32, u32)]) -> Self {
        Self { windows, ..self }
    }

    pub const fn interrupt(self, id: usize) -> Self {
        let interrupt = Some(id);
        Self { interrupt, ..self }
    }

    pub const fn reset_bit(self, bit: u32) -> Self {
        let reset_bit = Some(bit);
        Self { reset_bit, ..self }
    }

    pub const fn pins(self) -> Self {
        let has_pins = true;
        Self { has_pins, ..self }
    }

    pub fn holds(&self, address: u32) -> bool {
        let offset = address.wrapping_sub(self.base);
        let mut windows = self.windows.iter();
        windows.any(|&(start, size)| offset.wrapping_sub(start) < size)
    }
}

//! The clock manager (Cyclone V HPS manual, "Clock Manager"). Its PLLs lock at once, and every
//! clock runs at the rate that the preloader chooses, whatever the registers say.

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::Refusal;
use crate::bits::{bit, flag};

const CONTROL: u32 = 0x00;
const BYPASS: u32 = 0x04;
const INTERRUPT_STATUS: u32 = 0x08;
const DEBUG_CONTROL: u32 = 0x10;
/// Each PLL's first register: the main, the peripheral and the SDRAM one.
const OSCILLATORS: [u32; 3] = [0x40, 0x80, 0xC0];
const FIRST_SDRAM_CLOCK: u32 = 0xC8;
const LAST_SDRAM_CLOCK: u32 = 0xD4;

const SAFE_MODE: u32 = 1 << 0;
const MAIN_AND_PERIPHERAL: u32 = 1 << 0 | 1 << 3;
const OSCILLATOR_ENABLED: u32 = 1;
const FIRST_LOCK_SHIFT: usize = 6;
/// A phase shift counts down to 0 as it is applied.
const PHASE: u32 = 0xFFF << 9;

static LAYOUT: Layout = Layout {
    offsets: &[
        CONTROL..=DEBUG_CONTROL,
        0x40..=0x70, // main PLL
        0x80..=0xAC, // peripheral PLL
        0xC0..=0xD8, // SDRAM PLL
        0xE0..=0xE8, // the main PLL's first three dividers
    ],
    #[rustfmt::skip]
    initial: &[
        (CONTROL, 0b101), (BYPASS, 0b1011), (DEBUG_CONTROL, 3),
        (0x40, 0x8001_000D), (0x44, 0x4002), (0x54, 3), (0x58, 3), (0x5C, 15), (0x60, 0x3FF), (0x68, 4),
        (0x80, 0x8001_000D), (0x84, 0x4002), (0x88, 1), (0x8C, 1), (0x90, 1), (0x94, 1), (0x98, 1),
        (0x9C, 1), (0xA0, 0xFFF), (0xA8, 1), (0xAC, 0x15),
        (0xC0, 0x8001_000D), (0xC4, 0x4002), (0xC8, 1), (0xCC, 1), (0xD0, 1), (0xD4, 1), (0xD8, 15),
        (0xE0, 1), (0xE4, 3), (0xE8, 3),
    ],
    // It is never busy, and no output is ever in reset.
    constants: &[(0x14, 0), (0x74, 0), (0xB0, 0), (0xDC, 0)],
};

pub(crate) struct ClockManager(Storage);

impl Default for ClockManager {
    fn default() -> Self {
        Self(Storage::new(&LAYOUT))
    }
}

impl ClockManager {
    /// Whether the card's clock comes straight from the 25 MHz oscillator, as after a cold reset.
    pub fn is_bypassed(&self) -> bool {
        self.0.get(BYPASS) & MAIN_AND_PERIPHERAL == MAIN_AND_PERIPHERAL
    }

    fn locks(&self) -> u32 {
        let is_on = |offset| bit(self.0.get(offset), OSCILLATOR_ENABLED);
        let plls = OSCILLATORS.into_iter().enumerate();
        plls.map(|(index, offset)| flag(is_on(offset), 1 << (FIRST_LOCK_SHIFT + index)))
            .sum()
    }
}

impl Peripheral for ClockManager {
    fn read(&mut self, offset: u32, _: Context) -> Result<u32, Refusal> {
        match offset {
            INTERRUPT_STATUS => Ok(self.locks()),
            FIRST_SDRAM_CLOCK..=LAST_SDRAM_CLOCK => Ok(self.0.get(offset) & !PHASE),
            _ => self.0.load(offset),
        }
    }

    fn write(&mut self, offset: u32, value: u32, _: Context) -> Result<(), Refusal> {
        match offset {
            // Writing 1 leaves safe mode, and nothing but a reset enters it.
            CONTROL => {
                let safe_mode = self.0.get(CONTROL) & !value & SAFE_MODE;
                self.0.store(offset, value & !SAFE_MODE | safe_mode)
            }
            _ => self.0.store(offset, value),
        }
    }

    /// The PLLs outlive a warm reset.
    fn reset(&mut self) {}

    fn reset_cold(&mut self) {
        self.0.reset();
    }
}

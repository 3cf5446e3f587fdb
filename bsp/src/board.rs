//! What the DE1-SoC joins to each of the chip's blocks and pins (Terasic's manual, 3.7).

use embedded_hal::digital::PinState;
use frazil_hal::Peripherals;
use frazil_hal::cores::SecondCore;
use frazil_hal::cycles::CycleCounter;
use frazil_hal::fpga_manager::FpgaManager;
use frazil_hal::gpio::{Input, Output, Pins};
use frazil_hal::i2c::{I2c, Wires};
use frazil_hal::peripherals::Watchdog0;
use frazil_hal::reset::Reset;
use frazil_hal::sdmmc::SdMmc;
use frazil_hal::ticker::Ticker;
use frazil_hal::timer::Delay;
use frazil_hal::uart::Uart;

use crate::card::Card;
use crate::fpga::Fpga;

/// It switches the LTC header between I2C and SPI. That low means I2C is unconfirmed.
const HEADER_SELECT: u8 = 40;
const HEADER_SDA: u8 = 51;
const HEADER_SCL: u8 = 52;
const LED: u8 = 53;
const KEY: u8 = 54;
const ACCELEROMETER_SDA: u8 = 55;
const ACCELEROMETER_SCL: u8 = 56;

/// Every part of the board.
pub struct Board {
    /// The USB serial port, at 115200 8N1.
    pub uart: Uart,
    /// The HPS's own LED, lit while high.
    pub led: Output,
    /// The HPS's own push button, low while pressed.
    pub key: Input,
    /// The bus of the ADXL345, whose address is 0x53.
    pub accelerometer_bus: I2c,
    /// The bus on the LTC header.
    pub header_bus: I2c,
    /// The microSD slot.
    pub card: Card,
    /// The FPGA, behind which are VGA, the mouse, the switches, the keys and the red LEDs.
    pub fpga: Fpga,
    /// Core 1, started and asleep.
    pub second_core: SecondCore,
    /// A steady interrupt.
    pub ticker: Ticker,
    /// Sleeps.
    pub delay: Delay,
    /// Counts the processor's cycles.
    pub cycles: CycleCounter,
    /// At rest, until [`Watchdog::start`](frazil_hal::watchdog::Watchdog::start).
    pub watchdog: Watchdog0,
    /// Restarts, and the cause of the last one.
    pub reset: Reset,
    /// The HPS's other pins.
    pub pins: Pins,
}

impl Board {
    /// Gives the parts, the first time only.
    pub fn take() -> Option<Self> {
        let chip = Peripherals::take()?;
        let mut pins = Pins::new(chip.gpio);
        let mut wires = |sda, scl| {
            let (sda, scl) = (pins.take(sda)?, pins.take(scl)?);
            Some(Wires { sda, scl })
        };
        let accelerometer_bus = I2c::i2c0(chip.i2c0, wires(ACCELEROMETER_SDA, ACCELEROMETER_SCL)?);
        let header_bus = I2c::i2c1(chip.i2c1, wires(HEADER_SDA, HEADER_SCL)?);
        // A pin keeps its level when it is dropped, and cannot be taken again.
        pins.take(HEADER_SELECT)?.into_output(PinState::Low);
        Some(Self {
            reset: Reset::new(chip.resets),
            uart: Uart::new(chip.uart0),
            led: pins.take(LED)?.into_output(PinState::Low),
            key: pins.take(KEY)?.into_input(),
            accelerometer_bus,
            header_bus,
            card: Card::new(SdMmc::new(chip.sdmmc)),
            fpga: Fpga::new(FpgaManager::new(chip.fpga)),
            second_core: SecondCore::start(chip.core1),
            ticker: Ticker::new(chip.private_timer),
            delay: Delay,
            cycles: CycleCounter::new(chip.monitor),
            watchdog: chip.watchdog0,
            pins,
        })
    }
}

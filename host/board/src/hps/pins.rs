//! What the DE1-SoC joins to the HPS's general-purpose pins (Terasic's manual, 3.7).

use super::gpio::{Gpio, PINS_IN_BANK};
use super::map::Hps;

/// Low puts I2C1 on the LTC header, and high the SPI master. No source that we have confirms that.
const HEADER_SELECT: u32 = 40;
const LED: u32 = 53;
const KEY: u32 = 54;
const ACCELEROMETER_INTERRUPT: u32 = 61;
/// SDA and SCL of I2C0 and of I2C1.
const I2C_PINS: [[u32; 2]; 2] = [[55, 56], [51, 52]];

impl Hps {
    pub fn is_led_lit(&self) -> bool {
        self.driven(LED) == Some(true)
    }

    pub fn press_key(&mut self, pressed: bool) {
        self.pull(KEY, !pressed);
        self.rewire_all();
    }

    /// Carries levels between the GPIO controllers and the parts.
    pub(super) fn connect_pins(&mut self) {
        self.pull(ACCELEROMETER_INTERRUPT, false);
        self.i2c1.bus.is_cut_off = self.driven(HEADER_SELECT) != Some(false);
        for (index, [sda, scl]) in I2C_PINS.into_iter().enumerate() {
            let is_borrowed = self.system_manager.is_gpio(sda) || self.system_manager.is_gpio(scl);
            let clock = self.driven(scl) != Some(false);
            let bus = [&mut self.i2c0.bus, &mut self.i2c1.bus]
                .into_iter()
                .nth(index);
            let bus = bus.expect("there are two buses");
            bus.is_borrowed = is_borrowed;
            bus.drive_clock(clock);
            let levels = [!bus.is_data_held(), !bus.is_clock_held];
            self.pull(sda, levels[0]);
            self.pull(scl, levels[1]);
        }
    }

    /// The level that GPIO drives on a pin, if it does.
    fn driven(&self, pin: u32) -> Option<bool> {
        let bank = [&self.gpio0, &self.gpio1, &self.gpio2][(pin / PINS_IN_BANK) as usize];
        bank.output(pin % PINS_IN_BANK)
            .filter(|_| self.system_manager.is_gpio(pin))
    }

    fn pull(&mut self, pin: u32, high: bool) {
        let banks: [&mut Gpio; 3] = [&mut self.gpio0, &mut self.gpio1, &mut self.gpio2];
        banks[(pin / PINS_IN_BANK) as usize].pull(pin % PINS_IN_BANK, high);
    }
}

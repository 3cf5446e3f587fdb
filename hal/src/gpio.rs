//! General-purpose pins (Cyclone V HPS manual, "General-Purpose I/O Interface").

use core::convert::Infallible;

use embedded_hal::digital::{ErrorType, InputPin, OutputPin, PinState, StatefulOutputPin};
use frazil_boot::cpu;
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::register_structs;
use tock_registers::registers::{ReadOnly, ReadWrite};

use crate::peripherals::Gpio;
use crate::registers::registers_at;
use crate::reset::Module;

const BANKS: [(usize, Module); 3] = [
    (0xFF70_8000, Module::Gpio0),
    (0xFF70_9000, Module::Gpio1),
    (0xFF70_A000, Module::Gpio2),
];
const PINS_IN_BANK: u8 = 29;
const PIN_COUNT: u8 = 67;
/// In the system manager, a word for each pin from GPIO48 on: 0, or the peripheral that has it.
const FUNCTIONS: usize = 0xFFD0_8480;
const FIRST_GENERAL_PIN: u8 = 48;

register_structs! {
    Registers {
        (0x00 => output: ReadWrite<u32>),
        (0x04 => direction: ReadWrite<u32>),
        (0x08 => _reserved0),
        (0x50 => input: ReadOnly<u32>),
        (0x54 => @END),
    }
}

/// The pins that nobody has taken yet.
pub struct Pins {
    _gpio: Gpio,
    taken: u128,
}

impl Pins {
    /// Starts the three banks.
    pub fn new(gpio: Gpio) -> Self {
        BANKS.iter().for_each(|(_, module)| module.release());
        Self {
            _gpio: gpio,
            taken: 0,
        }
    }

    /// GPIO`number`, if there is such a pin and this is the first time.
    pub fn take(&mut self, number: u8) -> Option<Pin> {
        (number < PIN_COUNT && self.taken >> number & 1 == 0).then(|| {
            self.taken |= 1 << number;
            Pin(number)
        })
    }
}

/// One pin. It obeys only while the preloader has given it to no peripheral.
pub struct Pin(u8);

impl Pin {
    /// Drives it, from `level` on.
    pub fn into_output(mut self, level: PinState) -> Output {
        self.set_level(level.into());
        self.set_driven(true);
        Output(self)
    }

    /// Listens to it.
    pub fn into_input(mut self) -> Input {
        self.set_driven(false);
        Input(self)
    }

    pub(crate) fn is_high(&self) -> bool {
        self.bank().input.get() & self.mask() != 0
    }

    pub(crate) fn set_level(&mut self, high: bool) {
        self.change(&self.bank().output, high);
    }

    pub(crate) fn set_driven(&mut self, driven: bool) {
        self.change(&self.bank().direction, driven);
    }

    /// Takes it from its peripheral for the duration of `work`.
    pub(crate) fn borrowed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let Some(index) = self.0.checked_sub(FIRST_GENERAL_PIN) else {
            return work(self);
        };
        // SAFETY: this is the address of the pin's own word.
        let function: &ReadWrite<u32> = unsafe { registers_at(FUNCTIONS + 4 * usize::from(index)) };
        let peripheral = function.get();
        function.set(0);
        cpu::complete_accesses();
        let result = work(self);
        cpu::complete_accesses();
        function.set(peripheral);
        result
    }

    /// The bank's other pins have other owners.
    fn change(&mut self, register: &ReadWrite<u32>, set: bool) {
        let (mask, bit) = (self.mask(), if set { self.mask() } else { 0 });
        critical_section::with(|_| register.set(register.get() & !mask | bit));
    }

    fn mask(&self) -> u32 {
        1 << (self.0 % PINS_IN_BANK)
    }

    fn bank(&self) -> &'static Registers {
        // SAFETY: this is the address of its bank.
        unsafe { registers_at(BANKS[usize::from(self.0 / PINS_IN_BANK)].0) }
    }
}

/// A pin that is driven.
pub struct Output(Pin);

/// A pin that is listened to.
pub struct Input(Pin);

impl ErrorType for Output {
    type Error = Infallible;
}

impl OutputPin for Output {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.set_level(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.set_level(true);
        Ok(())
    }
}

impl StatefulOutputPin for Output {
    fn is_set_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.bank().output.get() & self.0.mask() != 0)
    }

    fn is_set_low(&mut self) -> Result<bool, Infallible> {
        self.is_set_high().map(|high| !high)
    }
}

impl ErrorType for Input {
    type Error = Infallible;
}

impl InputPin for Input {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.is_high())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.is_high())
    }
}

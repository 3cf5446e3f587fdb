//! The board as seen from outside: its switch, cables, slot and sensors.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use frazil_fabric::Fabric;

use crate::access::CORES;
use crate::bridges::Bridges;
use crate::bus::Bus;
use crate::cpu::Core;
use crate::elf::{Executable, Symbols};
use crate::hps::{Hps, ResetCause};
use crate::parts::{Adxl345, I2cBus, I2cPart, Mpu6050, SdCard};
use crate::profile::Profiler;
use crate::ram::Ram;
use crate::time::{Cycles, MICROSECOND, NEVER, to_cycles};
use crate::{Card, Config, Defect, ElfError, Fault, Fpga, Program};

/// Totals since power-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// Instructions run by each core.
    pub instructions: [u64; CORES],
    /// Cycles that each core has spent waiting for the bridges.
    pub bridge_waits: [u64; CORES],
    /// FPGA clocks in which the design was not idle.
    pub fabric_busy_clocks: u64,
    /// Emulated time, in microseconds.
    pub emulated_us: u64,
    /// Resets, other than at power-up, after which the program was loaded again.
    pub resets: u64,
}

/// One of the HPS's two reset buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reset {
    /// HPS_RESET, after which the HPS is as at power-up. The FPGA keeps its design.
    Cold,
    /// WARM_RST.
    Warm,
}

/// What a debug probe remembers between semihosting calls.
#[derive(Default)]
pub(crate) struct Probe {
    /// How far the program has read the list of features.
    pub position: usize,
    pub exit_status: Option<u8>,
}

/// A DE1-SoC. It stays on the thread that made it; any number can run side by side.
pub struct Board {
    /// `None` while in reset. They map the bus's RAM, so they come first and are dropped first.
    pub(crate) cores: [Option<Core>; CORES],
    pub(crate) bus: Bus,
    pub(crate) executable: Option<Executable>,
    pub(crate) symbols: Symbols,
    pub(crate) breakpoints: BTreeSet<u32>,
    pub(crate) fault: Option<Fault>,
    pub(crate) probe: Probe,
    pub(crate) profiler: Option<Rc<RefCell<Profiler>>>,
    /// The time that callers have asked for.
    pub(crate) elapsed: Duration,
    /// The time that the whole board has reached, which is up to a turn later.
    pub(crate) now: Cycles,
    pub(crate) instructions_before_reset: [u64; CORES],
    pub(crate) resets: u64,
    pub(crate) exact: bool,
    powered_up_at: Duration,
    busy_clocks_at_power_up: u64,
    fpga_at_power_up: Fpga,
    seed: u64,
}

impl Board {
    /// A board whose power has just come on. If it cannot boot, its first run says why.
    pub fn new(config: Config) -> Result<Self, ElfError> {
        let (executable, symbols) = match &config.program {
            Program::Elf(bytes) => (Some(Executable::parse(bytes)?), Some(bytes)),
            Program::Image { symbols } => (None, symbols.as_ref()),
        };
        let symbols = symbols.map(|bytes| Symbols::parse(bytes)).transpose()?;
        let mut hps = Hps::new(&config);
        hps.i2c0.bus.attach(Box::new(Adxl345::new(config.seed)));
        hps.i2c1.bus.has_slow_edges = true;
        hps.sdmmc.slot = config.card.map(SdCard::new);
        let mut board = Self {
            cores: Default::default(),
            bus: Bus::new(Ram::new(config.seed), hps, Bridges::new(config.exact)),
            executable,
            symbols: symbols.unwrap_or_default(),
            breakpoints: BTreeSet::new(),
            fault: None,
            probe: Probe::default(),
            profiler: None,
            elapsed: Duration::ZERO,
            now: 0,
            instructions_before_reset: [0; CORES],
            resets: 0,
            exact: config.exact,
            powered_up_at: Duration::ZERO,
            busy_clocks_at_power_up: 0,
            fpga_at_power_up: config.fpga,
            seed: config.seed,
        };
        board.bus.has_probe = config.semihosting;
        board.power_up();
        Ok(board)
    }

    /// Switches the board off and on. Only the card remembers anything.
    pub fn power_cycle(&mut self) {
        let bus = &mut self.bus;
        bus.ram.decay();
        bus.bridges.fabric.power_cycle();
        bus.hps.fpga_manager.power_cycle(self.fpga_at_power_up);
        self.i2c_buses().into_iter().for_each(I2cBus::power_cycle);
        self.probe = Probe::default();
        if let Some(card) = self.eject_card() {
            self.insert_card(card);
        }
        self.now = self.now.max(to_cycles(self.elapsed));
        self.power_up();
    }

    /// Presses and lets go a reset button.
    pub fn press_reset(&mut self, button: Reset) {
        self.bus.hps.reset_manager.request = Some(match button {
            Reset::Cold => ResetCause::ColdPin,
            Reset::Warm => ResetCause::WarmPin,
        });
    }

    /// Holds the HPS's own push button down, or lets it go.
    pub fn press_hps_key(&mut self, pressed: bool) {
        self.bus.hps.press_key(pressed);
    }

    /// Whether the HPS's own LED is lit.
    pub fn hps_led(&self) -> bool {
        self.bus.hps.is_led_lit()
    }

    fn power_up(&mut self) {
        self.fault = self.reset(ResetCause::PowerOn).err().map(Fault::from);
        self.instructions_before_reset = [0; CORES];
        self.bus.bridges.waits = [0; CORES];
        self.resets = 0;
        self.powered_up_at = self.elapsed;
        self.busy_clocks_at_power_up = self.fabric().busy_clocks();
    }

    /// Emulated time since the board was made. A power cycle does not restart it.
    pub fn now(&self) -> Duration {
        self.elapsed
    }

    /// Totals since power-up.
    pub fn stats(&self) -> Stats {
        Stats {
            instructions: std::array::from_fn(|index| {
                let since_reset = self.cores[index].as_ref().map_or(0, Core::instructions);
                self.instructions_before_reset[index] + since_reset
            }),
            bridge_waits: self.bus.bridges.waits,
            fabric_busy_clocks: self.fabric().busy_clocks() - self.busy_clocks_at_power_up,
            emulated_us: (self.elapsed - self.powered_up_at).as_micros() as u64,
            resets: self.resets,
        }
    }

    /// Whether each core waits for an interrupt, or is in reset.
    pub fn cores_asleep(&self) -> bool {
        self.cores.iter().flatten().all(|core| core.asleep)
    }

    /// Queues bytes for UART0, which receives them at 115200 baud with no flow control.
    pub fn uart_send(&mut self, bytes: &[u8]) {
        let now = self.bus.now();
        self.bus.hps.uart.terminal.send(bytes, now);
        self.bus.hps.rewire_all();
    }

    /// What UART0 has sent since the last call.
    pub fn uart_take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bus.hps.uart.terminal.shown)
    }

    /// Whether UART0's wires and both its FIFOs are empty.
    pub fn uart_idle(&self) -> bool {
        self.bus.hps.uart.idle()
    }

    /// What the FPGA holds now.
    pub fn fpga(&self) -> Fpga {
        self.bus.hps.fpga_manager.design()
    }

    /// Our RTL and its pins. It is held in reset unless the FPGA holds [`Fpga::Ours`].
    pub fn fabric(&self) -> &Fabric {
        &self.bus.bridges.fabric
    }

    /// The same, for working its switches, keys and mouse.
    pub fn fabric_mut(&mut self) -> &mut Fabric {
        &mut self.bus.bridges.fabric
    }

    /// The card in the slot.
    pub fn card_mut(&mut self) -> Option<&mut Card> {
        self.bus.hps.sdmmc.slot.as_mut().map(|slot| &mut slot.card)
    }

    /// Pulls the card out, even in the middle of a transfer.
    pub fn eject_card(&mut self) -> Option<Card> {
        self.bus.hps.sdmmc.slot.take().map(|slot| slot.card)
    }

    /// Puts a card in the slot, in place of any that is there.
    pub fn insert_card(&mut self, card: Card) {
        self.bus.hps.sdmmc.slot = Some(SdCard::new(card));
    }

    /// Lowers the screen's right and bottom edges by so many degrees, from -90 to 90.
    pub fn set_tilt(&mut self, right: f64, bottom: f64) {
        for bus in self.i2c_buses() {
            bus.motion.tilt = [right, bottom];
        }
    }

    /// Shakes the board up and down with an amplitude of `g`, until it is called with 0.
    pub fn shake(&mut self, g: f64) {
        for bus in self.i2c_buses() {
            bus.motion.shake = g;
        }
    }

    fn i2c_buses(&mut self) -> [&mut I2cBus; 2] {
        [&mut self.bus.hps.i2c0.bus, &mut self.bus.hps.i2c1.bus]
    }

    fn accelerometer(&mut self) -> &mut Adxl345 {
        (self.bus.hps.i2c0.bus.part()).expect("it is soldered on")
    }

    /// Joins a part to I2C1, on the LTC header, beside any that are there.
    pub fn plug_i2c(&mut self, part: impl I2cPart) {
        self.bus.hps.i2c1.bus.attach(Box::new(part));
    }

    /// Plugs an MPU6050 into the LTC header, or pulls it out. A new board has none.
    pub fn plug_mpu6050(&mut self, plugged: bool) {
        let header = &mut self.bus.hps.i2c1.bus;
        if !plugged {
            header.detach::<Mpu6050>();
        } else if header.part::<Mpu6050>().is_none() {
            self.plug_i2c(Mpu6050::new(self.seed));
        }
        self.bus.hps.rewire_all();
    }

    /// Breaks something, until [`repair`](Self::repair). A power cycle does not mend it.
    pub fn inject(&mut self, defect: Defect) {
        let bus = &mut self.bus;
        match defect {
            Defect::InterruptStorm { period } => bus.set_storm(to_cycles(period).max(MICROSECOND)),
            Defect::FlippedBits {
                bridge,
                offsets,
                mask,
            } => bus.bridges.flipped_bits.push((bridge, offsets, mask)),
            Defect::CutInterrupt { line } => bus.bridges.cut_lines |= 1_u32.unbounded_shl(line),
            Defect::FailedConfiguration => bus.hps.fpga_manager.rejects_bitstreams = true,
            Defect::MissingAccelerometer => self.accelerometer().missing = true,
            Defect::StuckAccelerometer => self.accelerometer().frozen = true,
            Defect::StuckI2cBus => self.hold_i2c_clocks(true),
            Defect::HeldI2cData => self.i2c_buses().into_iter().for_each(I2cBus::hold_data),
        }
        self.bus.hps.rewire_all();
    }

    fn hold_i2c_clocks(&mut self, held: bool) {
        for bus in self.i2c_buses() {
            bus.is_clock_held = held;
        }
    }

    /// Mends every defect that was injected.
    pub fn repair(&mut self) {
        let bus = &mut self.bus;
        bus.set_storm(NEVER);
        bus.bridges.flipped_bits.clear();
        bus.bridges.cut_lines = 0;
        bus.hps.fpga_manager.rejects_bitstreams = false;
        let accelerometer = self.accelerometer();
        (accelerometer.missing, accelerometer.frozen) = (false, false);
        self.hold_i2c_clocks(false);
        self.bus.hps.rewire_all();
    }
}

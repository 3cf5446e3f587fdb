//! The FPGA manager (Cyclone V HPS manual, "FPGA Manager"), and the FPGA's control block.
//!
//! The model cannot interpret a bitstream. It checks the sequence of configuration, the header and
//! the length, and then starts our RTL if the header names it, or else a foreign design.

use frazil_card::bitstream::Header;

use super::gpio::Gpio;
use super::peripheral::{Context, Peripheral};
use crate::bits::{bit, field, flag};
use crate::ram::Ram;
use crate::time::{Cycles, MICROSECOND, NEVER};
use crate::{Fpga, Refusal, Violation};

const STATUS: u32 = 0x00;
const CONTROL: u32 = 0x04;
const CLOCK_COUNT: u32 = 0x08;
const CLOCK_STATUS: u32 = 0x0C;
const GENERAL_OUTPUT: u32 = 0x10;
const GENERAL_INPUT: u32 = 0x14;
const BOOT_FROM_FPGA: u32 = 0x18;
/// A GPIO bank starts here, whose inputs are the configuration pins.
const MONITOR_BANK: u32 = 0x800;
const FIRST_MONITOR: u32 = 0x830;
const LAST_MONITOR: u32 = 0x874;
const MONITOR: u32 = 0x850;
/// The data port's distance from the registers, where offsets start.
pub(super) const DATA_PORT: u32 = 0xFFB9_0000 - 0xFF70_6000;

const ENABLE: u32 = 0;
const CHIP_DISABLED: u32 = 1;
const PULL_CONFIG: u32 = 2;
const DATA_ENABLE: u32 = 8;
const WIDE: u32 = 9;

const MONITOR_STATUS: u32 = 1 << 0;
const MONITOR_CONFIGURED: u32 = 1 << 1;
const MONITOR_INITIALISED: u32 = 1 << 2;
const MONITOR_POWER_ON: u32 = 1 << 11;

// The Cyclone V datasheet's tCF2ST0, the least tSTATUS and the most tCD2UM.
const ENTERING_RESET: Cycles = MICROSECOND;
const LEAVING_RESET: Cycles = 268 * MICROSECOND;
const INITIALISING: Cycles = 437 * MICROSECOND;

/// The value is the mode field of the status register.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Reset = 1,
    Configuring = 2,
    Initialising = 3,
    User = 4,
}

/// What has come through the data port since nCONFIG.
#[derive(Default)]
struct Received {
    start: Vec<u8>,
    bytes: usize,
}

impl Received {
    fn push(&mut self, word: u32) {
        if self.bytes < Header::BYTES {
            self.start.extend(word.to_le_bytes());
        }
        self.bytes += size_of::<u32>();
    }

    fn header(&self) -> Option<Header> {
        Header::read(&self.start)
    }

    fn is_whole(&self) -> bool {
        self.header()
            .is_some_and(|header| self.bytes >= header.least_bytes())
    }
}

pub(crate) struct FpgaManager {
    msel: u32,
    phase: Phase,
    next_phase: Option<(Phase, Cycles)>,
    design: Fpga,
    /// Whether nCONFIG has been pulsed since the last attempt.
    cleared: bool,
    received: Received,
    control: u32,
    clocks_done: bool,
    general_output: u32,
    monitor_bank: Gpio,
    /// What our RTL drives onto the general-purpose inputs.
    pub general_input: u32,
    /// Whether a bridge is out of reset.
    pub bridges_open: bool,
    pub rejects_bitstreams: bool,
}

impl FpgaManager {
    pub fn new(design: Fpga, msel: u8) -> Self {
        Self {
            msel: field(msel.into(), 4, 0),
            phase: match design {
                Fpga::Blank => Phase::Configuring,
                Fpga::Ours | Fpga::Foreign => Phase::User,
            },
            next_phase: None,
            design,
            cleared: false,
            received: Received::default(),
            control: 1 << WIDE,
            clocks_done: false,
            general_output: 0,
            monitor_bank: Gpio::default(),
            general_input: 0,
            bridges_open: false,
            rejects_bitstreams: false,
        }
    }

    /// Switches the FPGA off and on, after which it holds `design`.
    pub fn power_cycle(&mut self, design: Fpga) {
        *self = Self {
            rejects_bitstreams: self.rejects_bitstreams,
            ..Self::new(design, self.msel as u8)
        };
    }

    pub fn design(&self) -> Fpga {
        self.design
    }

    /// The control register's width and clock ratio that MSEL calls for, if it selects the HPS.
    fn required_format(&self) -> Option<(bool, u32)> {
        let wide = bit(self.msel, 3);
        let ratio = match field(self.msel, 1, 0) {
            _ if bit(self.msel, 4) => return None,
            0b11 => return None,
            0b00 => 0,
            features => features + u32::from(wide),
        };
        Some((wide, ratio))
    }

    fn failed(&self) -> bool {
        let fits_msel = |header: Header| header.is_compressed == bit(self.msel, 1);
        let header = self.received.header();
        header.is_some_and(|header| self.rejects_bitstreams || !fits_msel(header))
    }

    fn configured(&self) -> bool {
        match self.phase {
            Phase::Reset => false,
            Phase::Configuring => self.received.is_whole() && !self.failed(),
            Phase::Initialising | Phase::User => true,
        }
    }

    fn monitor(&self) -> u32 {
        MONITOR_POWER_ON
            | flag(self.phase != Phase::Reset && !self.failed(), MONITOR_STATUS)
            | flag(self.configured(), MONITOR_CONFIGURED)
            | flag(self.phase == Phase::User, MONITOR_INITIALISED)
    }

    fn set_control(&mut self, value: u32, now: Cycles) -> Result<(), Refusal> {
        let pulls = |control| bit(control, ENABLE) && bit(control, PULL_CONFIG);
        match (pulls(self.control), pulls(value)) {
            (false, true) if self.bridges_open => {
                return Err(Refusal::misuse(
                    "put the bridges in reset before reconfiguring the FPGA",
                ));
            }
            (false, true) => self.next_phase = Some((Phase::Reset, now + ENTERING_RESET)),
            (true, false) if self.phase != Phase::Reset => {
                return Err(Refusal::misuse(
                    "nCONFIG was released before the FPGA reached its reset phase",
                ));
            }
            (true, false) => self.next_phase = Some((Phase::Configuring, now + LEAVING_RESET)),
            _ => {}
        }
        self.control = field(value, 9, 0);
        Ok(())
    }

    fn take_data(&mut self, word: u32) -> Result<(), Refusal> {
        let control = self.control;
        if !bit(control, ENABLE) || !bit(control, DATA_ENABLE) || bit(control, CHIP_DISABLED) {
            return Err(Refusal::misuse(
                "configuration data needs en and axicfgen set, and nce clear",
            ));
        }
        if self.phase != Phase::Configuring || !self.cleared {
            return Err(Refusal::misuse(
                "pulse nCONFIG and await the configuration phase before sending data",
            ));
        }
        // In the serial modes the FPGA does not listen to the HPS.
        let Some((wide, ratio)) = self.required_format() else {
            return Ok(());
        };
        if (bit(control, WIDE), field(control, 7, 6)) != (wide, ratio) {
            return Err(Refusal::misuse(format!(
                "MSEL {:05b} needs cfgwdth = {} and cdratio = {ratio}",
                self.msel,
                u8::from(wide)
            )));
        }
        self.received.push(word);
        Ok(())
    }

    fn send_clocks(&mut self, now: Cycles) -> Result<(), Refusal> {
        if !bit(self.control, ENABLE) || bit(self.control, DATA_ENABLE) {
            return Err(Refusal::misuse(
                "DCLK pulses need en set and axicfgen clear",
            ));
        }
        self.clocks_done = true;
        if self.phase == Phase::Configuring && self.configured() {
            self.phase = Phase::Initialising;
            self.next_phase = Some((Phase::User, now + INITIALISING));
        }
        Ok(())
    }
}

impl Peripheral for FpgaManager {
    fn read(&mut self, offset: u32, context: Context) -> Result<u32, Refusal> {
        Ok(match offset {
            STATUS => self.msel << 3 | self.phase as u32,
            CONTROL => self.control,
            CLOCK_COUNT => 0,
            CLOCK_STATUS => self.clocks_done.into(),
            GENERAL_OUTPUT => self.general_output,
            GENERAL_INPUT => flag(self.design == Fpga::Ours, self.general_input),
            MONITOR => self.monitor(),
            BOOT_FROM_FPGA => 0,
            FIRST_MONITOR..=LAST_MONITOR => {
                self.monitor_bank.read(offset - MONITOR_BANK, context)?
            }
            DATA_PORT.. => return Err(Refusal::WriteOnly),
            _ => return Err(Refusal::Unmodelled),
        })
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        match offset {
            CONTROL => self.set_control(value, context.now)?,
            CLOCK_COUNT => self.send_clocks(context.now)?,
            CLOCK_STATUS => self.clocks_done &= !bit(value, 0),
            GENERAL_OUTPUT => self.general_output = value,
            FIRST_MONITOR..=LAST_MONITOR => {
                self.monitor_bank.pull_all(self.monitor());
                self.monitor_bank
                    .write(offset - MONITOR_BANK, value, context)?;
            }
            DATA_PORT.. => self.take_data(value)?,
            STATUS | GENERAL_INPUT | BOOT_FROM_FPGA => return Err(Refusal::ReadOnly),
            _ => return Err(Refusal::Unmodelled),
        }
        self.monitor_bank.pull_all(self.monitor());
        Ok(())
    }

    fn reset(&mut self) {
        self.control = 1 << WIDE;
        self.clocks_done = false;
        self.general_output = 0;
        self.monitor_bank.reset();
        // The reset lets go of nCONFIG.
        if self.phase == Phase::Reset {
            self.phase = Phase::Configuring;
        }
        self.next_phase.take_if(|(phase, _)| *phase == Phase::Reset);
    }

    fn next_event(&self) -> Cycles {
        self.next_phase.map_or(NEVER, |(_, at)| at)
    }

    fn handle_event(&mut self, _: Cycles, _: &mut Ram) -> Result<(), Violation> {
        if let Some((phase, _)) = self.next_phase.take() {
            self.phase = phase;
            let header = std::mem::take(&mut self.received).header();
            self.cleared = phase != Phase::User;
            self.design = match phase {
                Phase::User if header.is_some_and(Header::is_ours) => Fpga::Ours,
                Phase::User => Fpga::Foreign,
                _ => Fpga::Blank,
            };
        }
        self.monitor_bank.pull_all(self.monitor());
        Ok(())
    }

    fn irq(&self, core: usize) -> bool {
        self.monitor_bank.irq(core)
    }
}

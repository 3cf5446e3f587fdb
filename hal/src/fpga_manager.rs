//! The FPGA manager, which configures the FPGA (Cyclone V HPS manual, "FPGA Manager").

use core::fmt;
use core::time::Duration;

use frazil_boot::cpu;
use tock_registers::fields::FieldValue;
use tock_registers::interfaces::{ReadWriteable, Readable, Writeable};
use tock_registers::registers::{ReadOnly, ReadWrite, WriteOnly};
use tock_registers::{register_bitfields, register_structs};

use crate::bridges::{self, Bridges};
use crate::peripherals::Fpga;
use crate::registers::registers_at;
use crate::timer;

const BASE: usize = 0xFF70_6000;
const DATA_PORT: usize = 0xFFB9_0000;
/// Enables of signals from the FPGA, which are noise while it is being configured: those to the
/// peripherals, in the system manager, and the SDRAM controller's ports.
const FPGA_INPUT_ENABLES: [usize; 2] = [0xFFD0_8028, 0xFFC2_5080];

const STEP_TIMEOUT: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_micros(100);
/// The clocks that take the FPGA from the end of the data into initialisation.
const CLOCKS_TO_INITIALISE: u32 = 4;
/// The clocks that initialisation itself needs, if the design is set to take them from DCLK.
const CLOCKS_TO_START: u32 = 0x5000;
const ALL_MONITOR_INTERRUPTS: u32 = 0xFFF;

register_structs! {
    Registers {
        (0x000 => status: ReadOnly<u32, Status::Register>),
        (0x004 => control: ReadWrite<u32, Control::Register>),
        (0x008 => clock_count: ReadWrite<u32>),
        (0x00C => clocks_done: ReadWrite<u32>),
        (0x010 => _reserved0),
        (0x014 => from_fabric: ReadOnly<u32>),
        (0x018 => _reserved1),
        (0x84C => clear_monitor: WriteOnly<u32>),
        (0x850 => pins: ReadOnly<u32, Pins::Register>),
        (0x854 => @END),
    }
}

register_bitfields![u32,
    Status [
        MODE OFFSET(0) NUMBITS(3) [Reset = 1, Configuring = 2, Initialising = 3, User = 4],
        MSEL OFFSET(3) NUMBITS(5) [],
    ],
    Control [
        DRIVE_PINS OFFSET(0) NUMBITS(1) [],
        CHIP_DISABLE OFFSET(1) NUMBITS(1) [],
        PULL_CONFIG OFFSET(2) NUMBITS(1) [],
        CLOCKS_PER_WORD OFFSET(6) NUMBITS(2) [One = 0, Two = 1, Four = 2, Eight = 3],
        ACCEPT_DATA OFFSET(8) NUMBITS(1) [],
        WIDTH OFFSET(9) NUMBITS(1) [Bits16 = 0, Bits32 = 1],
    ],
    Pins [NO_ERROR 0, CONFIGURED 1],
];

fn registers() -> &'static Registers {
    // SAFETY: this is the FPGA manager's address.
    unsafe { registers_at(BASE) }
}

/// The five MSEL switches, which tell the FPGA what kind of bitstream comes, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Msel(u32);

impl Msel {
    /// For a compressed bitstream from the processor.
    pub const COMPRESSED: Self = Self(0b01010);
    /// For an uncompressed bitstream from the processor.
    pub const UNCOMPRESSED: Self = Self(0b00000);

    const SWITCHES: usize = 5;
    /// This switch only chooses the delay after power-on.
    const DELAY: u32 = 0b00100;

    /// Whether the processor can configure the FPGA at all.
    pub fn allows_loading(self) -> bool {
        self.port_settings().is_some()
    }

    /// The manual's table of configuration schemes: plain, encrypted and compressed at each width.
    fn port_settings(self) -> Option<FieldValue<u32, Control::Register>> {
        use Control::{CLOCKS_PER_WORD, WIDTH};
        Some(match self.0 & !Self::DELAY {
            0b00000 => WIDTH::Bits16 + CLOCKS_PER_WORD::One,
            0b00001 => WIDTH::Bits16 + CLOCKS_PER_WORD::Two,
            0b00010 => WIDTH::Bits16 + CLOCKS_PER_WORD::Four,
            0b01000 => WIDTH::Bits32 + CLOCKS_PER_WORD::One,
            0b01001 => WIDTH::Bits32 + CLOCKS_PER_WORD::Four,
            0b01010 => WIDTH::Bits32 + CLOCKS_PER_WORD::Eight,
            _ => return None,
        })
    }
}

/// As the manuals write it, then as the board shows it: MSEL0 first, and ON for 0.
impl fmt::Display for Msel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:05b} (SW10 1-5:", self.0)?;
        for switch in 0..Self::SWITCHES {
            f.write_str(if self.0 >> switch & 1 == 0 {
                " ON"
            } else {
                " OFF"
            })?;
        }
        f.write_str(")")
    }
}

/// Where configuration stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The switches choose a source other than the processor. The FPGA was left alone.
    #[error("the MSEL switches do not let the processor load it")]
    WrongMsel,
    /// It did not follow nCONFIG.
    #[error("it did not get ready for a bitstream")]
    NotReady,
    /// It pulled nSTATUS low.
    #[error("it rejected the bitstream")]
    Rejected,
    /// CONF_DONE never rose.
    #[error("the bitstream ended too soon")]
    Incomplete,
    /// It never reached user mode.
    #[error("it took the bitstream but did not start")]
    NotStarted,
}

/// The FPGA, for as long as its design may still be changed.
pub struct FpgaManager(Fpga);

impl FpgaManager {
    /// Takes the manager, and leaves the FPGA as it is.
    pub fn new(fpga: Fpga) -> Self {
        Self(fpga)
    }

    /// How the switches stand.
    pub fn msel(&self) -> Msel {
        Msel(registers().status.read(Status::MSEL))
    }

    /// The word that the design shows the processor, or `None` if no design is running.
    pub fn design_word(&self) -> Option<u32> {
        is_in(Status::MODE::User).then(|| registers().from_fabric.get())
    }

    /// Replaces whatever the FPGA holds by `bitstream`, a raw binary file, in under two seconds.
    pub fn configure(&mut self, bitstream: &[u8]) -> Result<(), Failure> {
        let port_settings = self.msel().port_settings().ok_or(Failure::WrongMsel)?;
        isolate();
        let control = &registers().control;
        control.modify(port_settings + Control::CHIP_DISABLE::CLEAR);
        control.modify(Control::DRIVE_PINS::SET);
        let outcome = erase()
            .and_then(|()| send(bitstream))
            .and_then(|()| start());
        // Whatever happened, a JTAG cable can configure the FPGA again once the pins are let go.
        control.modify(Control::DRIVE_PINS::CLEAR + Control::PULL_CONFIG::CLEAR);
        outcome
    }

    /// Opens both bridges for the duration of `look`, after which the design may still be changed.
    pub fn peek<T>(&mut self, look: impl FnOnce() -> T) -> T {
        Bridges::open();
        let seen = look();
        bridges::close();
        seen
    }

    /// Opens both bridges. That uses up the manager, so the design cannot change under its drivers.
    pub fn open_bridges(self) -> Bridges {
        Bridges::open()
    }
}

fn isolate() {
    for address in FPGA_INPUT_ENABLES {
        // SAFETY: these are the registers' addresses.
        unsafe { registers_at::<WriteOnly<u32>>(address) }.set(0);
    }
    bridges::close();
}

fn erase() -> Result<(), Failure> {
    let control = &registers().control;
    control.modify(Control::PULL_CONFIG::SET);
    await_or(Failure::NotReady, || is_in(Status::MODE::Reset))?;
    control.modify(Control::PULL_CONFIG::CLEAR);
    await_or(Failure::NotReady, || is_in(Status::MODE::Configuring))
}

fn send(bitstream: &[u8]) -> Result<(), Failure> {
    let manager = registers();
    // SAFETY: this is the data port's address.
    let port: &WriteOnly<u32> = unsafe { registers_at(DATA_PORT) };
    manager.clear_monitor.set(ALL_MONITOR_INTERRUPTS);
    manager.control.modify(Control::ACCEPT_DATA::SET);
    // The registers and the port are different slaves, so nothing else orders their accesses.
    cpu::complete_accesses();

    let (words, rest) = bitstream.as_chunks();
    for &word in words {
        port.set(u32::from_le_bytes(word));
    }
    if !rest.is_empty() {
        let mut padded = [0; size_of::<u32>()];
        padded[..rest.len()].copy_from_slice(rest);
        port.set(u32::from_le_bytes(padded));
    }
    cpu::complete_accesses();

    let is_rejected = || !manager.pins.is_set(Pins::NO_ERROR);
    let ended = await_or(Failure::Incomplete, || {
        manager.pins.is_set(Pins::CONFIGURED) || is_rejected()
    });
    manager.control.modify(Control::ACCEPT_DATA::CLEAR);
    if is_rejected() {
        Err(Failure::Rejected)
    } else {
        ended
    }
}

fn start() -> Result<(), Failure> {
    give_clocks(CLOCKS_TO_INITIALISE)?;
    await_or(Failure::NotStarted, || {
        is_in(Status::MODE::Initialising) || is_in(Status::MODE::User)
    })?;
    give_clocks(CLOCKS_TO_START)?;
    await_or(Failure::NotStarted, || is_in(Status::MODE::User))
}

fn give_clocks(count: u32) -> Result<(), Failure> {
    const DONE: u32 = 1;
    let manager = registers();
    manager.clocks_done.set(DONE);
    manager.clock_count.set(count);
    await_or(Failure::NotStarted, || {
        manager.clocks_done.get() & DONE != 0
    })?;
    manager.clocks_done.set(DONE);
    Ok(())
}

fn is_in(mode: FieldValue<u32, Status::Register>) -> bool {
    registers().status.matches_all(mode)
}

fn await_or(failure: Failure, is_ready: impl FnMut() -> bool) -> Result<(), Failure> {
    timer::poll_until(STEP_TIMEOUT, POLL_INTERVAL, is_ready).map_err(|_| failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switches_are_shown_as_they_lie_on_the_board() {
        let factory = Msel(0b10010);
        assert_eq!(factory.to_string(), "10010 (SW10 1-5: ON OFF ON ON OFF)");
        assert!(!factory.allows_loading());
        assert!(Msel::COMPRESSED.allows_loading() && Msel::UNCOMPRESSED.allows_loading());
    }
}

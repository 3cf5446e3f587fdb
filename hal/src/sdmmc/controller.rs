//! The DesignWare SD/MMC controller (Cyclone V HPS manual, "SD/MMC Controller").
//!
//! Data goes through the FIFO and not by DMA, so there is no cache to keep in step. The controller
//! stops the card's clock between blocks until the FIFO is ready, so a late look loses nothing.

use core::time::Duration;

use tock_registers::fields::FieldValue;
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::registers::{ReadOnly, ReadWrite};
use tock_registers::{register_bitfields, register_structs};

use super::disk::{BLOCK_BYTES, Block};
use crate::peripherals::Sdmmc;
use crate::registers::registers_at;
use crate::reset::Module;
use crate::timer;

const BASE: usize = 0xFF70_4000;
/// What the preloader's clock settings leave at the divider's input.
const INPUT_CLOCK_HZ: u32 = 50_000_000;
const FIFO_WORDS: u32 = 1024;
const BLOCK_WORDS: u32 = (BLOCK_BYTES / size_of::<u32>()) as u32;

/// A sixth of the time in which the card fills the FIFO.
const POLL_INTERVAL: Duration = Duration::from_micros(50);
/// A command and its longest response take 1 ms at the slowest clock.
const COMMAND_TIMEOUT: Duration = Duration::from_millis(20);
/// The specification gives a card 500 ms over a block (4.6.2), but real ones take far longer now
/// and then. Linux waits as long as this.
pub const BLOCK_TIMEOUT: Duration = Duration::from_secs(3);

register_structs! {
    Registers {
        (0x000 => control: ReadWrite<u32, Control::Register>),
        (0x004 => power: ReadWrite<u32>),
        (0x008 => clock_divider: ReadWrite<u32>),
        (0x00C => _reserved0),
        (0x010 => clock_enable: ReadWrite<u32>),
        (0x014 => timeouts: ReadWrite<u32>),
        (0x018 => four_bit_bus: ReadWrite<u32>),
        (0x01C => block_size: ReadWrite<u32>),
        (0x020 => byte_count: ReadWrite<u32>),
        (0x024 => interrupt_mask: ReadWrite<u32>),
        (0x028 => argument: ReadWrite<u32>),
        (0x02C => command: ReadWrite<u32, Command::Register>),
        (0x030 => response: [ReadOnly<u32>; 4]),
        (0x040 => _reserved1),
        (0x044 => events: ReadWrite<u32, Event::Register>),
        (0x048 => status: ReadOnly<u32, Status::Register>),
        (0x04C => _reserved2),
        (0x080 => dma_mode: ReadWrite<u32>),
        (0x084 => _reserved3),
        (0x100 => read_threshold: ReadWrite<u32, Threshold::Register>),
        (0x104 => _reserved4),
        (0x200 => fifo: ReadWrite<u32>),
        (0x204 => @END),
    }
}

register_bitfields![u32,
    Control [RESETS OFFSET(0) NUMBITS(3) []],
    Command [
        INDEX OFFSET(0) NUMBITS(6) [],
        RESPONSE OFFSET(6) NUMBITS(1) [],
        LONG_RESPONSE OFFSET(7) NUMBITS(1) [],
        CHECK_CRC OFFSET(8) NUMBITS(1) [],
        DATA OFFSET(9) NUMBITS(1) [],
        WRITE OFFSET(10) NUMBITS(1) [],
        WAIT_FOR_DATA OFFSET(13) NUMBITS(1) [],
        STOP OFFSET(14) NUMBITS(1) [],
        INITIALISE OFFSET(15) NUMBITS(1) [],
        UPDATE_CLOCK OFFSET(21) NUMBITS(1) [],
        HOLD OFFSET(29) NUMBITS(1) [],
        START OFFSET(31) NUMBITS(1) [],
    ],
    Event [
        RESPONSE_ERROR 1,
        COMMAND_DONE 2,
        DATA_DONE 3,
        RESPONSE_CRC 6,
        DATA_CRC 7,
        RESPONSE_TIMEOUT 8,
        DATA_TIMEOUT 9,
        FIFO_MISUSED 11,
        START_BIT 13,
        END_BIT 15,
    ],
    Threshold [ENABLE OFFSET(0) NUMBITS(1) [], BYTES OFFSET(16) NUMBITS(12) []],
    Status [
        CARD_BUSY OFFSET(9) NUMBITS(1) [],
        FIFO_COUNT OFFSET(17) NUMBITS(13) [],
    ],
];

/// What goes with a command.
#[derive(Clone, Copy)]
pub enum Kind {
    /// The 80 clocks that wake a card come first, and no response follows.
    Wake,
    /// A 48-bit response.
    Short,
    /// A 48-bit response without a CRC.
    Unchecked,
    /// A 136-bit response.
    Long,
    /// A short response, then this many blocks from the card.
    Read(usize),
    /// A short response, then this many blocks to the card.
    Write(usize),
    /// It ends a transfer, and has a short response.
    Stop,
}

impl Kind {
    fn flags(self) -> FieldValue<u32, Command::Register> {
        let checked = Command::RESPONSE::SET + Command::CHECK_CRC::SET;
        let in_turn = Command::WAIT_FOR_DATA::SET;
        match self {
            Self::Wake => Command::INITIALISE::SET,
            Self::Short => in_turn + checked,
            Self::Unchecked => in_turn + Command::RESPONSE::SET,
            Self::Long => in_turn + checked + Command::LONG_RESPONSE::SET,
            Self::Read(_) => in_turn + checked + Command::DATA::SET,
            Self::Write(_) => in_turn + checked + Command::DATA::SET + Command::WRITE::SET,
            Self::Stop => checked + Command::STOP::SET,
        }
    }
}

/// How an exchange with the card failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The card did not answer a command.
    Silence,
    /// An answer or a block was corrupt, or never ended.
    Garbled,
    /// The card is still at work on a write.
    Busy,
}

/// The controller.
pub struct Controller {
    registers: &'static Registers,
    /// Called at each look during a wait.
    pub while_waiting: fn(),
}

impl Controller {
    /// Takes the controller. It is not touched before [`reset`](Self::reset).
    pub fn new(_: Sdmmc) -> Self {
        // SAFETY: this is the controller's address.
        let registers = unsafe { registers_at(BASE) };
        Self {
            registers,
            while_waiting: || {},
        }
    }

    /// Drops any transfer, turns off the preloader's DMA and powers the card, on a one-bit bus.
    pub fn reset(&mut self) -> Result<(), Fault> {
        Module::SdMmc.release();
        // What follows would stop a card in the middle of programming, and may destroy its formats.
        self.await_card()?;
        let registers = self.registers;
        registers.power.set(1);
        registers.control.write(Control::RESETS::SET);
        self.poll(COMMAND_TIMEOUT, || {
            !registers.control.is_set(Control::RESETS)
        })?;
        registers.dma_mode.set(0);
        registers.interrupt_mask.set(0);
        registers.timeouts.set(u32::MAX);
        registers.block_size.set(BLOCK_BYTES as u32);
        // A clock that stopped within a block would garble it.
        (registers.read_threshold)
            .write(Threshold::ENABLE::SET + Threshold::BYTES.val(BLOCK_BYTES as u32));
        registers.four_bit_bus.set(0);
        Ok(())
    }

    /// Switches to four data lines.
    pub fn widen_bus(&mut self) {
        self.registers.four_bit_bus.set(1);
    }

    /// Clocks the card at `hertz` or just below. The clock rests meanwhile, or it could glitch.
    pub fn set_clock(&mut self, hertz: u32) -> Result<(), Fault> {
        let registers = self.registers;
        let settings = [
            (&registers.clock_enable, 0),
            (&registers.clock_divider, INPUT_CLOCK_HZ.div_ceil(2 * hertz)),
            (&registers.clock_enable, 1),
        ];
        for (register, value) in settings {
            register.set(value);
            self.start(Command::UPDATE_CLOCK::SET + Command::WAIT_FOR_DATA::SET);
            self.poll(COMMAND_TIMEOUT, || {
                !registers.command.is_set(Command::START)
            })?;
        }
        Ok(())
    }

    /// Sends a command and returns the low word of its response.
    pub fn command(&mut self, index: u8, argument: u32, kind: Kind) -> Result<u32, Fault> {
        let registers = self.registers;
        if let Kind::Read(blocks) | Kind::Write(blocks) = kind {
            registers.byte_count.set((blocks * BLOCK_BYTES) as u32);
        }
        registers.events.set(u32::MAX);
        registers.argument.set(argument);
        self.start(Command::INDEX.val(index.into()) + kind.flags());
        self.poll(COMMAND_TIMEOUT, || {
            registers.events.is_set(Event::COMMAND_DONE)
        })?;

        let events = registers.events.extract();
        if events.is_set(Event::RESPONSE_TIMEOUT) {
            Err(Fault::Silence)
        } else if events.is_set(Event::RESPONSE_ERROR) || events.is_set(Event::RESPONSE_CRC) {
            Err(Fault::Garbled)
        } else {
            Ok(registers.response[0].get())
        }
    }

    /// All of the last long response.
    pub fn long_response(&self) -> [u32; 4] {
        self.registers.response.each_ref().map(Readable::get)
    }

    /// Takes the blocks of a [`Kind::Read`] command.
    pub fn receive(&mut self, blocks: &mut [Block]) -> Result<(), Fault> {
        for block in blocks {
            self.await_data(|| self.fifo_count() >= BLOCK_WORDS)?;
            for word in block.as_chunks_mut().0 {
                *word = self.registers.fifo.get().to_le_bytes();
            }
        }
        self.await_end_of_data()
    }

    /// Gives the blocks of a [`Kind::Write`] command.
    pub fn send(&mut self, blocks: &[Block]) -> Result<(), Fault> {
        for block in blocks {
            self.await_data(|| self.fifo_count() + BLOCK_WORDS <= FIFO_WORDS)?;
            for &word in block.as_chunks().0 {
                self.registers.fifo.set(u32::from_le_bytes(word));
            }
        }
        self.await_end_of_data()
    }

    /// Waits until the card lets go of the data line, which it holds low while it works.
    pub fn await_card(&mut self) -> Result<(), Fault> {
        self.poll(BLOCK_TIMEOUT, || {
            !self.registers.status.is_set(Status::CARD_BUSY)
        })
        .map_err(|_| Fault::Busy)
    }

    fn start(&self, command: FieldValue<u32, Command::Register>) {
        let always = Command::START::SET + Command::HOLD::SET;
        self.registers.command.write(command + always);
    }

    fn fifo_count(&self) -> u32 {
        self.registers.status.read(Status::FIFO_COUNT)
    }

    /// The FIFO may still hold several blocks, each of which may take the card its full time.
    fn await_end_of_data(&self) -> Result<(), Fault> {
        let is_done = || self.registers.events.is_set(Event::DATA_DONE);
        loop {
            let waiting = self.fifo_count();
            self.await_data(|| is_done() || self.fifo_count() < waiting)?;
            if is_done() {
                return self.check_data();
            }
        }
    }

    fn await_data(&self, is_ready: impl Fn() -> bool) -> Result<(), Fault> {
        self.poll(BLOCK_TIMEOUT, || is_ready() || self.check_data().is_err())?;
        self.check_data()
    }

    fn check_data(&self) -> Result<(), Fault> {
        let events = self.registers.events.extract();
        let errors = Event::DATA_CRC::SET
            + Event::DATA_TIMEOUT::SET
            + Event::FIFO_MISUSED::SET
            + Event::START_BIT::SET
            + Event::END_BIT::SET;
        if events.any_matching_bits_set(errors) {
            return Err(Fault::Garbled);
        }
        Ok(())
    }

    fn poll(&self, timeout: Duration, mut is_ready: impl FnMut() -> bool) -> Result<(), Fault> {
        let look = || {
            (self.while_waiting)();
            is_ready()
        };
        timer::poll_until(timeout, POLL_INTERVAL, look).map_err(|_| Fault::Garbled)
    }
}

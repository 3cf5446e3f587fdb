//! The I2C controllers, as bus masters at 400 kHz (Cyclone V HPS manual, "I2C Controller").
//!
//! The `embedded-hal` interface sleeps through a transaction; [`I2c::begin`] and [`I2c::poll`] leave
//! the processor free. Whenever its FIFO runs dry the controller holds the clock, so any length works.

use core::task::Poll;
use core::time::Duration;

use embedded_hal::i2c::{self, ErrorKind, ErrorType, NoAcknowledgeSource, Operation};
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::registers::{ReadOnly, ReadWrite};
use tock_registers::{register_bitfields, register_structs};

use crate::gpio::Pin;
use crate::peripherals::{I2c0, I2c1};
use crate::registers::registers_at;
use crate::reset::Module;
use crate::timer;

const FIFO_ENTRIES: usize = 64;
/// In ticks of 10 ns. The controller adds a few, so SCL runs just under 400 kHz, and is high for
/// more than the 0.6 µs and low for more than the 1.3 µs that fast mode asks for.
const HIGH_TICKS: u32 = 90;
const LOW_TICKS: u32 = 160;
/// SDA holds still for the 300 ns that SCL may take to fall (NXP UM10204, table 10).
const HOLD_TICKS: u32 = 30;
/// A device that was cut off in mid-byte lets go of SDA within so many clocks (UM10204, 3.1.16).
const CLEARING_CLOCKS: usize = 9;
/// Half a clock at 100 kHz.
const CLEARING_PAUSE: Duration = Duration::from_micros(5);
/// Nine clocks, rounded up.
const BYTE_TIME: Duration = Duration::from_micros(25);
/// Allowed for each byte, its share of the addressing and of any clock stretching included.
const BYTE_TIMEOUT: Duration = Duration::from_micros(150);
/// Many times the cycle of the controller's 100 MHz clock.
const RESET_TIME: Duration = Duration::from_micros(1);

register_structs! {
    Registers {
        (0x00 => control: ReadWrite<u32, Control::Register>),
        (0x04 => target: ReadWrite<u32>),
        (0x08 => _reserved0),
        (0x10 => data: ReadWrite<u32, Data::Register>),
        (0x14 => _reserved1),
        (0x1C => high_count: ReadWrite<u32>),
        (0x20 => low_count: ReadWrite<u32>),
        (0x24 => _reserved2),
        (0x30 => interrupt_mask: ReadWrite<u32>),
        (0x34 => events: ReadOnly<u32, Events::Register>),
        (0x38 => _reserved3),
        /// Reading it clears the events and the abort cause.
        (0x40 => clear_events: ReadOnly<u32>),
        (0x44 => _reserved4),
        (0x6C => enable: ReadWrite<u32, Enable::Register>),
        (0x70 => _reserved5),
        (0x74 => transmit_level: ReadOnly<u32>),
        (0x78 => receive_level: ReadOnly<u32>),
        (0x7C => data_hold: ReadWrite<u32>),
        (0x80 => abort_cause: ReadOnly<u32, Abort::Register>),
        (0x84 => _reserved6),
        (0x9C => enable_status: ReadOnly<u32, Enable::Register>),
        (0xA0 => @END),
    }
}

register_bitfields![u32,
    Control [
        MASTER OFFSET(0) NUMBITS(1) [],
        SPEED OFFSET(1) NUMBITS(2) [Fast = 2],
        /// A change of direction makes a repeated start.
        RESTART OFFSET(5) NUMBITS(1) [],
        NO_SLAVE OFFSET(6) NUMBITS(1) [],
    ],
    Data [
        BYTE OFFSET(0) NUMBITS(8) [],
        READ OFFSET(8) NUMBITS(1) [],
        STOP OFFSET(9) NUMBITS(1) [],
    ],
    Events [ABORT 6, STOP 9],
    Enable [ON 0],
    Abort [ADDRESS 0, DATA 3, ARBITRATION 12],
];

/// Why a transaction failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Nothing acknowledged the address, or a byte.
    #[error("{0}")]
    NoAcknowledge(NoAcknowledgeSource),
    /// Something else pulled the data line low. The next transaction clears the bus first.
    #[error("the data line is held low")]
    ArbitrationLoss,
    /// It did not end in time, as when the clock line is held low. Likewise.
    #[error("the transaction did not end")]
    Stuck,
    /// It has no bytes, and the controller cannot send an address alone.
    #[error("the transaction has no bytes")]
    Empty,
}

impl i2c::Error for Error {
    fn kind(&self) -> ErrorKind {
        match *self {
            Self::NoAcknowledge(source) => ErrorKind::NoAcknowledge(source),
            Self::ArbitrationLoss => ErrorKind::ArbitrationLoss,
            Self::Stuck => ErrorKind::Bus,
            Self::Empty => ErrorKind::Other,
        }
    }
}

/// The pins that the board gives to a controller.
pub struct Wires {
    /// The data line.
    pub sda: Pin,
    /// The clock line.
    pub scl: Pin,
}

impl Wires {
    /// Clocks until a device that was cut off lets go of the data line, and then sends a stop.
    fn clear(&mut self) {
        // With its level at 0, a pin that is driven or not acts as an open drain.
        fn set(pin: &mut Pin, high: bool) {
            pin.set_level(false);
            pin.set_driven(!high);
            timer::sleep(CLEARING_PAUSE);
        }
        self.sda.borrowed(|sda| {
            if sda.is_high() {
                return;
            }
            self.scl.borrowed(|scl| {
                for _ in 0..CLEARING_CLOCKS {
                    set(scl, false);
                    set(scl, true);
                    if sda.is_high() {
                        break;
                    }
                }
                // A start and a stop, with no further clock for the device to go on at.
                set(sda, false);
                set(sda, true);
            });
        });
    }
}

/// One of the two controllers.
pub struct I2c {
    base: usize,
    module: Module,
    wires: Wires,
    /// The address that the controller is set to, while its last transaction has gone well.
    target: Option<u8>,
    needs_restart: bool,
    /// Of the transaction under way: commands queued, reads among them, and bytes taken.
    queued: usize,
    asked: usize,
    received: usize,
}

impl I2c {
    /// Takes I2C0. The bus is left alone until the first transaction.
    pub fn i2c0(_: I2c0, wires: Wires) -> Self {
        Self::new(0xFFC0_4000, Module::I2c0, wires)
    }

    /// Takes I2C1, likewise.
    pub fn i2c1(_: I2c1, wires: Wires) -> Self {
        Self::new(0xFFC0_5000, Module::I2c1, wires)
    }

    fn new(base: usize, module: Module, wires: Wires) -> Self {
        Self {
            base,
            module,
            wires,
            target: None,
            needs_restart: true,
            queued: 0,
            asked: 0,
            received: 0,
        }
    }

    /// Starts a transaction. It does not wait if the last one had the same `address` and went well.
    pub fn begin(&mut self, address: u8, operations: &[Operation]) -> Result<(), Error> {
        if commands(operations).next().is_none() {
            return Err(Error::Empty);
        }
        // Set until the transaction has ended, in case the caller gives it up.
        if core::mem::replace(&mut self.needs_restart, true) {
            self.restart();
        }
        self.select(address)?;
        self.registers().clear_events.get();
        (self.queued, self.asked, self.received) = (0, 0, 0);
        self.queue(operations);
        Ok(())
    }

    /// Moves the transaction on, and fills the buffers of the same `operations` as bytes arrive.
    pub fn poll(&mut self, operations: &mut [Operation]) -> Poll<Result<(), Error>> {
        let events = self.registers().events.extract();
        let outcome = if events.is_set(Events::ABORT) {
            Err(self.abort_cause())
        } else {
            self.receive(operations);
            if !events.is_set(Events::STOP) {
                self.queue(operations);
                return Poll::Pending;
            }
            // A stop that came early is a glitch on the wires.
            let is_whole = self.queued == length(operations) && self.received == self.asked;
            is_whole.then_some(()).ok_or(Error::Stuck)
        };
        self.needs_restart = matches!(outcome, Err(Error::ArbitrationLoss | Error::Stuck));
        self.target.take_if(|_| outcome.is_err());
        Poll::Ready(outcome)
    }

    /// The same, but sleeps until it has ended.
    pub fn finish(&mut self, operations: &mut [Operation]) -> Result<(), Error> {
        let timeout = BYTE_TIMEOUT * (length(operations) as u32 + 1);
        let mut outcome = Poll::Pending;
        // A timeout leaves the outcome pending.
        let _ = timer::poll_until(timeout, BYTE_TIME, || {
            outcome = self.poll(operations);
            outcome.is_ready()
        });
        match outcome {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => Err(Error::Stuck),
        }
    }

    /// Resets the controller, frees the bus of whatever a reset or a fault left, and sets up.
    fn restart(&mut self) {
        self.target = None;
        self.module.hold();
        timer::sleep(RESET_TIME);
        self.wires.clear();
        self.module.release();
        timer::sleep(RESET_TIME);

        let registers = self.registers();
        let master = Control::MASTER::SET + Control::NO_SLAVE::SET;
        let fast = Control::SPEED::Fast + Control::RESTART::SET;
        registers.control.write(master + fast);
        registers.high_count.set(HIGH_TICKS);
        registers.low_count.set(LOW_TICKS);
        registers.data_hold.set(HOLD_TICKS);
        registers.interrupt_mask.set(0);
    }

    /// The address can change only while the controller is off, which also empties the FIFOs.
    fn select(&mut self, address: u8) -> Result<(), Error> {
        if self.target == Some(address) {
            return Ok(());
        }
        self.target = None;
        let registers = self.registers();
        registers.enable.write(Enable::ON::CLEAR);
        let is_off = || !registers.enable_status.is_set(Enable::ON);
        timer::spin_until(BYTE_TIMEOUT, is_off).map_err(|_| Error::Stuck)?;
        registers.target.set(address.into());
        registers.enable.write(Enable::ON::SET);
        self.target = Some(address);
        Ok(())
    }

    /// Queues as many commands as both FIFOs have room for.
    fn queue(&mut self, operations: &[Operation]) {
        let (registers, total) = (self.registers(), length(operations));
        let room = FIFO_ENTRIES.saturating_sub(registers.transmit_level.get() as usize);
        for command in commands(operations).skip(self.queued).take(room) {
            let fields = match command {
                Some(byte) => Data::BYTE.val(byte.into()),
                None if self.asked - self.received == FIFO_ENTRIES => return,
                None => Data::READ::SET,
            };
            self.queued += 1;
            self.asked += usize::from(command.is_none());
            let stop = Data::STOP.val((self.queued == total).into());
            registers.data.write(fields + stop);
        }
    }

    fn receive(&mut self, operations: &mut [Operation]) {
        let registers = self.registers();
        let level = registers.receive_level.get() as usize;
        let places = operations.iter_mut().flat_map(|operation| match operation {
            Operation::Read(bytes) => &mut **bytes,
            Operation::Write(_) => &mut [],
        });
        for place in places.skip(self.received).take(level) {
            *place = registers.data.read(Data::BYTE) as u8;
            self.received += 1;
        }
    }

    fn abort_cause(&self) -> Error {
        let cause = self.registers().abort_cause.extract();
        if cause.is_set(Abort::ARBITRATION) {
            Error::ArbitrationLoss
        } else if cause.is_set(Abort::ADDRESS) {
            Error::NoAcknowledge(NoAcknowledgeSource::Address)
        } else if cause.is_set(Abort::DATA) {
            Error::NoAcknowledge(NoAcknowledgeSource::Data)
        } else {
            Error::Stuck
        }
    }

    fn registers(&self) -> &'static Registers {
        // SAFETY: Its maker gave it the address of a controller.
        unsafe { registers_at(self.base) }
    }
}

/// Each byte to write, or `None` for one to read.
fn commands<'a>(operations: &'a [Operation]) -> impl Iterator<Item = Option<u8>> + 'a {
    operations.iter().flat_map(|operation| {
        let (written, reads) = match operation {
            Operation::Write(bytes) => (*bytes, 0),
            Operation::Read(bytes) => (&[][..], bytes.len()),
        };
        (written.iter().copied().map(Some)).chain(core::iter::repeat_n(None, reads))
    })
}

fn length(operations: &[Operation]) -> usize {
    let bytes = |operation: &Operation| match operation {
        Operation::Read(bytes) => bytes.len(),
        Operation::Write(bytes) => bytes.len(),
    };
    operations.iter().map(bytes).sum()
}

impl ErrorType for I2c {
    type Error = Error;
}

impl i2c::I2c for I2c {
    fn transaction(&mut self, address: u8, operations: &mut [Operation]) -> Result<(), Error> {
        self.begin(address, operations)?;
        self.finish(operations)
    }
}

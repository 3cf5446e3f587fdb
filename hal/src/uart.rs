//! UART0, a 16550 with 128-byte FIFOs, at 115200 8N1 and driven by interrupts.

use core::time::Duration;

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write, WriteReady};
use heapless::Deque;
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::registers::{Aliased, ReadOnly, ReadWrite};
use tock_registers::{register_bitfields, register_structs};

use crate::interrupt::{self, Handler, Source};
use crate::peripherals::Uart0;
use crate::registers::registers_at;
use crate::reset::Module;
use crate::sync::Shared;
use crate::timer;

const BASE: usize = 0xFFC0_2000;
const CLOCK_HZ: u32 = 100_000_000;
const BAUD: u32 = 115_200;
/// 54, which gives 115,741 baud: 0.5% fast, where 8N1 tolerates about 4%.
const DIVISOR: u32 = (CLOCK_HZ + 8 * BAUD) / (16 * BAUD);
const FIFO_BYTES: usize = 128;
/// A full FIFO drains in 11 ms.
const FIFO_TIMEOUT: Duration = Duration::from_millis(50);
/// 1.4 s of output.
const TRANSMIT_BYTES: usize = 16 * 1024;
const TRANSMIT_TIMEOUT: Duration = Duration::from_secs(2);
/// There is no flow control, so this is how long the program may look away: 5.7 s.
const RECEIVE_BYTES: usize = 64 * 1024;
const RECEIVE_TIMEOUT: Duration = Duration::from_secs(60);

register_structs! {
    Registers {
        /// The divisor's low byte while the latch is open.
        (0x00 => data: ReadWrite<u32>),
        /// The divisor's high byte while the latch is open.
        (0x04 => enable: ReadWrite<u32, Enable::Register>),
        (0x08 => cause_and_fifo: Aliased<u32, Cause::Register, Fifo::Register>),
        (0x0C => line_control: ReadWrite<u32, LineControl::Register>),
        (0x10 => _reserved0),
        (0x14 => line_status: ReadOnly<u32, LineStatus::Register>),
        (0x18 => _reserved1),
        (0x7C => status: ReadOnly<u32>),
        (0x80 => @END),
    }
}

register_bitfields![u32,
    Enable [RECEIVE 0, TRANSMIT 1, LINE 2],
    Cause [ID OFFSET(0) NUMBITS(4) [Busy = 0x7, Timeout = 0xC]],
    Fifo [ENABLE 0, FLUSH_RECEIVE 1, FLUSH_TRANSMIT 2],
    LineControl [
        LENGTH OFFSET(0) NUMBITS(2) [EightBits = 3],
        DIVISOR_LATCH OFFSET(7) NUMBITS(1) [],
    ],
    LineStatus [DATA 0, OVERRUN 1, PARITY 2, FRAMING 3, BREAK 4, FIFO_EMPTY 5, IDLE 6],
];

static INBOX: Shared<Deque<Received, RECEIVE_BYTES>> = Shared::new(Deque::new());
static OUTBOX: Shared<Deque<u8, TRANSMIT_BYTES>> = Shared::new(Deque::new());

fn registers() -> &'static Registers {
    // SAFETY: this is UART0's address.
    unsafe { registers_at(BASE) }
}

/// What came down the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// A byte, intact.
    Byte(u8),
    /// One or more bytes were damaged or dropped here.
    Lost,
}

/// Why bytes did not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Bytes were damaged or dropped at this point. Reading may go on.
    #[error("received bytes were lost")]
    Lost,
    /// Nothing arrived for a minute, or nothing leaves.
    #[error("timed out")]
    TimedOut,
}

impl embedded_io::Error for Error {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Lost => ErrorKind::InvalidData,
            Self::TimedOut => ErrorKind::TimedOut,
        }
    }
}

// SAFETY: this is its number, and `Peripherals::take` makes the only one.
unsafe impl Source for Uart0 {
    const ID: u8 = 194;
}

/// The UART, with a queue in each direction.
pub struct Uart(Uart0);

impl Uart {
    /// Sets it up and starts receiving.
    pub fn new(mut uart: Uart0) -> Self {
        Module::Uart0.release();
        // The preloader's last line may still be on its way out.
        let _ = timer::poll_until(FIFO_TIMEOUT, Duration::from_millis(1), is_line_idle);
        configure();
        (registers().enable).write(Enable::RECEIVE::SET + Enable::LINE::SET);
        interrupt::bind::<_, Self>(&mut uart);
        Self(uart)
    }

    /// Takes the oldest thing received, without waiting.
    pub fn receive(&mut self) -> Option<Received> {
        INBOX.with(Deque::pop_front)
    }

    /// Whether [`receive`](Self::receive) has something to give.
    pub fn has_received(&self) -> bool {
        !INBOX.with(|inbox| inbox.is_empty())
    }

    /// How many bytes can be written without waiting.
    pub fn room(&self) -> usize {
        OUTBOX.with(|outbox| outbox.capacity() - outbox.len())
    }
}

impl ErrorType for Uart {
    type Error = Error;
}

impl Read for Uart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        let is_ready = || buffer.is_empty() || self.has_received();
        timer::wait_until(RECEIVE_TIMEOUT, is_ready).map_err(|_| Error::TimedOut)?;
        INBOX.with(|inbox| {
            for (count, place) in buffer.iter_mut().enumerate() {
                match inbox.front() {
                    Some(&Received::Byte(byte)) => *place = byte,
                    Some(Received::Lost) if count == 0 => {
                        inbox.pop_front();
                        return Err(Error::Lost);
                    }
                    _ => return Ok(count),
                }
                inbox.pop_front();
            }
            Ok(buffer.len())
        })
    }
}

impl ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, Error> {
        Ok(self.has_received())
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        if self.room() == 0 {
            timer::wait_until(FIFO_TIMEOUT, || self.room() > 0).map_err(|_| Error::TimedOut)?;
        }
        Ok(OUTBOX.with(|outbox| {
            // No more than a FIFO's worth, which keeps the critical section short.
            let count = (bytes.len().min(FIFO_BYTES)).min(outbox.capacity() - outbox.len());
            if outbox.is_empty() {
                let all = Enable::RECEIVE::SET + Enable::TRANSMIT::SET + Enable::LINE::SET;
                registers().enable.write(all);
            }
            outbox.extend(&bytes[..count]);
            count
        }))
    }

    /// Waits until everything queued has left the wire.
    fn flush(&mut self) -> Result<(), Error> {
        let is_sent = || self.room() == TRANSMIT_BYTES && is_line_idle();
        timer::poll_until(TRANSMIT_TIMEOUT, Duration::from_millis(1), is_sent)
            .map_err(|_| Error::TimedOut)
    }
}

impl WriteReady for Uart {
    fn write_ready(&mut self) -> Result<bool, Error> {
        Ok(self.room() > 0)
    }
}

impl Handler<Uart0> for Uart {
    fn on_interrupt() {
        move_bytes();
    }
}

fn configure() {
    let uart = registers();
    uart.line_control
        .write(LineControl::DIVISOR_LATCH::SET + LineControl::LENGTH::EightBits);
    uart.data.set(DIVISOR & 0xFF);
    uart.enable.set(DIVISOR >> 8);
    uart.line_control.write(LineControl::LENGTH::EightBits);
    uart.cause_and_fifo
        .write(Fifo::ENABLE::SET + Fifo::FLUSH_RECEIVE::SET + Fifo::FLUSH_TRANSMIT::SET);
}

fn is_line_idle() -> bool {
    registers().line_status.is_set(LineStatus::IDLE)
}

/// Adds to the end of the queue, whose last place is kept for a mark of loss.
fn keep(inbox: &mut Deque<Received, RECEIVE_BYTES>, received: Received) {
    let has_room = inbox.len() + 1 < RECEIVE_BYTES;
    let received = if has_room { received } else { Received::Lost };
    if received != Received::Lost || inbox.back() != Some(&Received::Lost) {
        let _ = inbox.push_back(received);
    }
}

/// Moves bytes between the FIFOs and the queues.
fn move_bytes() {
    let uart = registers();
    let cause = uart.cause_and_fifo.extract();
    let mut status = uart.line_status.extract();
    // Two quirks of DesignWare UARTs, each cleared by a read.
    if cause.matches_all(Cause::ID::Busy) {
        uart.status.get();
    } else if cause.matches_all(Cause::ID::Timeout) && !status.is_set(LineStatus::DATA) {
        uart.data.get();
    }

    INBOX.with(|inbox| {
        let mut overrun = status.is_set(LineStatus::OVERRUN);
        for _ in 0..2 * FIFO_BYTES {
            if !status.is_set(LineStatus::DATA) {
                break;
            }
            let byte = uart.data.get() as u8;
            let damaged = status.is_set(LineStatus::PARITY)
                || status.is_set(LineStatus::FRAMING)
                || status.is_set(LineStatus::BREAK);
            keep(
                inbox,
                if damaged {
                    Received::Lost
                } else {
                    Received::Byte(byte)
                },
            );
            status = uart.line_status.extract();
            overrun |= status.is_set(LineStatus::OVERRUN);
        }
        // An overrun loses what came after the bytes in the FIFO.
        if overrun {
            keep(inbox, Received::Lost);
        }
    });

    if status.is_set(LineStatus::FIFO_EMPTY) {
        OUTBOX.with(|outbox| {
            if outbox.is_empty() {
                uart.enable.write(Enable::RECEIVE::SET + Enable::LINE::SET);
            }
            for byte in core::iter::from_fn(|| outbox.pop_front()).take(FIFO_BYTES) {
                uart.data.set(byte.into());
            }
        });
    }
}

/// Sends a last line ahead of the queue, with no interrupt or lock.
pub(crate) fn write_last_words(line: &str) {
    let uart = registers();
    for part in ["\r\n", line, "\r\n"] {
        for chunk in part.as_bytes().chunks(FIFO_BYTES) {
            let _ = timer::spin_until(FIFO_TIMEOUT, is_line_idle);
            chunk.iter().for_each(|&byte| uart.data.set(byte.into()));
        }
    }
    let _ = timer::spin_until(FIFO_TIMEOUT, is_line_idle);
}

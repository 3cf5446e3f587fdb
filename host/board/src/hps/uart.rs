//! UART0, a 16550 with 128-byte FIFOs (Cyclone V HPS manual, "UART Controller").

use std::collections::VecDeque;

use super::peripheral::{Context, Peripheral};
use super::storage::{Layout, Storage};
use crate::bits::{bit, field, flag};
use crate::parts::terminal::{BITS_PER_FRAME, TERMINAL_BAUD, TERMINAL_FRAME, Terminal};
use crate::ram::Ram;
use crate::time::{Cycles, L4_TICK, NEVER, SECOND};
use crate::{Refusal, Violation};

const DATA: u32 = 0x00;
const INTERRUPT_ENABLE: u32 = 0x04;
/// Interrupt identity when read, FIFO control when written.
const IDENTITY_AND_FIFO: u32 = 0x08;
const LINE_CONTROL: u32 = 0x0C;
const MODEM_CONTROL: u32 = 0x10;
const LINE_STATUS: u32 = 0x14;
const MODEM_STATUS: u32 = 0x18;
const SCRATCH: u32 = 0x1C;
/// Sixteen copies of `DATA`, for bursts.
const FIRST_SHADOW: u32 = 0x30;
const LAST_SHADOW: u32 = 0x6C;
/// The first of three that let a test get at the far ends of the FIFOs.
const FIFO_ACCESS: u32 = 0x70;
const STATUS: u32 = 0x7C;
const TRANSMIT_LEVEL: u32 = 0x80;
const RECEIVE_LEVEL: u32 = 0x84;
const SOFTWARE_RESET: u32 = 0x88;
const HALT_TRANSMITTER: u32 = 0xA4;
const DMA_ACKNOWLEDGE: u32 = 0xA8;

/// Registers that show one field of another: their offset, then its register, top and bottom bit.
const FIELDS: [(u32, (u32, u32, u32)); 6] = [
    (0x8C, (MODEM_CONTROL, 1, 1)),
    (0x90, (LINE_CONTROL, 6, 6)),
    (0x94, (IDENTITY_AND_FIFO, 3, 3)),
    (0x98, (IDENTITY_AND_FIFO, 0, 0)),
    (0x9C, (IDENTITY_AND_FIFO, 7, 6)),
    (0xA0, (IDENTITY_AND_FIFO, 5, 4)),
];

static LAYOUT: Layout = Layout {
    offsets: &[
        SCRATCH..=SCRATCH,
        FIFO_ACCESS..=FIFO_ACCESS + 8,
        HALT_TRANSMITTER..=DMA_ACKNOWLEDGE,
    ],
    initial: &[],
    // Its build options, its version and its type.
    constants: &[
        (0xF4, 0x0037_3F32),
        (0xF8, 0x3331_312A),
        (0xFC, 0x4457_0110),
    ],
};

const ENABLE_RECEIVED: u32 = 0;
const ENABLE_TRANSMIT_EMPTY: u32 = 1;
const ENABLE_LINE_STATUS: u32 = 2;
const PROGRAMMABLE_THRESHOLD: u32 = 7;

const CAUSE_NONE: u32 = 0x1;
const CAUSE_TRANSMIT_EMPTY: u32 = 0x2;
const CAUSE_RECEIVED: u32 = 0x4;
const CAUSE_LINE_STATUS: u32 = 0x6;
const CAUSE_TIMEOUT: u32 = 0xC;
const FIFOS_ENABLED: u32 = 0xC0;

const FIFO_ENABLE: u32 = 0;
const FLUSH_RECEIVER: u32 = 1;
const FLUSH_TRANSMITTER: u32 = 2;
const DIVISOR_LATCH: u32 = 7;
const LOOPBACK: u32 = 4;

const FIFO_BYTES: usize = 128;
const RECEIVE_TRIGGERS: [usize; 4] = [1, FIFO_BYTES / 4, FIFO_BYTES / 2, FIFO_BYTES - 2];
const TRANSMIT_TRIGGERS: [usize; 4] = [0, 2, FIFO_BYTES / 4, FIFO_BYTES / 2];
const FORMAT_8N1: u32 = 0b00_0011;
const TICKS_PER_BIT: Cycles = 16;
/// A receiver tolerates about this mismatch, in per cent.
const BAUD_TOLERANCE: u64 = 3;
/// Bytes below the trigger level interrupt after four quiet frames.
const RECEIVE_TIMEOUT: Cycles = 4 * TERMINAL_FRAME;

struct Others(Storage);

impl Default for Others {
    fn default() -> Self {
        Self(Storage::new(&LAYOUT))
    }
}

#[derive(Default)]
pub(crate) struct Uart {
    pub terminal: Terminal,
    divisor: [u8; 2],
    interrupt_enable: u32,
    fifo_control: u32,
    line_control: u32,
    modem_control: u32,
    others: Others,
    received: VecDeque<u8>,
    overrun: bool,
    timeout_at: Option<Cycles>,
    timed_out: bool,
    to_transmit: VecDeque<u8>,
    /// The byte on the wire, and when its stop bit ends.
    shifting: Option<(u8, Cycles)>,
    became_empty: bool,
}

impl Uart {
    /// Whether nothing is on its way in either direction.
    pub fn idle(&self) -> bool {
        !self.terminal.is_typing() && self.received.is_empty() && self.shifting.is_none()
    }

    /// Delivers what is waiting to be sent, as the UART of a hung board still would.
    pub fn finish_transmitting(&mut self) {
        let on_the_wire = self.shifting.take().map(|(byte, _)| byte);
        self.terminal.shown.extend(on_the_wire);
        self.terminal.shown.extend(self.to_transmit.drain(..));
    }

    fn fifos_enabled(&self) -> bool {
        bit(self.fifo_control, FIFO_ENABLE)
    }

    fn depth(&self) -> usize {
        if self.fifos_enabled() { FIFO_BYTES } else { 1 }
    }

    fn divisor_latched(&self) -> bool {
        bit(self.line_control, DIVISOR_LATCH)
    }

    fn bit_time(&self) -> Cycles {
        L4_TICK * TICKS_PER_BIT * Cycles::from(u16::from_le_bytes(self.divisor))
    }

    /// Fails, describing the settings, if the terminal could not understand them.
    fn check_line(&self) -> Result<(), Violation> {
        let baud = SECOND.checked_div(self.bit_time()).unwrap_or(0);
        let format = field(self.line_control, 5, 0);
        if format == FORMAT_8N1
            && baud.abs_diff(TERMINAL_BAUD) * 100 <= BAUD_TOLERANCE * TERMINAL_BAUD
        {
            return Ok(());
        }
        let data_bits = 5 + field(format, 1, 0);
        let stop_bits = 1 + field(format, 2, 2);
        let parity = ['N', 'O', 'N', 'E'][field(format, 4, 3) as usize];
        let settings = format!("{baud} {data_bits}{parity}{stop_bits}");
        Err(Violation::Baud(settings))
    }

    fn cause(&self) -> u32 {
        let enabled = |source| bit(self.interrupt_enable, source);
        let trigger = RECEIVE_TRIGGERS[field(self.fifo_control, 7, 6) as usize].min(self.depth());
        if enabled(ENABLE_LINE_STATUS) && self.overrun {
            CAUSE_LINE_STATUS
        } else if enabled(ENABLE_RECEIVED) && self.received.len() >= trigger {
            CAUSE_RECEIVED
        } else if enabled(ENABLE_RECEIVED) && self.timed_out {
            CAUSE_TIMEOUT
        } else if enabled(ENABLE_TRANSMIT_EMPTY) && self.became_empty {
            CAUSE_TRANSMIT_EMPTY
        } else {
            CAUSE_NONE
        }
    }

    fn restart_timeout(&mut self, now: Cycles) {
        self.timed_out = false;
        self.timeout_at = (!self.received.is_empty()).then_some(now + RECEIVE_TIMEOUT);
    }

    fn receive(&mut self, byte: u8, now: Cycles) -> Result<(), Violation> {
        // In reset, or while its divisor is being changed, the UART has no clock to sample with.
        if self.bit_time() == 0 || self.divisor_latched() {
            return Ok(());
        }
        self.check_line()?;
        if self.received.len() < self.depth() {
            self.received.push_back(byte);
        } else {
            self.overrun = true;
        }
        self.restart_timeout(now);
        Ok(())
    }

    fn transmit(&mut self, byte: u8, now: Cycles) -> Result<(), Refusal> {
        self.check_line()
            .map_err(|wrong| Refusal::misuse(wrong.to_string()))?;
        if self.to_transmit.len() >= self.depth() {
            return Err(Refusal::misuse(
                "the transmit FIFO is full, so the byte would be lost",
            ));
        }
        self.to_transmit.push_back(byte);
        self.became_empty = false;
        if self.shifting.is_none() {
            self.shift_next(now);
        }
        Ok(())
    }

    fn shift_next(&mut self, now: Cycles) {
        let end = now + BITS_PER_FRAME * self.bit_time();
        let is_halted = bit(self.others.0.get(HALT_TRANSMITTER), 0);
        let next = self.to_transmit.pop_front_if(|_| !is_halted);
        self.shifting = next.map(|byte| (byte, end));
        self.became_empty |= self.shifting.is_some() && self.is_running_dry();
    }

    fn has_threshold(&self) -> bool {
        self.fifos_enabled() && bit(self.interrupt_enable, PROGRAMMABLE_THRESHOLD)
    }

    fn is_running_dry(&self) -> bool {
        let trigger = TRANSMIT_TRIGGERS[field(self.fifo_control, 5, 4) as usize];
        self.to_transmit.len() <= usize::from(self.has_threshold()) * trigger
    }

    /// The register, its value, and the top and bottom bit of the field that `offset` shows.
    fn shown_field(&self, offset: u32) -> Option<(u32, u32, u32, u32)> {
        let (_, (register, high, low)) = FIELDS.into_iter().find(|&(own, _)| own == offset)?;
        let value = match register {
            MODEM_CONTROL => self.modem_control,
            LINE_CONTROL => self.line_control,
            _ => self.fifo_control,
        };
        Some((register, value, high, low))
    }

    fn control_fifos(&mut self, value: u32, now: Cycles) {
        let switched = bit(value ^ self.fifo_control, FIFO_ENABLE);
        if switched || bit(value, FLUSH_RECEIVER) {
            self.received.clear();
            self.restart_timeout(now);
        }
        if switched || bit(value, FLUSH_TRANSMITTER) {
            self.became_empty |= !self.to_transmit.is_empty();
            self.to_transmit.clear();
        }
        self.fifo_control = value & !(1 << FLUSH_RECEIVER | 1 << FLUSH_TRANSMITTER);
    }

    fn take_line_status(&mut self) -> u32 {
        const DATA_READY: u32 = 1 << 0;
        const OVERRUN: u32 = 1 << 1;
        const HOLDING_EMPTY: u32 = 1 << 5;
        const TRANSMITTER_EMPTY: u32 = 1 << 6;
        // With a threshold the bit means the opposite, that the FIFO is full.
        let holding = if self.has_threshold() { FIFO_BYTES } else { 0 };
        flag(!self.received.is_empty(), DATA_READY)
            | flag(std::mem::take(&mut self.overrun), OVERRUN)
            | flag(self.to_transmit.len() == holding, HOLDING_EMPTY)
            | flag(
                self.shifting.is_none() && self.to_transmit.is_empty(),
                TRANSMITTER_EMPTY,
            )
    }

    fn status(&self) -> u32 {
        const TRANSMIT_NOT_FULL: u32 = 1 << 1;
        const TRANSMIT_EMPTY: u32 = 1 << 2;
        const RECEIVE_NOT_EMPTY: u32 = 1 << 3;
        const RECEIVE_FULL: u32 = 1 << 4;
        flag(self.to_transmit.len() < self.depth(), TRANSMIT_NOT_FULL)
            | flag(self.to_transmit.is_empty(), TRANSMIT_EMPTY)
            | flag(!self.received.is_empty(), RECEIVE_NOT_EMPTY)
            | flag(self.received.len() == self.depth(), RECEIVE_FULL)
    }
}

impl Peripheral for Uart {
    fn read(&mut self, offset: u32, context: Context) -> Result<u32, Refusal> {
        Ok(match offset {
            DATA | INTERRUPT_ENABLE if self.divisor_latched() => {
                self.divisor[offset as usize / 4].into()
            }
            DATA | FIRST_SHADOW..=LAST_SHADOW => {
                let byte = self.received.pop_front().unwrap_or(0);
                self.restart_timeout(context.now);
                byte.into()
            }
            INTERRUPT_ENABLE => self.interrupt_enable,
            IDENTITY_AND_FIFO => {
                let cause = self.cause();
                self.became_empty &= cause != CAUSE_TRANSMIT_EMPTY;
                cause | flag(self.fifos_enabled(), FIFOS_ENABLED)
            }
            LINE_CONTROL => self.line_control,
            MODEM_CONTROL => self.modem_control,
            LINE_STATUS => self.take_line_status(),
            MODEM_STATUS => 0,
            STATUS => self.status(),
            TRANSMIT_LEVEL => self.to_transmit.len() as u32,
            RECEIVE_LEVEL => self.received.len() as u32,
            SOFTWARE_RESET => 0,
            _ => match self.shown_field(offset) {
                Some((_, value, high, low)) => field(value, high, low),
                None => self.others.0.load(offset)?,
            },
        })
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        let value = field(value, 7, 0);
        match offset {
            DATA | INTERRUPT_ENABLE if self.divisor_latched() => {
                self.divisor[offset as usize / 4] = value as u8;
            }
            DATA | FIRST_SHADOW..=LAST_SHADOW => self.transmit(value as u8, context.now)?,
            INTERRUPT_ENABLE => {
                let before = std::mem::replace(&mut self.interrupt_enable, value);
                if bit(value & !before, ENABLE_TRANSMIT_EMPTY) {
                    self.became_empty = self.is_running_dry();
                }
            }
            IDENTITY_AND_FIFO => self.control_fifos(value, context.now),
            LINE_CONTROL => self.line_control = value,
            MODEM_CONTROL => self.modem_control = value,
            SOFTWARE_RESET if bit(value, 0) => self.reset(),
            SOFTWARE_RESET => self.control_fifos(self.fifo_control | value, context.now),
            FIFO_ACCESS if bit(value, 0) => {
                return Err(Refusal::misuse("the FIFOs' test mode is not modelled"));
            }
            HALT_TRANSMITTER => {
                self.others.0.set(offset, value);
                if self.shifting.is_none() {
                    self.shift_next(context.now);
                }
            }
            LINE_STATUS | MODEM_STATUS | STATUS | TRANSMIT_LEVEL | RECEIVE_LEVEL => {
                return Err(Refusal::ReadOnly);
            }
            _ => match self.shown_field(offset) {
                Some((register, whole, high, low)) => {
                    let changes = field(value ^ whole >> low, high - low, 0) << low;
                    self.write(register, whole ^ changes, context)?;
                }
                None => self.others.0.store(offset, value)?,
            },
        }
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self {
            terminal: std::mem::take(&mut self.terminal),
            ..Self::default()
        };
    }

    fn takes_narrow_access(&self, offset: u32) -> bool {
        offset.is_multiple_of(4)
    }

    fn next_event(&self) -> Cycles {
        let sent = self.shifting.map_or(NEVER, |(_, end)| end);
        let timeout = self.timeout_at.unwrap_or(NEVER);
        self.terminal.next_arrival().min(sent).min(timeout)
    }

    fn handle_event(&mut self, now: Cycles, _: &mut Ram) -> Result<(), Violation> {
        if let Some((byte, _)) = self.shifting.filter(|&(_, end)| end <= now) {
            if bit(self.modem_control, LOOPBACK) {
                self.receive(byte, now)?;
            } else {
                self.terminal.shown.push(byte);
            }
            self.shift_next(now);
        }
        if self.timeout_at.take_if(|at| *at <= now).is_some() {
            self.timed_out = true;
        }
        if let Some(byte) = self.terminal.take_arrived(now) {
            self.receive(byte, now)?;
        }
        Ok(())
    }

    fn irq(&self, _: usize) -> bool {
        self.cause() != CAUSE_NONE
    }
}

//! The SD/MMC controller (Cyclone V HPS manual, "SD/MMC Controller"), and its slot.

mod dma;
mod registers;
mod transfer;

use std::collections::VecDeque;

use self::registers::*;
use self::transfer::{FIFO_BYTES, Transfer};
use super::peripheral::{Context, Peripheral};
use super::storage::Storage;
use crate::bits::{bit, field, flag};
use crate::parts::{Response, SdCard};
use crate::ram::Ram;
use crate::time::{Cycles, NEVER, SECOND};
use crate::{Refusal, Violation};

/// The controller's 50 MHz clock, before its divider.
const SOURCE_PERIOD: Cycles = SECOND / 50_000_000;
/// A command, the card's pause, and a short response.
const COMMAND_CLOCKS: Cycles = 48 + 8 + 48;

/// A command on the wires.
struct Command {
    bits: u32,
    argument: u32,
    due: Cycles,
    transfer: Option<Transfer>,
}

pub(crate) struct Sdmmc {
    pub slot: Option<SdCard>,
    registers: Storage,
    /// The card's clock as of the last update command; 0 while it is stopped.
    clock_period: Cycles,
    events: u32,
    fifo: VecDeque<u8>,
    command: Option<Command>,
    transfer: Option<Transfer>,
}

impl Default for Sdmmc {
    fn default() -> Self {
        Self {
            slot: None,
            registers: Storage::new(&LAYOUT),
            clock_period: 0,
            events: 0,
            fifo: VecDeque::new(),
            command: None,
            transfer: None,
        }
    }
}

impl Sdmmc {
    fn fifo_status(&self) -> u32 {
        let words = self.fifo.len() as u32 / 4;
        let marks = self.registers.get(FIFO_THRESHOLDS);
        flag(words > field(marks, 27, 16), FIFO_ABOVE_RECEIVE_MARK)
            | flag(words <= field(marks, 11, 0), FIFO_AT_TRANSMIT_MARK)
            | flag(words == 0, FIFO_EMPTY)
            | flag(self.fifo.len() == FIFO_BYTES, FIFO_FULL)
            | words << FIFO_COUNT_SHIFT
    }

    /// Asks for the FIFO to be served, if a transfer has taken it past a watermark.
    fn check_watermarks(&mut self) {
        let status = self.fifo_status();
        self.events |= match &self.transfer {
            Some(transfer) if transfer.writes => {
                let more_to_come = transfer.bytes_left > self.fifo.len();
                flag(
                    more_to_come && status & FIFO_AT_TRANSMIT_MARK != 0,
                    TRANSMIT_READY,
                )
            }
            Some(_) => flag(status & FIFO_ABOVE_RECEIVE_MARK != 0, RECEIVE_READY),
            None => 0,
        };
    }

    fn control(&mut self, value: u32) {
        if bit(value, RESET_CONTROLLER) {
            (self.command, self.transfer) = (None, None);
        }
        if bit(value, RESET_FIFO) {
            self.fifo.clear();
        }
        let resets = 1 << RESET_CONTROLLER | 1 << RESET_FIFO | 1 << RESET_DMA;
        self.registers.set(CONTROL, value & !resets);
    }

    fn update_clock(&mut self) {
        let divider = Cycles::from(field(self.registers.get(CLOCK_DIVIDER), 7, 0));
        let enabled = bit(self.registers.get(CLOCK_ENABLE), 0);
        self.clock_period = Cycles::from(enabled) * SOURCE_PERIOD * (2 * divider).max(1);
    }

    fn check_command(&self, bits: u32, now: Cycles) -> Result<(), Refusal> {
        let index = field(bits, 5, 0);
        let limit = (self.slot.as_ref()).map_or(u64::MAX, |card| card.fastest_clock_hz(index));
        let broken = if self.clock_period == 0 {
            "the card's clock is stopped; enable it, then send a clock update command".into()
        } else if SECOND / self.clock_period > limit {
            let rate = SECOND / self.clock_period;
            format!("the card's clock is {rate} Hz, and for CMD{index} it takes {limit} at most")
        } else if !bit(bits, USE_HOLD_REGISTER) {
            "with the drive phase that the preloader sets, commands need use_hold_reg".into()
        } else if (self.slot.as_ref()).is_some_and(|card| card.is_harmed_by(index, now)) {
            "the card is still programming, and CMD0 now may destroy its formats".into()
        } else if self.command.is_some() {
            "the last command is not done yet".into()
        } else if bit(bits, EXPECT_DATA) && self.transfer.is_some() {
            "the last data transfer is not over yet".into()
        } else {
            return Ok(());
        };
        Err(Refusal::Misuse(broken))
    }

    fn start_command(&mut self, bits: u32, now: Cycles) -> Result<(), Refusal> {
        if bit(bits, UPDATE_CLOCK) {
            self.update_clock();
            return Ok(());
        }
        self.check_command(bits, now)?;
        self.command = Some(Command {
            bits,
            argument: self.registers.get(ARGUMENT),
            due: now + COMMAND_CLOCKS * self.clock_period,
            transfer: (bit(bits, EXPECT_DATA).then(|| self.plan_transfer(bits))).transpose()?,
        });
        Ok(())
    }

    fn finish_command(&mut self, command: Command, now: Cycles) {
        let Command { bits, argument, .. } = command;
        let powered = bit(self.registers.get(POWER), 0);
        let response = match &mut self.slot {
            Some(card) if powered => card.command(field(bits, 5, 0), argument, now),
            _ => Response::None,
        };
        let errors = self.take_response(bits, response);
        self.events |= COMMAND_DONE | errors;
        if bit(bits, STOP_TRANSFER) && self.transfer.take().is_some() {
            self.events |= DATA_DONE;
        }
        if command.transfer.is_some() && errors != RESPONSE_TIMEOUT {
            self.transfer = command.transfer;
            self.registers.set(BYTES_ON_WIRES, 0);
            self.registers.set(BYTES_THROUGH_FIFO, 0);
            self.start_block(now + self.slot.as_ref().map_or(0, SdCard::access_time));
        }
    }

    /// Stores the response, and returns what is wrong with it.
    fn take_response(&mut self, bits: u32, response: Response) -> u32 {
        match (response, bit(bits, LONG_RESPONSE)) {
            _ if !bit(bits, EXPECT_RESPONSE) => 0,
            (Response::None, _) => RESPONSE_TIMEOUT,
            (Response::Short(word), false) => {
                self.registers.set(RESPONSE_0, word);
                0
            }
            (Response::Unprotected(word), false) => {
                self.registers.set(RESPONSE_0, word);
                flag(bit(bits, CHECK_CRC), RESPONSE_CRC_ERROR)
            }
            (Response::Long(value), true) => {
                for word in 0..4 {
                    let part = (value >> (32 * word)) as u32;
                    self.registers.set(RESPONSE_0 + 4 * word, part);
                }
                0
            }
            _ => RESPONSE_ERROR,
        }
    }

    fn count(&mut self, counter: u32, bytes: usize) {
        let total = self.registers.get(counter).wrapping_add(bytes as u32);
        self.registers.set(counter, total);
    }

    fn pop_word(&mut self, now: Cycles) -> Result<u32, Refusal> {
        if self.fifo.is_empty() {
            return Err(Refusal::misuse("the FIFO is empty, and was read"));
        }
        self.count(BYTES_THROUGH_FIFO, 4);
        let bytes = std::array::from_fn(|_| self.fifo.pop_front().unwrap_or(0));
        self.start_block(now);
        Ok(u32::from_le_bytes(bytes))
    }

    fn push_word(&mut self, word: u32, now: Cycles) -> Result<(), Refusal> {
        if self.fifo.len() >= FIFO_BYTES {
            return Err(Refusal::misuse("the FIFO is full, and was written"));
        }
        self.count(BYTES_THROUGH_FIFO, 4);
        self.fifo.extend(word.to_le_bytes());
        self.start_block(now);
        Ok(())
    }
}

impl Peripheral for Sdmmc {
    fn read(&mut self, offset: u32, Context { now, .. }: Context) -> Result<u32, Refusal> {
        Ok(match offset {
            MASKED_STATUS => self.events & self.registers.get(INTERRUPT_MASK),
            RAW_STATUS => self.events,
            STATUS => {
                let busy = (self.slot.as_ref()).is_some_and(|card| now < card.busy_until());
                self.fifo_status()
                    | flag(busy, CARD_BUSY)
                    | flag(self.transfer.is_some(), TRANSFER_BUSY)
            }
            POLL_DEMAND => return Err(Refusal::WriteOnly),
            FIFO.. => self.pop_word(now)?,
            _ => self.registers.load(offset)?,
        })
    }

    fn write(&mut self, offset: u32, value: u32, context: Context) -> Result<(), Refusal> {
        match offset {
            CONTROL => self.control(value),
            COMMAND => {
                self.registers.set(COMMAND, value & !(1 << START));
                if bit(value, START) {
                    self.start_command(value, context.now)?;
                }
            }
            RESPONSE_0..=MASKED_STATUS
            | STATUS
            | BYTES_ON_WIRES
            | BYTES_THROUGH_FIFO
            | DMA_DESCRIPTOR
            | DMA_BUFFER => return Err(Refusal::ReadOnly),
            RAW_STATUS => {
                self.events &= !value;
                self.check_watermarks();
            }
            BUS_MODE => self
                .registers
                .set(BUS_MODE, value & !(1 << DMA_SOFTWARE_RESET)),
            POLL_DEMAND => {}
            DMA_STATUS => self
                .registers
                .set(offset, self.registers.get(offset) & !value),
            FIFO.. => self.push_word(value, context.now)?,
            _ => self.registers.store(offset, value)?,
        }
        Ok(())
    }

    fn reset(&mut self) {
        *self = Self {
            slot: self.slot.take(),
            ..Self::default()
        };
    }

    fn next_event(&self) -> Cycles {
        let command = self.command.as_ref().map_or(NEVER, |command| command.due);
        let block = self.transfer.as_ref().and_then(|transfer| transfer.due);
        command.min(block.unwrap_or(NEVER))
    }

    fn handle_event(&mut self, now: Cycles, ram: &mut Ram) -> Result<(), Violation> {
        if let Some(transfer) = self.transfer.take_if(|transfer| transfer.due == Some(now)) {
            self.finish_block(transfer, now, ram)?;
        }
        if let Some(command) = self.command.take_if(|command| command.due == now) {
            self.finish_command(command, now);
        }
        self.check_watermarks();
        Ok(())
    }

    fn irq(&self, _: usize) -> bool {
        bit(self.registers.get(CONTROL), INTERRUPTS_ENABLED)
            && self.events & self.registers.get(INTERRUPT_MASK) != 0
    }
}

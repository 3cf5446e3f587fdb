//! Blocks on their way between the card and the FIFO or memory.

use super::Sdmmc;
use super::dma::Dma;
use super::registers::*;
use crate::bits::{bit, field, flag};
use crate::parts::{Response, Trouble};
use crate::ram::Ram;
use crate::time::Cycles;
use crate::{Refusal, Violation};

pub(super) const FIFO_BYTES: usize = 4096;
/// The start bit, the CRC and the end bit.
const BLOCK_OVERHEAD_CLOCKS: Cycles = 18;

pub(super) struct Transfer {
    pub writes: bool,
    auto_stop: bool,
    block_bytes: usize,
    pub bytes_left: usize,
    dma: Option<Dma>,
    /// When the block on the wires will have crossed; `None` while it waits for the FIFO.
    pub due: Option<Cycles>,
    /// The card has sent nothing, and `due` is the end of the timeout.
    timing_out: bool,
    /// The clock was stopped in the middle of the next block, which loses a bit of it.
    is_garbled: bool,
}

impl Sdmmc {
    /// The transfer that `command` asks for, once the card has answered it.
    pub(super) fn plan_transfer(&self, command: u32) -> Result<Transfer, Refusal> {
        let block_bytes = self.registers.get(BLOCK_SIZE) as usize;
        let bytes_left = self.registers.get(BYTE_COUNT) as usize;
        let whole = bytes_left > 0 && bytes_left.is_multiple_of(block_bytes);
        if !whole || !block_bytes.is_multiple_of(4) || block_bytes > FIFO_BYTES {
            return Err(Refusal::misuse(
                "only transfers of whole blocks, of whole words, are modelled",
            ));
        }
        let uses_dma = bit(self.registers.get(CONTROL), USE_INTERNAL_DMA);
        if uses_dma && !bit(self.registers.get(BUS_MODE), DMA_ENABLED) {
            return Err(Refusal::misuse(
                "the control register selects the internal DMA, but it is not enabled",
            ));
        }
        Ok(Transfer {
            writes: bit(command, WRITE),
            auto_stop: bit(command, AUTO_STOP),
            block_bytes,
            bytes_left,
            dma: uses_dma.then(|| Dma::new(self.registers.get(DESCRIPTOR_LIST))),
            due: None,
            timing_out: false,
            is_garbled: false,
        })
    }

    fn is_wide(&self) -> bool {
        bit(self.registers.get(BUS_WIDTH), 0)
    }

    /// Starts the next block if the FIFO is ready for it; until then the card's clock is stopped.
    pub(super) fn start_block(&mut self, now: Cycles) {
        let clocks_per_byte = if self.is_wide() { 2 } else { 8 };
        let threshold = self.registers.get(READ_THRESHOLD);
        let room_awaited = flag(bit(threshold, 0), field(threshold, 27, 16)) as usize;
        let Some(transfer) = self.transfer.as_mut().filter(|it| it.due.is_none()) else {
            return;
        };
        let available = if transfer.writes {
            self.fifo.len()
        } else {
            FIFO_BYTES.saturating_sub(self.fifo.len())
        };
        if transfer.dma.is_some() || available >= transfer.block_bytes {
            let start = now.max(self.slot.as_ref().map_or(0, |card| card.busy_until()));
            let clocks = transfer.block_bytes as Cycles * clocks_per_byte + BLOCK_OVERHEAD_CLOCKS;
            transfer.due = Some(start + clocks * self.clock_period);
        } else if !transfer.writes && room_awaited < transfer.block_bytes {
            transfer.is_garbled = true;
        }
    }

    pub(super) fn finish_block(
        &mut self,
        mut transfer: Transfer,
        now: Cycles,
        ram: &mut Ram,
    ) -> Result<(), Violation> {
        if transfer.timing_out {
            self.events |= DATA_TIMEOUT | DATA_DONE;
            return Ok(());
        }
        let outcome = if transfer.writes {
            self.write_block(&mut transfer, now, ram)
        } else {
            self.read_block(&mut transfer, ram)
        };
        transfer.due = None;
        self.count(BYTES_ON_WIRES, transfer.block_bytes);
        match outcome {
            Ok(()) => transfer.bytes_left -= transfer.block_bytes,
            // The controller notes a bad CRC, and carries on to the end.
            Err(Trouble::BadCrc) => {
                self.events |= DATA_CRC_ERROR;
                transfer.bytes_left -= transfer.block_bytes;
            }
            Err(Trouble::Silence) if transfer.writes => {
                self.events |= WRITE_NOT_ACKNOWLEDGED | DATA_DONE;
                return Ok(());
            }
            Err(Trouble::Silence) => {
                let clocks = Cycles::from(field(self.registers.get(TIMEOUT), 31, 8));
                transfer.due = Some(now + (clocks + 1) * self.clock_period);
                transfer.timing_out = true;
            }
            Err(Trouble::Host(violation)) => return Err(violation),
        }
        if transfer.bytes_left == 0 {
            self.finish_transfer(&transfer, now);
        } else {
            self.transfer = Some(transfer);
            self.start_block(now);
        }
        Ok(())
    }

    fn read_block(&mut self, transfer: &mut Transfer, ram: &mut Ram) -> Result<(), Trouble> {
        let (wide, length) = (self.is_wide(), transfer.block_bytes);
        let card = self.slot.as_mut().ok_or(Trouble::Silence)?;
        let is_sound = !std::mem::take(&mut transfer.is_garbled) && card.is_wide() == wide;
        let (bytes, outcome) = match card.send_block() {
            Ok(bytes) if bytes.len() == length && is_sound => (bytes, Ok(())),
            Ok(_) | Err(Trouble::BadCrc) => (vec![u8::MAX; length], Err(Trouble::BadCrc)),
            Err(trouble) => return Err(trouble),
        };
        if let Some(dma) = &mut transfer.dma {
            let mut rest = bytes.as_slice();
            dma.transfer(ram, length, |buffer| {
                buffer.copy_from_slice(&rest[..buffer.len()]);
                rest = &rest[buffer.len()..];
            })
            .map_err(Trouble::Host)?;
        } else {
            self.fifo.extend(bytes);
        }
        outcome
    }

    fn write_block(
        &mut self,
        transfer: &mut Transfer,
        now: Cycles,
        ram: &mut Ram,
    ) -> Result<(), Trouble> {
        let (wide, length) = (self.is_wide(), transfer.block_bytes);
        let mut bytes = Vec::with_capacity(length);
        match &mut transfer.dma {
            Some(dma) => dma
                .transfer(ram, length, |buffer| bytes.extend_from_slice(buffer))
                .map_err(Trouble::Host)?,
            None => bytes.extend(self.fifo.drain(..length.min(self.fifo.len()))),
        }
        let card = self.slot.as_mut().ok_or(Trouble::Silence)?;
        if card.is_wide() != wide {
            return Err(Trouble::BadCrc);
        }
        card.receive_block(&bytes, now)
    }

    fn finish_transfer(&mut self, transfer: &Transfer, now: Cycles) {
        self.events |= DATA_DONE | flag(transfer.auto_stop, AUTO_STOP_DONE);
        if transfer.dma.is_some() {
            let done = if transfer.writes {
                DMA_SENT
            } else {
                DMA_RECEIVED
            };
            let status = self.registers.get(DMA_STATUS);
            self.registers.set(DMA_STATUS, status | done);
        }
        if transfer.auto_stop {
            match self.slot.as_mut().map(|card| card.stop(now)) {
                Some(Response::Short(status)) => self.registers.set(RESPONSE_1, status),
                _ => self.events |= RESPONSE_TIMEOUT,
            }
        }
    }
}

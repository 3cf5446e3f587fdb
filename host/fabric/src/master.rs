//! The HPS's side of the bridges: one load or store of the ARM as one AXI transaction.

use frazil_registers::video::RAM_BYTES;

use crate::axi::{Burst, BurstKind, Request, WriteBeat};
use crate::{Bridge, Error, Fabric};

/// Far longer than any arbitration in the design takes.
pub(crate) const TIMEOUT_CLOCKS: u32 = 1000;
const WORD_BYTES: u32 = 4;

impl Fabric {
    /// Reads `size` bytes (1, 2, 4 or 8) at `offset` in a bridge's window. The clock moves on by as
    /// long as the design takes to answer.
    pub fn read(&mut self, bridge: Bridge, offset: u32, size: usize) -> Result<u64, Error> {
        let burst = self.burst(bridge, offset, size)?;
        let mut request = Request {
            read: Some(burst),
            takes_read_beat: true,
            ..Request::default()
        };
        let (mut value, mut beats) = (0, 0);
        for _ in 0..TIMEOUT_CLOCKS {
            let response = self.drive(bridge, &request)?;
            if response.takes_read {
                request.read = None;
            }
            let Some(beat) = response.read_beat else {
                continue;
            };
            value |= u64::from(beat.data) << (u32::BITS * beats);
            beats += 1;
            if beat.id != burst.id || beat.last != (beats == burst.beats) {
                return Err(Error::WrongAnswer { bridge, offset });
            }
            if beat.last {
                let mask = u64::MAX >> (u64::BITS as usize - 8 * size);
                return Ok(value >> (8 * (offset % WORD_BYTES)) & mask);
            }
        }
        Err(Error::Timeout { bridge, offset })
    }

    /// Writes the low `size` bytes (1, 2, 4 or 8) of `value` at `offset` in a bridge's window, and
    /// waits for the response.
    #[inline]
    pub fn write(
        &mut self,
        bridge: Bridge,
        offset: u32,
        size: usize,
        value: u64,
    ) -> Result<(), Error> {
        let burst = self.burst(bridge, offset, size)?;
        let is_word_for_ram =
            bridge == Bridge::Main && burst.beats == 1 && (offset as usize) < RAM_BYTES;
        if is_word_for_ram && self.store_at_rest(offset, &value.to_le_bytes()[..size]) {
            return Ok(());
        }
        self.write_burst(bridge, burst, value)
    }

    fn write_burst(&mut self, bridge: Bridge, burst: Burst, value: u64) -> Result<(), Error> {
        let offset = burst.address;
        let lane = offset % WORD_BYTES;
        let mut beats = (0..burst.beats).map(|beat| WriteBeat {
            data: ((value >> (u32::BITS * beat)) as u32) << (8 * lane),
            strobes: ((1 << burst.beat_bytes) - 1) << lane,
            last: beat + 1 == burst.beats,
        });
        let mut request = Request {
            write: Some(burst),
            write_beat: beats.next(),
            takes_write_response: true,
            ..Request::default()
        };
        for _ in 0..TIMEOUT_CLOCKS {
            let response = self.drive(bridge, &request)?;
            if response.takes_write {
                request.write = None;
            }
            if response.takes_write_beat {
                request.write_beat = beats.next();
            }
            match response.write_response {
                Some(id) if id == burst.id => return Ok(()),
                Some(_) => return Err(Error::WrongAnswer { bridge, offset }),
                None => {}
            }
        }
        Err(Error::Timeout { bridge, offset })
    }

    #[inline]
    fn burst(&self, bridge: Bridge, offset: u32, size: usize) -> Result<Burst, Error> {
        let beat_bytes = WORD_BYTES.min(size as u32);
        if !matches!(size, 1 | 2 | 4 | 8) || !offset.is_multiple_of(beat_bytes) {
            return Err(Error::Unaligned {
                bridge,
                offset,
                size,
            });
        }
        Ok(Burst {
            // Any ID would do; one that keeps changing shows that the slave repeats it.
            id: (self.clock() % 4096) as u16,
            address: offset,
            beats: size as u32 / beat_bytes,
            beat_bytes,
            kind: BurstKind::Incrementing,
        })
    }
}

//! The HPS-to-FPGA bridges, and the fabric behind them.

use std::collections::VecDeque;
use std::ops::Range;

use frazil_fabric::{Bridge, Fabric};

use crate::Violation;
use crate::access::{Access, CORES};
use crate::bits::field;
use crate::time::{Cycles, FABRIC_TICK, MICROSECOND, NEVER, nanoseconds};

const MAIN_WINDOW: Range<u32> = 0xC000_0000..0xFC00_0000;
const LIGHTWEIGHT_WINDOW: Range<u32> = 0xFF20_0000..0xFF40_0000;

/// What `axi_slave.sv` takes for a lone read that nothing holds up.
const READ_CLOCKS: u64 = 4;
/// How many writes a bridge holds before it makes the core wait.
const POSTED_WRITES: usize = 8;
/// Long enough for the design to synchronise `h2f_rst_n` and act on it.
const RESET_CLOCKS: u64 = 16;

/// What a read takes on a real board. docs/virtual-board.md has the measurements behind this and
/// [`write_interval`].
fn round_trip(bridge: Bridge) -> Cycles {
    match bridge {
        Bridge::Main => nanoseconds(250),
        Bridge::Lightweight => nanoseconds(410),
    }
}

/// How often a real board takes a posted write, where the FPGA is not what holds it up.
fn write_interval(bridge: Bridge) -> Cycles {
    match bridge {
        Bridge::Main => nanoseconds(105),
        Bridge::Lightweight => nanoseconds(280),
    }
}

/// How long a bridge keeps a write that nothing pushes through. Silicon promises no order between
/// the bridges; unequal delays make a program that counts on one fail.
fn posting_delay(bridge: Bridge) -> Cycles {
    match bridge {
        Bridge::Main => 4 * MICROSECOND,
        Bridge::Lightweight => 2 * MICROSECOND,
    }
}

/// The bridge whose window holds `address`, and the offset in it.
#[inline]
pub(crate) fn decode(address: u32) -> Option<(Bridge, u32)> {
    [
        (Bridge::Main, MAIN_WINDOW),
        (Bridge::Lightweight, LIGHTWEIGHT_WINDOW),
    ]
    .into_iter()
    .find(|(_, window)| window.contains(&address))
    .map(|(bridge, window)| (bridge, address - window.start))
}

struct PostedWrite {
    due: Cycles,
    offset: u32,
    bytes: u32,
    value: u32,
}

pub(crate) struct Bridges {
    pub fabric: Fabric,
    /// Bits that reads find inverted, by bridge and offset.
    pub flipped_bits: Vec<(Bridge, Range<u32>, u32)>,
    /// The interrupt lines that do not reach the HPS.
    pub cut_lines: u32,
    /// How long each core has waited for them.
    pub waits: [Cycles; CORES],
    /// Whether the FPGA holds our design. While it does not, the RTL is held in reset.
    configured: bool,
    posted: [VecDeque<PostedWrite>; 2],
}

impl Bridges {
    pub fn new(exact: bool) -> Self {
        Self {
            fabric: Fabric::new(exact),
            flipped_bits: Vec::new(),
            cut_lines: 0,
            waits: [0; CORES],
            configured: true,
            posted: Default::default(),
        }
    }

    /// Starts or stops the RTL, as the FPGA gains or loses our design.
    #[inline]
    pub fn set_configured(&mut self, configured: bool) {
        if configured != self.configured {
            self.configured = configured;
            self.posted = Default::default();
            self.fabric.power_cycle();
            self.fabric.set_hps_reset(!configured);
        }
    }

    /// Pulses `h2f_rst_n`. Writes that were on their way are lost.
    pub fn reset(&mut self, now: Cycles) -> Result<(), Violation> {
        self.posted = Default::default();
        self.catch_up(now)?;
        self.fabric.set_hps_reset(true);
        self.catch_up(self.time() + RESET_CLOCKS * FABRIC_TICK)?;
        self.fabric.set_hps_reset(!self.configured);
        Ok(())
    }

    /// The fabric's own time. It lags while the cores have no business with it.
    #[inline]
    pub fn time(&self) -> Cycles {
        self.fabric.clock() * FABRIC_TICK
    }

    #[inline]
    pub fn irq_lines(&self) -> u32 {
        if self.configured {
            self.fabric.irq_lines() & !self.cut_lines
        } else {
            0
        }
    }

    #[inline]
    pub fn catch_up(&mut self, now: Cycles) -> Result<(), Violation> {
        while self.fabric.clock() < now / FABRIC_TICK {
            self.fabric.run_until(now / FABRIC_TICK)?;
        }
        Ok(())
    }

    /// Runs the fabric to `target` or to a change of its interrupt lines, and tells when that was.
    pub fn run_to_interrupt(&mut self, target: Cycles) -> Result<Cycles, Violation> {
        let lines = self.fabric.irq_lines();
        self.fabric.run_until(target / FABRIC_TICK)?;
        let changed = self.fabric.irq_lines() != lines;
        Ok(if changed { self.time() } else { target })
    }

    #[inline]
    fn due(&self, bridge: Bridge) -> Cycles {
        let oldest = self.posted[bridge as usize].front();
        oldest.map_or(NEVER, |write| write.due)
    }

    /// When the next posted write reaches the fabric.
    #[inline]
    pub fn next_event(&self) -> Cycles {
        self.due(Bridge::Main).min(self.due(Bridge::Lightweight))
    }

    /// When the next one reaches a register. What reaches video RAM can interrupt no core.
    #[inline]
    pub fn next_register_write(&self) -> Cycles {
        self.due(Bridge::Lightweight)
    }

    pub fn handle_next_event(&mut self) -> Result<(), Violation> {
        let now = self.next_event();
        self.catch_up(now)?;
        if self.due(Bridge::Main) == now {
            self.deliver_all_but(Bridge::Main, self.posted[Bridge::Main as usize].len() - 1)
        } else {
            let waiting = self.posted[Bridge::Lightweight as usize].len();
            self.deliver_all_but(Bridge::Lightweight, waiting - 1)
        }
    }

    /// Delivers a bridge's oldest writes until only `kept` are left.
    #[inline]
    fn deliver_all_but(&mut self, bridge: Bridge, kept: usize) -> Result<(), Violation> {
        let posted = &mut self.posted[bridge as usize];
        while posted.len() > kept
            && let Some(write) = posted.pop_front()
        {
            let (bytes, value) = (write.bytes as usize, write.value.into());
            self.fabric.write(bridge, write.offset, bytes, value)?;
        }
        Ok(())
    }

    /// Runs `transact` at the time of the access, and stalls the core for what `cost` makes of the
    /// fabric's time.
    #[inline]
    fn timed<T>(
        &mut self,
        access: &mut Access,
        cost: impl FnOnce(Cycles) -> Cycles,
        transact: impl FnOnce(&mut Self) -> Result<T, Violation>,
    ) -> Result<T, Violation> {
        self.catch_up(access.now)?;
        let start = self.time();
        let result = transact(self);
        access.stall = cost(self.time() - start);
        self.waits[access.core] += access.stall;
        result
    }

    /// A read follows every earlier write through the same bridge, and no other.
    pub fn read(
        &mut self,
        bridge: Bridge,
        offset: u32,
        access: &mut Access,
    ) -> Result<u32, Violation> {
        let bytes = access.bytes;
        let cost = |in_fabric| round_trip(bridge) + in_fabric - READ_CLOCKS * FABRIC_TICK;
        let value = self.timed(access, cost, |bridges| {
            bridges.deliver_all_but(bridge, 0)?;
            Ok(bridges.fabric.read(bridge, offset, bytes as usize)? as u32)
        })?;
        let flipped = (self.flipped_bits.iter())
            .filter(|(on, offsets, _)| *on == bridge && offsets.contains(&offset))
            .fold(0, |all, (_, _, mask)| all | mask);
        Ok(value ^ field(flipped >> (8 * (offset % 4)), 8 * bytes - 1, 0))
    }

    #[inline]
    pub fn write(
        &mut self,
        bridge: Bridge,
        offset: u32,
        value: u32,
        access: &mut Access,
    ) -> Result<(), Violation> {
        self.posted[bridge as usize].push_back(PostedWrite {
            due: access.now + posting_delay(bridge),
            offset,
            bytes: access.bytes,
            value,
        });
        let cost = |in_fabric| write_interval(bridge).max(in_fabric);
        self.timed(access, cost, |bridges| {
            bridges.deliver_all_but(bridge, POSTED_WRITES)
        })
    }
}

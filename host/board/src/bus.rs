//! Everything that the cores share: memory, peripherals and bridges, on one clock.

use frazil_fabric::Bridge;

use crate::access::{Access, CORES};
use crate::bits::bit;
use crate::bridges::{self, Bridges};
use crate::hps::{FIRST_FPGA_INTERRUPT, Hps, MPCORE_BASE, UART_INTERRUPT};
use crate::ram::Ram;
use crate::time::{Cycles, NEVER, nanoseconds};
use crate::{BridgeProblem, Fpga, Violation};

/// The assumed time of an access to a peripheral outside the MPCore.
const L4_LATENCY: Cycles = nanoseconds(100);

pub(crate) struct Bus {
    pub ram: Ram,
    pub hps: Hps,
    pub bridges: Bridges,
    /// The latest time that either core has brought it to.
    now: Cycles,
    /// The FPGA's interrupt lines, as the interrupt controller last saw them.
    fpga_lines: u32,
    storm_period: Cycles,
    next_glitch: Cycles,
    /// Which cores wait in WFI, and need the scheduler to wake them.
    pub asleep: [bool; CORES],
    /// Whether a debug probe takes semihosting calls.
    pub has_probe: bool,
}

impl Bus {
    pub fn new(ram: Ram, hps: Hps, bridges: Bridges) -> Self {
        Self {
            ram,
            hps,
            bridges,
            now: 0,
            fpga_lines: 0,
            storm_period: NEVER,
            next_glitch: NEVER,
            asleep: [false; CORES],
            has_probe: false,
        }
    }

    pub fn now(&self) -> Cycles {
        self.now
    }

    pub fn irq(&self, core: usize) -> bool {
        self.hps.gic.interrupts(core)
    }

    pub fn lost_power(&self) -> bool {
        (self.hps.sdmmc.slot.as_ref()).is_some_and(|slot| slot.card.lost_power)
    }

    /// Whether something has happened that only the scheduler can deal with.
    #[inline]
    pub fn needs_scheduler(&self) -> bool {
        (0..CORES).any(|core| {
            self.hps.reset_manager.changed_cores[core] || self.asleep[core] && self.irq(core)
        }) || self.hps.requested_reset().is_some()
            || self.lost_power()
    }

    /// Glitches the UART's interrupt line every `period`, which may be [`NEVER`].
    pub fn set_storm(&mut self, period: Cycles) {
        self.storm_period = period;
        self.next_glitch = self.now.saturating_add(period);
    }

    #[inline]
    pub fn next_event(&self) -> Cycles {
        (self.hps.next_event().min(self.bridges.next_event())).min(self.next_glitch)
    }

    /// The next event that a core could notice without an access of its own.
    #[inline]
    pub fn next_disturbance(&self) -> Cycles {
        (self.hps.next_event().min(self.next_glitch)).min(self.bridges.next_register_write())
    }

    /// Lets everything happen that is due by `now`.
    #[inline]
    pub fn advance(&mut self, now: Cycles) -> Result<(), Violation> {
        self.now = self.now.max(now);
        loop {
            let due = self.next_event();
            if due > self.now {
                return Ok(());
            } else if due == self.next_glitch {
                self.hps.gic.glitch(UART_INTERRUPT);
                self.next_glitch += self.storm_period;
            } else if due == self.hps.next_event() {
                self.hps.handle_next_event(&mut self.ram)?;
            } else {
                self.bridges.handle_next_event()?;
            }
            self.connect_fpga();
        }
    }

    /// Carries the signals that run between the FPGA and the HPS outside the bridges.
    #[inline]
    pub fn connect_fpga(&mut self) {
        let manager = &mut self.hps.fpga_manager;
        self.bridges.set_configured(manager.design() == Fpga::Ours);
        manager.general_input = self.bridges.fabric.gp_in();
        let lines = self.bridges.irq_lines();
        let mut changed = lines ^ std::mem::replace(&mut self.fpga_lines, lines);
        while changed != 0 {
            let line = changed.trailing_zeros();
            changed &= changed - 1;
            let id = FIRST_FPGA_INTERRUPT + line as usize;
            self.hps.gic.set_line(0, id, bit(lines, line));
        }
    }

    /// Call this once the interrupt controller has been reset, and so has forgotten its inputs.
    pub fn reconnect_fpga(&mut self) {
        self.fpga_lines = 0;
        self.connect_fpga();
    }

    pub fn read(&mut self, access: &mut Access) -> Result<u32, Violation> {
        let Some((bridge, offset)) = self.route(access)? else {
            return self.hps.read(access);
        };
        let value = self.bridges.read(bridge, offset, access)?;
        self.connect_fpga();
        Ok(value)
    }

    #[inline]
    pub fn write(&mut self, access: &mut Access, value: u32) -> Result<(), Violation> {
        let Some((bridge, offset)) = self.route(access)? else {
            return self.hps.write(access, value);
        };
        self.bridges.write(bridge, offset, value, access)?;
        self.connect_fpga();
        Ok(())
    }

    /// Brings the bus to the time of an access, and finds the bridge that it crosses, if any.
    #[inline]
    fn route(&mut self, access: &mut Access) -> Result<Option<(Bridge, u32)>, Violation> {
        self.advance(access.now)?;
        access.now = self.now;
        let address = access.address;
        let Some((bridge, offset)) = bridges::decode(address) else {
            access.stall = if address < MPCORE_BASE { L4_LATENCY } else { 0 };
            return Ok(None);
        };
        let problem = match self.hps.fpga_manager.design() {
            _ if self.hps.reset_manager.holds_bridge(bridge) => BridgeProblem::InReset,
            _ if !self.hps.interconnect.shows(bridge) => BridgeProblem::Invisible,
            Fpga::Blank => BridgeProblem::Blank,
            Fpga::Foreign => BridgeProblem::Foreign,
            Fpga::Ours => return Ok(Some((bridge, offset))),
        };
        Err(Violation::Bridge {
            bridge,
            address,
            problem,
        })
    }
}

//! Shares emulated time between the cores, the peripherals and the fabric.
//!
//! While a core is awake, time moves in short turns: each core runs its turn, and the rest of the
//! board catches up. While both sleep, it jumps to the next event. No turn is cut short to please a
//! caller, so what happens does not depend on how a run is divided into calls.

use std::time::Duration;

use crate::access::CORES;
use crate::boot::Source;
use crate::cpu::{Core, Turn};
use crate::hps::ResetCause;
use crate::time::{Cycles, MICROSECOND, to_cycles};
use crate::{Board, Fault, Place, Violation, boot};

/// The longest turn, and so the longest that a busy core can take to see the FPGA's interrupts.
const TURN: Cycles = 20 * MICROSECOND;

/// Why [`Board::run_for`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time has passed.
    Elapsed,
    /// A core is about to run an instruction that has a breakpoint.
    Breakpoint {
        /// The core's number.
        core: usize,
    },
    /// The power has failed, as the card was told to arrange. Nothing runs until a power cycle.
    PowerCut,
    /// The program has ended with this status, through semihosting. Nothing runs any more.
    Exited(u8),
}

impl From<Violation> for Fault {
    fn from(violation: Violation) -> Self {
        let place = None;
        Self { violation, place }
    }
}

impl Board {
    /// Lets emulated time pass. After a fault the board stays as it was, for a debugger to look
    /// at, and reports the same fault until it is power-cycled.
    pub fn run_for(&mut self, duration: Duration) -> Result<Stop, Fault> {
        self.guarded(|board| {
            board.elapsed = board.elapsed.saturating_add(duration);
            let horizon = to_cycles(board.elapsed);
            loop {
                board.settle()?;
                if board.bus.lost_power() {
                    return Ok(Stop::PowerCut);
                } else if let Some(status) = board.probe.exit_status {
                    return Ok(Stop::Exited(status));
                } else if board.now >= horizon {
                    return Ok(Stop::Elapsed);
                } else if board.cores_asleep() {
                    let target = horizon.min(board.bus.next_event());
                    board.now = board.now.max(board.bus.bridges.run_to_interrupt(target)?);
                } else if let Some(core) = board.run_turn()? {
                    board.rewind_elapsed(duration);
                    return Ok(Stop::Breakpoint { core });
                }
            }
        })
    }

    /// Takes back the part of `duration` that a breakpoint has kept from passing.
    fn rewind_elapsed(&mut self, duration: Duration) {
        let reached = Duration::from_micros(self.now / MICROSECOND);
        self.elapsed = reached.clamp(self.elapsed - duration, self.elapsed);
    }

    /// Runs `action` unless the board has stopped, and stops the board if it fails.
    pub(crate) fn guarded<T>(
        &mut self,
        action: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        action(self).inspect_err(|fault| {
            self.fault = Some(fault.clone());
            self.bus.hps.uart.finish_transmitting();
        })
    }

    /// Brings everything up to the present, and acts on resets and interrupts.
    fn settle(&mut self) -> Result<(), Violation> {
        self.bus.advance(self.now)?;
        self.bus.bridges.catch_up(self.now)?;
        self.bus.connect_fpga();
        if let Some(cause) = self.bus.hps.requested_reset() {
            self.reset(cause)?;
        }
        for index in 0..CORES {
            if std::mem::take(&mut self.bus.hps.reset_manager.changed_cores[index]) {
                self.stop_core(index);
                if !self.bus.hps.reset_manager.holds_core(index) {
                    self.cores[index] = Some(self.new_core(index));
                }
            }
            if let Some(core) = &mut self.cores[index] {
                if core.asleep && self.bus.irq(index) {
                    core.wake(self.now);
                }
                self.bus.asleep[index] = core.asleep;
            }
        }
        Ok(())
    }

    /// Gives each waking core a turn, and tells which met a breakpoint, if one did.
    fn run_turn(&mut self) -> Result<Option<usize>, Fault> {
        let mut latest = self.now;
        for index in 0..CORES {
            let Some(core) = self.cores[index].as_mut().filter(|core| !core.asleep) else {
                continue;
            };
            let result = core.run(&mut self.bus, self.now + TURN);
            latest = latest.max(core.time());
            if self.after_turn(index, result)? == Turn::Breakpoint {
                return Ok(Some(index));
            }
        }
        let awake = self.cores.iter().flatten().filter(|core| !core.asleep);
        self.now = awake.map(Core::time).min().unwrap_or(latest).max(self.now);
        Ok(None)
    }

    /// Deals with what stopped a core.
    pub(crate) fn after_turn(
        &mut self,
        core: usize,
        result: Result<Turn, Violation>,
    ) -> Result<Turn, Fault> {
        let result = match result {
            Ok(Turn::Semihosting) if !self.bus.has_probe => Err(Violation::Semihosting),
            Ok(Turn::Semihosting) => self.serve_semihosting(core).map(|()| Turn::Over),
            other => other,
        };
        result.map_err(|violation| self.blame(core, violation))
    }

    fn blame(&self, core: usize, violation: Violation) -> Fault {
        let place = self.cores[core].as_ref().map(Core::pc).map(|pc| Place {
            core,
            pc,
            symbol: self.symbols.describe(pc),
        });
        Fault { violation, place }
    }

    /// Resets the HPS, and starts core 0 on the program.
    pub(crate) fn reset(&mut self, cause: ResetCause) -> Result<(), Violation> {
        for index in 0..CORES {
            self.stop_core(index);
        }
        self.now = self.now.max(self.bus.now());
        if cause.is_cold() || !self.bus.hps.reset_manager.keeps_sdram() {
            self.bus.ram.decay_sdram();
        }
        self.bus.hps.reset(cause);
        self.bus.reconnect_fpga();
        self.bus.bridges.reset(self.now)?;
        self.bus.connect_fpga();
        let mut core = self.new_core(0);
        let started = boot::start(&mut core, &mut self.bus, self.executable.as_ref(), cause);
        self.cores[0] = Some(core);
        self.resets += u64::from(started != Ok(Source::OnChipRam));
        started.map(drop)
    }

    fn new_core(&mut self, index: usize) -> Core {
        let mut core = Core::new(index, self.now, &mut self.bus.ram, self.exact);
        for &address in &self.breakpoints {
            core.add_breakpoint(address);
        }
        if let Some(profiler) = &self.profiler {
            core.report_to(profiler);
        }
        core
    }

    fn stop_core(&mut self, index: usize) {
        if let Some(core) = self.cores[index].take() {
            self.instructions_before_reset[index] += core.instructions();
        }
        self.bus.asleep[index] = false;
    }
}

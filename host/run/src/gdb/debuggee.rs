//! The board as gdbstub's target. Each core that is out of reset is a thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use frazil_board::Board;
use gdbstub::common::{Signal, Tid};
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::multithread::{
    MultiThreadBase, MultiThreadResume, MultiThreadResumeOps, MultiThreadSchedulerLocking,
    MultiThreadSchedulerLockingOps, MultiThreadSingleStep, MultiThreadSingleStepOps,
};
use gdbstub::target::ext::breakpoints::{
    Breakpoints, BreakpointsOps, HwBreakpoint, HwBreakpointOps, SwBreakpoint, SwBreakpointOps,
};
use gdbstub::target::ext::exec_file::ExecFileOps;
use gdbstub::target::ext::host_io::HostIoOps;
use gdbstub::target::{Target, TargetError, TargetResult};

use super::arch::{CortexA9, RegisterFile};
use super::{Halt, Request};

const CORES: usize = 2;

/// The session has ended, and the board with it.
#[derive(Debug, thiserror::Error)]
#[error("the board is gone")]
pub struct Gone;

pub fn thread_of(core: usize) -> Tid {
    Tid::MIN.saturating_add(core)
}

fn core_of(thread: Tid) -> usize {
    (thread.get() - 1).min(CORES - 1)
}

/// One debugger's hold on the board. Dropping it removes its breakpoints and lets the board run.
pub struct Debuggee {
    requests: Sender<Request>,
    pub halts: Receiver<Halt>,
    pub elf: Option<Arc<[u8]>>,
    /// An address appears once for each breakpoint on it.
    breakpoints: Vec<u32>,
    core_to_step: Option<usize>,
}

impl Debuggee {
    pub fn attach(requests: Sender<Request>, elf: Option<Arc<[u8]>>) -> Result<Self, Gone> {
        let (sender, halts) = mpsc::channel();
        let debuggee = Self {
            requests,
            halts,
            elf,
            breakpoints: Vec::new(),
            core_to_step: None,
        };
        debuggee.request(Request::Attach(sender))?;
        Ok(debuggee)
    }

    pub fn request(&self, request: Request) -> Result<(), Gone> {
        self.requests.send(request).map_err(|_| Gone)
    }

    /// Runs `access` in the board's thread, and waits for its result.
    fn with_board<T: Send + 'static>(
        &self,
        access: impl FnOnce(&mut Board) -> T + Send + 'static,
    ) -> Result<T, Gone> {
        let (sender, result) = mpsc::channel();
        self.request(Request::Access(Box::new(move |board| {
            sender.send(access(board)).ok();
        })))?;
        result.recv().map_err(|_| Gone)
    }

    fn add_breakpoint(&mut self, address: u32) -> TargetResult<bool, Self> {
        self.breakpoints.push(address);
        self.with_board(move |board| board.add_breakpoint(address))?;
        Ok(true)
    }

    fn remove_breakpoint(&mut self, address: u32) -> TargetResult<bool, Self> {
        let Some(index) = self.breakpoints.iter().position(|&set| set == address) else {
            return Ok(false);
        };
        self.breakpoints.swap_remove(index);
        if !self.breakpoints.contains(&address) {
            self.with_board(move |board| board.remove_breakpoint(address))?;
        }
        Ok(true)
    }
}

impl Drop for Debuggee {
    fn drop(&mut self) {
        // A board that is gone needs no tidying.
        while let Some(&address) = self.breakpoints.last() {
            self.remove_breakpoint(address).ok();
        }
        self.request(Request::Detach).ok();
    }
}

impl From<Gone> for TargetError<Gone> {
    fn from(gone: Gone) -> Self {
        Self::Fatal(gone)
    }
}

impl Target for Debuggee {
    type Arch = CortexA9;
    type Error = Gone;

    fn base_ops(&mut self) -> BaseOps<'_, CortexA9, Gone> {
        BaseOps::MultiThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_exec_file(&mut self) -> Option<ExecFileOps<'_, Self>> {
        self.elf.is_some().then_some(self)
    }

    fn support_host_io(&mut self) -> Option<HostIoOps<'_, Self>> {
        Some(self)
    }
}

impl MultiThreadBase for Debuggee {
    fn read_registers(
        &mut self,
        registers: &mut RegisterFile,
        thread: Tid,
    ) -> TargetResult<(), Self> {
        registers.0 = self.with_board(move |board| board.registers(core_of(thread)))?;
        Ok(())
    }

    fn write_registers(&mut self, registers: &RegisterFile, thread: Tid) -> TargetResult<(), Self> {
        let file = registers.clone();
        Ok(self.with_board(move |board| board.set_registers(core_of(thread), &file.0))?)
    }

    fn read_addrs(
        &mut self,
        address: u32,
        data: &mut [u8],
        thread: Tid,
    ) -> TargetResult<usize, Self> {
        let mut bytes = vec![0; data.len()];
        let read = self.with_board(move |board| {
            let outcome = board.read_memory(core_of(thread), address, &mut bytes);
            outcome.ok().map(|()| bytes)
        })?;
        data.copy_from_slice(&read.ok_or(TargetError::NonFatal)?);
        Ok(data.len())
    }

    fn write_addrs(&mut self, address: u32, data: &[u8], thread: Tid) -> TargetResult<(), Self> {
        let bytes = data.to_vec();
        self.with_board(move |board| board.write_memory(core_of(thread), address, &bytes).ok())?
            .ok_or(TargetError::NonFatal)
    }

    fn list_active_threads(&mut self, list: &mut dyn FnMut(Tid)) -> Result<(), Gone> {
        for core in 0..CORES {
            if !self.with_board(move |board| board.core_in_reset(core))? {
                list(thread_of(core));
            }
        }
        Ok(())
    }

    fn support_resume(&mut self) -> Option<MultiThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

/// Stepping moves one core and nothing else; continuing runs the whole board. Signals have no
/// meaning on bare metal.
impl MultiThreadResume for Debuggee {
    fn resume(&mut self) -> Result<(), Gone> {
        self.request(self.core_to_step.map_or(Request::Continue, Request::Step))
    }

    fn clear_resume_actions(&mut self) -> Result<(), Gone> {
        self.core_to_step = None;
        Ok(())
    }

    fn set_resume_action_continue(&mut self, _: Tid, _: Option<Signal>) -> Result<(), Gone> {
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<MultiThreadSingleStepOps<'_, Self>> {
        Some(self)
    }

    fn support_scheduler_locking(&mut self) -> Option<MultiThreadSchedulerLockingOps<'_, Self>> {
        Some(self)
    }
}

impl MultiThreadSingleStep for Debuggee {
    fn set_resume_action_step(&mut self, thread: Tid, _: Option<Signal>) -> Result<(), Gone> {
        self.core_to_step = Some(core_of(thread));
        Ok(())
    }
}

/// GDB asks for this to step over a breakpoint, and a step holds the other core anyway.
impl MultiThreadSchedulerLocking for Debuggee {
    fn set_resume_action_scheduler_lock(&mut self) -> Result<(), Gone> {
        Ok(())
    }
}

/// Neither kind changes memory, so both work in on-chip RAM and in code that is yet to be loaded.
impl Breakpoints for Debuggee {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_breakpoint(&mut self) -> Option<HwBreakpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Debuggee {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.add_breakpoint(address)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.remove_breakpoint(address)
    }
}

impl HwBreakpoint for Debuggee {
    fn add_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.add_breakpoint(address)
    }

    fn remove_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.remove_breakpoint(address)
    }
}

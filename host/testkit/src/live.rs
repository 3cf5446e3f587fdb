//! An interactive `frazil run`, with pipes for its terminal.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::Process;

const QUIT_KEY: &str = "\x1d";

/// The process, which ends when this is dropped. It has a data folder of its own.
pub struct LiveBoard {
    process: Process,
    address: String,
}

impl LiveBoard {
    /// Starts `PROGRAM run` and waits for its prompt. A `port` of 0 is any free one.
    pub fn start(program: &str, port: u16, arguments: &[&str]) -> Result<Self> {
        Self::await_prompt(Process::start(command(program, port).args(arguments))?)
    }

    /// Starts another run with this one's port and data folder, once this one has ended.
    pub fn restart(&self, program: &str) -> Result<Self> {
        Self::await_prompt(
            self.process
                .successor(&mut command(program, self.port()?))?,
        )
    }

    fn await_prompt(mut process: Process) -> Result<Self> {
        process.wait_for("frazil> ")?;
        let address = process.announced("Panel: ")?;
        Ok(Self { process, address })
    }

    /// The panel's address.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// The panel's port.
    pub fn port(&self) -> Result<u16> {
        let (_, port) = self.address.rsplit_once(':').context("no port")?;
        Ok(port.split('/').next().unwrap_or_default().parse()?)
    }

    /// A scratch folder, which is also the process's `XDG_DATA_HOME`.
    pub fn home(&self) -> &Path {
        self.process.home()
    }

    /// Types on the terminal.
    pub fn type_keys(&mut self, keys: &str) -> Result<()> {
        self.process.type_keys(keys)
    }

    /// Waits until the terminal has shown `text`, and returns all that it has shown.
    pub fn wait_for(&mut self, text: &str) -> Result<String> {
        self.process.wait_for(text)
    }

    /// Waits for a line on standard error that starts with `prefix`, and returns the rest of it.
    pub fn announced(&mut self, prefix: &str) -> Result<String> {
        self.process.announced(prefix)
    }

    /// Presses Ctrl-] and waits for the end.
    pub fn quit(&mut self) -> Result<ExitStatus> {
        self.type_keys(QUIT_KEY)?;
        self.process.wait()
    }

    /// The processor time that all its threads have used.
    pub fn cpu_time(&self) -> Result<Duration> {
        // proc_pid_stat(5): utime and stime are fields 14 and 15, and the name is field 2.
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        let (_, fields) = stat.rsplit_once(')').context("no name in stat")?;
        let times = fields.split_whitespace().skip(11).take(2);
        let ticks = times.map(str::parse::<u32>).sum::<Result<u32, _>>()?;
        Ok(Duration::from_secs(ticks.into()) / rustix::param::clock_ticks_per_second() as u32)
    }

    /// The most memory that it has had resident, in bytes.
    pub fn peak_memory(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let (_, rest) = status.split_once("VmHWM:").context("no VmHWM in status")?;
        let kibibytes = rest.split_whitespace().next().context("VmHWM is empty")?;
        Ok(kibibytes.parse::<u64>()? * 1024)
    }
}

fn command(program: &str, port: u16) -> Command {
    let mut command = Command::new(program);
    command.args(["run", "--no-browser", "--port", &port.to_string()]);
    command
}

//! A program that runs beside the test.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::eventually;

/// The process, which ends when this is dropped. It has a data folder of its own.
pub struct Process {
    child: Child,
    home: Arc<TempDir>,
}

impl Process {
    /// Starts the command with a pipe for its keyboard, and keeps what it prints.
    pub fn start(command: &mut Command) -> Result<Self> {
        Self::start_in(Arc::new(TempDir::new()?), command)
    }

    /// Starts a command that shares this one's data folder, once this one has ended.
    pub fn successor(&self, command: &mut Command) -> Result<Self> {
        Self::start_in(Arc::clone(&self.home), command)
    }

    fn start_in(home: Arc<TempDir>, command: &Command) -> Result<Self> {
        let child = in_the_foreground(command)
            .env("XDG_DATA_HOME", home.path())
            .stdin(Stdio::piped())
            .stdout(File::create(home.path().join("stdout"))?)
            .stderr(File::create(home.path().join("stderr"))?)
            .spawn()
            .with_context(|| format!("cannot start {command:?}"))?;
        Ok(Self { child, home })
    }

    /// The system's number for it.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// A scratch folder, which is also its `XDG_DATA_HOME`.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Writes to its standard input.
    pub fn type_keys(&mut self, keys: &str) -> Result<()> {
        let keyboard = self.child.stdin.as_mut().context("no keyboard")?;
        Ok(keyboard.write_all(keys.as_bytes())?)
    }

    /// Waits until standard output holds `text`, and returns all that it holds.
    pub fn wait_for(&mut self, text: &str) -> Result<String> {
        self.watch("stdout", text, |screen| {
            screen.contains(text).then(|| screen.to_owned())
        })
    }

    /// Waits for a line on standard error that starts with `prefix`, and returns the rest of it.
    pub fn announced(&mut self, prefix: &str) -> Result<String> {
        self.watch("stderr", prefix, |messages| {
            let mut lines = messages.split_inclusive('\n');
            lines.find_map(|line| Some(line.strip_prefix(prefix)?.strip_suffix('\n')?.to_owned()))
        })
    }

    /// Sends it the signal of Ctrl-C.
    pub fn interrupt(&self) -> Result<()> {
        Ok(kill_process(Pid::from_child(&self.child), Signal::INT)?)
    }

    /// Waits for its end.
    pub fn wait(&mut self) -> Result<ExitStatus> {
        eventually("the program to end", || Ok(self.child.try_wait()?))
    }

    /// What it has written to `stdout` or `stderr` so far.
    pub fn read(&self, stream: &str) -> Result<String> {
        let bytes = fs::read(self.home().join(stream))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn watch(
        &mut self,
        stream: &str,
        what: &str,
        find: impl Fn(&str) -> Option<String>,
    ) -> Result<String> {
        eventually(what, || {
            let is_running = self.child.try_wait()?.is_none();
            let found = find(&self.read(stream)?);
            ensure!(
                found.is_some() || is_running,
                "it ended: {}",
                self.read("stderr")?
            );
            Ok(found)
        })
    }
}

/// A shell's background job ignores Ctrl-C, and so would all that it starts.
fn in_the_foreground(command: &Command) -> Command {
    let mut wrapper = Command::new("env");
    wrapper.arg("--default-signal");
    wrapper.arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => wrapper.env(name, value),
            None => wrapper.env_remove(name),
        };
    }
    if let Some(folder) = command.get_current_dir() {
        wrapper.current_dir(folder);
    }
    wrapper
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! `--trace`: a waveform of the fabric, from `@trace on` to `@trace off`.

use std::path::Path;

use super::Session;
use crate::Error;
use crate::files::{self, Draft};

/// A busy fabric writes some hundred megabytes in a frame.
const MAX_GIB: u64 = 1;

/// A run records one stretch, since it has one file.
#[derive(Default)]
pub(super) enum Trace {
    #[default]
    NotAskedFor,
    Ready(Draft),
    Running(Draft),
    Written,
}

impl Session {
    /// Names the VCD file that `@trace on` will write.
    pub fn prepare_trace(&mut self, path: &Path) -> Result<(), Error> {
        // Viewers go by the extension.
        let extension = path.extension().unwrap_or_default();
        if !extension.eq_ignore_ascii_case("vcd") && !files::is_stream(path) {
            return Err(Error::usage("a waveform's name must end in .vcd").at(path.display()));
        }
        self.trace = Trace::Ready(Draft::create(path).map_err(Error::usage)?);
        Ok(())
    }

    pub(super) fn start_trace(&mut self) -> Result<(), Error> {
        match &self.trace {
            Trace::NotAskedFor => Err("@trace needs `frazil run --trace FILE.vcd`".to_owned()),
            Trace::Running(_) | Trace::Written => Err("a run records only one stretch".to_owned()),
            Trace::Ready(draft) => {
                let started = self
                    .board
                    .fabric_mut()
                    .start_waveform(draft.temporary_path());
                started.map_err(|cause| format!("cannot write the waveform: {cause}"))
            }
        }
        .map_err(Error::line)?;
        if let Trace::Ready(draft) = std::mem::take(&mut self.trace) {
            self.trace = Trace::Running(draft);
        }
        Ok(())
    }

    pub(super) fn stop_trace(&mut self) -> Result<(), Error> {
        match std::mem::replace(&mut self.trace, Trace::Written) {
            Trace::Running(draft) => {
                self.board.fabric_mut().stop_waveform();
                draft.commit()
            }
            // The size limit may have ended it already.
            Trace::Written => Ok(()),
            other => {
                self.trace = other;
                Err(Error::line("no trace is running; `@trace on` starts one"))
            }
        }
    }

    /// Ends a stretch that the script left open.
    pub(super) fn finish_trace(&mut self) -> Result<(), Error> {
        match self.trace {
            Trace::Running(_) => return self.stop_trace(),
            Trace::Ready(_) => eprintln!("note: no waveform was written: `@trace on` starts one"),
            Trace::NotAskedFor | Trace::Written => {}
        }
        Ok(())
    }

    /// Keeps a forgotten trace from filling the disk.
    pub(super) fn limit_trace(&mut self) -> Result<(), Error> {
        if let Trace::Running(draft) = &self.trace
            && let Ok(file) = draft.temporary_path().metadata()
            && file.len() > MAX_GIB << 30
        {
            self.stop_trace()?;
            eprintln!("note: the waveform ends here, at its limit of {MAX_GIB} GiB");
        }
        Ok(())
    }
}

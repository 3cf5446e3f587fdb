//! The stage as bytes: the scene's name and state version, the step count, the settings as words,
//! the scene's own state, and the state of play. Saves of version 1 end before that.
//!
//! Settings go by name, so a parameter added later takes its default in an earlier snapshot.

use core::fmt::Write;

use super::Stage;
use crate::devices::Devices;
use crate::scenes::play::Play;
use crate::scenes::{Context, Settings, StateReader, StateWriter};
use crate::{Result, failure, refuse};

/// Far below where counting on could overflow, and far above any real run.
const MAX_STEP: u64 = 1 << 62;

struct Header {
    scene: usize,
    version: u16,
    step: u64,
    settings: Settings,
}

impl Stage {
    /// Writes a snapshot to the start of `buffer`, and returns its length.
    pub fn save(&mut self, devices: &mut Devices, buffer: &mut [u8]) -> Result<usize> {
        let (description, settings) = (self.description(), &self.run.settings);
        let mut state = StateWriter::new(buffer);
        state.put(&(description.name, description.state_version, self.run.step))?;
        state.put(&settings.parameters().count())?;
        for parameter in settings.parameters() {
            let mut word = heapless::String::<40>::new();
            write!(word, "{}", settings.word(parameter))
                .map_err(|_| failure!("{} has too many digits to save", parameter.name))?;
            state.put(&(parameter.name, word.as_str()))?;
        }
        self.scenes[self.current].save(&mut Context::new(&mut self.run, devices), &mut state)?;
        state.put(&self.run.play)?;
        Ok(state.length())
    }

    /// Carries on from a snapshot. If it is refused, the stage is put back from a snapshot of its
    /// own, for which `undo` must have room.
    pub fn load(&mut self, devices: &mut Devices, snapshot: &[u8], undo: &mut [u8]) -> Result {
        let mut state = StateReader::new(snapshot);
        let header = self.read_header(devices, &mut state)?;
        let undo_length = self.save(devices, undo)?;
        let play = self.run.play;
        self.restore(devices, header, state).or_else(|error| {
            let mut state = StateReader::new(&undo[..undo_length]);
            let header = self.read_header(devices, &mut state)?;
            let restored = self.restore(devices, header, state);
            self.run.play = play;
            restored.and(Err(error))
        })
    }

    fn read_header(&self, devices: &mut Devices, state: &mut StateReader) -> Result<Header> {
        let (name, version): (&str, u16) = state.take()?;
        let step = state.take_if(|&step| step < MAX_STEP)?;
        let scene = self.find(devices, name)?;
        let description = self.scenes[scene].description();
        if version > description.state_version {
            refuse!(
                "newer firmware saved this: its {name} state is version {version}, and this one reads up to {}",
                description.state_version
            );
        }
        let mut settings = description.defaults();
        for _ in 0..state.take::<usize>()? {
            let (name, word) = state.take()?;
            settings.assign(name, word)?;
        }
        Ok(Header {
            scene,
            version,
            step,
            settings,
        })
    }

    fn restore(&mut self, devices: &mut Devices, header: Header, mut state: StateReader) -> Result {
        self.switch_to(devices, header.scene);
        self.run.settings = header.settings;
        self.clear(devices)?;
        self.run.step = header.step;
        self.change(devices, |scene, context| {
            scene.load(header.version, &mut state, context)
        })?;
        if !state.is_empty() {
            self.run.play = state.take::<Play>()?.resumed(self.run.play);
        }
        state.finish()
    }
}

//! Saves what the monitor shows.

use std::path::Path;

use frazil_fabric::Picture;
use png::{ColorType, Compression, Encoder, Filter};

use super::Session;
use crate::files::{self, Draft};
use crate::script::Recording;
use crate::{Animation, Error};

/// The frame under way, and then a whole one that shows everything drawn so far.
pub const SCREENSHOT_FRAMES: u32 = 2;

/// The monitor's width and height.
pub const MONITOR_SIZE: (u32, u32) = (Picture::WIDTH as u32, Picture::HEIGHT as u32);

/// Pixels of red, green and blue, row by row, as a PNG file.
pub fn encode_png(pixels: &[u8], (width, height): (u32, u32), compression: Compression) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(compression);
    encoder.set_filter(Filter::Up);
    (encoder.write_header())
        .and_then(|mut writer| writer.write_image_data(pixels))
        .expect("the pixels fill the picture, and writing to memory cannot fail");
    file
}

impl Session {
    pub(super) fn screenshot(&mut self, path: &Path) -> Result<(), Error> {
        let picture = self.picture()?;
        files::write(
            path,
            &encode_png(picture.rgb(), MONITOR_SIZE, Compression::High),
        )
    }

    pub(super) fn start_recording(&mut self, recording: &Recording) -> Result<(), Error> {
        let draft = Draft::create(&recording.path)?;
        self.stop_recording()?;
        self.records_commands = recording.every.is_none();
        self.recording = Some(Animation::start(draft, self.board.fabric_mut().picture())?);
        Ok(())
    }

    pub(super) fn record_frame(&mut self) -> Result<(), Error> {
        let Some(mut recording) = self.recording.take() else {
            return Ok(());
        };
        if self.records_commands || self.is_ready() {
            recording.frame(|| self.board.fabric_mut().picture())?;
        } else {
            recording.skip();
        }
        self.recording = Some(recording);
        Ok(())
    }

    pub(super) fn stop_recording(&mut self) -> Result<(), Error> {
        match self.recording.take() {
            Some(recording) => recording.finish()?.commit(),
            None => Ok(()),
        }
    }
}

//! Saves what the monitor shows.

use std::path::Path;

use frazil_board::Board;
use frazil_fabric::Picture;
use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::Session;
use crate::files::{self, Draft};
use crate::script::Recording;
use crate::{Animation, Error};

/// The frame under way, and then a whole one that shows everything drawn so far.
pub const SCREENSHOT_FRAMES: u32 = 2;

/// What the monitor shows now.
pub fn monitor_image(board: &mut Board) -> RgbImage {
    let pixels = board.fabric_mut().picture().into_rgb();
    RgbImage::from_raw(Picture::WIDTH as u32, Picture::HEIGHT as u32, pixels)
        .expect("a picture holds three bytes for each pixel")
}

/// The picture as a PNG file.
pub fn encode_png(picture: &RgbImage, compression: CompressionType) -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, compression, FilterType::Up);
    picture
        .write_with_encoder(encoder)
        .expect("writing to memory cannot fail");
    file
}

impl Session {
    pub(super) fn screenshot(&mut self, path: &Path) -> Result<(), Error> {
        self.pass_frames(SCREENSHOT_FRAMES)?;
        let picture = monitor_image(&mut self.board);
        files::write(path, &encode_png(&picture, CompressionType::Best))
    }

    pub(super) fn start_recording(&mut self, recording: &Recording) -> Result<(), Error> {
        let draft = Draft::create(&recording.path)?;
        self.stop_recording()?;
        self.records_commands = recording.every.is_none();
        self.recording = Some(Animation::start(draft, monitor_image(&mut self.board))?);
        Ok(())
    }

    pub(super) fn record_frame(&mut self) -> Result<(), Error> {
        let Some(mut recording) = self.recording.take() else {
            return Ok(());
        };
        if self.records_commands || self.is_ready() {
            recording.frame(|| monitor_image(&mut self.board))?;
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

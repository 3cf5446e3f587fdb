//! Encodes the monitor's frames as a GIF.

use std::io::Write;
use std::time::Duration;

use frazil_fabric::Picture;
use gif::{Encoder, EncodingError, Frame, Repeat};

use crate::Error;
use crate::session::FRAME;

/// Browsers slow down a GIF of more than 50 pictures a second, so it takes every other frame.
pub const FRAMES_PER_PICTURE: u32 = 2;
/// The unit of a GIF's delays.
const DELAY_UNIT: Duration = Duration::from_millis(10);
/// A longer stillness is split, to fit a delay's 16 bits.
const LONGEST_DELAY: u64 = 60_000;
/// NeuQuant samples one pixel in so many, for pictures of more than 256 colours.
const QUANTISER_SPEED: i32 = 10;

/// A GIF in the making, which plays at the board's own speed.
pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    shown: Picture,
    /// The latest picture, held back until it is known how long it stays.
    pending: Frame<'static>,
    frames: u32,
    delay_written: u64,
}

impl<W: Write> Animation<W> {
    /// Starts with the picture that is on the monitor now.
    pub fn start(output: W, first: Picture) -> Result<Self, Error> {
        let pending = quantise(&first, [0, 0, Picture::WIDTH - 1, Picture::HEIGHT - 1]);
        let mut encoder =
            Encoder::new(output, pending.width, pending.height, &[]).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        Ok(Self {
            encoder,
            shown: first,
            pending,
            frames: 0,
            delay_written: 0,
        })
    }

    /// Counts one video frame, and calls `picture` if it is one that the GIF takes.
    pub fn frame(&mut self, picture: impl FnOnce() -> Picture) -> Result<(), Error> {
        self.frames += 1;
        if !self.frames.is_multiple_of(FRAMES_PER_PICTURE) {
            return Ok(());
        }
        let picture = picture();
        let overdue = (self.delay_due() >= LONGEST_DELAY).then_some([0; 4]);
        if let Some(area) = changed_area(&self.shown, &picture).or(overdue) {
            self.write_pending()?;
            self.pending = quantise(&picture, area);
            self.shown = picture;
        }
        Ok(())
    }

    /// Leaves a frame out. The next picture is of the second frame after it, which is a whole one.
    pub fn skip(&mut self) {
        self.frames -= self.frames % FRAMES_PER_PICTURE;
    }

    /// What has been written so far.
    pub fn output(&self) -> &W {
        self.encoder.get_ref()
    }

    /// Ends the GIF and returns its output.
    pub fn finish(mut self) -> Result<W, Error> {
        self.frames += FRAMES_PER_PICTURE;
        self.write_pending()?;
        self.encoder.into_inner().map_err(failed)
    }

    /// Delays are rounded from the total, so that the errors do not add up.
    fn delay_due(&self) -> u64 {
        (FRAME * self.frames).div_duration_f64(DELAY_UNIT).round() as u64 - self.delay_written
    }

    fn write_pending(&mut self) -> Result<(), Error> {
        let delay = self.delay_due();
        self.delay_written += delay;
        self.pending.delay = delay as u16;
        self.encoder.write_frame(&self.pending).map_err(failed)
    }
}

/// The first and last column and row of a part of the picture: left, top, right and bottom.
type Area = [usize; 4];

fn quantise(picture: &Picture, [left, top, right, bottom]: Area) -> Frame<'static> {
    let rows = (top..=bottom).map(|y| picture.line(y)[left..=right].as_flattened());
    let pixels = Vec::from_iter(rows).concat();
    let (width, height) = ((right + 1 - left) as u16, (bottom + 1 - top) as u16);
    Frame {
        left: left as u16,
        top: top as u16,
        ..Frame::from_rgb_speed(width, height, &pixels, QUANTISER_SPEED)
    }
}

fn changed_area(before: &Picture, after: &Picture) -> Option<Area> {
    (0..Picture::HEIGHT)
        .filter(|&y| before.line(y) != after.line(y))
        .flat_map(|y| (0..Picture::WIDTH).map(move |x| [x, y, x, y]))
        .filter(|&[x, y, ..]| before.pixel(x, y) != after.pixel(x, y))
        .reduce(|[left, top, right, _], [x, y, ..]| [left.min(x), top, right.max(x), y])
}

fn failed(cause: EncodingError) -> Error {
    Error::line(format_args!("cannot write the GIF: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_time_and_stores_only_what_changes() {
        let mut picture = Picture::default();
        let mut animation = Animation::start(Vec::new(), picture.clone()).unwrap();
        for frame in 1..=98 {
            if frame == 50 {
                picture.line_mut(2)[9] = [1, 2, 3];
                picture.line_mut(5)[4] = [1, 2, 3];
            }
            animation.frame(|| picture.clone()).unwrap();
        }
        let file = animation.finish().unwrap();

        let frames = gif::Decoder::new(&file[..]).unwrap().into_iter();
        let layout: Vec<_> = frames
            .map(Result::unwrap)
            .map(|frame| {
                (
                    frame.left,
                    frame.top,
                    frame.width,
                    frame.height,
                    frame.delay,
                )
            })
            .collect();
        assert_eq!(layout, [(0, 0, 640, 480, 84), (4, 2, 6, 4, 84)]);
    }
}

//! The screen as an `embedded-graphics` target, drawn by the GPU.

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;
use frazil_registers::gpu::Shape;
use frazil_registers::video::{HEIGHT, WIDTH};

use super::error::{Error, Result};
use super::gpu::Gpu;
use super::video::{Mode, Video};

/// 640 by 480 pixels. A colour becomes the nearest of 8 reds by 8 greens by 4 blues.
pub struct Display<'a>(&'a mut Gpu);

/// The brightest level of red, green and blue in a palette index, and where each lies in it.
const CHANNELS: [(u32, u32); 3] = [(7, 5), (7, 2), (3, 0)];

impl<'a> Display<'a> {
    pub(super) fn new(video: &mut Video, gpu: &'a mut Gpu) -> Self {
        video.set_mode(Mode::Indexed);
        for index in 0..=u8::MAX {
            let level = |(top, shift)| (u32::from(index) >> shift & top) * 255 / top;
            let [red, green, blue] = CHANNELS.map(level);
            video.set_color(index, red << 16 | green << 8 | blue);
        }
        Self(gpu)
    }
}

fn index_of(color: Rgb888) -> u8 {
    let channels = [color.r(), color.g(), color.b()].into_iter().zip(CHANNELS);
    let level = |(value, (top, shift))| ((u32::from(value) * top + 127) / 255) << shift;
    channels.map(level).sum::<u32>() as u8
}

impl OriginDimensions for Display<'_> {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Display<'_> {
    type Color = Rgb888;
    type Error = Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result {
        let screen = self.bounding_box();
        for Pixel(at, color) in pixels.into_iter().filter(|pixel| screen.contains(pixel.0)) {
            self.0.draw(Shape::Point(at.into()), index_of(color));
        }
        self.0.finish()
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb888) -> Result {
        let area = area.intersection(&self.bounding_box());
        if let Some(last) = area.bottom_right() {
            self.0.draw(
                Shape::Rectangle(area.top_left.into(), last.into()),
                index_of(color),
            );
        }
        self.0.finish()
    }
}

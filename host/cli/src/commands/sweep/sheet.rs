//! The contact sheet: every point's picture, with the first axis across and the others down.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_10X20 as FONT;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{
    DrawTarget, Drawable, OriginDimensions, Pixel, Point as Position, RgbColor, Size,
};
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use super::grid::{Axis, Point};

const TILE_WIDTH: u32 = 320;
const TILE_HEIGHT: u32 = 240;
const GAP: u32 = 6;
const LINE_HEIGHT: u32 = FONT.character_size.height;
const HEADING_HEIGHT: u32 = LINE_HEIGHT + 2 * GAP;
/// A single axis wraps after so many pictures.
const WRAP_COLUMNS: usize = 5;

const PAPER: Rgb<u8> = Rgb([0x1b, 0x23, 0x33]);
const INK: Rgb888 = Rgb888::new(0xd8, 0xe6, 0xf5);
const FAILURE_INK: Rgb888 = Rgb888::new(0xff, 0x7a, 0x6b);

pub struct Sheet {
    pub image: RgbImage,
    columns: u32,
    /// The width of the row labels.
    gutter: u32,
    /// A wrapped axis has other values in each row, so each row gets its own headings.
    wraps: bool,
}

impl Sheet {
    /// An empty sheet for `count` points on these axes.
    pub fn new(axes: &[Axis], count: usize) -> Self {
        let wraps = axes.len() == 1;
        let across = axes.first().map_or(1, |axis| axis.values.len());
        let columns = if wraps {
            across.min(WRAP_COLUMNS)
        } else {
            across
        };
        let labels = axes.iter().skip(1).flat_map(|axis| {
            let values = axis.values.iter();
            values.map(|value| label(&axis.name, value).len() as u32)
        });
        let mut sheet = Self {
            image: RgbImage::default(),
            columns: columns as u32,
            gutter: labels
                .max()
                .map_or(0, |length| (length + 2) * FONT.character_size.width),
            wraps,
        };
        let (right, _) = sheet.corner(columns - 1);
        let (_, bottom) = sheet.corner(count - 1);
        sheet.image =
            RgbImage::from_pixel(right + TILE_WIDTH + GAP, bottom + TILE_HEIGHT + GAP, PAPER);
        sheet
    }

    /// Draws the point at `index` with its labels, and its picture or why it has none.
    pub fn place(
        &mut self,
        index: usize,
        Point(settings): &Point,
        picture: Result<RgbImage, &str>,
    ) {
        let (x, y) = self.corner(index);
        let (middle_x, middle_y) = (x + TILE_WIDTH / 2, y + TILE_HEIGHT / 2);
        match picture {
            Ok(picture) => {
                let tile =
                    imageops::resize(&picture, TILE_WIDTH, TILE_HEIGHT, FilterType::Triangle);
                imageops::replace(&mut self.image, &tile, x.into(), y.into());
            }
            Err(why) => self.write(why, middle_x, middle_y, FAILURE_INK),
        }
        let labels: Vec<_> = settings.iter().map(|(n, v)| label(n, v)).collect();
        let Some((heading, row_labels)) = labels.split_first() else {
            return;
        };
        if self.wraps || index < self.columns as usize {
            self.write(heading, middle_x, y - HEADING_HEIGHT / 2, INK);
        }
        if index.is_multiple_of(self.columns as usize) {
            let rise = row_labels.len().saturating_sub(1) as u32 * LINE_HEIGHT / 2;
            self.write(
                &row_labels.join("\n"),
                x / 2,
                middle_y.saturating_sub(rise),
                INK,
            );
        }
    }

    /// The top left of a point's picture.
    fn corner(&self, index: usize) -> (u32, u32) {
        let (column, row) = (index as u32 % self.columns, index as u32 / self.columns);
        let between_rows = if self.wraps {
            HEADING_HEIGHT + GAP
        } else {
            GAP
        };
        (
            self.gutter + GAP + column * (TILE_WIDTH + GAP),
            HEADING_HEIGHT + row * (TILE_HEIGHT + between_rows),
        )
    }

    /// Writes text whose first line is centred on (x, y).
    fn write(&mut self, text: &str, x: u32, y: u32, ink: Rgb888) {
        let centred = TextStyleBuilder::new()
            .alignment(Alignment::Center)
            .baseline(Baseline::Middle)
            .build();
        let position = Position::new(x.cast_signed(), y.cast_signed());
        let style = MonoTextStyle::new(&FONT, ink);
        let Ok(_) = Text::with_text_style(text, position, style, centred).draw(self);
    }
}

fn label(name: &str, value: &str) -> String {
    format!("{name} {value}")
}

impl OriginDimensions for Sheet {
    fn size(&self) -> Size {
        self.image.dimensions().into()
    }
}

impl DrawTarget for Sheet {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(position, ink) in pixels {
            if let Ok((x, y)) = position.try_into()
                && let Some(pixel) = self.image.get_pixel_mut_checked(x, y)
            {
                *pixel = Rgb([ink.r(), ink.g(), ink.b()]);
            }
        }
        Ok(())
    }
}

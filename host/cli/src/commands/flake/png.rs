//! `frazil png`: a picture of any size, shaded by the code that the firmware draws with.

use std::path::PathBuf;

use bytemuck::Zeroable;
use frazil_models::color::Rgb;
use frazil_models::snow::picture::{Camera, Lens, NIGHT, PIXELS, Shading, Sight, lit};
use frazil_models::snow::{Cell, Lattice};
use image::{RgbImage, imageops};

use super::dump::{Dump, Wanted, parse_color};
use super::lattice::{centre, extent, position};
use crate::Error;
use crate::files::Draft;
use crate::picture::as_png;

/// The part of the picture's side that the flake takes.
const FILLED: f64 = 0.94;
/// A smaller picture is drawn larger and then shrunk, since a camera backs off only so far.
const LEAST_DRAWN: u32 = 256;

/// What `frazil png` takes.
#[derive(clap::Args)]
pub struct Arguments {
    /// The snow scene's `dump relief` or `dump`, or - for standard input
    dump: PathBuf,
    /// The .png file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The side of the square picture
    #[arg(long, value_name = "PIXELS", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..=8192))]
    size: u32,
    /// Where the light comes from, clockwise from the top
    #[arg(long, value_name = "DEGREES", default_value = "315", value_parser = degrees)]
    light: f32,
    /// Give all the ice this colour, a name or #rrggbb
    #[arg(long, value_parser = parse_color)]
    color: Option<Rgb>,
}

fn degrees(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|it| (0.0..=360.0).contains(it));
    number.ok_or("expected degrees, from 0 to 360")
}

/// Writes the picture.
pub fn execute(arguments: &Arguments) -> Result<(), Error> {
    super::check_name(&arguments.output, &arguments.dump, "png")?;
    let mut dump = Dump::open(&arguments.dump, Wanted::Relief)?;
    let draft = Draft::create(&arguments.output)?;
    if let Some(color) = arguments.color {
        dump.colors.fill(color);
    }
    let size = arguments.size;
    let mut picture = draw(&dump, size * LEAST_DRAWN.div_ceil(size), arguments.light);
    if picture.width() != size {
        picture = imageops::thumbnail(&picture, size, size);
    }
    draft.complete(&as_png(&picture))
}

fn draw(dump: &Dump, size: u32, light: f32) -> RgbImage {
    let memory = &mut Vec::new();
    let (mut relief, first) = dump.relief(memory);
    let shading = Shading::lit(light, dump.colors.len(), u8::MAX);
    relief.shade(shading, true, drop);
    let mut palette = [NIGHT; 256];
    for (ramp, &color) in dump.colors.iter().enumerate() {
        for (entry, tone) in shading.entries(ramp) {
            palette[usize::from(entry)] = lit(color, tone);
        }
    }

    let ([low, high], first) = (extent(&dump.ice), position(centre(first)));
    let zoom = FILLED * f64::from(size) / (high[0] - low[0]).max(high[1] - low[1]);
    let zoom = zoom.min(Camera::ZOOMS[0].into());
    let pixel = [0, 1].map(|axis| {
        let from_middle = first[axis] - (low[axis] + high[axis]) / 2.0;
        (f64::from(size) / 2.0 + zoom * from_middle) as f32
    });
    let camera = Camera::new(Lattice::Hex, Cell::new(0, 0), pixel, zoom as f32);

    let (mut picture, mut lens) = (RgbImage::new(size, size), Lens::zeroed());
    let mut entries = vec![[0; PIXELS]; (size as usize).div_ceil(PIXELS)];
    for (pixels, y) in picture.rows_mut().zip(0..) {
        lens.draw(&Sight::new(&relief, &camera, shading, y), 0, &mut entries);
        for (pixel, &entry) in pixels.zip(entries.as_flattened()) {
            [_, pixel[0], pixel[1], pixel[2]] = palette[usize::from(entry)].to_be_bytes();
        }
    }
    picture
}

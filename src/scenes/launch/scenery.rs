//! A field at dusk, with a scale along it and up the sky.
//!
//! The sky and the field have one colour a row, which the solver erases to. All else has palette
//! indices that it passes over.

use frazil_boot::{Reserve, reserve};
use frazil_bsp::fabric::{Fabric, Shape};
use frazil_models::launch::{Generator, HEIGHT, Pair, WIDTH};
use frazil_registers::solver::{FOREGROUND_COLORS, OVERLAY_BIT, SCENERY_COLORS};

use crate::Result;
use crate::scenes::color::gradient;

const ROW_WORDS: usize = WIDTH as usize / 4;
/// The height at which the field meets the hills.
const HORIZON: i32 = 22;
const SKY_BANDS: u8 = 26;
const FIELD_BANDS: u8 = SCENERY_COLORS - SKY_BANDS;
const SKY: &[u32] = &[0x04_0612, 0x10_1836, 0x22_2c58, 0x44_3c68];
const FIELD: &[u32] = &[0x10_2a24, 0x1e_4a2c];
/// The middle of the sky, against which a particle that has faded is lost.
pub const DUSK: u32 = 0x0b_1128;

const STARS: usize = 110;
/// Pixels between the numbers of a scale, and between its smallest ticks.
const MAJOR: i32 = 100;
const MINOR: i32 = 10;

/// Five columns each, with the top row in the lowest of seven bits.
const DIGITS: [[u8; 5]; 10] = [
    [0x3e, 0x41, 0x41, 0x41, 0x3e],
    [0x00, 0x42, 0x7f, 0x40, 0x00],
    [0x62, 0x51, 0x49, 0x49, 0x46],
    [0x22, 0x41, 0x49, 0x49, 0x36],
    [0x18, 0x14, 0x12, 0x7f, 0x10],
    [0x27, 0x45, 0x45, 0x45, 0x39],
    [0x3e, 0x49, 0x49, 0x49, 0x32],
    [0x01, 0x71, 0x09, 0x05, 0x03],
    [0x36, 0x49, 0x49, 0x49, 0x36],
    [0x26, 0x49, 0x49, 0x49, 0x3e],
];

/// Palette indices. Trails cover those before `Scale`, and pass behind the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Paint {
    FarHills = SCENERY_COLORS,
    NearHills,
    Grid,
    DimStar,
    Star,
    Scale = FOREGROUND_COLORS,
    Mast,
    Shadow,
    Steel,
    Gleam,
    Brass,
    Rust,
}

const PAINTS: [(Paint, u32); 12] = [
    (Paint::FarHills, 0x1e_2446),
    (Paint::NearHills, 0x0e_1a26),
    (Paint::Grid, 0x34_4068),
    (Paint::DimStar, 0x3c_4464),
    (Paint::Star, 0x70_789c),
    (Paint::Scale, 0x9c_b4b8),
    (Paint::Mast, 0x58_6478),
    (Paint::Shadow, 0x48_5468),
    (Paint::Steel, 0x88_98b0),
    (Paint::Gleam, 0xd4_e0f0),
    (Paint::Brass, 0xf0_b848),
    (Paint::Rust, 0xb8_4838),
];

/// Palette indices, by row from the top.
type Canvas = [[u32; ROW_WORDS]; HEIGHT as usize];

/// The picture behind the particles, which is drawn when it is first needed.
#[derive(Default)]
pub struct Scenery(Option<&'static mut Canvas>);

impl Scenery {
    /// Fills the screen with it.
    pub fn paint(&mut self, fabric: &mut Fabric) -> Result {
        let rows = || (0..HEIGHT).map(backdrop);
        fabric.solver.set_backdrop(rows());
        let mut top = 0;
        for (row, color) in (0..).zip(rows()) {
            if row + 1 == HEIGHT || backdrop(row + 1) != color {
                let band = Shape::Rectangle((0, top), (WIDTH - 1, row));
                fabric.gpu.draw(band, color);
                top = row + 1;
            }
        }
        fabric.finish()?;
        for ((row, words), color) in self.canvas().iter().enumerate().zip(rows()) {
            let plain = u32::from_le_bytes([color; 4]);
            for (index, &word) in words.iter().enumerate().filter(|&(_, &word)| word != plain) {
                fabric.ram.write(row * ROW_WORDS + index, &[word]);
            }
        }
        Ok(fabric.finish()?)
    }

    /// The palette index of a pixel of the screen.
    pub fn color_at(&mut self, x: usize, y: usize) -> u8 {
        self.canvas()[y][x / 4].to_le_bytes()[x % 4]
    }

    fn canvas(&mut self) -> &Canvas {
        static RAM: Reserve<Canvas> = reserve!(Canvas);
        self.0.get_or_insert_with(|| {
            let canvas = RAM.take().expect("there is one sandbox");
            Painter(canvas).draw();
            canvas
        })
    }
}

/// The colour of each of its palette indices. A particle shows on the scenery as `glint`, if given.
pub fn palette(glint: Option<u32>) -> impl Iterator<Item = (u8, u32)> {
    let bands = |first: u8, count: u8, stops: &'static [u32]| {
        let color = move |band: u8| gradient(stops, band.into(), usize::from(count - 1));
        (0..count).map(move |band| (first + band, color(band)))
    };
    let paints = PAINTS.into_iter().flat_map(move |(paint, color)| {
        let is_behind = paint as u8 <= Paint::Scale as u8;
        let covered = glint.filter(|_| is_behind).unwrap_or(color);
        [(paint as u8, color), (paint as u8 | OVERLAY_BIT, covered)]
    });
    bands(0, SKY_BANDS, SKY)
        .chain(bands(SKY_BANDS, FIELD_BANDS, FIELD))
        .chain(paints)
}

/// The palette index of the sky or the field in a row of the screen.
fn backdrop(row: i32) -> u8 {
    const SKY_ROWS: i32 = HEIGHT - HORIZON;
    if row >= SKY_ROWS {
        return SKY_BANDS + ((row - SKY_ROWS) * i32::from(FIELD_BANDS) / HORIZON) as u8;
    }
    // The glow gathers at the horizon.
    let depth = row as f32 / SKY_ROWS as f32;
    (f32::from(SKY_BANDS) * depth * (0.3 + 0.7 * depth * depth * depth)) as u8
}

/// Draws on the canvas, in pixels from the bottom left.
struct Painter<'a>(&'a mut Canvas);

impl Painter<'_> {
    fn draw(&mut self) {
        for (row, words) in (0..).zip(self.0.iter_mut()) {
            words.fill(u32::from_le_bytes([backdrop(row); 4]));
        }
        self.stars();
        self.grid();
        self.hills(Paint::FarHills, 15.0, 0.011);
        self.hills(Paint::NearHills, 6.0, 0.023);
        self.scales();
    }

    fn stars(&mut self) {
        let mut generator = Generator::new(0);
        for star in 0..STARS {
            let [x, a, b] = [WIDTH, HEIGHT, HEIGHT].map(|size| generator.below(size as u32) as i32);
            let paint = [Paint::Star, Paint::DimStar, Paint::DimStar][star % 3];
            // The higher of two, so that they thin out towards the glow.
            self.plot(Pair::new(x, a.max(b)), paint);
        }
    }

    fn grid(&mut self) {
        for line in (MAJOR..WIDTH).step_by(MAJOR as usize) {
            for along in (0..WIDTH).step_by(MINOR as usize / 2) {
                self.plot(Pair::new(along, line), Paint::Grid);
                if along > HORIZON {
                    self.plot(Pair::new(line, along), Paint::Grid);
                }
            }
        }
    }

    /// A ridge of about this `height`, with so many radians of its longest wave to a pixel.
    fn hills(&mut self, paint: Paint, height: f32, pace: f32) {
        for x in 0..WIDTH {
            let wave = |times: f32| libm::sinf(times * (pace * x as f32 + height));
            let ridge = 1.0 + 0.5 * wave(1.0) + 0.25 * wave(2.3) + 0.1 * wave(5.9);
            for y in HORIZON..HORIZON + (height * ridge) as i32 {
                self.plot(Pair::new(x, y), paint);
            }
        }
    }

    fn scales(&mut self) {
        for along in (MINOR..WIDTH).step_by(MINOR as usize) {
            let length = match along % MAJOR {
                0 => 7,
                rest if rest == MAJOR / 2 => 4,
                _ => 2,
            };
            for out in 0..length {
                self.plot(Pair::new(along, out), Paint::Scale);
                self.plot(Pair::new(out, along), Paint::Scale);
            }
            if along % MAJOR == 0 {
                self.number(along, Pair::new(along - 8, 16));
                self.number(along, Pair::new(10, along + 3));
            }
        }
    }

    /// Three digits, from their top left corner.
    fn number(&mut self, number: i32, corner: Pair) {
        for (place, digit) in (0..).zip([number / 100, number / 10 % 10, number % 10]) {
            for (column, bits) in (0..).zip(DIGITS[digit as usize]) {
                for row in (0..7).filter(|row| bits >> row & 1 != 0) {
                    let at = Pair::new(corner.x + 6 * place + column, corner.y - row);
                    self.plot(at, Paint::Scale);
                }
            }
        }
    }

    fn plot(&mut self, Pair { x, y }: Pair, paint: Paint) {
        if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
            let row = bytemuck::cast_slice_mut(&mut self.0[(HEIGHT - 1 - y) as usize]);
            row[x as usize] = paint as u8;
        }
    }
}

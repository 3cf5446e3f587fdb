//! The renderer, whose work comes in short pieces that two cores can share.
//!
//! Vertices are floats and pixels are integers. First each core sketches its share of the sea and
//! the fish, as triangles sorted into bands of the screen. Then each paints every other band, which
//! is small enough to stay in the caches: it fills the triangles, and colours every pixel once, by
//! whether it looks through air or water.

mod above;
mod below;
mod clip;
mod fish;
mod lens;
mod motes;
mod optics;
mod raster;
mod ripples;
mod shader;
mod sketch;
mod surface;

use bytemuck::Zeroable;

use super::art::{Look, Weather};
use super::school::Fish;
use super::{Camera, Sea};
use above::Above;
use below::Below;
use fish::Sightings;
use lens::Lens;
use raster::Layer;
use ripples::Ripples;
use shader::Shader;
use sketch::{Sketch, Subject};
use surface::{Mesh, SurfaceLayer, Vantage};

/// The picture's width in pixels.
pub const WIDTH: usize = 320;
/// The picture's height in pixels.
pub const HEIGHT: usize = 240;
/// The rows in a band.
pub const BAND_ROWS: usize = 8;
/// The bands in a picture.
pub const BANDS: usize = HEIGHT / BAND_ROWS;
const CORES: usize = 2;
/// A core rests from sketching once it has added so many corners.
const CORNERS_AT_ONCE: usize = 2500;

/// Two RGB565 pixels to a word, the left one in the low half.
pub type Row = [u32; WIDTH / 2];

/// All that a picture depends on, other than its [`Look`].
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// Where it is taken from.
    pub camera: &'a Camera,
    /// The waves.
    pub sea: &'a Sea,
    /// Steps so far.
    pub step: u64,
    /// The school.
    pub fish: &'a [Fish],
    /// The light.
    pub weather: &'static Weather,
    /// How steep the ripples are, from 0 to 3, where 1 is usual.
    pub ripples: f32,
    /// How far one can see under water, from 2 m up.
    pub visibility: f32,
}

/// What a picture keeps of its [`View`], so that the ocean may change while it is drawn.
pub struct Shot {
    camera: Camera,
    step: u64,
    weather: &'static Weather,
    lens: Lens,
    mesh: Mesh,
    ripples: Ripples,
    above: Above,
    below: Below,
}

/// The room to work on a picture.
#[derive(Zeroable)]
pub struct Canvas {
    sightings: Sightings,
    sketches: [Sketch; CORES],
    /// The next piece that each core has to sketch.
    pieces: [usize; CORES],
    easels: [Easel; CORES],
}

/// One band's layers.
#[derive(Zeroable)]
struct Easel {
    surface: SurfaceLayer,
    solids: Layer<WIDTH, 1>,
}

impl Canvas {
    /// Starts a picture of `view`.
    pub fn begin(&mut self, view: &View) -> Shot {
        let lens = Lens::new(view.camera);
        let mesh = Mesh::new(view);
        self.sightings.gather(view, &lens, mesh.vantage);
        self.sketches.iter_mut().for_each(Sketch::clear);
        self.pieces = [0, 1];
        Shot {
            camera: *view.camera,
            step: view.step,
            weather: view.weather,
            lens,
            mesh,
            ripples: Ripples::new(view),
            above: Above::new(view),
            below: Below::new(view),
        }
    }

    /// For each core, some more of its sketching, which tells whether that was all.
    pub fn sketchers(&mut self, shot: &Shot, look: &Look) -> [impl FnOnce() -> bool + Send; CORES] {
        let sightings = &self.sightings;
        let ([first, second], [of_first, of_second]) = (&mut self.sketches, &mut self.pieces);
        [(first, of_first), (second, of_second)].map(|(sketch, piece)| {
            move || {
                let enough = sketch.corners().len() + CORNERS_AT_ONCE;
                while sketch.corners().len() < enough {
                    match piece.checked_sub(surface::PIECES + 1) {
                        None if *piece < surface::PIECES => {
                            shot.mesh.sketch(*piece, &shot.lens, sketch);
                        }
                        None if shot.mesh.vantage == Vantage::Air => {}
                        None => motes::sketch(shot, sketch),
                        Some(rank) if sightings.sketch(rank, shot, look, sketch).is_some() => {}
                        Some(_) => return true,
                    }
                    *piece += CORES;
                }
                false
            }
        })
    }

    /// A painter for each core, once both sketches are done.
    pub fn painters<'a>(&'a mut self, shot: &'a Shot, look: &'a Look) -> [Painter<'a>; CORES] {
        self.easels.each_mut().map(|easel| Painter {
            shot,
            look,
            sketches: &self.sketches,
            easel,
        })
    }

    /// Draws a whole picture on one core.
    pub fn paint(&mut self, view: &View, look: &Look, rows: &mut [Row; HEIGHT]) {
        let shot = self.begin(view);
        while self.sketchers(&shot, look).map(|sketch| sketch()) != [true; CORES] {}
        let [mut painter, _] = self.painters(&shot, look);
        for (band, rows) in rows.chunks_mut(BAND_ROWS).enumerate() {
            painter.paint(band, |index, row| rows[index] = *row);
        }
    }
}

/// Paints any band of a picture that has been sketched.
pub struct Painter<'a> {
    shot: &'a Shot,
    look: &'a Look,
    sketches: &'a [Sketch; CORES],
    easel: &'a mut Easel,
}

impl Painter<'_> {
    /// Hands each row of `band` to `show`, with its place in the band.
    pub fn paint(&mut self, band: usize, mut show: impl FnMut(usize, &Row)) {
        let Easel { surface, solids } = self.easel;
        surface.clear();
        let mut has_solids = false;
        for sketch in self.sketches {
            surface.fill(band, sketch.triangles(Subject::Sea, band));
            has_solids |= solids.fill(band, sketch.triangles(Subject::Solid, band));
        }
        let mut shader = Shader::new(self.shot, self.look);
        let mut row = [0; _];
        for (index, (surface, solids)) in surface.rows.iter().zip(&mut solids.rows).enumerate() {
            let y = band * BAND_ROWS + index;
            shader.sample(y, surface, solids);
            shader.spread(y, &mut row);
            if has_solids {
                shader.take_solids(y, surface, solids, &mut row);
            }
            show(index, &row);
        }
    }
}

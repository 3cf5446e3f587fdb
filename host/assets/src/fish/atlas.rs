//! Packs every texture and plain colour into the one skin.
//!
//! The skin is a grid of cells. The colours take one each, from the bottom, and the textures share
//! the rest. A cell is one texel of the skin's smallest reduction, so materials never mix.

use anyhow::{Context, Result, ensure};
use frazil_models::ocean::assets::Texture;
use glam::DVec2;
use image::RgbImage;

use super::mesh::{Face, Mesh, Paint};
use crate::picture::{self, distance};

const CELL: usize = 16;
const CELLS: usize = Texture::SIZE / CELL;
/// They may fill half of the skin.
const MAX_COLORS: usize = CELLS * CELLS / 2;
/// In the other half, each then has two cells.
const MAX_PICTURES: usize = 64;
/// Texels around a texture, for the rasteriser's rounding to fall on.
const MARGIN: f64 = 1.0;

/// Paints `skin`, and points every corner at its place there.
pub fn pack(mesh: &mut Mesh, skin: &mut Texture) -> Result<()> {
    let count = mesh.pictures.len();
    ensure!(
        count <= MAX_PICTURES,
        "it has {count} textures, and the limit is {MAX_PICTURES}"
    );

    let palette = palette(&mesh.faces);
    let tile_of = |index: usize| Tile {
        corner: [
            index % CELLS * CELL,
            Texture::SIZE - (index / CELLS + 1) * CELL,
        ],
        size: [CELL; 2],
    };
    for (index, &color) in palette.iter().enumerate() {
        tile_of(index).paint(skin, |_| color);
    }
    for face in &mut mesh.faces {
        if let Paint::Color(color) = face.paint {
            let nearest = (0..palette.len()).min_by_key(|&index| distance(palette[index], color));
            let middle = tile_of(nearest.unwrap_or_default()).on_skin(DVec2::splat(0.5));
            face.corners
                .iter_mut()
                .for_each(|corner| corner.uv = middle);
        }
    }

    let free_rows = CELLS - palette.len().div_ceil(CELLS);
    for (index, path) in mesh.pictures.iter().enumerate() {
        let columns = (count - 1).isqrt() + 1;
        let size = [
            CELLS / columns * CELL,
            free_rows / count.div_ceil(columns) * CELL,
        ];
        let corner = [index % columns * size[0], index / columns * size[1]];
        let source = picture::open(path).with_context(|| path.display().to_string())?;
        let faces = mesh
            .faces
            .iter_mut()
            .filter(|face| face.paint == Paint::Picture(index));
        Tile { corner, size }.show(&source, faces.collect(), skin);
    }
    Ok(())
}

/// The faces' colours, with the closest merged if there are too many.
fn palette(faces: &[Face]) -> Vec<[u8; 3]> {
    let mut tolerance = 0;
    loop {
        let mut palette = Vec::new();
        for face in faces {
            if let Paint::Color(color) = face.paint
                && palette.len() <= MAX_COLORS
                && palette
                    .iter()
                    .all(|&known| distance(known, color) > tolerance)
            {
                palette.push(color);
            }
        }
        if palette.len() <= MAX_COLORS {
            return palette;
        }
        tolerance += 4;
    }
}

/// A rectangle of the skin, in texels. Points in it run from 0 to 1 between its margins.
struct Tile {
    corner: [usize; 2],
    size: [usize; 2],
}

impl Tile {
    fn inner_size(&self) -> DVec2 {
        DVec2::from(self.size.map(|texels| texels as f64)) - 2.0 * MARGIN
    }

    fn on_skin(&self, point: DVec2) -> DVec2 {
        let corner = DVec2::from(self.corner.map(|texels| texels as f64));
        (corner + MARGIN + point * self.inner_size()) / Texture::SIZE as f64
    }

    fn paint(&self, skin: &mut Texture, color_at: impl Fn(DVec2) -> [u8; 3]) {
        let ([left, top], [width, height]) = (self.corner, self.size);
        for (y, row) in skin.0[top..][..height].iter_mut().enumerate() {
            for (x, texel) in row[left..][..width].iter_mut().enumerate() {
                let inside = DVec2::new(x as f64, y as f64) + 0.5 - MARGIN;
                let inside = inside.clamp(DVec2::splat(0.5), self.inner_size() - 0.5);
                *texel = picture::pack(color_at(inside / self.inner_size()));
            }
        }
    }

    /// Fills the tile with the part of `source` that `faces` use, repeats and all.
    fn show(&self, source: &RgbImage, mut faces: Vec<&mut Face>, skin: &mut Texture) {
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for face in &mut faces {
            let middle = face.corners.iter().map(|corner| corner.uv).sum::<DVec2>() / 3.0;
            for corner in &mut face.corners {
                corner.uv -= middle.floor();
                (low, high) = (low.min(corner.uv), high.max(corner.uv));
            }
        }
        let span = (high - low).max(DVec2::splat(1e-9));
        for corner in faces.iter_mut().flat_map(|face| &mut face.corners) {
            corner.uv = self.on_skin((corner.uv - low) / span);
        }

        let wanted = (self.inner_size() / span).round();
        let shrunk = picture::shrink(source, wanted.x as u32, wanted.y as u32);
        let size = DVec2::new(shrunk.width().into(), shrunk.height().into());
        self.paint(skin, |point| {
            let pixel = ((low + point * span).fract_gl() * size).min(size - 1.0);
            shrunk.get_pixel(pixel.x as u32, pixel.y as u32).0
        });
    }
}

//! The sky, from a panorama, an unfolded cube or a folder of faces.

mod cube;
mod folder;
mod unfolded;

use std::f32::consts::{PI, TAU};
use std::path::Path;

use anyhow::{Result, bail};
use frazil_models::ocean::Rgb;
use frazil_models::ocean::assets::{Skybox, Texture};
use glam::{Vec2, Vec3};
use image::RgbImage;

use crate::{Converted, picture};
use unfolded::LAYOUTS;

/// Converts a folder of six faces, or a picture whose shape tells its layout.
pub fn sky(path: &Path) -> Result<Converted> {
    if path.is_dir() {
        let cube = folder::open(path)?;
        return Ok(paint("six faces".into(), |way| cube.color_towards(way)));
    }
    let source = picture::open(path)?;
    let size = format!("{}x{}", source.width(), source.height());
    if has_shape(&source, (2, 1)) {
        let around = 4 * Texture::SIZE as u32;
        let panorama = picture::shrink(&source, around, around / 2);
        return Ok(paint(format!("a panorama of {size}"), |way| {
            picture::blend(&panorama, on_panorama(way))
        }));
    }
    let Some(layout) = LAYOUTS
        .iter()
        .find(|layout| has_shape(&source, layout.shape))
    else {
        bail!(
            "it is {size}, and a sky is a panorama (2:1), a cross (4:3 or 3:4), \
             a strip of faces (6:1 or 1:6), or a folder of six faces"
        );
    };
    let cube = layout.fold(&source);
    Ok(paint(format!("{} of {size}", layout.name), |way| {
        cube.color_towards(way)
    }))
}

/// Within a hundredth, since scaling rounds a picture's size.
fn has_shape(picture: &RgbImage, (columns, rows): (u32, u32)) -> bool {
    let cell_width = f64::from(picture.width()) / f64::from(columns);
    let cell_height = f64::from(picture.height()) / f64::from(rows);
    cell_width.min(cell_height) >= 1.0 && (cell_width / cell_height - 1.0).abs() <= 0.01
}

/// The middle is at +x, where the camera looks at first.
fn on_panorama(way: Vec3) -> Vec2 {
    let longitude = way.z.atan2(way.x);
    let latitude = way.y.atan2(way.x.hypot(way.z));
    Vec2::new(0.5 + longitude / TAU, 0.5 - latitude / PI)
}

fn paint(summary: String, color_towards: impl FnMut(Vec3) -> Rgb) -> Converted {
    let mut skybox = bytemuck::zeroed_box::<Skybox>();
    skybox.paint(color_towards);
    Converted::new(&*skybox, summary)
}

//! The fish, from an OBJ file with its materials and textures.

mod atlas;
mod clusters;
mod head;
mod levels;
mod materials;
mod mesh;
mod obj;
mod pose;
mod text;

use std::path::Path;

use anyhow::Result;
use frazil_models::ocean::assets::{Level, Model};

use crate::Converted;
pub use pose::{Axis, Pose};

/// Converts a model of any size and place.
pub fn fish(path: &Path, pose: Pose) -> Result<Converted> {
    let mut notes = Vec::new();
    let mut mesh = obj::read(path, &mut notes)?;
    let (nose, up) = pose.apply(&mut mesh)?;
    mesh.complete_normals();

    let mut model = bytemuck::zeroed_box::<Model>();
    atlas::pack(&mut mesh, &mut model.skin)?;
    for (vertices, triangles) in &levels::of(&mesh) {
        model.push(Level {
            vertices,
            triangles,
        })?;
    }
    let count = mesh.faces.len();
    let summary = format!("{count} triangles, with --nose {nose} --up {up}");
    Ok(Converted {
        notes,
        ..Converted::new(&*model, summary)
    })
}

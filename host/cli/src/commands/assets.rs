//! The options with which `frazil image` and `frazil run` dress the ocean.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use frazil_assets::{Axis, Converted, Pose};
use frazil_run::command::CardFile;

#[derive(clap::Args)]
#[command(next_help_heading = "The ocean's assets, put on the card")]
pub struct Assets {
    /// The fish: an OBJ file, with its MTL file and textures beside it
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The way that the model swims: x, y, z, -x, -y or -z [default: by its shape]
    #[arg(
        long,
        value_name = "AXIS",
        requires = "model",
        allow_hyphen_values = true
    )]
    nose: Option<Axis>,
    /// The way that the model's back faces [default: y, or z if it swims along y]
    #[arg(
        long,
        value_name = "AXIS",
        requires = "model",
        allow_hyphen_values = true
    )]
    up: Option<Axis>,
    /// The sky: a panorama, a cross or a strip of cube faces, or a folder of six faces
    #[arg(long, value_name = "PATH")]
    skybox: Option<PathBuf>,
    /// The water: a sphere map
    #[arg(long, value_name = "FILE")]
    water: Option<PathBuf>,
}

impl Assets {
    /// Converts each that is given, and tells how it was understood.
    pub fn convert(&self) -> Result<Vec<CardFile>> {
        let (nose, up) = (self.nose, self.up);
        let fish = |path: &Path| frazil_assets::fish(path, Pose { nose, up });
        let converted = [
            self.model.as_deref().map(|path| convert(path, fish)),
            self.skybox
                .as_deref()
                .map(|path| convert(path, frazil_assets::sky)),
            self.water
                .as_deref()
                .map(|path| convert(path, frazil_assets::water)),
        ];
        converted.into_iter().flatten().collect()
    }
}

fn convert(path: &Path, converter: impl Fn(&Path) -> Result<Converted>) -> Result<CardFile> {
    let source = path.display();
    let asset = converter(path).with_context(|| format!("cannot use {source}"))?;
    eprintln!("{} from {source}: {}", asset.name, asset.summary);
    for note in &asset.notes {
        // Names out of a file must not steer the terminal.
        eprintln!("note: {}", note.replace(char::is_control, "?"));
    }
    Ok((asset.name, asset.contents))
}

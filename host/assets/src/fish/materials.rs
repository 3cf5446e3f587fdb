//! MTL files. Of a material, only the diffuse colour and the diffuse texture show.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use glam::{DVec2, DVec3};

use super::text::{self, Statement};

const SILVER: DVec3 = DVec3::new(0.72, 0.78, 0.82);

/// The materials of a model's MTL files.
#[derive(Default)]
pub struct Materials {
    by_name: BTreeMap<String, Material>,
    /// The names that differ from this only in letter case or a comment.
    alike: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Clone)]
pub struct Material {
    pub color: DVec3,
    /// It replaces the colour, which Maya leaves black beside a texture.
    pub map: Option<Map>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: SILVER,
            map: None,
        }
    }
}

impl Material {
    /// The colour of a face that shows no texture.
    pub fn plain_color(&self) -> DVec3 {
        if self.map.is_some() && self.color == DVec3::ZERO {
            SILVER
        } else {
            self.color
        }
    }
}

/// A texture, and the change that it makes to texture coordinates.
#[derive(Clone)]
pub struct Map {
    pub name: String,
    /// Where it is, unless it is missing.
    pub path: Option<PathBuf>,
    pub scale: DVec2,
    pub offset: DVec2,
}

impl Materials {
    /// Adds those of a file. tobj's reader is not used, since it panics on the one-number colours
    /// that MTL allows.
    pub fn read(&mut self, path: &Path) -> Result<()> {
        let mut current = None;
        for statement in text::statements(&text::read(path)?) {
            let place = || format!("line {}", statement.line);
            let material = current.as_ref().and_then(|name| self.by_name.get_mut(name));
            match (statement.keyword.as_str(), material) {
                ("newmtl", _) => {
                    let name = statement.whole().join(" ");
                    self.alike
                        .entry(loosely(&name))
                        .or_default()
                        .insert(name.clone());
                    self.by_name.insert(name.clone(), Material::default());
                    current = Some(name);
                }
                ("kd", Some(material)) => material.color = color(&statement).with_context(place)?,
                ("map_kd", Some(material)) => material.map = map(path, &statement),
                ("kd" | "map_kd", None) => bail!("{}: no newmtl comes before it", place()),
                _ => {}
            }
        }
        Ok(())
    }

    /// The material of exactly this name, or else the only one whose name is much like it.
    pub fn get(&self, name: &str) -> Option<&Material> {
        self.by_name.get(name).or_else(|| {
            let alike = self
                .alike
                .get(&loosely(name))
                .filter(|names| names.len() == 1)?;
            self.by_name.get(alike.first()?)
        })
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &String> {
        self.by_name.keys()
    }
}

fn loosely(name: &str) -> String {
    name.split_once(" # ")
        .map_or(name, |(name, _comment)| name)
        .to_lowercase()
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

fn color(statement: &Statement) -> Result<DVec3> {
    let numbers: Vec<_> = statement
        .arguments
        .iter()
        .map(|word| number(word))
        .collect();
    let color = match numbers[..] {
        [Some(grey)] => Some(DVec3::splat(grey)),
        [Some(red), Some(green), Some(blue)] | [Some(red), Some(green), Some(blue), Some(_)] => {
            Some(DVec3::new(red, green, blue))
        }
        _ => None,
    };
    match color {
        // A little over 1 is a bright colour, not a black one.
        Some(color) if color.max_element() <= 2.0 => Ok(color),
        Some(color) if color.max_element() <= 255.0 && color == color.round() => Ok(color / 255.0),
        _ => bail!(
            "Kd takes red, green and blue from 0 to 1, such as `Kd 1 0.5 0`, or whole from 0 to 255"
        ),
    }
}

/// The texture of a `map_Kd`, unless it names none.
fn map(library: &Path, statement: &Statement) -> Option<Map> {
    let mut readings = Vec::from_iter(
        statement
            .readings()
            .filter_map(|words| map_of(library, &words)),
    );
    // A missing one is reported without its comment, and a comment alone names nothing.
    match readings.iter().position(|map| map.path.is_some()) {
        Some(found) => Some(readings.swap_remove(found)),
        None => map_of(library, &statement.arguments),
    }
}

/// Options may stand before the file's name or after it.
fn map_of(library: &Path, mut words: &[String]) -> Option<Map> {
    let (mut scale, mut offset, mut name) = (DVec2::ONE, DVec2::ZERO, Vec::new());
    while let [word, rest @ ..] = words {
        let numbers: Vec<_> = rest.iter().take(3).map_while(|word| number(word)).collect();
        let set = |pair: &mut DVec2| {
            (0..2)
                .zip(&numbers)
                .for_each(|(axis, &value)| pair[axis] = value);
            numbers.len()
        };
        let taken = match word.to_lowercase().as_str() {
            "-s" => set(&mut scale),
            "-o" => set(&mut offset),
            "-t" => numbers.len(),
            "-mm" => numbers.len().min(2),
            "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-clamp" | "-colorspace"
            | "-imfchan" | "-texres" | "-type" => 1,
            // Some program's own option.
            _ if word.starts_with('-') && name.is_empty() && rest.len() > 1 => numbers.len().max(1),
            _ => {
                name.push(word.as_str());
                0
            }
        };
        words = rest.get(taken..).unwrap_or_default();
    }
    let name = name.join(" ");
    (!name.is_empty()).then(|| Map {
        path: text::find(library, &name),
        name,
        scale,
        offset,
    })
}

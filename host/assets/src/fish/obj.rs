//! OBJ files.
//!
//! tobj reads a tidied copy in which every face is a group of its own. Faces with and without
//! normals can then stand side by side, and an error has a line.

use std::fmt::Write;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use frazil_models::ocean::assets::MAX_TRIANGLES;
use glam::{DVec2, DVec3};
use tobj::{LoadError, LoadOptions};

use super::materials::{Material, Materials};
use super::mesh::{Corner, Face, Mesh, Numbering, Paint};
use super::text::{self, Statement};

/// tobj needs a colour at every vertex or at none.
const NO_COLOR: &str = "nan nan nan";
/// Products of three coordinates must stay finite.
const MAX_NUMBER: f64 = 1e100;

pub fn read(path: &Path, notes: &mut Vec<String>) -> Result<Mesh> {
    let text = text::read(path)?;
    ensure!(
        !text.contains('\0'),
        "it is damaged, or not an OBJ file: it is not text"
    );
    let mut source = Source::default();
    for statement in text::statements(&text) {
        let line = statement.line;
        (source.take(statement)).with_context(|| format!("line {line}"))?;
    }
    ensure!(
        source.triangles > 0,
        "it has no faces; export the model as a Wavefront OBJ mesh"
    );
    ensure!(
        source.triangles <= MAX_TRIANGLES,
        "it has {} triangles, and the limit is {MAX_TRIANGLES}; reduce them, for example with \
         Blender's Decimate modifier",
        source.triangles
    );
    let polygons = source.parse()?;
    let materials = source.read_materials(path, notes)?;
    source.match_materials(&materials, notes);

    let colors = polygons
        .iter()
        .flat_map(|polygon| &polygon.mesh.vertex_color);
    let mut builder = Builder {
        points: Numbering::new(),
        pictures: Numbering::new(),
        faces: Vec::new(),
        white: if colors.fold(0.0, |most, &value| value.max(most)) > 2.0 {
            255.0
        } else {
            1.0
        },
    };
    for (polygon, (line, material)) in polygons.iter().zip(&source.faces) {
        let material = materials.get(material).cloned().unwrap_or_default();
        if let Some(map) = &material.map {
            if map.path.is_none() {
                note(
                    notes,
                    format!("{} is missing, so a plain colour stands in", map.name),
                );
            } else if polygon.mesh.texcoords.is_empty() {
                note(
                    notes,
                    format!("faces without texture coordinates cannot show {}", map.name),
                );
            }
        }
        (builder.add(&polygon.mesh, &material)).with_context(|| format!("line {line}"))?;
    }
    Ok(Mesh {
        points: builder.points.values,
        faces: builder.faces,
        pictures: builder.pictures.values,
    })
}

fn note(notes: &mut Vec<String>, text: String) {
    const MOST: usize = 10;
    let text = String::from_utf8_lossy(&text::bytes_of(&text)).into_owned();
    if notes.len() < MOST && !notes.contains(&text) {
        notes.push(text);
    }
}

/// What the file's statements say.
#[derive(Default)]
struct Source {
    tidied: String,
    /// Where each statement ends in `tidied`, and its line in the file.
    ends: Vec<(u64, usize)>,
    /// Each face's line and material.
    faces: Vec<(usize, String)>,
    triangles: usize,
    libraries: Vec<Statement>,
    material: String,
}

impl Source {
    fn take(&mut self, mut statement: Statement) -> Result<()> {
        let line = statement.line;
        if statement.keyword.starts_with('v') {
            statement.arguments.iter_mut().for_each(respell_nan);
        }
        let words = statement.arguments.join(" ");
        let tidied = &mut self.tidied;
        match (statement.keyword.as_str(), &statement.arguments[..]) {
            // A fourth number weighs a curve's control point, and a seventh is opacity.
            ("v", [x, y, z] | [x, y, z, _]) => writeln!(tidied, "v {x} {y} {z} {NO_COLOR}")?,
            ("v", [x, y, z, r, g, b] | [x, y, z, r, g, b, _]) => {
                writeln!(tidied, "v {x} {y} {z} {r} {g} {b}")?;
                let is_color = [r, g, b].iter().all(|word| word.parse::<f64>().is_ok());
                ensure!(is_color, "a vertex's colour needs three numbers");
            }
            ("v", _) => bail!("a vertex needs three numbers, or six with its colour"),
            ("vt", _) => writeln!(tidied, "vt {words} 0")?,
            ("vn", _) => writeln!(tidied, "vn {words}")?,
            ("f", corners) => {
                ensure!(corners.len() >= 3, "a face needs three corners or more");
                writeln!(tidied, "f {words}\ng")?;
                self.triangles += corners.len() - 2;
                self.faces.push((line, self.material.clone()));
            }
            ("usemtl", _) => self.material = statement.whole().join(" "),
            ("mtllib", _) => self.libraries.push(statement),
            _ => {}
        }
        self.ends.push((self.tidied.len() as u64, line));
        Ok(())
    }

    /// One polygon for each face.
    fn parse(&self) -> Result<Vec<tobj::Model>> {
        let options = LoadOptions {
            single_index: true,
            ..LoadOptions::default()
        };
        let mut reader = Cursor::new(&self.tidied);
        let parsed = tobj::load_obj_buf(&mut reader, &options, |_| Err(LoadError::GenericFailure));
        parsed.map(|(polygons, _)| polygons).map_err(|error| {
            let (_, line) = self.ends[self
                .ends
                .partition_point(|&(end, _)| end < reader.position())];
            anyhow!("line {line}: {}", explain(error))
        })
    }

    fn read_materials(&self, path: &Path, notes: &mut Vec<String>) -> Result<Materials> {
        let mut libraries = Numbering::new();
        for statement in &self.libraries {
            // The words are one name with spaces, or several names.
            let (words, name) = (&statement.arguments, statement.arguments.join(" "));
            let whole = (statement.readings()).find_map(|words| text::find(path, &words.join(" ")));
            let found: Vec<_> = match whole {
                Some(library) => vec![library],
                None => words
                    .iter()
                    .filter_map(|word| text::find(path, word))
                    .collect(),
            };
            if found.is_empty() {
                note(
                    notes,
                    format!("{name} is missing, so its materials are plain silver"),
                );
            }
            for library in found {
                libraries.number(library.clone(), library);
            }
        }
        let mut all = Materials::default();
        for library in libraries.values {
            (all.read(&library)).with_context(|| library.display().to_string())?;
        }
        Ok(all)
    }

    /// Gives a model without `usemtl` its only material, and notes the faces that have none.
    fn match_materials(&mut self, materials: &Materials, notes: &mut Vec<String>) {
        if self.faces.iter().all(|(_, name)| name.is_empty()) {
            match Vec::from_iter(materials.names())[..] {
                [] => {}
                [only] => (self.faces.iter_mut()).for_each(|(_, name)| name.clone_from(only)),
                _ => note(
                    notes,
                    "no usemtl line says which face has which material, so all are plain silver"
                        .into(),
                ),
            }
        } else if notes.is_empty() {
            for (_, name) in &self.faces {
                if !name.is_empty() && materials.get(name).is_none() {
                    note(
                        notes,
                        format!("no MTL file has the material {name}, so it is plain silver"),
                    );
                }
            }
        }
    }
}

/// Windows programs write a NaN as `-nan(ind)`, `1.#QNAN` or `-1.#IND00`.
fn respell_nan(word: &mut String) {
    if word.contains(".#") || word.to_ascii_lowercase().contains("nan(") {
        *word = "nan".into();
    }
}

fn explain(error: LoadError) -> String {
    let text = match error {
        LoadError::PositionParseError => "a vertex needs three numbers, such as `v 1 0.5 -2`",
        LoadError::NormalParseError => "a normal needs three numbers, such as `vn 0 0.6 0.8`",
        LoadError::TexcoordParseError => "texture coordinates need numbers, such as `vt 0.5 1`",
        LoadError::FaceParseError => "a face's corners look like 1, 1/2, 1//3 or 1/2/3",
        LoadError::FaceVertexOutOfBounds => "the face names a vertex that no earlier line gives",
        LoadError::FaceNormalOutOfBounds => "the face names a normal that no earlier line gives",
        LoadError::FaceTexCoordOutOfBounds => {
            "the face names texture coordinates that no earlier line gives"
        }
        other => return other.to_string(),
    };
    text.to_owned()
}

/// Gathers polygons as triangles.
struct Builder {
    points: Numbering<[u64; 3], DVec3>,
    pictures: Numbering<PathBuf, PathBuf>,
    faces: Vec<Face>,
    /// What the file's vertex colours run up to.
    white: f64,
}

impl Builder {
    fn add(&mut self, polygon: &tobj::Mesh, material: &Material) -> Result<()> {
        let count = polygon.positions.len() / 3;
        let (normals, uvs) = (&polygon.normals, &polygon.texcoords);
        ensure!(
            [0, 3 * count].contains(&normals.len()) && [0, 2 * count].contains(&uvs.len()),
            "the face's corners are not all of one form; is the file cut short?"
        );
        ensure!(
            polygon
                .positions
                .iter()
                .all(|number| number.abs() <= MAX_NUMBER),
            "a vertex of the face is not a number, or is over {MAX_NUMBER:e}"
        );
        let map = material.map.as_ref().filter(|_| !uvs.is_empty());
        let picture = map.and_then(|map| map.path.clone());
        let picture = picture.map(|path| self.pictures.number(path.clone(), path));
        let triple = |numbers: &[f64], index: usize| {
            numbers
                .as_chunks()
                .0
                .get(index)
                .copied()
                .map(DVec3::from_array)
        };

        let indices = Vec::from_iter(polygon.indices.iter().map(|&index| index as usize));
        let outline = Vec::from_iter(
            indices
                .iter()
                .map(|&index| polygon.positions.as_chunks().0[index]),
        );
        for triangle in triangulate(&outline).as_chunks::<3>().0 {
            let corners = triangle.map(|place| {
                // Adding zero makes -0 and 0 one point.
                let position = DVec3::from_array(outline[place]) + 0.0;
                let uv = map.map(|map| {
                    DVec2::from_slice(&uvs[2 * indices[place]..]) * map.scale + map.offset
                });
                let uv = uv
                    .filter(|uv| uv.abs().cmple(DVec2::splat(MAX_NUMBER)).all())
                    .unwrap_or_default();
                Corner {
                    point: self
                        .points
                        .number(position.to_array().map(f64::to_bits), position),
                    normal: triple(normals, indices[place]).unwrap_or_default(),
                    uv: DVec2::new(uv.x, 1.0 - uv.y),
                }
            });
            let colors = triangle
                .iter()
                .filter_map(|&place| triple(&polygon.vertex_color, indices[place]));
            let mean = colors.sum::<DVec3>() / (3.0 * self.white);
            let color = if mean.is_finite() {
                mean
            } else {
                material.plain_color()
            };
            let color = color
                .to_array()
                .map(|channel| (channel * 255.0).round() as u8);
            let paint = picture.map_or(Paint::Color(color), Paint::Picture);
            let [a, b, c] = corners.map(|corner| corner.point);
            if a != b && b != c && c != a {
                self.faces.push(Face { corners, paint });
            }
        }
        Ok(())
    }
}

/// Places in `outline`, three to a triangle. A fan would spill out of a forked tail.
fn triangulate(outline: &[[f64; 3]]) -> Vec<usize> {
    let origin = DVec3::from_array(outline[0]);
    let offsets = outline
        .iter()
        .map(|&point| DVec3::from_array(point) - origin);
    let size = offsets
        .clone()
        .map(DVec3::length)
        .fold(f64::MIN_POSITIVE, f64::max);
    let scaled = Vec::from_iter(offsets.map(|offset| (offset / size).to_array()));

    let (mut flat, mut places) = (Vec::new(), Vec::new());
    if outline.len() > 3 && project3d_to_2d(&scaled, scaled.len(), &mut flat) {
        Earcut::new().earcut(flat, &[], &mut places);
    }
    if places.is_empty() {
        places.extend((2..outline.len()).flat_map(|last| [0, last - 1, last]));
    }
    places
}

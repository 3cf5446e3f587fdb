//! Turns and scales the model to swim along +x.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Result, ensure};
use glam::{DMat3, DVec3};

use super::head::is_at_low_end;
use super::mesh::Mesh;

const LETTERS: [&str; 3] = ["x", "y", "z"];
const Y: usize = 1;
const Z: usize = 2;

/// One of the six ways along the file's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    index: usize,
    is_negative: bool,
}

impl Axis {
    fn positive(index: usize) -> Self {
        Self {
            index,
            is_negative: false,
        }
    }

    fn vector(self) -> DVec3 {
        DVec3::AXES[self.index] * if self.is_negative { -1.0 } else { 1.0 }
    }
}

impl FromStr for Axis {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letter = text.strip_prefix(['+', '-']).unwrap_or(text);
        let index = LETTERS
            .iter()
            .position(|known| known.eq_ignore_ascii_case(letter));
        Ok(Self {
            index: index.ok_or("expected x, y, z, -x, -y or -z")?,
            is_negative: text.starts_with('-'),
        })
    }
}

impl Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.is_negative { "-" } else { "" };
        write!(f, "{sign}{}", LETTERS[self.index])
    }
}

/// How the fish lies in its file. What is not given follows from its shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    /// The way that it swims.
    pub nose: Option<Axis>,
    /// The way that its back faces.
    pub up: Option<Axis>,
}

impl Pose {
    /// Centres the mesh, makes its longest side 1, and turns it. Gives the nose and the up used.
    pub(super) fn apply(self, mesh: &mut Mesh) -> Result<(Axis, Axis)> {
        let (low, high) = (mesh.points.iter()).fold(
            (DVec3::INFINITY, DVec3::NEG_INFINITY),
            |(low, high), &point| (low.min(point), high.max(point)),
        );
        let size = high - low;
        for point in &mut mesh.points {
            *point = (*point - low.midpoint(high)) / size.max_element();
        }
        let has_area = mesh.faces.iter().any(|face| mesh.area(face).length() > 0.0);
        ensure!(has_area, "none of its faces has any area");

        let nose = self.nose.unwrap_or_else(|| {
            let across = self.up.map_or(DVec3::ZERO, |up| up.vector().abs());
            let index = (size * (1.0 - across) - across).max_position();
            Axis {
                index,
                is_negative: is_at_low_end(mesh, index),
            }
        });
        let up = self
            .up
            .unwrap_or(Axis::positive(if nose.index == Y { Z } else { Y }));
        ensure!(
            nose.index != up.index,
            "--nose {nose} and --up {up} lie on one axis"
        );

        let (forward, upward) = (nose.vector(), up.vector());
        let turn = DMat3::from_cols(forward, upward, forward.cross(upward)).transpose();
        for point in &mut mesh.points {
            *point = turn * *point;
        }
        for corner in mesh.faces.iter_mut().flat_map(|face| &mut face.corners) {
            corner.normal = turn * corner.normal;
        }
        Ok((nose, up))
    }
}

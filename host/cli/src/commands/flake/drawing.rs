//! Outlines as an SVG file in millimetres.

use std::fmt;

use super::lattice::{Outline, position};

/// A thousandth of an inch: printer-style laser drivers engrave any wider line instead of cutting.
const HAIRLINE_MM: f64 = 0.025;
const MARGIN_MM: f64 = 1.0;

type Point = [f64; 2];

/// Closed polygons, in millimetres from the top left of their bounding box.
pub struct Drawing {
    polygons: Vec<Vec<Point>>,
    /// The width and height of that box.
    extent: Point,
    /// Filled for viewing, rather than outlined for cutting.
    pub solid: bool,
}

impl Drawing {
    /// Scales cells to `cell` across their flats, and moves each line half a `kerf` off the ice.
    pub fn new(outlines: &[Outline], cell: f64, kerf: f64) -> Self {
        let mut polygons: Vec<_> = outlines
            .iter()
            .map(|outline| toolpath(outline, cell, kerf))
            .collect();
        let extent = [0, 1].map(|axis| {
            let values = polygons.iter().flatten().map(|point| point[axis]);
            let low = values.clone().fold(f64::INFINITY, f64::min);
            let high = values.fold(f64::NEG_INFINITY, f64::max);
            for point in polygons.iter_mut().flatten() {
                point[axis] -= low;
            }
            high - low
        });
        Self {
            polygons,
            extent,
            solid: false,
        }
    }
}

fn toolpath(outline: &Outline, cell: f64, kerf: f64) -> Vec<Point> {
    let count = outline.corners.len();
    let corner = |index: usize| position(outline.corners[index % count]);
    (count..2 * count)
        .map(|index| {
            // The chord between a corner's neighbours is one cell long and square to its bisector.
            // Sides meet at 120°, so moving both by kerf/2 moves the corner by kerf/√3.
            let ([x0, y0], [x, y], [x1, y1]) =
                (corner(index - 1), corner(index), corner(index + 1));
            let shift = kerf / 3_f64.sqrt();
            [x * cell + (y1 - y0) * shift, y * cell - (x1 - x0) * shift]
        })
        .collect()
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.extent.map(|length| length + 2.0 * MARGIN_MM);
        writeln!(f, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" "#)?;
        write!(f, r#"width="{width:.4}mm" height="{height:.4}mm" "#)?;
        writeln!(f, r#"viewBox="0 0 {width:.4} {height:.4}">"#)?;
        if self.solid {
            write!(f, r##"<path fill="#3d8fd1" fill-rule="evenodd""##)?;
        } else {
            write!(
                f,
                r##"<path fill="none" stroke="#ff0000" stroke-width="{HAIRLINE_MM}""##
            )?;
        }
        writeln!(f, r#" d=""#)?;
        for polygon in &self.polygons {
            for (index, point) in polygon.iter().enumerate() {
                let command = if index == 0 { 'M' } else { 'L' };
                let [x, y] = point.map(|value| value + MARGIN_MM);
                write!(f, "{command}{x:.4},{y:.4} ")?;
            }
            writeln!(f, "Z")?;
        }
        writeln!(f, r#""/>"#)?;
        writeln!(f, "</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::super::field::Ice;
    use super::super::lattice::outlines;
    use super::*;

    #[test]
    fn one_cell_is_a_regular_hexagon_in_millimetres() {
        let svg = Drawing::new(&outlines(&Ice::of([(7, 7)].into_iter(), 0)), 10.0, 0.0).to_string();
        assert!(svg.contains(r#"width="13.5470mm" height="12.0000mm""#));
        assert!(svg.contains(
            "M1.0000,6.0000 L3.8868,1.0000 L9.6603,1.0000 L12.5470,6.0000 \
             L9.6603,11.0000 L3.8868,11.0000 Z"
        ));
    }

    #[test]
    fn the_kerf_widens_pieces_and_narrows_holes() {
        let mut cell = outlines(&Ice::of([(7, 7)].into_iter(), 0));
        assert!((Drawing::new(&cell, 10.0, 0.2).extent[1] - 10.2).abs() < 1e-9);
        cell[0].corners.reverse();
        assert!((Drawing::new(&cell, 10.0, 0.2).extent[1] - 9.8).abs() < 1e-9);
    }
}

//! Fills small triangles, in integers, with a depth test.
//!
//! A pixel belongs to a triangle if its middle is inside it, or on a top or left edge, so triangles
//! that share an edge leave no crack and cover nothing twice. Values are blended without regard to
//! perspective: the sketch has split any triangle in which that would show.

use core::num::Wrapping;

use bytemuck::Zeroable;
use glam::IVec2;

use super::BAND_ROWS;
use super::clip::{Corner, PIXEL, SUBPIXEL_BITS};
use crate::ocean::fixed::{Reciprocal, table};

/// Every edge spans fewer subpixels than this, along either axis.
pub const LONGEST_EDGE: i32 = 64 * PIXEL;
/// Fraction bits in a corner's weight, a value that is being blended, and a place on an edge.
const FINE_BITS: u32 = 16;
const TAG_MASK: u32 = 3;

/// Two bits that every pixel of a triangle carries.
pub type Tag = u8;

/// A band of the screen: the nearest thing drawn at each of `COLUMNS` pixels in a row, `PITCH` apart.
#[derive(Zeroable)]
pub struct Layer<const COLUMNS: usize, const PITCH: i32> {
    pub rows: [[Seen; COLUMNS]; BAND_ROWS],
}

/// What a layer holds at one pixel.
#[derive(Clone, Copy, Zeroable)]
pub struct Seen {
    /// Zero if nothing is there.
    pub nearness: u32,
    /// The first two values, in the halves of a word, so that one addition steps both.
    pair: u32,
    /// The third, over its fraction and the tag.
    third: u32,
}

impl Seen {
    /// The low 16 bits of each.
    #[inline(always)]
    pub fn values(&self) -> [i32; 3] {
        let first = i32::from(self.pair as i16);
        [
            first,
            self.pair as i32 >> 16,
            self.third as i32 >> FINE_BITS,
        ]
    }

    #[inline(always)]
    pub fn tag(&self) -> Tag {
        (self.third & TAG_MASK) as Tag
    }
}

/// The first row whose middle is not above subpixel `y`.
#[inline(always)]
pub fn first_row(y: i32) -> i32 {
    (y + PIXEL / 2 - 1) >> SUBPIXEL_BITS
}

/// Where an edge crosses a row.
#[derive(Clone, Copy)]
struct Edge {
    x: i32,
    down: i32,
}

impl Edge {
    /// It errs a little to the left, so that a pixel exactly on the edge is always to its right.
    #[inline(always)]
    fn new(from: IVec2, to: IVec2, row: i32, pitch: i32) -> Self {
        const HEIGHTS: usize = LONGEST_EDGE as usize;
        static RECIPROCALS: [i32; HEIGHTS] = table!(HEIGHTS, |height| i32::MAX
            / if height == 0 { 1 } else { height as i32 });
        let reciprocal = RECIPROCALS[(to.y - from.y) as usize % HEIGHTS];
        let product = i64::from((to.x - from.x) << (FINE_BITS + 1)) * i64::from(reciprocal);
        let slope = (product >> u32::BITS) as i32 - 1;
        let rounding_up = ((PIXEL * pitch - PIXEL / 2) << FINE_BITS) - 1;
        Self {
            x: (from.x << FINE_BITS) + rounding_up + slope * (row * PIXEL + PIXEL / 2 - from.y),
            down: slope * PIXEL,
        }
    }

    /// The first column that is not to its left.
    #[inline(always)]
    fn column(self, pitch: i32) -> i32 {
        self.x >> (FINE_BITS + SUBPIXEL_BITS + pitch.ilog2())
    }
}

/// The words of a [`Seen`], or a step in them. They may wrap outside their triangle.
type Words = [Wrapping<u32>; 3];

/// How the words vary over a triangle.
struct Plane {
    /// At the first column of the first row.
    start: Words,
    across: Words,
    down: Words,
}

impl Plane {
    /// `area` is twice the triangle's, and positive if it is clockwise.
    #[inline(always)]
    fn new([a, b, c]: [&Corner; 3], area: i32, tag: Tag, row: i32, pitch: i32) -> Self {
        const INVERSE_BITS: u32 = 29;
        let inverse = Reciprocal::of(area.unsigned_abs()).of_power(INVERSE_BITS) as i32;
        let inverse = i64::from(if area < 0 { -inverse } else { inverse });
        let weight = |part: i32| ((i64::from(part) * inverse) >> (INVERSE_BITS - FINE_BITS)) as i32;
        let (to_b, to_c) = (b.screen() - a.screen(), c.screen() - a.screen());
        let [to_b_near, to_c_near] = [b, c].map(|to| to.nearness.wrapping_sub(a.nearness) as i32);
        let rise = |to: &Corner| [0, 1, 2].map(|n| Wrapping((to.values[n] - a.values[n]) as u32));
        let (to_b_values, to_c_values) = (rise(b), rise(c));

        let change = |offset: IVec2| -> Words {
            let (of_b, of_c) = (weight(offset.perp_dot(to_c)), weight(to_b.perp_dot(offset)));
            let nearness =
                i64::from(to_b_near) * i64::from(of_b) + i64::from(to_c_near) * i64::from(of_c);
            let (of_b, of_c) = (Wrapping(of_b as u32), Wrapping(of_c as u32));
            let value = |n: usize| to_b_values[n] * of_b + to_c_values[n] * of_c;
            let whole = |n| (value(n) + Wrapping(1 << (FINE_BITS - 1))).0 as i32 >> FINE_BITS;
            let pair = whole(0).wrapping_add(whole(1) << 16);
            [
                (nearness >> FINE_BITS) as u32,
                pair as u32,
                value(2).0 & !TAG_MASK,
            ]
            .map(Wrapping)
        };
        // Rounding grows with the way from here, so this is within the triangle's reach.
        let column = a.screen().x >> (SUBPIXEL_BITS + pitch.ilog2());
        let middle = IVec2::new(column * pitch, row) * PIXEL + PIXEL / 2;
        let (across, down) = (change(IVec2::X * PIXEL * pitch), change(IVec2::Y * PIXEL));
        let pair = a.values[0].wrapping_add(a.values[1] << 16) as u32;
        let at_a = [
            a.nearness,
            pair,
            (a.values[2] << FINE_BITS) as u32 | u32::from(tag),
        ];
        let at_middle = stepped(at_a.map(Wrapping), change(middle - a.screen()), 1);
        Self {
            start: stepped(at_middle, across, -column),
            across,
            down,
        }
    }
}

#[inline(always)]
fn stepped([a, b, c]: Words, step: Words, times: i32) -> Words {
    let times = Wrapping(times as u32);
    [
        a + step[0] * times,
        b + step[1] * times,
        c + step[2] * times,
    ]
}

impl<const COLUMNS: usize, const PITCH: i32> Layer<COLUMNS, PITCH> {
    pub fn clear(&mut self) {
        for column in 0..COLUMNS {
            (self.rows.iter_mut()).for_each(|row| row[column].nearness = 0);
        }
    }

    /// Draws what `triangles` have in `band`, and tells whether there were any. Their corners come
    /// from the top.
    #[inline(never)]
    pub fn fill<'a>(
        &mut self,
        band: usize,
        triangles: impl Iterator<Item = ([&'a Corner; 3], Tag)>,
    ) -> bool {
        let top = (band * BAND_ROWS) as i32;
        (triangles.map(|(corners, tag)| self.triangle(top, corners, tag))).count() > 0
    }

    #[inline(always)]
    fn triangle(&mut self, top: i32, corners: [&Corner; 3], tag: Tag) {
        let [a, b, c] = corners.map(Corner::screen);
        let (mut row, end) = (
            first_row(a.y).max(top),
            first_row(c.y).min(top + BAND_ROWS as i32),
        );
        let area = (b - a).perp_dot(c - a);
        let mut plane = Plane::new(corners, area, tag, row, PITCH);
        let mut long = Edge::new(a, c, row, PITCH);
        let bend = first_row(b.y);
        while row < end {
            let (from, to, end) = if row < bend {
                (a, b, bend.min(end))
            } else {
                (b, c, end)
            };
            let short = Edge::new(from, to, row, PITCH);
            let [mut left, mut right] = if area > 0 {
                [long, short]
            } else {
                [short, long]
            };
            for pixels in &mut self.rows[(row - top) as usize..(end - top) as usize] {
                let first = left.column(PITCH).max(0);
                let last = right.column(PITCH).min(COLUMNS as i32);
                if first < last {
                    let mut words = stepped(plane.start, plane.across, first);
                    for seen in &mut pixels[first as usize..last as usize] {
                        if words[0].0 > seen.nearness {
                            [seen.nearness, seen.pair, seen.third] = words.map(|word| word.0);
                        }
                        words = stepped(words, plane.across, 1);
                    }
                }
                left.x += left.down;
                right.x += right.down;
                plane.start = stepped(plane.start, plane.down, 1);
            }
            (row, long) = (end, if area > 0 { left } else { right });
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    extern crate std;

    use std::vec::Vec;

    use glam::Vec3;

    use super::super::lens::{FOCAL_LENGTH, NEAR, NEARNESS_BITS};
    use super::super::sketch::{Pen, Sketch, Subject};
    use super::super::{BANDS, HEIGHT, WIDTH};
    use super::*;
    use crate::random::Random;

    /// The whole screen's rows.
    pub fn filled<const COLUMNS: usize, const PITCH: i32>(sketch: &Sketch) -> Vec<[Seen; COLUMNS]> {
        let bands = (0..BANDS).flat_map(|band| {
            let mut layer = Layer::<COLUMNS, PITCH>::zeroed();
            layer.fill(band, sketch.triangles(Subject::Sea, band));
            layer.rows
        });
        bands.collect()
    }

    fn drawn(triangles: &[[Corner; 3]]) -> Vec<[Seen; WIDTH]> {
        let mut sketch = bytemuck::zeroed_box::<Sketch>();
        let (subject, tags) = (Subject::Sea, [Some(0); 2]);
        for corners in triangles {
            let first = sketch.add_corners(corners.iter().copied()).unwrap();
            sketch.add_triangle([first, first + 1, first + 2], &Pen { subject, tags });
        }
        filled::<WIDTH, 1>(&sketch)
    }

    #[test]
    fn a_closed_mesh_round_the_eye_covers_each_pixel_once() {
        let mut random = Random::new(1);
        for _ in 0..40 {
            // A squashed octahedron, most of whose faces need clipping.
            let mut tip = |axis: Vec3| {
                let jitter = Vec3::from([(); 3].map(|()| random.signed_unit()));
                Corner::new(
                    (axis + jitter * 0.3) * (6.0 + 4.0 * random.signed_unit()),
                    [0; 3],
                )
            };
            let tips = Vec3::AXES.map(|axis| [tip(axis), tip(-axis)]);
            let mut coverings = [0; WIDTH * HEIGHT];
            for face in 0..8 {
                let rows = drawn(&[[0, 1, 2].map(|axis| tips[axis][face >> axis & 1])]);
                for (count, seen) in coverings.iter_mut().zip(rows.as_flattened()) {
                    *count += u8::from(seen.nearness > 0);
                }
            }
            assert_eq!(coverings.iter().position(|&count| count != 1), None);
        }
    }

    #[test]
    fn a_floor_that_starts_behind_the_eye_is_blended_in_perspective() {
        let corner = |x, z: f32| Corner::new(Vec3::new(x, -0.05, z), [(z * 1000.0) as i32; 3]);
        let rows = drawn(&[[corner(-30.0, -3.0), corner(30.0, -3.0), corner(0.0, 30.0)]]);
        for (y, row) in rows.iter().enumerate().skip(130) {
            let z = 0.05 * FOCAL_LENGTH as f32 / (y as f32 + 0.5 - HEIGHT as f32 / 2.0);
            let (nearness, millimetres) = (row[80].nearness, row[80].values());
            if z < NEAR {
                assert_eq!(nearness, 0, "row {y} is nearer than the near plane");
                continue;
            }
            assert!((nearness as f32 * z / (1 << NEARNESS_BITS) as f32 - 1.0).abs() < 0.01);
            let error = millimetres[2] as f32 - z * 1000.0;
            assert!(error.abs() < 3.0 + z * 10.0, "{error} in row {y}");
            assert!(
                millimetres
                    .iter()
                    .all(|value| value.abs_diff(millimetres[2]) < 32)
            );
        }
    }

    #[test]
    fn the_nearer_triangle_wins_in_either_order() {
        let wall = |z: f32| {
            [(-9.0, -9.0), (9.0, -9.0), (0.0, 9.0)]
                .map(|(x, y)| Corner::new(Vec3::new(x, y, z), [z as i32; 3]))
        };
        for order in [[2.0, 3.0], [3.0, 2.0]] {
            let rows = drawn(&order.map(wall));
            assert!(
                rows.as_flattened()
                    .iter()
                    .all(|seen| seen.values() == [2; 3])
            );
        }
    }
}

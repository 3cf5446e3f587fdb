//! A walker's position, and the steps that it takes.

use bytemuck::{Pod, Zeroable};

use crate::dla::{Bounds, Lean, Pixel, Point};
use crate::random::Random;

/// Fraction bits of a walker's coordinates.
pub(super) const BITS: u32 = 6;
/// Subpixels in a pixel.
pub(super) const ONE: i32 = 1 << BITS;

/// A position on the screen: y in the upper half of a word and x in the lower, each as 10.6 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Walker(u32);

impl Walker {
    /// Stands in for a walker that has stuck. It lies far below the screen.
    pub const VACANT: Self = Self(u32::MAX);

    /// The pixel that it is in.
    #[inline]
    pub fn pixel(self) -> Pixel {
        let [x, y] = self.subpixels();
        Pixel::new(x >> BITS, y >> BITS)
    }

    /// The pixel's column in the lower half of a word and its row in the upper, with other bits
    /// above the lowest ten of each.
    #[inline]
    pub fn packed_pixel(self) -> u32 {
        self.0 >> BITS
    }

    /// Where it is.
    pub fn point(self) -> Point {
        let [x, y] = self.subpixels().map(|axis| axis << (Point::BITS - BITS));
        Point { x, y }
    }

    pub(super) fn at([x, y]: [i32; 2]) -> Self {
        Self((y as u32) << 16 | x as u32)
    }

    pub(super) fn in_middle_of(pixel: Pixel) -> Self {
        Self::at([pixel.x, pixel.y].map(|axis| axis * ONE + ONE / 2))
    }

    pub(super) fn anywhere_in(arena: Bounds, random: &mut Random) -> Self {
        let axes = [(arena.min.x, arena.width()), (arena.min.y, arena.height())];
        Self::at(axes.map(|(first, size)| first * ONE + random.below((size * ONE) as u64) as i32))
    }

    #[inline]
    pub(super) fn subpixels(self) -> [i32; 2] {
        [(self.0 & 0xFFFF) as i32, (self.0 >> 16) as i32]
    }

    /// After a step that is known to stay on the screen, taken so many `times`.
    #[cfg(not(target_arch = "arm"))]
    pub(super) fn moved(self, [dx, dy]: [i32; 2], times: u32) -> Self {
        let step = (dx + (dy << 16)) as u32;
        Self(self.0.wrapping_add(step.wrapping_mul(times)))
    }
}

/// The uniform distribution of a step on each axis.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Gait {
    /// In subpixels.
    widths: [i16; 2],
    /// The step for the random number 0, in subpixels with 16 fraction bits.
    starts: [i32; 2],
}

impl Gait {
    pub fn new(stride: f32, lean: Lean) -> Self {
        let means = [lean.x, lean.y].map(|slope| mean_step(stride, slope) * ONE as f32);
        let widths = means.map(|mean| 2 * (stride * ONE as f32 - mean.abs()) as i16);
        // A random number stands for the middle of its interval, and the step is rounded to
        // nearest. Without either, the crowd would creep towards the top left.
        let centring = widths.map(|width| i32::from(width) / 2 + (1 << 15));
        let starts = [0, 1].map(|axis| (means[axis] * 65536.0) as i32 + centring[axis]);
        Self { widths, starts }
    }

    /// The step, in subpixels, that these random `bits` stand for.
    #[inline]
    pub fn step(self, bits: u32) -> [i32; 2] {
        let along = |axis: usize, bits: u32| {
            (i32::from(bits as i16) * i32::from(self.widths[axis]) + self.starts[axis]) >> 16
        };
        [along(0, bits), along(1, bits >> 16)]
    }
}

/// The mean step in pixels, on an axis whose `slope` is a component of a [`Lean`].
pub fn mean_step(stride: f32, slope: f32) -> f32 {
    slope * (stride - 1.0) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The least, the mean and the greatest step along x, in pixels, over every random number.
    fn steps(stride: f32, slope: f32) -> [f64; 3] {
        let gait = Gait::new(stride, Lean { x: slope, y: 0.0 });
        let steps = (0..1 << 16).map(|bits| f64::from(gait.step(bits)[0]) / f64::from(ONE));
        [
            steps.clone().fold(f64::MAX, f64::min),
            steps.clone().sum::<f64>() / 65536.0,
            steps.fold(f64::MIN, f64::max),
        ]
    }

    #[test]
    fn the_mean_of_all_level_steps_is_exactly_zero() {
        for stride in [1.0, 1.5, 2.0, 2.31, 4.997, 7.0, 16.0] {
            assert_eq!(steps(stride, 0.0)[1], 0.0, "stride {stride}");
        }
    }

    #[test]
    fn the_mean_step_follows_the_slope_and_the_range_keeps_both_directions() {
        for stride in [1.0, 2.0, 7.0, 16.0] {
            for slope in [-1.0, -0.5, 0.01, 0.33, 1.0] {
                let [least, mean, greatest] = steps(stride, slope);
                let stride = f64::from(stride);
                assert!((mean - f64::from(slope) * (stride - 1.0) / 2.0).abs() < 1e-4);
                assert!((-stride..=-1.0).contains(&least) && (1.0..=stride).contains(&greatest));
            }
        }
    }
}

//! The camera's geometry: from the world to the eye, and from a pixel back out to a ray.

use glam::{IVec2, IVec3, Mat3, Vec3, Vec3Swizzles};

use super::{HEIGHT, WIDTH};
use crate::ocean::Camera;
use crate::ocean::fixed::{self, METRE_BITS, Reciprocal};
use crate::ocean::math::split;

/// In pixels, for a view 64° wide.
pub const FOCAL_LENGTH: i32 = 256;
/// Nothing nearer than this along the line of sight is drawn.
pub const NEAR: f32 = 0.2;
/// A nearness is 2 to this power over z in metres. Unlike z, it is linear across the screen.
pub const NEARNESS_BITS: u32 = 27;
/// That of a point beyond the last ring of the sea.
const LEAST_NEARNESS: u32 = 1 << 9;

/// Eye space has x to the right, y up and z ahead, in metres.
pub struct Lens {
    to_eye: Mat3,
    pub frustum: Frustum,
    /// The camera's right, top and front, in fixed point.
    pub axes: [IVec3; 3],
}

impl Lens {
    pub fn new(camera: &Camera) -> Self {
        let [right, up, front] = camera.axes();
        Self {
            to_eye: Mat3::from_cols(right, up, front).transpose(),
            frustum: Frustum::new(),
            axes: [right, up, front].map(fixed::from_vector),
        }
    }

    /// An offset in the world, as the eye sees it.
    #[inline(always)]
    pub fn to_eye(&self, offset: Vec3) -> Vec3 {
        self.to_eye * offset
    }

    /// The rays through the middles of every other pixel of row `y`.
    pub fn rays(&self, y: usize) -> Rays {
        let [right, up, front] = self.axes;
        let above = HEIGHT as i32 - 1 - 2 * y as i32;
        let middle = front * Rays::FOCAL + up * above;
        Rays {
            middle: middle.xz(),
            right: right.xz(),
            rise: middle.y >> Rays::SHIFT,
            above_squared: above * above,
        }
    }
}

/// Those of one row. Offsets from the middle of the screen are in half pixels.
#[derive(Clone, Copy)]
pub struct Rays {
    middle: IVec2,
    right: IVec2,
    /// How far all of them rise in a unit of z, since the camera never rolls.
    pub rise: i32,
    above_squared: i32,
}

impl Rays {
    const FOCAL: i32 = 2 * FOCAL_LENGTH;
    const SHIFT: u32 = Self::FOCAL.ilog2();

    /// The way through `sample`, for a unit of z.
    #[inline(always)]
    pub fn towards(&self, sample: usize) -> IVec3 {
        let level = (self.middle + self.right * Self::across(sample)) >> Self::SHIFT;
        IVec3::new(level.x, self.rise, level.y)
    }

    #[inline(always)]
    pub fn through(&self, sample: usize) -> Ray {
        let across = Self::across(sample);
        let square = (across * across + self.above_squared) >> (2 * Self::SHIFT - fixed::BITS);
        let shrink = fixed::inverse_hypotenuse(square);
        Ray {
            direction: fixed::scale(self.towards(sample), shrink),
            shrink,
        }
    }

    #[inline(always)]
    fn across(sample: usize) -> i32 {
        4 * sample as i32 + 1 - WIDTH as i32
    }
}

/// A line of sight, in fixed point.
#[derive(Clone, Copy)]
pub struct Ray {
    /// In the world, and of unit length.
    pub direction: IVec3,
    /// z over distance.
    shrink: i32,
}

impl Ray {
    /// How far along it a point of this nearness is.
    #[inline(always)]
    pub fn distance(self, nearness: u32) -> Distance {
        let shrink = (self.shrink as u32) << (u32::BITS - fixed::BITS);
        Distance(fixed::high_product(nearness, shrink).max(LEAST_NEARNESS))
    }
}

/// A length along a ray, kept like a nearness since its logarithm is needed more often than itself.
#[derive(Clone, Copy)]
pub struct Distance(u32);

impl Distance {
    /// How many [`class`](Self::class)es there are.
    pub const CLASSES: usize = 1024;
    /// So many 256ths of an octave share a class.
    const CLASS_BITS: u32 = 3;

    /// With [`METRE_BITS`] fraction bits.
    #[inline(always)]
    pub fn metres(self) -> i32 {
        Reciprocal::of(self.0).of_power(NEARNESS_BITS + METRE_BITS) as i32
    }

    /// Roughly the [`fixed::log2`] of that.
    #[inline(always)]
    pub fn log2(self) -> i32 {
        ((NEARNESS_BITS + METRE_BITS) << 8) as i32 - fixed::log2(self.0)
    }

    /// An index for tables. The distances of a class are within 3% of each other.
    #[inline(always)]
    pub fn class(self) -> usize {
        (fixed::log2(self.0) as usize >> Self::CLASS_BITS) % Self::CLASSES
    }

    /// The one in the middle of `class`.
    pub fn of_class(class: usize) -> Self {
        let log2 = (2 * class as u32 + 1) << (Self::CLASS_BITS - 1);
        Self((((256 + log2 % 256) << 23) >> (31 - log2 / 256)).max(LEAST_NEARNESS))
    }
}

/// The part of eye space that the screen shows, and the column after it.
pub struct Frustum([Vec3; 4]);

impl Frustum {
    fn new() -> Self {
        let [left, right] = [0, WIDTH + 1].map(|column| column as f32 - WIDTH as f32 / 2.0);
        let (focal, top) = (FOCAL_LENGTH as f32, HEIGHT as f32 / 2.0);
        let outwards = [
            Vec3::new(-focal, 0.0, left),
            Vec3::new(focal, 0.0, -right),
            Vec3::new(0.0, focal, -top),
            Vec3::new(0.0, -focal, -top),
        ];
        Self(outwards.map(|normal| split(normal).0))
    }

    /// Whether it may hold anything within `margin` of the hull of `points`.
    #[inline]
    pub fn touches(&self, points: &[Vec3], margin: f32) -> bool {
        let reaches = |normal: &Vec3| points.iter().any(|point| point.dot(*normal) <= margin);
        self.0.iter().all(reaches)
    }
}

//! Projects the corners of triangles, and cuts off what the rasteriser cannot take.

use bytemuck::Zeroable;
use glam::{IVec2, Vec3};

use super::lens::{FOCAL_LENGTH, NEAR, NEARNESS_BITS};
use super::{HEIGHT, WIDTH};

/// Corners snap to sixteenths of a pixel.
pub const SUBPIXEL_BITS: u32 = 4;
pub const PIXEL: i32 = 1 << SUBPIXEL_BITS;
/// Triangles are cut this many pixels from the screen's middle, so that places fit in 16 bits.
const GUARD: f32 = 1000.0;
/// A little within the guard, so that no rounding lets a corner beyond it pass uncut.
const SAFE: u32 = 990 << SUBPIXEL_BITS;

/// Each is a normal that points inwards and the least that its product with a point may be.
const PLANES: [(Vec3, f32); 5] = {
    let focal = FOCAL_LENGTH as f32;
    [
        (Vec3::Z, NEAR),
        (Vec3::new(focal, 0.0, GUARD), 0.0),
        (Vec3::new(-focal, 0.0, GUARD), 0.0),
        (Vec3::new(0.0, focal, GUARD), 0.0),
        (Vec3::new(0.0, -focal, GUARD), 0.0),
    ]
};

/// What is blended across a triangle. Each lies within ±2²³.
pub type Values = [i32; 3];
/// Each plane can add a corner, and rounding could add more.
pub type Polygon = heapless::Vec<Corner, 12>;

/// A corner of a triangle. It fills a line of the cache.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(32))]
pub struct Corner {
    eye: Vec3,
    screen: [i16; 2],
    /// Zero if a plane may cut it off.
    pub nearness: u32,
    pub values: Values,
}

impl Corner {
    /// The corner at a point of eye space.
    #[inline(always)]
    pub fn new(eye: Vec3, values: Values) -> Self {
        let (mut corner, offset) = Self::projected(eye, eye.z, values);
        if eye.z < NEAR || offset.x.unsigned_abs().max(offset.y.unsigned_abs()) >= SAFE {
            corner.nearness = 0;
        }
        corner
    }

    /// With its offset from the middle of the screen.
    #[inline(always)]
    fn projected(eye: Vec3, z: f32, values: Values) -> (Self, IVec2) {
        const MIDDLE: IVec2 = IVec2::new(WIDTH as i32 * PIXEL / 2, HEIGHT as i32 * PIXEL / 2);
        const FOCAL: f32 = (FOCAL_LENGTH * PIXEL) as f32;
        let zoom = FOCAL / z;
        let offset = IVec2::new((eye.x * zoom) as i32, (-eye.y * zoom) as i32);
        let screen = offset.wrapping_add(MIDDLE);
        let corner = Self {
            eye,
            screen: [screen.x as i16, screen.y as i16],
            nearness: (zoom * ((1 << NEARNESS_BITS) as f32 / FOCAL)) as u32,
            values,
        };
        (corner, offset)
    }

    #[inline(always)]
    pub fn is_cut_off(&self) -> bool {
        self.nearness == 0
    }

    /// From the top left, in subpixels.
    #[inline(always)]
    pub fn screen(&self) -> IVec2 {
        IVec2::new(self.screen[0].into(), self.screen[1].into())
    }

    /// The same at another place on the screen.
    pub fn at(&self, screen: IVec2) -> Self {
        let screen = [screen.x as i16, screen.y as i16];
        Self { screen, ..*self }
    }

    /// The corner that shows halfway to `other`. Neither is cut off.
    pub fn halfway(&self, other: &Self) -> Self {
        // Halves go to the even side, or repeated halving would drift.
        let sum = self.screen() + other.screen();
        let nearness = self.nearness.midpoint(other.nearness).max(1);
        Self {
            nearness,
            values: self.values_towards(other, 0.5 * other.nearness as f32 / nearness as f32),
            ..self.at((sum + (sum >> 1 & 1)) >> 1)
        }
    }

    fn values_towards(&self, other: &Self, share: f32) -> Values {
        core::array::from_fn(|index| {
            self.values[index] + ((other.values[index] - self.values[index]) as f32 * share) as i32
        })
    }

    fn clearance(&self, normal: Vec3, least: f32) -> f32 {
        self.eye.dot(normal) - least
    }

    fn towards(&self, other: &Self, share: f32) -> Self {
        let eye = self.eye + (other.eye - self.eye) * share;
        Self::new(eye, self.values_towards(other, share))
    }
}

/// What is left of a triangle within all the planes (Sutherland and Hodgman's method).
pub fn clip(triangle: [&Corner; 3]) -> Option<Polygon> {
    let is_outside = |&(normal, least): &(Vec3, f32)| {
        (triangle.iter()).all(|corner| corner.clearance(normal, least) < 0.0)
    };
    if PLANES.iter().any(is_outside) {
        return None;
    }
    let mut polygon: Polygon = triangle.into_iter().copied().collect();
    for (normal, least) in PLANES {
        if (polygon.iter()).any(|corner| corner.clearance(normal, least) < 0.0) {
            polygon = cut(&polygon, normal, least)?;
        }
    }
    for corner in &mut polygon {
        *corner = Corner::projected(corner.eye, corner.eye.z.max(NEAR), corner.values).0;
    }
    Some(polygon)
}

fn cut(polygon: &Polygon, normal: Vec3, least: f32) -> Option<Polygon> {
    let measure = |corner| (corner, Corner::clearance(corner, normal, least));
    let mut kept = Polygon::new();
    let mut from = measure(polygon.last()?);
    for to in polygon.iter().map(measure) {
        // Always cutting from the inside gives both triangles on an edge the same new corner.
        let (inner, outer) = if from.1 >= 0.0 {
            (from, to)
        } else {
            (to, from)
        };
        if inner.1 >= 0.0 && outer.1 < 0.0 {
            let _ = kept.push(inner.0.towards(outer.0, inner.1 / (inner.1 - outer.1)));
        }
        if to.1 >= 0.0 {
            let _ = kept.push(*to.0);
        }
        from = to;
    }
    Some(kept)
}

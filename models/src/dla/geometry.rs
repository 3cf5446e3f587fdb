//! Places and directions in the plane.

use bytemuck::{Pod, Zeroable};

/// Width of the screen, in pixels.
pub const WIDTH: i32 = 640;
/// Height of the screen, in pixels.
pub const HEIGHT: i32 = 480;

/// A place with whole coordinates, on the screen or beyond it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Pixel {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Pixel {
    /// The middle of the screen.
    pub const CENTRE: Self = Self::new(WIDTH / 2, HEIGHT / 2);
    /// The offsets of the four pixels that share an edge with a pixel.
    pub const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

    /// The pixel at (`x`, `y`).
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The pixel so far from this one.
    pub const fn moved(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

/// A place with [`Point::BITS`] fraction bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Point {
    /// Fraction bits of a coordinate.
    pub const BITS: u32 = 16;
    /// One pixel, which is also a particle's diameter.
    pub const ONE: i32 = 1 << Self::BITS;

    /// The pixel whose coordinates are nearest.
    pub const fn rounded(self) -> Pixel {
        Pixel::new(
            (self.x + Self::ONE / 2) >> Self::BITS,
            (self.y + Self::ONE / 2) >> Self::BITS,
        )
    }

    /// The cell that holds it, on a grid whose cells are 2^`bits` pixels wide.
    #[inline]
    pub(super) const fn cell(self, bits: u32) -> Pixel {
        Pixel::new(self.x >> (Self::BITS + bits), self.y >> (Self::BITS + bits))
    }

    /// The coordinates, in pixels.
    pub fn to_f64(self) -> [f64; 2] {
        [self.x, self.y].map(|raw| f64::from(raw) / f64::from(Self::ONE))
    }

    /// The squared distance to `other`, with twice the fraction bits.
    pub(super) const fn distance_squared(self, other: Self) -> i64 {
        let (dx, dy) = ((self.x - other.x) as i64, (self.y - other.y) as i64);
        dx * dx + dy * dy
    }
}

impl From<Pixel> for Point {
    fn from(pixel: Pixel) -> Self {
        Self {
            x: pixel.x << Self::BITS,
            y: pixel.y << Self::BITS,
        }
    }
}

/// A straight run of pixels that touch at least at their corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its first pixel.
    pub from: Pixel,
    /// Its last.
    pub to: Pixel,
}

impl Line {
    /// Every pixel on it, in order.
    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        let (dx, dy) = (self.to.x - self.from.x, self.to.y - self.from.y);
        let steps = dx.abs().max(dy.abs());
        (0..=steps).map(move |step| {
            let part = |whole: i32| (2 * whole * step + steps).div_euclid(2 * steps.max(1));
            self.from.moved((part(dx), part(dy)))
        })
    }

    /// Whether all of it lies in `bounds`.
    pub const fn is_within(self, bounds: Bounds) -> bool {
        bounds.contains(self.from) && bounds.contains(self.to)
    }
}

impl From<Pixel> for Line {
    fn from(pixel: Pixel) -> Self {
        Self {
            from: pixel,
            to: pixel,
        }
    }
}

/// A rectangle that includes both its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Bounds {
    /// The top left corner.
    pub min: Pixel,
    /// The bottom right corner.
    pub max: Pixel,
}

impl Bounds {
    /// The whole screen.
    pub const SCREEN: Self = Self::centred(WIDTH, HEIGHT);

    /// The rectangle of this size in the middle of the screen.
    pub const fn centred(width: i32, height: i32) -> Self {
        let min = Pixel::CENTRE.moved((-width / 2, -height / 2));
        Self {
            min,
            max: min.moved((width - 1, height - 1)),
        }
    }

    /// The rectangle that holds `pixel` alone.
    pub const fn of(pixel: Pixel) -> Self {
        Self {
            min: pixel,
            max: pixel,
        }
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.max.x - self.min.x + 1
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.max.y - self.min.y + 1
    }

    /// Whether `pixel` is inside.
    pub const fn contains(self, pixel: Pixel) -> bool {
        self.min.x <= pixel.x
            && pixel.x <= self.max.x
            && self.min.y <= pixel.y
            && pixel.y <= self.max.y
    }

    /// The smallest rectangle that also holds `pixel`.
    pub fn including(self, pixel: Pixel) -> Self {
        Self {
            min: Pixel::new(self.min.x.min(pixel.x), self.min.y.min(pixel.y)),
            max: Pixel::new(self.max.x.max(pixel.x), self.max.y.max(pixel.y)),
        }
    }

    /// The part that lies inside `other` too.
    pub fn within(self, other: Self) -> Self {
        Self {
            min: Pixel::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Pixel::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// With `margin` more on every side, or less if it is negative.
    pub const fn grown(self, margin: i32) -> Self {
        Self {
            min: self.min.moved((-margin, -margin)),
            max: self.max.moved((margin, margin)),
        }
    }

    /// The cells that it touches, on a grid whose cells are 2^`bits` pixels wide.
    pub const fn coarsened(self, bits: u32) -> Self {
        Self {
            min: Pixel::new(self.min.x >> bits, self.min.y >> bits),
            max: Pixel::new(self.max.x >> bits, self.max.y >> bits),
        }
    }

    /// Every pixel inside, row by row.
    pub fn pixels(self) -> impl Iterator<Item = Pixel> + Clone {
        (self.min.y..self.max.y + 1)
            .flat_map(move |y| (self.min.x..self.max.x + 1).map(move |x| Pixel::new(x, y)))
    }
}

/// The slope of the screen. Walkers drift downhill, so a cluster grows uphill to meet them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lean {
    /// From -1 to 1, as the right edge goes from 90° up to 90° down.
    pub x: f32,
    /// The same for the bottom edge.
    pub y: f32,
}

impl Lean {
    /// No slope.
    pub const LEVEL: Self = Self { x: 0.0, y: 0.0 };

    /// The slope at these angles, each within ±90°.
    pub fn from_degrees(x: f32, y: f32) -> Self {
        Self {
            x: x / 90.0,
            y: y / 90.0,
        }
    }
}

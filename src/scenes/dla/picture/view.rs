//! Which part of the plane the screen shows.

use frazil_models::dla::{Bounds, HEIGHT, Pixel, Point, WIDTH};

use crate::scenes::dla::model::Model;

/// Pixels kept free at the edges, for the text, once the view has zoomed out.
const MARGIN: i32 = 16;
/// Each notch takes this part off the scale, and has every particle painted again.
const NOTCH: i32 = 16;

/// A zoom about the middle of the screen.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Zeroable)]
pub struct View {
    /// Pixels to a particle's diameter, with [`Point::BITS`] fraction bits.
    scale: i32,
}

impl View {
    /// One to one, or as near to that as shows the whole cluster.
    pub fn of(model: &Model) -> Self {
        let mut scale = Point::ONE;
        if let Model::Single(single) = model
            && let Some(bounds @ Bounds { min, max }) = single.bounds()
            && bounds.within(Bounds::SCREEN) != bounds
        {
            let fitting = |size: i32, min: i32, max: i32| {
                let middle = size / 2;
                (middle - MARGIN) * Point::ONE / (middle - min).max(max - middle).max(1)
            };
            let limit = fitting(WIDTH, min.x, max.x).min(fitting(HEIGHT, min.y, max.y));
            while scale > limit {
                scale -= scale / NOTCH;
            }
        }
        Self { scale }
    }

    /// Pixels to a particle's diameter.
    pub fn scale(self) -> f32 {
        self.scale as f32 / Point::ONE as f32
    }

    /// The pixel that shows `at`.
    #[inline]
    pub fn project(self, at: Point) -> Pixel {
        let along = |axis: i32, centre: i32| {
            let offset = i64::from(axis - (centre << Point::BITS)) * i64::from(self.scale);
            centre + ((offset + (1 << (2 * Point::BITS - 1))) >> (2 * Point::BITS)) as i32
        };
        Pixel::new(along(at.x, Pixel::CENTRE.x), along(at.y, Pixel::CENTRE.y))
    }

    /// A place in the plane that `pixel` shows.
    pub fn unproject(self, pixel: Pixel) -> Pixel {
        let along = |axis: i32, centre: i32| centre + (axis - centre) * Point::ONE / self.scale;
        Pixel::new(
            along(pixel.x, Pixel::CENTRE.x),
            along(pixel.y, Pixel::CENTRE.y),
        )
    }
}

//! Ready-made arrangements of seeds.

use core::f32::consts::TAU;

use frazil_models::dla::{Bounds, Line, Pixel};

use super::parameters::Layout;

const RING_SIDES: usize = 96;

impl Layout {
    /// Its seeds, fitted to `room`.
    pub fn lines(self, room: Bounds) -> heapless::Vec<Line, RING_SIDES> {
        let on_ring = |corner: usize| {
            let radius = 0.4 * room.width().min(room.height()) as f32;
            let (sin, cos) = libm::sincosf(TAU * corner as f32 / RING_SIDES as f32);
            let offset = [cos, sin].map(|unit| libm::roundf(unit * radius) as i32);
            Pixel::CENTRE.moved(offset.into())
        };
        let side = |corner| Line {
            from: on_ring(corner),
            to: on_ring(corner + 1),
        };
        let only = match self {
            Self::Centre => Pixel::CENTRE.into(),
            Self::Top => Pixel::new(Pixel::CENTRE.x, room.min.y).into(),
            Self::Floor => Line {
                from: Pixel::new(room.min.x, room.max.y),
                to: room.max,
            },
            Self::Ring => return (0..RING_SIDES).map(side).collect(),
        };
        [only].into()
    }
}

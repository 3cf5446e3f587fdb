//! What the board's movements, and the console in their place, do to the growth.

use frazil_models::dla::crowd::Rules;
use frazil_models::dla::motion::Shake;
use frazil_models::dla::{Bounds, Lean, Line, Pixel, Sticking};

use super::motion::Motion;
use super::parameters::{DECAY, SHAKE, STICKING, STRIDE, THRESHOLD, TILT, bias, room};
use crate::scenes::Settings;
use crate::scenes::parameter::SPEED;

/// How far the pen moves in a frame at 90°, in pixels.
const PEN_PACE: f32 = 4.0;

/// How the board is held during one frame.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// How far the right and the bottom edge are lowered.
    pub degrees: [f32; 2],
    /// Of the acceleration along z, in g².
    pub variance: f32,
}

impl Pose {
    /// In whole degrees, so that the noise of a board at rest changes nothing: level is exactly 0.
    pub fn of(motion: &Motion) -> Self {
        Self {
            degrees: motion
                .degrees()
                .map(|angle| libm::roundf(angle) as i32 as f32),
            variance: motion.variance(),
        }
    }

    /// The same, with each bias that is set in place of its angle.
    pub fn biased(self, settings: &Settings) -> Self {
        let angle = |axis: usize| match bias(settings)[axis] {
            0.0 => self.degrees[axis],
            bias => bias,
        };
        Self {
            degrees: core::array::from_fn(angle),
            ..self
        }
    }

    /// The angles that lean the growth.
    pub fn slope(self, settings: &Settings) -> [f32; 2] {
        if settings.get(TILT) {
            self.biased(settings).degrees
        } else {
            bias(settings)
        }
    }

    pub fn rules(self, settings: &Settings) -> Rules {
        let [x, y] = self.slope(settings);
        let variance = if settings.get(SHAKE) {
            self.variance
        } else {
            0.0
        };
        Rules {
            stride: Shake::stride(settings.get(STRIDE), variance),
            threshold: settings.get(THRESHOLD),
            sticking: Sticking::new(settings.get(STICKING)),
            decay: settings.get(DECAY),
            lean: Lean::from_degrees(x, y),
        }
    }
}

/// A point that rolls down the screen's slope.
#[derive(Clone, Copy)]
pub struct Pen([f32; 2]);

impl Pen {
    pub const START: Self = Self([Pixel::CENTRE.x as f32, Pixel::CENTRE.y as f32]);

    pub fn pixel(self) -> Pixel {
        let [x, y] = self.0.map(|axis| libm::roundf(axis) as i32);
        Pixel::new(x, y)
    }

    /// Rolls for one step, and returns its track if it has left its pixel.
    pub fn roll(&mut self, pose: Pose, settings: &Settings) -> Option<Line> {
        let from = self.pixel();
        let [x, y] = pose.biased(settings).degrees;
        let lean = Lean::from_degrees(x, y);
        // At a thousand steps a frame it would otherwise be gone before the hand could follow.
        let pace = PEN_PACE / (settings.get(SPEED) as f32).max(1.0);
        let Bounds { min, max } = room(settings);
        self.0 = [
            (self.0[0] + pace * lean.x).clamp(min.x as f32, max.x as f32),
            (self.0[1] + pace * lean.y).clamp(min.y as f32, max.y as f32),
        ];
        let to = self.pixel();
        (to != from).then_some(Line { from, to })
    }

    pub fn to_bits(self) -> [u32; 2] {
        self.0.map(f32::to_bits)
    }

    /// The pen that gave these bits, if it is on the screen.
    pub fn from_bits(bits: [u32; 2]) -> Option<Self> {
        let pen = Self(bits.map(f32::from_bits));
        let is_number = pen.0.iter().all(|axis| axis.is_finite());
        (is_number && Bounds::SCREEN.contains(pen.pixel())).then_some(pen)
    }
}

//! Flies the camera by the mouse and the keys.

use frazil_bsp::input::{Button, Controls, Input};
use frazil_models::ocean::{Camera, Vec3};

/// How far the view turns for one count of the mouse.
const DEGREES_PER_COUNT: f32 = 0.15;
/// In metres: how far a press or a notch of the wheel goes, and a frame of holding on.
const STROKE: f32 = 0.5;
const CRUISE: f32 = 0.05;
/// Holding on starts to count after this many frames, so that a click is one stroke.
const HOLD_FRAMES: u8 = 10;
/// The share of the way still to go that a frame covers, and the last bit, which it covers whole.
const GLIDE: f32 = 0.12;
const ARRIVED: f32 = 0.002;

/// Ways to go, as right, up and ahead. Up is the world's.
const BUTTONS: [(Button, Vec3); 2] = [(Button::Left, Vec3::Z), (Button::Right, Vec3::NEG_Z)];
/// KEY0 is at the right of the board.
const KEYS: [Vec3; 4] = [Vec3::X, Vec3::Y, Vec3::NEG_Y, Vec3::NEG_X];

/// The movement that has been asked for and not yet made.
#[derive(Default)]
pub struct Pilot {
    to_go: Vec3,
    held_frames: u8,
}

/// What an input asks of the camera.
pub enum Order {
    /// Turn by so many degrees to the right and up.
    Look(f32, f32),
    /// Go one stroke, as right, up and ahead.
    Stroke(Vec3),
}

impl Order {
    pub fn of(input: Input) -> Option<Self> {
        match input {
            Input::Moved { dx, dy, .. } => {
                let [right, down] = [dx, dy].map(|counts| f32::from(counts) * DEGREES_PER_COUNT);
                Some(Self::Look(right, -down))
            }
            Input::Button {
                button,
                pressed: true,
                ..
            } => BUTTONS
                .iter()
                .find(|&&(known, _)| known == button)
                .map(|&(_, way)| Self::Stroke(way)),
            Input::Key {
                index,
                pressed: true,
            } => KEYS.get(usize::from(index)).copied().map(Self::Stroke),
            Input::Wheel(notches) => Some(Self::Stroke(Vec3::NEG_Z * f32::from(notches))),
            _ => None,
        }
    }
}

impl Pilot {
    pub fn stroke(&mut self, way: Vec3, camera: &Camera) {
        self.to_go += in_world(way, camera) * STROKE;
    }

    /// Makes all of the movement at once.
    pub fn arrive(&mut self, camera: &mut Camera) {
        camera.shift(core::mem::take(&mut self.to_go));
    }

    /// Moves through one frame, and tells whether the camera has moved.
    pub fn glide(&mut self, camera: &mut Camera, controls: &Controls) -> bool {
        let buttons = BUTTONS
            .iter()
            .filter(|(button, _)| controls.is_held(*button))
            .map(|(_, way)| way);
        let keys = (0..)
            .zip(&KEYS)
            .filter(|(index, _)| controls.is_key_held(*index))
            .map(|(_, way)| way);
        let held: Vec3 = buttons.chain(keys).sum();
        if held == Vec3::ZERO {
            self.held_frames = 0;
        } else if self.held_frames < HOLD_FRAMES {
            self.held_frames += 1;
        } else {
            self.to_go += in_world(held, camera) * CRUISE;
        }

        if self.to_go == Vec3::ZERO {
            return false;
        }
        let is_near = self.to_go.abs().max_element() < ARRIVED;
        let movement = if is_near {
            self.to_go
        } else {
            self.to_go * GLIDE
        };
        self.to_go -= movement;
        camera.shift(movement);
        true
    }
}

fn in_world(way: Vec3, camera: &Camera) -> Vec3 {
    let [right, _, ahead] = camera.axes();
    right * way.x + Vec3::Y * way.y + ahead * way.z
}

//! Two controls at once, which open the menu and mean nothing to any scene.

use core::time::Duration;

use frazil_bsp::input::{Button, Controls, Input};
use frazil_hal::timer::Instant;

/// The outer keys. In the ocean they go left and right, which together is nowhere.
const KEYS: [u8; 2] = [3, 0];
/// Either is held back for this long, in case the other is about to follow.
const TOGETHER: Duration = Duration::from_millis(120);

/// What the user meant.
#[derive(Clone, Copy)]
pub enum Gesture {
    Single(Input),
    Chord,
}

/// Tells chords from single presses.
#[derive(Default)]
pub struct Chords {
    /// How the controls really stand, whoever has heard of it.
    pub controls: Controls,
    held_back: Option<(Input, Instant)>,
}

impl Chords {
    /// Takes in an input, and gives what is now known to have been meant, in order.
    pub fn feed(&mut self, input: Input) -> [Option<Gesture>; 2] {
        self.controls.apply(input);
        match input {
            Input::Key {
                index,
                pressed: true,
            } if KEYS.contains(&index) => {
                if KEYS.iter().all(|&key| self.controls.is_key_held(key)) {
                    self.held_back = None;
                    return [None, Some(Gesture::Chord)];
                }
                self.held_back = Some((input, Instant::now()));
                [None; 2]
            }
            // The other way round, the left button has already planted or fired.
            _ if input.click().is_some() && self.controls.is_held(Button::Right) => {
                [self.let_go(), Some(Gesture::Chord)]
            }
            Input::Moved { .. } => [None, Some(Gesture::Single(input))],
            _ => [self.let_go(), Some(Gesture::Single(input))],
        }
    }

    /// A press for which no second has come in time.
    pub fn overdue(&mut self) -> Option<Gesture> {
        self.held_back.filter(|(_, at)| at.elapsed() >= TOGETHER)?;
        self.let_go()
    }

    fn let_go(&mut self) -> Option<Gesture> {
        let (input, _) = self.held_back.take()?;
        Some(Gesture::Single(input))
    }
}

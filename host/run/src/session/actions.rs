//! Carries out `@` lines on the board's pins.

use frazil_board::Board;

use super::{Session, readouts};
use crate::Error;
use crate::script::{Action, Stroke};

/// One frame for debouncing and the interrupt, and one for what the firmware does once a frame.
const REACTION_FRAMES: u32 = 2;
/// A quarter of a second, in which a low-passed angle comes to rest.
const SETTLING_FRAMES: u32 = 15;

/// A replay passes frames and types keys in other portions than the live session did, so those
/// must not count. Movement comes in floods.
fn may_change_settings(action: &Action) -> bool {
    use Action::{Click, Drag, Key, Press, Release, Switch, Watch, Wheel};
    matches!(
        action,
        Click(..) | Drag(..) | Press(_) | Release(_) | Wheel(_) | Switch(..) | Key(..) | Watch(_)
    )
}

impl Session {
    /// Returns what the line prints.
    pub(super) fn perform(&mut self, action: &Action) -> Result<String, Error> {
        match *action {
            Action::HpsLed => return Ok(format!("hps_led={}\n", u8::from(self.board.hps_led()))),
            Action::HpsKey(down) => {
                self.board.press_hps_key(down);
                self.let_react()
            }
            Action::Reset(button) => self.restart(|board| board.press_reset(button)),
            Action::Leds => return Ok(readouts::leds(self.board.fabric().leds())),
            Action::Hex => return Ok(readouts::hex(self.board.fabric().hex())),
            Action::Stats => return Ok(readouts::stats(&self.board.stats())),
            Action::Click(at, button) => self.click(at, button),
            Action::Move(to) => self.move_to(to).and_then(|()| self.pass_frames(1)),
            Action::Drag(from, to) => self.drag(from, to),
            Action::Press(button) => self.set_button(button, true),
            Action::Release(button) => self.set_button(button, false),
            Action::Wheel(notches) => self.gesture(|mouse| mouse.scroll(notches)),
            Action::Nudge(dx, dy) => self.blind_gesture(|mouse| mouse.move_by(dx, dy)),
            Action::Plug => self.blind_gesture(|mouse| mouse.plug()),
            Action::Unplug => self.blind_gesture(|mouse| mouse.unplug()),
            Action::Ps2(ref bytes) => self.blind_gesture(|mouse| mouse.send_raw(bytes)),
            Action::Switch(index, on) => {
                self.board.fabric_mut().set_switch(index, on);
                self.let_react()
            }
            Action::Key(index, Stroke::Down) => self.set_key(index, true),
            Action::Key(index, Stroke::Up) => self.set_key(index, false),
            Action::Key(index, Stroke::Tap) => {
                self.set_key(index, true)?;
                self.set_key(index, false)
            }
            Action::Tilt(x, y) => {
                self.board.set_tilt(x, y);
                self.pass_frames(SETTLING_FRAMES)
            }
            Action::Swing(x, y) => {
                self.board.set_tilt(x, y);
                self.let_react()
            }
            Action::Shake(amplitude) => {
                self.board.shake(amplitude);
                self.let_react()
            }
            Action::Frames(count) => self.pass_frames(count),
            Action::Screenshot(ref path) => self.screenshot(path),
            Action::Record(Some(ref recording)) => self.start_recording(recording),
            Action::Record(None) => self.stop_recording(),
            Action::Trace(true) => self.start_trace(),
            Action::Trace(false) => self.stop_trace(),
            Action::Type(ref keys) => {
                self.send(keys.as_bytes());
                Ok(())
            }
            Action::Watch(on) => {
                self.watch.is_on = on;
                Ok(())
            }
            Action::PowerCycle => self.restart(Board::power_cycle),
        }?;
        self.watch.is_stirred |= may_change_settings(action);
        Ok(String::new())
    }

    pub(super) fn let_react(&mut self) -> Result<(), Error> {
        self.pass_frames(REACTION_FRAMES)
    }

    fn set_key(&mut self, index: usize, down: bool) -> Result<(), Error> {
        self.board.fabric_mut().set_key(index, down);
        self.let_react()
    }

    fn restart(&mut self, how: impl FnOnce(&mut Board)) -> Result<(), Error> {
        // Someone else's program may never show a prompt.
        let prompts_before = self.dialogue.prompts();
        how(&mut self.board);
        self.forget_exchange();
        self.cursor = None;
        match prompts_before {
            0 => self.let_react(),
            _ => self.wait_for_boot(),
        }
    }
}

use frazil_bsp::input::Pixel;

use super::Command;
use crate::console::Output;

const COMMANDS: &[Command<Pendulum>] = &[Command::new(
    "push",
    "RATE",
    "add so many radians a second",
    |pendulum, mut arguments, _, _| {
        pendulum.rate += arguments.number("RATE", -10.0..=10.0)? as f32;
        Ok(())
    },
)];

impl Interface for Pendulum {
    /// A click lifts the bob that way, and lets it go.
    fn seed(&mut self, at: Pixel, _: &mut Context) -> Result {
        self.angle = libm::atan2f(f32::from(at.x) - 320.0, f32::from(at.y) - 240.0);
        self.rate = 0.0;
        Ok(())
    }

    fn status(&mut self, _: &mut Context, out: &mut dyn Output) {
        writeln!(out, "degrees={:.0}", self.angle.to_degrees());
    }

    fn commands() -> &'static [Command<Self>] {
        COMMANDS
    }
}

use frazil_bsp::fabric::{Mode, Shape};

use super::{Context, Description, Interface, Scene, parameters};
use crate::Result;

parameters! {
    /// how hard the bob is pulled down
    GRAVITY: f32 = number("gravity", 0.0..=30.0, 9.8) in "m/s^2";
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Pendulum {
    angle: f32,
    rate: f32,
}

impl Scene for Pendulum {
    fn description(&self) -> &'static Description {
        &const { Description::new("pendulum", "a bob on a rod of 1 m", PARAMETERS) }
    }

    fn clear(&mut self, context: &mut Context) -> Result {
        (self.angle, self.rate) = (1.0, 0.0);
        let video = &mut context.fabric()?.video;
        video.set_mode(Mode::Indexed);
        video.set_color(0, 0x00_0000);
        video.set_color(1, 0xFF_D700);
        Ok(())
    }

    fn step(&mut self, context: &mut Context) -> Result {
        self.rate -= context.get(GRAVITY) * libm::sinf(self.angle) / 60.0;
        self.angle += self.rate / 60.0;
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> Result {
        let (sin, cos) = libm::sincosf(self.angle);
        let bob = (320 + (200.0 * sin) as i32, 240 + (200.0 * cos) as i32);
        let gpu = &mut context.fabric()?.gpu;
        gpu.draw(Shape::Clear, 0);
        gpu.draw(Shape::Line((320, 240), bob), 1);
        gpu.draw(Shape::Disc(bob, 16), 1);
        Ok(())
    }
}

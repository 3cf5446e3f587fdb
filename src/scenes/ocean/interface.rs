//! The mouse, the keys and the ocean's figures.

use frazil_bsp::input::{Input, Pixel};
use frazil_models::ocean::{Camera, Vec3};

use super::parameters::{FISH, SEA, TOUR};
use super::pilot::Order;
use super::{DESCRIPTION, GAZE_HOLD, Large, Ocean, commands, records};
use crate::Result;
use crate::console::Output;
use crate::scenes::{Command, Context, Hud, Ink, Interface, Table};

impl Ocean {
    fn obey(&mut self, order: Order, context: &mut Context) {
        match order {
            Order::Look(right, up) => {
                self.camera.turn(right, up);
                self.gaze_hold = GAZE_HOLD;
            }
            Order::Stroke(way) => {
                context.set(TOUR, false);
                self.pilot.stroke(way, &self.camera);
                if !context.is_playing() {
                    self.pilot.arrive(&mut self.camera);
                }
            }
        }
    }
}

impl Interface for Ocean {
    fn hud(&self, context: &Context, hud: &mut Hud) {
        let (settings, y) = (context.settings(), self.camera.position.y);
        hud.at(0, 0)
            .title(DESCRIPTION.name)
            .field("sea", settings.show(SEA))
            .field("fish", settings.get(FISH))
            .field(
                if y < 0.0 { "depth" } else { "height" },
                format_args!("{:.1} m", y.abs()),
            );
        hud.at(0, Hud::LAST_ROW).text(
            Ink::Grey,
            " mouse look  buttons ahead/back  KEY3 left  KEY2 down  KEY1 up  KEY0 right ",
        );
    }

    /// A click is a stroke ahead, wherever it is.
    fn seed(&mut self, _: Pixel, context: &mut Context) -> Result {
        self.obey(Order::Stroke(Vec3::Z), context);
        Ok(())
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Result {
        if let Some(order) = Order::of(input) {
            self.obey(order, context);
        }
        Ok(())
    }

    fn status(&mut self, _: &mut Context, out: &mut dyn Output) {
        let Large {
            school, wardrobe, ..
        } = self.memory.get();
        let Camera {
            position: Vec3 { x, y, z },
            yaw,
            pitch,
        } = self.camera;
        writeln!(out, "fish={}", school.fish().len());
        writeln!(out, "polarisation={:.4}", school.polarisation());
        writeln!(out, "waves={}", self.sea.waves().len());
        writeln!(out, "steepness={:.4}", self.sea.steepness());
        for (name, value) in [("x", x), ("y", y), ("z", z), ("yaw", yaw), ("pitch", pitch)] {
            writeln!(out, "camera_{name}={value:.4}");
        }
        for (asset, source) in ["model", "skybox", "water"].iter().zip(wardrobe.sources()) {
            writeln!(out, "{asset}={source}");
        }
    }

    fn commands() -> &'static [Command<Self>] {
        commands::ALL
    }

    fn tables(&self) -> &'static [Table<Self>] {
        records::TABLES
    }
}

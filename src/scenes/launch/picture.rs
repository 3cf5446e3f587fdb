//! What is in video RAM: the scenery, the launcher, and the particles and their trails over them.

use frazil_bsp::fabric::{Fabric, Shape, VideoRam};
use frazil_registers::solver::TRAIL_COLORS;
use frazil_registers::video::WIDTH;

use super::launcher::Launcher;
use super::scenery::Scenery;
use crate::Result;
use crate::scenes::{StateReader, StateWriter};

#[derive(Default)]
pub struct Picture {
    scenery: Scenery,
    /// The one that is showing.
    launcher: Option<Launcher>,
}

impl Picture {
    /// Leaves nothing but the scenery, or black. The particles are drawn again by their next pass.
    pub fn wipe(&mut self, has_scenery: bool, fabric: &mut Fabric) -> Result {
        self.launcher = None;
        fabric.finish()?;
        if has_scenery {
            return self.scenery.paint(fabric);
        }
        fabric.gpu.draw(Shape::Clear, 0);
        Ok(fabric.finish()?)
    }

    /// Shows `launcher` in place of the one before.
    pub fn set_launcher(&mut self, launcher: Option<Launcher>, fabric: &mut Fabric) -> Result {
        if launcher == self.launcher {
            return Ok(());
        }
        let ram = &mut fabric.ram;
        if let Some(old) = core::mem::replace(&mut self.launcher, launcher) {
            old.draw(|x, y, _| ram.set_pixel(x, y, self.scenery.color_at(x, y)));
        }
        self.draw_launcher(fabric)
    }

    /// Writes the particles and their trails, which exist only in video RAM, and 0 for all else.
    pub fn save_trails(ram: &VideoRam, state: &mut StateWriter) -> Result {
        let own = |color: u8| if color >= TRAIL_COLORS { color } else { 0 };
        let mut row = [0; WIDTH / 4];
        for first in (0..VideoRam::WORDS).step_by(row.len()) {
            ram.read(first, &mut row);
            for word in row {
                state.put(&u32::from_le_bytes(word.to_le_bytes().map(own)))?;
            }
        }
        Ok(())
    }

    /// Lays saved trails over a wiped screen, each palette index as `recolor` has it.
    pub fn load_trails(
        state: &mut StateReader,
        fabric: &mut Fabric,
        recolor: impl Fn(u8) -> u8,
    ) -> Result {
        for index in 0..VideoRam::WORDS {
            let colors = (4 * index..).zip(state.take::<u32>()?.to_le_bytes());
            for (pixel, color) in colors.filter(|&(_, color)| color != 0) {
                let (x, y) = (pixel % WIDTH, pixel / WIDTH);
                fabric.ram.set_pixel(x, y, recolor(color));
            }
        }
        Ok(fabric.finish()?)
    }

    /// Draws the launcher over all but the particles.
    pub fn draw_launcher(&self, fabric: &mut Fabric) -> Result {
        if let Some(launcher) = self.launcher {
            launcher.draw(|x, y, paint| fabric.ram.set_pixel(x, y, paint as u8));
        }
        fabric.finish()?;
        Ok(fabric.solver.redraw()?)
    }
}

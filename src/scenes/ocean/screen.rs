//! Paints a view on both cores, and shows it by flipping pages in vertical blanking.

use bytemuck::Zeroable;
use frazil_bsp::fabric::{Fabric, Mode, Shape};
use frazil_hal::cores::SecondCore;
use frazil_models::ocean::render::{Canvas, HALF_WIDTH, Half, View};
use frazil_registers::video::PAGE_BYTES;

use crate::Result;

const PAGE_WORDS: usize = PAGE_BYTES / 4;
const HALF_ROW_WORDS: usize = HALF_WIDTH / 2;

#[derive(Zeroable)]
pub struct Screen {
    halves: [Canvas; 2],
    /// The page that was last asked for.
    page: usize,
}

impl Screen {
    /// Takes the screen over from another scene, and blacks out both pages.
    pub fn claim(&mut self, fabric: &mut Fabric) -> Result {
        if fabric.video.mode() == Mode::Direct {
            return Ok(());
        }
        fabric.video.set_mode(Mode::Indexed);
        fabric.finish()?;
        fabric.gpu.draw(Shape::Clear, 0);
        fabric.finish()?;
        fabric.video.set_mode(Mode::Direct);
        fabric.video.request_page(self.page);
        Ok(())
    }

    /// Draws `view` into the hidden page, which is shown from the next vertical blanking on.
    pub fn draw(
        &mut self,
        view: &View,
        fabric: &mut Fabric,
        second_core: &mut SecondCore,
    ) -> Result {
        let [left, right] = &mut self.halves;
        second_core.join(
            || left.paint(Half::Left, view),
            || right.paint(Half::Right, view),
        );

        self.await_flip(fabric)?;
        self.page = 1 - fabric.video.shown_page();
        let rows = self.halves[0].rows.iter().zip(&self.halves[1].rows);
        let starts = (self.page * PAGE_WORDS..).step_by(2 * HALF_ROW_WORDS);
        for (start, (left, right)) in starts.zip(rows) {
            fabric.ram.write(start, left);
            fabric.ram.write(start + HALF_ROW_WORDS, right);
        }
        fabric.ram.settle();
        fabric.video.request_page(self.page);
        Ok(())
    }

    /// Waits until the last picture is on the screen.
    pub fn await_flip(&self, fabric: &Fabric) -> Result {
        // A request made as blanking starts can miss that one.
        for _ in 0..2 {
            if fabric.video.shown_page() != self.page {
                fabric.video.wait_for_blanking()?;
            }
        }
        Ok(())
    }
}

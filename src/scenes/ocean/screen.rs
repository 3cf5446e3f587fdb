//! Draws a picture on both cores, a piece at a time, and shows it by flipping pages in vertical
//! blanking.

use core::time::Duration;

use frazil_bsp::fabric::{Band, Fabric, Mode, Shape};
use frazil_hal::cores::SecondCore;
use frazil_hal::timer;
use frazil_models::ocean::art::Look;
use frazil_models::ocean::render::{BAND_ROWS, BANDS, Canvas, Painter, Shot, WIDTH};
use frazil_registers::video::PAGE_BYTES;

use crate::Result;

const BAND_WORDS: usize = BAND_ROWS * WIDTH / 2;
const _: () = assert!(BAND_ROWS == Band::ROWS && 4 * BANDS * BAND_WORDS == PAGE_BYTES);
/// The longest that one piece waits for a flip.
const NAP: Duration = Duration::from_millis(2);
/// A flip is late after so many naps.
const MOST_NAPS: u32 = 30;

/// A picture that is being drawn.
pub struct Drawing {
    shot: Shot,
    next: Piece,
}

#[derive(Clone, Copy)]
enum Piece {
    Sketch,
    /// The last picture must be on the screen before the other page is free.
    AwaitFlip {
        naps: u32,
    },
    /// This band, and the one after it.
    Paint {
        band: usize,
    },
}

impl Drawing {
    pub fn new(shot: Shot) -> Self {
        let next = Piece::Sketch;
        Self { shot, next }
    }
}

#[derive(Default)]
pub struct Screen {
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

    /// Does the next piece of `drawing`, and tells whether it was the last. The picture is then
    /// shown from the next vertical blanking on.
    pub fn advance(
        &mut self,
        drawing: &mut Drawing,
        (canvas, look): (&mut Canvas, &Look),
        fabric: &mut Fabric,
        second_core: &mut SecondCore,
    ) -> Result<bool> {
        let hidden = 1 - self.page;
        drawing.next = match drawing.next {
            Piece::Sketch => {
                let [here, there] = canvas.sketchers(&drawing.shot, look);
                match second_core.join(here, there) {
                    (true, true) => Piece::AwaitFlip { naps: 0 },
                    _ => Piece::Sketch,
                }
            }
            Piece::AwaitFlip { naps: MOST_NAPS } => {
                self.await_flip(fabric)?;
                Piece::Paint { band: 0 }
            }
            Piece::AwaitFlip { naps } => {
                let has_flipped = || fabric.video.shown_page() == self.page;
                match timer::wait_until(NAP, has_flipped) {
                    Ok(()) => Piece::Paint { band: 0 },
                    Err(_) => Piece::AwaitFlip { naps: naps + 1 },
                }
            }
            Piece::Paint { band: BANDS } => {
                self.page = hidden;
                fabric.video.request_page(self.page);
                return Ok(true);
            }
            Piece::Paint { band } => {
                let in_ram = hidden * BANDS + band;
                let [mut above, mut below] = fabric.ram.split_at((in_ram + 1) * BAND_WORDS);
                let [first, second] = canvas.painters(&drawing.shot, look);
                let here = || paint(first, band, above.band(in_ram));
                let there = || paint(second, band + 1, below.band(0));
                second_core.join(here, there);
                Piece::Paint { band: band + 2 }
            }
        };
        Ok(false)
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

fn paint(mut painter: Painter, band: usize, mut rows: Band) {
    painter.paint(band, |index, row| rows.write_row(index, row));
}

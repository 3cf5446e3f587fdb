//! Scan-out: modes, palette, overlays and the frame count.

use core::sync::atomic::{AtomicU32, Ordering};
use core::time::Duration;

use frazil_hal::bridges::{self, Line};
use frazil_hal::interrupt::{self, Handler};
use frazil_hal::timer;
use frazil_registers::video::{
    Display, IRQ, OFFSET, Overlays, PALETTE_COLORS, Position, Registers, Status, TEXT_COLUMNS,
};
use tock_registers::interfaces::{Readable, Writeable};

use super::error::{Error, Result};
use crate::input::Pixel;

/// Three frames.
const BLANKING_TIMEOUT: Duration = Duration::from_millis(51);

/// What a word of video RAM holds.
pub type Mode = Display::MODE::Value;

static FRAMES: AtomicU32 = AtomicU32::new(0);

/// Decides how video RAM is shown.
pub struct Video {
    registers: &'static Registers,
    mode: Mode,
    /// The hardware's copy cannot be read.
    palette: [u32; PALETTE_COLORS],
}

impl Video {
    pub(super) fn new(registers: &'static Registers, mut line: Line<IRQ>) -> Self {
        registers.text.iter().for_each(|character| character.set(0));
        registers.palette.iter().for_each(|color| color.set(0));
        let mut video = Self {
            registers,
            mode: Mode::Indexed,
            palette: [0; PALETTE_COLORS],
        };
        video.set_mode(Mode::Indexed);
        video.move_cursor(Pixel::CENTRE);
        registers.irq_pending.set(1);
        registers.irq_enable.set(1);
        interrupt::bind::<_, Self>(&mut line);
        video
    }

    /// How often vertical blanking has started, modulo 2³².
    pub fn frames() -> u32 {
        FRAMES.load(Ordering::Relaxed)
    }

    /// Sleeps until the next vertical blanking starts.
    pub fn wait_for_blanking(&self) -> Result {
        let before = Self::frames();
        timer::wait_until(BLANKING_TIMEOUT, || Self::frames() != before)
            .map_err(|_| Error::NoBlanking)
    }

    /// The current mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Changes the mode at once.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.registers.display.write(Display::MODE.val(mode as u32));
    }

    /// The colour of each index, as 0xRRGGBB.
    pub fn palette(&self) -> &[u32; PALETTE_COLORS] {
        &self.palette
    }

    /// Gives palette entry `index` the colour 0xRRGGBB.
    pub fn set_color(&mut self, index: u8, rgb: u32) {
        let index = usize::from(index);
        if core::mem::replace(&mut self.palette[index], rgb) != rgb {
            self.registers.palette[index].set(rgb);
        }
    }

    /// The page that direct mode is showing.
    pub fn shown_page(&self) -> usize {
        self.registers.status.read(Status::PAGE) as usize
    }

    /// Has direct mode show `page`, 0 or 1, from the next vertical blanking on.
    pub fn request_page(&mut self, page: usize) {
        self.registers.page.set(page as u32);
    }

    /// Shows or hides the text and the cursor.
    pub fn show_overlays(&mut self, text: bool, cursor: bool) {
        let overlays = Overlays::TEXT.val(text.into()) + Overlays::CURSOR.val(cursor.into());
        self.registers.overlays.write(overlays);
    }

    /// Points the cursor at `pixel`.
    pub fn move_cursor(&mut self, pixel: Pixel) {
        let position = Position::X.val(pixel.x.into()) + Position::Y.val(pixel.y.into());
        self.registers.cursor.write(position);
    }

    /// Writes a `Character` word of the text overlay.
    pub fn set_character(&mut self, column: usize, row: usize, character: u16) {
        self.registers.text[row * TEXT_COLUMNS + column].set(character.into());
    }
}

impl Handler<Line<IRQ>> for Video {
    fn on_interrupt() {
        // SAFETY: only `new` binds this handler, with the bridges open to our design.
        let registers: &Registers = unsafe { bridges::lightweight(OFFSET) };
        registers.irq_pending.set(1);
        // The write is posted: reading it back drops the line before the interrupt ends.
        registers.irq_pending.get();
        // The only writer, so it needs no exclusive access.
        FRAMES.store(Self::frames().wrapping_add(1), Ordering::Relaxed);
    }
}

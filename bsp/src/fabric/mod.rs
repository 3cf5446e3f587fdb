//! Drivers for our design in the FPGA, one for each block.

mod backlog;
mod block;
mod display;
mod error;
mod gpu;
mod panel;
mod ps2;
mod snow;
mod solver;
mod system;
mod video;
mod video_ram;

use frazil_hal::bridges::{self, Bridges, Line};
use frazil_registers::Window;

pub use display::Display;
pub use error::Error;
pub use frazil_registers::gpu::Shape;
pub use gpu::Gpu;
pub use panel::Panel;
pub use ps2::Ps2;
pub use snow::Snow;
pub use solver::{Brush, Solver};
pub use system::System;
pub use video::{Mode, Video};
pub use video_ram::{Band, Region, VideoRam};

use crate::input::{Input, Pixel};
use block::Blocks;

/// The drivers of our design, from [`Fpga::start`](crate::fpga::Fpga::start).
pub struct Fabric {
    /// Tries the bridge and the interrupt lines.
    pub system: System,
    /// Modes, palette and overlays.
    pub video: Video,
    /// Pixels, straight from the processor.
    pub ram: VideoRam,
    /// Shapes, through a queue.
    pub gpu: Gpu,
    /// Particles.
    pub solver: Solver,
    /// The mouse.
    pub ps2: Ps2,
    /// Switches, keys, LEDs and HEX displays.
    pub panel: Panel,
    snow: snow::Engine,
}

impl Fabric {
    /// # Safety
    ///
    /// The bridges must lead to our design.
    pub(crate) unsafe fn new(bridges: Bridges) -> Self {
        // SAFETY: by the caller's promise. Video RAM is all that the main bridge leads to.
        let (mut blocks, ram) = unsafe { (Blocks::new(bridges), bridges::main(0)) };
        Self {
            video: Video::new(blocks.registers(), blocks.line()),
            ram: VideoRam::new(ram),
            gpu: Gpu::new(blocks.registers(), blocks.line()),
            solver: Solver::new(blocks.registers(), blocks.line()),
            ps2: Ps2::new(blocks.registers(), blocks.line()),
            panel: Panel::new(blocks.registers(), blocks.line()),
            snow: snow::Engine::new(blocks.registers(), blocks.line()),
            system: System::new(blocks.registers(), blocks),
        }
    }

    /// The registers of a block that you added, unless a driver has them already.
    pub fn take_registers<R: Window>(&mut self) -> Option<&'static R> {
        self.system.blocks.take()
    }

    /// The interrupt line of a block that you added, unless a driver has it already.
    pub fn take_line<const N: u32>(&mut self) -> Option<Line<N>> {
        self.system.blocks.bridges.take_line()
    }

    /// The snow engine, which works on video RAM. [`finish`](Self::finish) any drawing first.
    pub fn snow(&mut self) -> Snow<'_> {
        Snow::new(&mut self.snow, &mut self.ram)
    }

    /// The screen, for `embedded-graphics`. This sets the mode and the whole palette.
    pub fn display(&mut self) -> Display<'_> {
        self.ram.settle();
        Display::new(&mut self.video, &mut self.gpu)
    }

    /// Waits until all that was drawn, by the processor or the GPU, is in video RAM.
    ///
    /// The two bridges are not ordered against each other, so call this between drawing one way
    /// and drawing or reading the other way.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.ram.settle();
        self.gpu.finish()
    }

    /// The next thing that the user did with a switch, a key or the mouse, which the cursor follows.
    ///
    /// Call it every frame until it returns `None`: it also keeps the dialogue with the mouse going.
    pub fn next_input(&mut self) -> Option<Input> {
        let input = self.panel.next_input().or_else(|| self.ps2.next_input())?;
        if let Input::Moved { x, y, .. } = input {
            self.video.move_cursor(Pixel { x, y });
        }
        Some(input)
    }

    /// Whether [`next_input`](Self::next_input) has anything new to look at.
    pub fn has_input(&self) -> bool {
        self.ps2.has_work() || self.panel.has_work()
    }
}

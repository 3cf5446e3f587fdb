//! Drivers for our design in the FPGA, one for each block.

mod backlog;
mod gpu;
mod panel;
mod ps2;
mod snow;
mod solver;
mod system;
mod video;
mod video_ram;

use frazil_registers::DIGEST;
use frazil_registers::system::{self as system_block, IDENTITY_WORD};
use tock_registers::interfaces::Readable;

pub use frazil_registers::gpu::Shape;
pub use gpu::Gpu;
pub use panel::Panel;
pub use ps2::Ps2;
pub use snow::Snow;
pub use solver::{Brush, Solver};
pub use system::System;
pub use video::{Mode, Video};
pub use video_ram::{Region, VideoRam};

use crate::hps::gic::Interrupt;
use crate::hps::{bridges, fpga_manager, registers_at};
use crate::{Result, refuse};

/// What the FPGA holds.
// There is one of these, and no heap to box the drivers in.
#[allow(clippy::large_enum_variant)]
pub enum Fpga {
    /// Our design, with the bridges open.
    Ready(Fabric),
    /// No design.
    Blank,
    /// Another design, which shows this identity word.
    Mismatch(u32),
    /// Our design, but built from other RTL or registers than this firmware. It has this digest.
    Stale(u32),
}

impl Fpga {
    /// Touches no bridge of another design, which might never answer, and leaves the
    /// bridges open only to ours.
    ///
    /// # Safety
    ///
    /// No other [`Fabric`] may exist.
    pub unsafe fn probe() -> Self {
        let Some(word) = fpga_manager::design_word() else {
            return Self::Blank;
        };
        if word != IDENTITY_WORD {
            return Self::Mismatch(word);
        }
        bridges::open();
        // SAFETY: every design with that identity has this block here.
        let system: &system_block::Registers = unsafe { block(system_block::OFFSET) };
        let digest = system.digest.get();
        if digest != DIGEST {
            bridges::close();
            return Self::Stale(digest);
        }
        // SAFETY: the bridges now lead to our design, and the caller has no other drivers.
        Self::Ready(unsafe { Fabric::new() })
    }

    /// Whether it holds our design.
    pub fn is_ready(&self) -> bool {
        matches!(self, Self::Ready(_))
    }

    /// Whether a mouse answers, which it can only through our design.
    pub fn has_mouse(&self) -> bool {
        matches!(self, Self::Ready(fabric) if fabric.ps2.has_mouse())
    }

    /// The drivers, if it holds our design.
    pub fn fabric(&mut self) -> Option<&mut Fabric> {
        match self {
            Self::Ready(fabric) => Some(fabric),
            _ => None,
        }
    }

    /// The drivers, or an error that says why there are none.
    pub fn require(&mut self) -> Result<&mut Fabric> {
        const REMEDY: &str = "put frazil.rbf on the card and reboot";
        match self {
            Self::Ready(fabric) => Ok(fabric),
            Self::Blank => refuse!("the FPGA is blank, so there is no picture; {REMEDY}"),
            Self::Mismatch(word) => refuse!(
                "the FPGA holds another design (identity {word:#010x}), so there is no picture; {REMEDY}"
            ),
            Self::Stale(digest) => refuse!(
                "the FPGA holds design {digest:08x} and this firmware needs {DIGEST:08x}, so there is no picture; {REMEDY}"
            ),
        }
    }

    /// The word for it in `status`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ready(_) => "ready",
            Self::Blank => "blank",
            Self::Mismatch(_) | Self::Stale(_) => "mismatch",
        }
    }
}

/// The drivers of our design.
pub struct Fabric {
    /// What `selftest` tries the bridge and the interrupt lines with.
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
    snow: &'static frazil_registers::snow::Registers,
}

impl Fabric {
    /// # Safety
    ///
    /// The bridges must be open to our design, and no other `Fabric` may exist.
    unsafe fn new() -> Self {
        use frazil_registers as map;
        // SAFETY: by the caller's promise, and the register map pairs each offset with its type.
        unsafe {
            Self {
                system: System::new(block(map::system::OFFSET)),
                video: Video::new(block(map::video::OFFSET)),
                ram: VideoRam::new(registers_at(bridges::MAIN_WINDOW)),
                gpu: Gpu::new(block(map::gpu::OFFSET)),
                solver: Solver::new(block(map::solver::OFFSET)),
                ps2: Ps2::new(block(map::ps2::OFFSET)),
                panel: Panel::new(block(map::panel::OFFSET)),
                snow: block(map::snow::OFFSET),
            }
        }
    }

    /// The snow engine, which works on video RAM. [`finish`](Self::finish) any drawing first.
    pub fn snow(&mut self) -> Snow<'_> {
        Snow::new(self.snow, &mut self.ram)
    }

    /// Waits until all that was drawn, by the processor or the GPU, is in video RAM.
    ///
    /// The two bridges are not ordered against each other, so call this between drawing one way
    /// and drawing or reading the other way.
    pub fn finish(&mut self) -> Result {
        self.ram.settle();
        self.gpu.finish()
    }
}

/// The registers of the block at `offset` in the lightweight bridge's window.
///
/// # Safety
///
/// The bridge must be open to our design, and `T` must be that block's registers.
unsafe fn block<T>(offset: usize) -> &'static T {
    // SAFETY: by the caller's promise.
    unsafe { registers_at(bridges::LIGHTWEIGHT_WINDOW + offset) }
}

/// The interrupt of a block's `IRQ` line.
const fn interrupt(line: u32) -> Interrupt {
    Interrupt::fpga(line as u8)
}

/// Runs the handler of one of the FPGA's interrupts, and tells whether it has one.
pub fn on_interrupt(interrupt: Interrupt) -> bool {
    match interrupt {
        video::INTERRUPT => video::on_interrupt(),
        ps2::INTERRUPT => ps2::on_interrupt(),
        panel::INTERRUPT => panel::on_interrupt(),
        _ => return false,
    }
    true
}

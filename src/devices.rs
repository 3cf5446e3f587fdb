//! The parts of the board that scenes and commands work with.

#![forbid(unsafe_code)]

use frazil_bsp::fabric::Fabric;
use frazil_bsp::fpga::Absence;
use frazil_bsp::sensors::Accelerometers;
use frazil_hal::cores::SecondCore;

use crate::Result;
use crate::card::Card;

/// They belong to the kernel.
pub struct Devices {
    /// The FPGA, with its drivers if it holds our design.
    pub fpga: Fpga,
    /// The SD card.
    pub card: Card,
    /// Core 1.
    pub second_core: SecondCore,
    /// The accelerometers, at rest until a scene starts them.
    pub accelerometers: Accelerometers,
}

/// The drivers of our design, or what the FPGA holds in its place.
pub struct Fpga(pub Result<Fabric, Absence>);

impl Fpga {
    /// Whether it holds our design.
    pub fn is_ready(&self) -> bool {
        self.0.is_ok()
    }

    /// Whether a mouse answers, which it can only through our design.
    pub fn has_mouse(&self) -> bool {
        self.0.as_ref().is_ok_and(|fabric| fabric.ps2.has_mouse())
    }

    /// The drivers, if it holds our design.
    pub fn fabric(&mut self) -> Option<&mut Fabric> {
        self.0.as_mut().ok()
    }

    /// The drivers, or an error that says why there are none.
    pub fn require(&mut self) -> Result<&mut Fabric> {
        self.0.as_mut().map_err(|&mut absence| absence.into())
    }
}

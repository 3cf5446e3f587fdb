//! SD card images for the DE1-SoC.
//!
//! | From    | Partition    | Holds                                                 |
//! |---------|--------------|-------------------------------------------------------|
//! | 0       |              | The MBR                                               |
//! | 1 MiB   | 2, type 0xA2 | Four copies of the preloader, then the kernel's uImage |
//! | 8 MiB   | 1, FAT32     | frazil.rbf, scripts, saves and pictures               |
//!
//! Nothing here reads the clock, so the same inputs give the same bytes.

#![forbid(unsafe_code)]

pub mod bitstream;
mod boot;
mod files;
mod image;
mod partitions;
mod preloader;
mod top_folder;
mod uimage;

use anyhow::Result;

pub use boot::{boots, calibration_address};
pub use files::Entry;
pub use image::Image;
pub use preloader::Preloader;

/// The file from which the kernel configures the FPGA.
pub const BITSTREAM_NAME: &str = "frazil.rbf";

const NO_BITSTREAM_WARNING: &str = "\
WARNING: THIS IMAGE HAS NO BITSTREAM (frazil.rbf).
A real board will boot to the console, but show no picture. The virtual board needs none.
Make one with `cargo xtask bitstream` (needs Quartus Lite), then `cargo xtask image` again,
or add yours with `frazil image --rbf FILE`.";

const OTHER_BITSTREAM_WARNING: &str = "\
WARNING: THE BITSTREAM ON THIS IMAGE (frazil.rbf) IS NOT THE DESIGN FOR THIS FIRMWARE.
It is older, newer or someone else's. The kernel will say fpga=mismatch, and show no picture.
Make it again with `cargo xtask bitstream`, or from the archive's `quartus` folder.";

/// The names and texts of the example scripts that need no `@` lines.
pub const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

impl Image {
    /// A formatted card with the example scripts and nothing to boot.
    pub fn with_examples() -> Self {
        let mut image = Self::formatted();
        for (name, text) in EXAMPLES {
            image
                .add_file(name, text.as_bytes())
                .expect("the examples fit on an empty card");
        }
        image
    }

    /// What to tell the owner of this card, if its bitstream will give no picture.
    pub fn bitstream_warning(&self) -> Result<Option<&'static str>> {
        if !self.has_file(BITSTREAM_NAME)? {
            return Ok(Some(NO_BITSTREAM_WARNING));
        }
        let header = bitstream::Header::read(&self.read_file(BITSTREAM_NAME)?);
        let is_ours = header.is_some_and(bitstream::Header::is_ours);
        Ok((!is_ours).then_some(OTHER_BITSTREAM_WARNING))
    }

    /// A card with the example scripts that boots `kernel_elf`.
    pub fn bootable(preloader: &Preloader, kernel_elf: &[u8]) -> Result<Self> {
        let mut image = Self::with_examples();
        image.install_preloader(preloader)?;
        image.install_kernel(kernel_elf)?;
        Ok(image)
    }
}

//! RAM in which a file is held whole, so that it can be checked before it is used.

use frazil_boot::{Reserve, reserve};

/// So many bytes of RAM, which cost nothing until they are first used.
pub struct Buffer<const N: usize> {
    reserve: &'static Reserve<[u8; N]>,
    bytes: Option<&'static mut [u8; N]>,
}

impl<const N: usize> Buffer<N> {
    /// The buffer's size in bytes.
    pub const BYTES: usize = N;

    fn new(reserve: &'static Reserve<[u8; N]>) -> Self {
        Self {
            reserve,
            bytes: None,
        }
    }

    /// The RAM, with whatever its last user left.
    pub fn bytes(&mut self) -> &mut [u8] {
        let take = || self.reserve.take().expect("a reserve has one buffer");
        *self.bytes.get_or_insert_with(take)
    }
}

/// The buffer for saves, pictures and the bitstream. It holds two saves of a million particles.
pub type Staging = Buffer<{ 18 << 20 }>;

impl Default for Staging {
    fn default() -> Self {
        static RAM: Reserve<[u8; Staging::BYTES]> = reserve!([u8; Staging::BYTES]);
        Self::new(&RAM)
    }
}

/// The buffer for a script and all those that called it.
pub type ScriptText = Buffer<{ 1 << 20 }>;

impl Default for ScriptText {
    fn default() -> Self {
        static RAM: Reserve<[u8; ScriptText::BYTES]> = reserve!([u8; ScriptText::BYTES]);
        Self::new(&RAM)
    }
}

/// The buffer for the script of an exhibit.
pub type TourText = Buffer<{ 64 << 10 }>;

impl Default for TourText {
    fn default() -> Self {
        static RAM: Reserve<[u8; TourText::BYTES]> = reserve!([u8; TourText::BYTES]);
        Self::new(&RAM)
    }
}

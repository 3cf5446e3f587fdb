//! Tells one build of a program from another, whose addresses and log frames mean other things.

use core::fmt::{self, Display};

/// The start of the linker's build ID. It shows as a line's ending, ` (build 1a2b3c4d)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub [u8; 4]);

impl Stamp {
    /// This program's, if it was linked with `--build-id`.
    pub fn ours() -> Option<Self> {
        /// Three words, and the name `GNU`.
        const NOTE_HEADER_BYTES: usize = 16;
        #[cfg(target_os = "none")]
        let note = crate::layout::build_note();
        #[cfg(not(target_os = "none"))]
        let note = 0..0;
        (note.len() >= NOTE_HEADER_BYTES + size_of::<Self>()).then(|| {
            let id = core::ptr::with_exposed_provenance(note.start + NOTE_HEADER_BYTES);
            // SAFETY: these bytes lie within the note, which is a constant part of the image.
            Self(unsafe { *id })
        })
    }
}

impl Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, " (build {:08x})", u32::from_be_bytes(self.0))
    }
}

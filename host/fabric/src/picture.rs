//! What the monitor shows.

use std::fmt;

use frazil_registers::video;

/// 640x480 pixels of red, green and blue. The default is black.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(Vec<[u8; 3]>);

impl Picture {
    /// Pixels in a line.
    pub const WIDTH: usize = video::WIDTH;
    /// Lines.
    pub const HEIGHT: usize = video::HEIGHT;

    /// The pixel `x` from the left and `y` from the top.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.line(y)[x]
    }

    /// The line `y` from the top.
    pub fn line(&self, y: usize) -> &[[u8; 3]] {
        &self.0[y * Self::WIDTH..][..Self::WIDTH]
    }

    /// Three bytes a pixel, line by line.
    pub fn rgb(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// Like [`rgb`](Self::rgb), without a copy.
    pub fn into_rgb(self) -> Vec<u8> {
        self.0.into_flattened()
    }

    /// The line `y` from the top, to draw on.
    pub fn line_mut(&mut self, y: usize) -> &mut [[u8; 3]] {
        &mut self.0[y * Self::WIDTH..][..Self::WIDTH]
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self(vec![[0; 3]; Self::WIDTH * Self::HEIGHT])
    }
}

/// A summary, since a failed comparison would otherwise print a million numbers.
impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lit = self.0.iter().filter(|&&pixel| pixel != [0; 3]).count();
        write!(out, "Picture {{ {lit} pixels lit }}")
    }
}

//! What a cell holds, in the form that both engines and saved files share.

use bytemuck::{Pod, Zeroable};

/// s = 1, the point of freezing: s, β and γ have 24 fraction bits.
pub const ONE: u32 = 1 << 24;

/// How a cell of ice looks: its *ink*, a colour in a shade, and the height of its surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Tag(u32);

impl Tag {
    /// What stands for no ice in a [`Relief`](super::picture::Relief).
    pub const SKY: Self = Self(0);

    /// Ice in that ink, so high.
    pub const fn new(ink: u8, height: u16) -> Self {
        Self((height as u32) << u8::BITS | ink as u32)
    }

    /// The ink.
    pub const fn ink(self) -> u8 {
        self.0 as u8
    }

    /// The height.
    pub const fn height(self) -> u16 {
        (self.0 >> u8::BITS) as u16
    }

    /// How much higher it is than another. The sky has no height.
    #[inline(always)]
    pub const fn rise_over(self, other: Self) -> i32 {
        (self.0 >> u8::BITS) as i32 - (other.0 >> u8::BITS) as i32
    }
}

impl From<u8> for Tag {
    fn from(ink: u8) -> Self {
        Self::new(ink, 0)
    }
}

/// The 25 bits of one cell.
///
/// Bit 24 marks ice. Below it is s or, since the s of ice no longer matters, the ice's [`Tag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(u32);

impl State {
    /// A cell that is not ice, with `s` kept within [0, 1).
    pub fn vapour(s: i32) -> Self {
        Self(s.clamp(0, ONE as i32 - 1) as u32)
    }

    /// Ice that looks as `tag` says.
    pub fn ice(tag: impl Into<Tag>) -> Self {
        Self(ONE | tag.into().0)
    }

    /// Reads a stored word, ignoring the bits that are no part of the state.
    pub const fn from_bits(word: u32) -> Self {
        Self(word % (2 * ONE))
    }

    /// The word to store.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Whether s has reached 1.
    pub const fn is_ice(self) -> bool {
        self.0 >= ONE
    }

    /// The water in the cell. All ice counts as [`ONE`], whatever its tag.
    pub fn s(self) -> u32 {
        self.0.min(ONE)
    }

    /// The tag, if this is ice.
    pub fn tag(self) -> Option<Tag> {
        self.is_ice().then_some(Tag(self.0 % ONE))
    }

    /// The cell after β has changed by `difference`.
    pub fn shifted(self, difference: i32) -> Self {
        if self.is_ice() {
            self
        } else {
            Self::vapour(self.0 as i32 + difference)
        }
    }
}

/// What one step added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Growth {
    /// How many cells froze.
    pub frozen: u32,
    /// Whether one of them is on the border.
    pub reached_border: bool,
}

impl Growth {
    pub(super) fn count(&mut self, is_on_border: bool) {
        self.frozen += 1;
        self.reached_border |= is_on_border;
    }
}

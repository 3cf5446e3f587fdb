//! One column of a sheet, with all that is needed to step it on either core.

use core::ops::Range;

use bytemuck::Zeroable;

use crate::snow::Domain;

/// Cells that the dense pass takes at a time.
pub const CHUNK: usize = 16;
/// The site of a column's first row. Those before it and after the last lie outside the grid.
pub const TOP: usize = CHUNK;
/// Room for the longest column, from the hexagon's centre to its corner.
pub const SITES: usize = TOP + (Domain::SINGLE.rows / 2 + 1).next_multiple_of(CHUNK) + CHUNK;

/// Aligned to the Cortex-A9's cache line.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct Words(pub [u32; SITES]);

/// In this order, so that the weights are aligned for the dense pass.
#[derive(Zeroable)]
#[repr(C)]
pub struct Column {
    /// What diffuses. It is 0 on ice.
    pub vapour: Words,
    /// How many of its shares a cell gives away, plus 2. It is 0 on ice, and outside the grid.
    pub weight: [u16; SITES],
    /// How many of a cell's neighbours are ice.
    pub touching: [u8; SITES],
    pub solid: [Solid; SITES],
    /// The cells beside ice, and if `has_frozen`, some that are ice by now.
    pub boundary: Sites,
    pub has_frozen: bool,
    /// The cells that may freeze in this step.
    pub ripe: Sites,
    /// The cells of the grid.
    pub inside: Span,
    /// Outside this, every cell holds the calm vapour and nothing else.
    pub disturbed: Span,
    /// The last pass has widened `disturbed`.
    pub has_spread: bool,
    /// The chunks that can change.
    pub active: Span,
    /// The cells whose shares those chunks need, here or next door.
    pub shared: Span,
}

/// The water that does not diffuse.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(8))]
pub struct Solid {
    /// Gravner and Griffeath's b; for Reiter, the s of a cell beside ice.
    pub boundary: u32,
    pub crystal: u32,
}

impl Column {
    /// Leaves `calm` vapour `inside`, and `outside` around it.
    pub fn clear(&mut self, inside: Range<usize>, calm: u32, outside: u32, sites: usize) {
        let used = self.disturbed.range();
        self.touching[used.clone()].fill(0);
        self.solid[used].fill(Solid::zeroed());
        self.vapour.0[..sites].fill(outside);
        self.weight[..sites].fill(0);
        self.vapour.0[inside.clone()].fill(calm);
        self.weight[inside.clone()].fill(8);
        self.boundary.len = 0;
        self.inside = inside.into();
        [self.disturbed, self.active, self.shared] = [Span::zeroed(); 3];
    }

    /// Widens `disturbed` over what the last pass has changed.
    #[inline(always)]
    pub fn follow(&mut self, calm: u32) {
        let (inside, known) = (self.inside, self.disturbed);
        if known == inside {
            return;
        }
        let start = self.active.start.max(inside.start);
        let end = self.active.end.min(inside.end);
        let (above, below) = match known.is_empty() {
            true => (start..end, start..end),
            false => (start..known.start, known.end..end),
        };
        let is_stirred = |&site: &usize| self.vapour.0[site] != calm;
        let ends = [
            above.into_iter().find(is_stirred),
            below.into_iter().rfind(is_stirred),
        ];
        for site in ends.into_iter().flatten() {
            self.has_spread |= self.disturbed.cover((site..site + 1).into());
        }
    }

    /// The cost of a step, in cells of the dense pass.
    pub fn work(&self) -> usize {
        const BOUNDARY_CELL: usize = 8;
        self.active.end - self.active.start + BOUNDARY_CELL * self.boundary.len
    }
}

/// A run of sites. Empty, it is all zeros.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl From<Range<usize>> for Span {
    fn from(Range { start, end }: Range<usize>) -> Self {
        match start < end {
            true => Self { start, end },
            false => Self::zeroed(),
        }
    }
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn is_empty(self) -> bool {
        self.end == 0
    }

    /// Grows to take in `other`, and tells whether it had to.
    #[inline]
    pub fn cover(&mut self, other: Self) -> bool {
        let before = *self;
        if self.is_empty() {
            *self = other;
        } else if !other.is_empty() {
            self.start = self.start.min(other.start);
            self.end = self.end.max(other.end);
        }
        *self != before
    }
}

/// A list that holds each site at most once.
#[derive(Zeroable)]
pub struct Sites {
    len: usize,
    sites: [u16; SITES],
}

impl Sites {
    #[inline]
    pub fn push(&mut self, site: usize) {
        self.sites[self.len] = site as u16;
        self.len += 1;
    }

    pub fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.sites[self.len].into())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, index: usize) -> usize {
        self.sites[index].into()
    }

    pub fn swap_remove(&mut self, index: usize) {
        self.len -= 1;
        self.sites[index] = self.sites[self.len];
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.sites[..self.len].iter().map(|&site| site.into())
    }

    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        for index in (0..self.len).rev() {
            if !keep(self.get(index)) {
                self.swap_remove(index);
            }
        }
    }
}

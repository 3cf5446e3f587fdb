//! Triangles that wait to be filled, sorted by the bands of the screen that they cross.

use bytemuck::Zeroable;

use super::clip::{Corner, PIXEL, clip};
use super::raster::{self, LONGEST_EDGE, Tag};
use super::{BAND_ROWS, BANDS, HEIGHT, WIDTH};

/// For corners, and for entries. What finds no room is left out.
const ROOM: usize = 1 << u16::BITS;
/// Blending that ignores perspective is out by under 0.4% of the distance, along an edge whose ends
/// differ in nearness by this part at most...
const SHALLOW: u32 = 8;
/// ...and cannot be seen to be along one this short.
const SHORT_EDGE: i32 = 2 * PIXEL;
/// More halvings than the longest edge can need.
const MOST_SPLITS: u32 = 24;

/// Which layer a triangle is for.
#[derive(Clone, Copy)]
pub enum Subject {
    Sea,
    /// A fish or a mote.
    Solid,
}

/// How triangles are drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    pub subject: Subject,
    /// For one whose corners run clockwise on the screen, and anticlockwise. `None` hides it.
    pub tags: [Option<Tag>; 2],
}

/// A triangle in a band's list.
#[derive(Clone, Copy, Zeroable)]
struct Entry {
    /// From the top.
    corners: [u16; 3],
    tag: Tag,
    /// Entry 0 ends a list.
    next: u16,
}

#[derive(Zeroable)]
pub struct Sketch {
    /// By subject and band.
    lists: [[u16; BANDS]; 2],
    corner_count: usize,
    last_entry: u16,
    corners: [Corner; ROOM],
    entries: [Entry; ROOM],
}

impl Sketch {
    pub fn clear(&mut self) {
        (self.lists, self.corner_count, self.last_entry) = Zeroable::zeroed();
    }

    pub fn corners(&self) -> &[Corner] {
        &self.corners[..self.corner_count]
    }

    /// Adds `corners`, if there is room for all, and tells the index of the first.
    #[inline(always)]
    pub fn add_corners(&mut self, corners: impl ExactSizeIterator<Item = Corner>) -> Option<u16> {
        let first = u16::try_from(self.corner_count).ok()?;
        let slots = self.corners[first.into()..].get_mut(..corners.len())?;
        self.corner_count += slots.len();
        (slots.iter_mut().zip(corners)).for_each(|(slot, corner)| *slot = corner);
        Some(first)
    }

    /// Adds the triangle between three of its corners.
    #[inline(always)]
    pub fn add_triangle(&mut self, indices: [u16; 3], pen: &Pen) {
        if self.at(indices).iter().any(|corner| corner.is_cut_off()) {
            self.add_clipped(indices, pen);
        } else if self.enter(indices, pen, false).is_none() {
            self.add_split(indices, pen, MOST_SPLITS);
        }
    }

    /// Those that cross `band`, with their corners from the top.
    pub fn triangles(
        &self,
        subject: Subject,
        band: usize,
    ) -> impl Iterator<Item = ([&Corner; 3], Tag)> {
        let mut next = self.lists[subject as usize][band];
        core::iter::from_fn(move || {
            let entry = (next != 0).then(|| &self.entries[usize::from(next)])?;
            next = entry.next;
            Some((self.at(entry.corners), entry.tag))
        })
    }

    #[inline(always)]
    fn at(&self, [a, b, c]: [u16; 3]) -> [&Corner; 3] {
        let corner = |index| &self.corners[usize::from(index)];
        [corner(a), corner(b), corner(c)]
    }

    #[cold]
    fn add_clipped(&mut self, indices: [u16; 3], pen: &Pen) -> Option<()> {
        let polygon = clip(self.at(indices))?;
        let first = self.add_corners(polygon.iter().copied())?;
        for last in 2..polygon.len() as u16 {
            self.add_split([first, first + last - 1, first + last], pen, MOST_SPLITS);
        }
        Some(())
    }

    /// Halves the edges that the rasteriser cannot take. Only an edge's own ends decide that, so
    /// the triangle next door halves it too.
    #[inline(never)]
    fn add_split(&mut self, indices: [u16; 3], pen: &Pen, splits: u32) -> Option<()> {
        let [a, b, c] = self.at(indices);
        let (length, [from, to, opposite]) =
            [(a, b, [0, 1, 2]), (b, c, [1, 2, 0]), (c, a, [2, 0, 1])]
                .into_iter()
                .map(|(from, to, order)| (excess(from, to), order))
                .max_by_key(|&(length, _)| length)?;
        if length == 0 {
            return self.enter(indices, pen, true);
        }
        let [from, to, opposite] = [indices[from], indices[to], indices[opposite]];
        let [start, end, _] = self.at([from, to, opposite]);
        let middle = self.add_corners([start.halfway(end)].into_iter())?;
        for half in [[from, middle, opposite], [middle, to, opposite]] {
            if self.enter(half, pen, false).is_none() {
                self.add_split(half, pen, splits.checked_sub(1)?);
            }
        }
        Some(())
    }

    /// Puts a triangle in the lists of the bands in which it may show, unless it is in sight and
    /// may yet need to be split.
    #[inline(always)]
    fn enter(&mut self, indices: [u16; 3], pen: &Pen, is_split: bool) -> Option<()> {
        let [a, b, c] = self.at(indices).map(Corner::screen);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let top = raster::first_row(low.y).max(0);
        let bottom = raster::first_row(high.y).min(HEIGHT as i32);
        // The sea has a sample beyond the last column.
        if top >= bottom || high.x < 0 || low.x > (WIDTH as i32 + 1) * PIXEL {
            return Some(());
        }
        let [p, q, r] = self.at(indices).map(|corner| corner.nearness);
        let is_easy = (high - low).max_element() < LONGEST_EDGE
            && is_shallow(p.min(q).min(r), p.max(q).max(r));
        if !is_easy && !is_split {
            return None;
        }
        let tag = match (b - a).perp_dot(c - a) {
            0 => None,
            1.. => pen.tags[0],
            _ => pen.tags[1],
        };
        let Some(tag) = tag else { return Some(()) };

        let [i, j, k] = indices;
        let corners = match (a.y <= b.y, b.y <= c.y, a.y <= c.y) {
            (true, true, _) => [i, j, k],
            (true, false, true) => [i, k, j],
            (true, false, false) => [k, i, j],
            (false, true, true) => [j, i, k],
            (false, true, false) => [j, k, i],
            (false, false, _) => [k, j, i],
        };
        let bands = top as usize / BAND_ROWS..(bottom as usize).div_ceil(BAND_ROWS);
        for list in &mut self.lists[pen.subject as usize][bands] {
            let Some(entry) = self.last_entry.checked_add(1) else {
                break;
            };
            let next = core::mem::replace(list, entry);
            self.entries[usize::from(entry)] = Entry { corners, tag, next };
            self.last_entry = entry;
        }
        Some(())
    }
}

/// An edge's length if it has to be halved, and otherwise 0.
#[inline(always)]
fn excess(from: &Corner, to: &Corner) -> i32 {
    let length = (to.screen() - from.screen()).abs().max_element();
    let (least, most) = (
        from.nearness.min(to.nearness),
        from.nearness.max(to.nearness),
    );
    let limit = if is_shallow(least, most) {
        LONGEST_EDGE
    } else {
        SHORT_EDGE
    };
    if length >= limit { length } else { 0 }
}

#[inline(always)]
fn is_shallow(least: u32, most: u32) -> bool {
    most - least <= least / SHALLOW
}

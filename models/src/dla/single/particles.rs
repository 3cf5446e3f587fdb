//! The stuck particles, filed by place, and a walker's collisions with them.

use bytemuck::Zeroable;

use super::CAPACITY;
use crate::dla::list::List;
use crate::dla::{Bounds, Pixel, Point};

/// A cell is 2^`CELL_BITS` diameters wide.
const CELL_BITS: u32 = 1;
/// Cells that are so many apart share a list.
const SIDE: usize = 1024;

/// So many bits less make the squares of near distances fit a word.
const ROUGH_BITS: u32 = 6;
/// Whatever a step can touch lies within 5/4 of the point that is 3/4 along it.
const REACH: i32 = 5 * Point::ONE / 4 + (2 << ROUGH_BITS);

#[derive(Clone, Copy, Zeroable)]
struct Entry {
    at: Point,
    /// The number of the particle filed before it in its list, counting from 1, or 0.
    earlier: u32,
}

#[derive(Zeroable)]
pub(super) struct Particles {
    entries: List<Entry, CAPACITY>,
    /// For each list, the number of its latest particle, counting from 1, or 0. The spare columns
    /// put neighbouring rows in different sets of a cache.
    latest: [[u32; SIDE + 16]; SIDE],
}

/// Room for a search to note the next particle of up to nine lists. One serves many searches.
#[derive(Default)]
pub(super) struct Queue([u32; QUEUE]);
const QUEUE: usize = 16;

/// The row and column of the list of `cell`.
#[inline]
fn list(cell: Pixel) -> (usize, usize) {
    (cell.y as usize % SIDE, cell.x as usize % SIDE)
}

impl Particles {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: usize) -> Point {
        self.entries[index].at
    }

    #[inline]
    pub fn from(&self, first: usize) -> impl Iterator<Item = Point> {
        self.entries[first..].iter().map(|entry| entry.at)
    }

    pub fn push(&mut self, at: Point) {
        let (row, column) = list(at.cell(CELL_BITS));
        let latest = &mut self.latest[row][column];
        self.entries.push(Entry {
            at,
            earlier: *latest,
        });
        *latest = self.entries.len() as u32;
    }

    /// Forgets all particles, given a rectangle that holds them.
    pub fn clear(&mut self, used: Bounds) {
        for (row, column) in used.coarsened(CELL_BITS).pixels().map(list) {
            self.latest[row][column] = 0;
        }
        self.entries.clear();
    }

    /// Visits every particle within [`REACH`] of `at`, and some others.
    ///
    /// The lists take turns, so that their entries are fetched side by side and not one by one.
    #[inline(always)]
    pub fn for_each_near(&self, at: Point, Queue(queue): &mut Queue, mut visit: impl FnMut(Point)) {
        let [min, max] = [-REACH, REACH].map(|shift| {
            let (x, y) = (at.x + shift, at.y + shift);
            Point { x, y }.cell(CELL_BITS)
        });
        let (mut next, mut end) = (0, 0);
        let mut enter = |y: i32| {
            for dx in 0..3 {
                let (row, column) = list(Pixel::new(min.x + dx, y));
                let number = self.latest[row][column];
                queue[end % QUEUE] = number;
                end += usize::from((number != 0) & (dx < 2 || min.x + dx == max.x));
            }
        };
        enter(min.y);
        enter(min.y + 1);
        if min.y + 2 == max.y {
            enter(max.y);
        }
        let entries = &*self.entries;
        while next < end {
            let entry = entries[queue[next % QUEUE] as usize - 1];
            next += 1;
            queue[end % QUEUE] = entry.earlier;
            end += usize::from(entry.earlier != 0);
            visit(entry.at);
        }
    }

    /// Where a walker on a step of one diameter first touches a particle, if it does.
    #[inline(never)]
    pub fn contact(&self, from: Point, to: Point, queue: &mut Queue) -> Option<Point> {
        let (x, y) = (to.x - ((to.x - from.x) >> 2), to.y - ((to.y - from.y) >> 2));
        let mut nearest = i32::MAX;
        self.for_each_near(Point { x, y }, queue, |particle| {
            let square = |offset: i32| (offset >> ROUGH_BITS).wrapping_pow(2) as u32;
            if square(particle.x - x).wrapping_add(square(particle.y - y)) < square(REACH) {
                nearest = nearest.min(touch(from, to, particle));
            }
        });
        let along = |from: i32, to: i32| {
            from + ((i64::from(to - from) * i64::from(nearest.max(0))) >> Point::BITS) as i32
        };
        (nearest <= Point::ONE).then(|| Point {
            x: along(from.x, to.x),
            y: along(from.y, to.y),
        })
    }
}

/// How far a walker at `from` gets towards `to` and beyond before it touches `particle`.
#[inline(never)]
fn touch(from: Point, to: Point, particle: Point) -> i32 {
    let offset = |end: Point| [end.x - from.x, end.y - from.y].map(i64::from);
    let ([step_x, step_y], [x, y]) = (offset(to), offset(particle));
    let ahead = ((x * step_x + y * step_y) >> Point::BITS) as i32;
    let aside = ((x * step_y - y * step_x) >> Point::BITS).unsigned_abs() as u32;
    match aside.checked_mul(aside) {
        // The diameter squared is 2³².
        Some(squared) if ahead > 0 => ahead - libm::sqrtf(!squared as f32) as i32,
        _ => i32::MAX,
    }
}

//! The aggregate as walkers meet it: which pixels block, which catch, and where neither can happen.

use bytemuck::Zeroable;

use super::walker::{BITS, ONE, Walker};
use crate::dla::{Bounds, HEIGHT, Pixel, WIDTH};
use crate::random::Random;

/// In a pixel's entry: the sum of the shades of the nine pixels around it.
const PULL: u16 = 0x00FF;
/// In a pixel's entry: it is part of the aggregate.
const SOLID: u16 = 0x0100;
/// In a pixel's entry: it is a seed.
const SEED: u16 = 0x0200;

/// In a block's hazards: a wall is within reach. The bits below it count solid pixels.
const WALL: u16 = 0x8000;
/// A block is 2^`BLOCK_BITS` pixels square.
const BLOCK_BITS: u32 = 2;
/// Blocks are numbered down each column in turn, since that takes the fewest instructions from a
/// [`Walker`].
const BLOCKS_IN_COLUMN: usize = (HEIGHT as usize >> BLOCK_BITS).next_power_of_two();
/// Enough for any bit pattern of a [`Walker`], so no index needs checking.
const BLOCKS: usize = (1 << (16 - BITS - BLOCK_BITS)) * (BLOCKS_IN_COLUMN + 1);

/// For each block, 1 if no step from it can meet a wall or the aggregate, and otherwise 0. The
/// screen's 20 KB of these fit a core's own cache.
pub(super) type OpenMap = [u8; BLOCKS];

/// How a step ends.
pub(super) enum Outcome {
    Moves(Walker),
    /// It runs into aggregate too dim to catch it, and stays where it was.
    Blocked,
    /// It sticks at this pixel, unless the pixel is taken.
    Arrives(Pixel),
}

#[derive(Zeroable)]
pub(super) struct Terrain {
    /// With a border of one pixel, so that every pixel has eight neighbours.
    pixels: [[u16; WIDTH as usize + 2]; HEIGHT as usize + 2],
    /// For each block, the solid pixels and [`WALL`]s within `reach` of it.
    hazards: [u16; BLOCKS],
    open: OpenMap,
    /// The longest step in pixels, and one more for the neighbours of its last pixel.
    reach: i32,
    arena: Bounds,
    /// The arena on each axis, in subpixels.
    spans: [Span; 2],
}

impl Terrain {
    pub fn clear(&mut self) {
        self.pixels.as_flattened_mut().fill(0);
        self.survey(Bounds::SCREEN, 1, core::iter::empty());
    }

    /// The box that the walkers are kept in.
    pub fn arena(&self) -> Bounds {
        self.arena
    }

    /// Whether the last survey serves for steps up to `longest` without much waste.
    pub fn suits(&self, longest: i32) -> bool {
        (longest + 1..=2 * longest + 1).contains(&self.reach)
    }

    /// Marks the hazards for steps up to `longest`, given all the `solid` pixels.
    pub fn survey(&mut self, arena: Bounds, longest: i32, solid: impl Iterator<Item = Pixel>) {
        self.arena = arena;
        self.spans = Span::both(arena, ONE);
        self.reach = longest + 1;
        self.hazards.fill(WALL);
        self.open.fill(0);
        // From this rectangle's rim a step can just cross a wall. The blocks inside it are safe.
        let rim = arena.grown(1 - longest);
        let clear_blocks = rim.coarsened(BLOCK_BITS).grown(-1);
        for block in clear_blocks.pixels().map(number) {
            (self.hazards[block], self.open[block]) = (0, 1);
        }
        solid.for_each(|pixel| self.count_hazard(pixel, 1));
    }

    pub fn open(&self) -> &OpenMap {
        &self.open
    }

    pub fn is_solid(&self, pixel: Pixel) -> bool {
        self.entry(pixel) & SOLID != 0
    }

    pub fn is_seed(&self, pixel: Pixel) -> bool {
        self.entry(pixel) & SEED != 0
    }

    pub fn add(&mut self, pixel: Pixel, shade: u8, is_seed: bool) {
        *self.entry_mut(pixel) |= if is_seed { SOLID | SEED } else { SOLID };
        self.change_pull(pixel, shade.into());
        self.count_hazard(pixel, 1);
    }

    /// Takes away a stuck particle of this `shade`, but not a seed that has been planted on it.
    pub fn remove(&mut self, pixel: Pixel, shade: u8) {
        if !self.is_seed(pixel) {
            *self.entry_mut(pixel) &= !SOLID;
        }
        self.change_pull(pixel, -i16::from(shade));
        self.count_hazard(pixel, -1);
    }

    pub fn dim(&mut self, pixel: Pixel) {
        self.change_pull(pixel, -1);
    }

    /// Takes a step that may meet a wall or the aggregate. A pull of `threshold()` catches it.
    #[inline]
    pub fn follow(
        &self,
        walker: Walker,
        [dx, dy]: [i32; 2],
        threshold: impl FnOnce() -> u8,
    ) -> Outcome {
        if self.hazards[block_of(walker)] != WALL
            && let Some(outcome) = self.encounter(walker, [dx, dy], threshold())
        {
            return outcome;
        }
        let ([x, y], [across, down]) = (walker.subpixels(), self.spans);
        Outcome::Moves(Walker::at([across.reflect(x + dx), down.reflect(y + dy)]))
    }

    /// Looks for the aggregate in every pixel that a step touches (Amanatides and Woo, 1987).
    ///
    /// The path never cuts a corner, so a diagonal wall is as tight as a straight one.
    #[inline(never)]
    fn encounter(&self, walker: Walker, [dx, dy]: [i32; 2], threshold: u8) -> Option<Outcome> {
        let [x, y] = walker.subpixels();
        let mut pixel = walker.pixel();
        if self.entry(pixel) >= threshold.into() {
            return Some(Outcome::Arrives(pixel));
        }
        // In half subpixels, from the middle of the walker's own.
        let to_edge = |from: i32, step: i32| {
            let inside = 2 * (from & (ONE - 1)) + 1;
            if step > 0 { 2 * ONE - inside } else { inside }
        };
        // Negative while the next vertical edge comes before the next horizontal one.
        let mut lead = to_edge(x, dx) * dy.abs() - to_edge(y, dy) * dx.abs();
        let last = Pixel::new((x + dx) >> BITS, (y + dy) >> BITS);
        let [across, down] = Span::both(self.arena, 1);
        while pixel != last {
            if pixel.y == last.y || (lead < 0 && pixel.x != last.x) {
                pixel.x += dx.signum();
                lead += 2 * ONE * dy.abs();
            } else {
                pixel.y += dy.signum();
                lead -= 2 * ONE * dx.abs();
            }
            let reached = Pixel::new(across.reflect(pixel.x), down.reflect(pixel.y));
            match self.entry(reached) {
                entry if entry & SOLID != 0 => return Some(Outcome::Blocked),
                entry if entry & PULL >= threshold.into() => {
                    return Some(Outcome::Arrives(reached));
                }
                _ => {}
            }
        }
        None
    }

    /// Whether the pixel of `walker` has become solid.
    #[inline]
    pub fn buries(&self, walker: Walker) -> bool {
        walker != Walker::VACANT && self.is_solid(walker.pixel())
    }

    /// Squeezes a buried walker towards the surface, by up to so many random `moves`.
    ///
    /// It never enters a seed from elsewhere, so it stays on its own side of a drawn wall.
    pub fn dig_out(&self, walker: &mut Walker, moves: usize, random: &mut Random) {
        for _ in 0..moves {
            if !self.buries(*walker) {
                return;
            }
            let here = walker.pixel();
            let next = here.moved(Pixel::SIDES[random.below(4) as usize]);
            if self.arena.contains(next) && (self.is_seed(here) || !self.is_seed(next)) {
                *walker = Walker::in_middle_of(next);
            }
        }
    }

    fn entry(&self, pixel: Pixel) -> u16 {
        self.pixels[(pixel.y + 1) as usize][(pixel.x + 1) as usize]
    }

    fn entry_mut(&mut self, pixel: Pixel) -> &mut u16 {
        &mut self.pixels[(pixel.y + 1) as usize][(pixel.x + 1) as usize]
    }

    fn change_pull(&mut self, pixel: Pixel, change: i16) {
        for row in &mut self.pixels[pixel.y as usize..][..3] {
            for entry in &mut row[pixel.x as usize..][..3] {
                *entry = entry.wrapping_add_signed(change);
            }
        }
    }

    fn count_hazard(&mut self, pixel: Pixel, change: i16) {
        let around = Bounds::of(pixel).grown(self.reach).within(Bounds::SCREEN);
        let Bounds { min, max } = around.coarsened(BLOCK_BITS);
        for x in min.x..max.x + 1 {
            let column = number(Pixel::new(x, min.y))..number(Pixel::new(x, max.y + 1));
            for (count, open) in self.hazards[column.clone()]
                .iter_mut()
                .zip(&mut self.open[column])
            {
                *count = count.wrapping_add_signed(change);
                *open = (*count == 0).into();
            }
        }
    }
}

#[inline]
fn number(block: Pixel) -> usize {
    block.x as usize * BLOCKS_IN_COLUMN + block.y as usize
}

#[inline]
pub(super) fn block_of(walker: Walker) -> usize {
    let Pixel { x, y } = walker.pixel();
    number(Pixel::new(x >> BLOCK_BITS, y >> BLOCK_BITS))
}

/// The room between two walls.
#[derive(Clone, Copy, Zeroable)]
struct Span {
    start: i32,
    length: i32,
}

impl Span {
    /// Across and down `arena`, with so many `units` to a pixel.
    fn both(arena: Bounds, units: i32) -> [Self; 2] {
        let axes = [(arena.min.x, arena.width()), (arena.min.y, arena.height())];
        axes.map(|(start, length)| Self {
            start: start * units,
            length: length * units,
        })
    }

    /// Folds `value` back between the walls.
    #[inline]
    fn reflect(self, value: i32) -> i32 {
        let mut inside = value - self.start;
        while inside as u32 >= self.length as u32 {
            inside = if inside < 0 { 0 } else { 2 * self.length } - 1 - inside;
        }
        self.start + inside
    }
}

//! Colours a row: the sky, the sea and the water at every other pixel, and then the fish at all.

use super::lens::Rays;
use super::raster::Seen;
use super::surface::{SAMPLES, TOPSIDE, Vantage};
use super::{Row, Shot, WIDTH, above, fish, motes};
use crate::ocean::art::Look;
use crate::ocean::color::{Rgb, dither, dither_offsets, midway, shrunk};
use crate::ocean::fixed;

/// A ray that dips less than this can pass over the last ring of the sea.
const LEVEL: i32 = fixed::from_real(0.004);

/// What a ray ends in, behind the fish.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Backdrop {
    Sky,
    Sea,
    Underside,
    OpenWater,
}

pub struct Shader<'a> {
    shot: &'a Shot,
    look: &'a Look,
    /// Those of the last row.
    rays: Rays,
    colors: [Rgb; SAMPLES],
    /// Where a ray ends that never meets the surface.
    beyond: Backdrop,
    /// Whether any ray of the last row starts in the air.
    has_air: bool,
    /// The colour that things fade to under water, and the pair of rows for which that holds.
    open_water: [Rgb; SAMPLES],
    open_water_rows: Option<usize>,
}

impl<'a> Shader<'a> {
    pub fn new(shot: &'a Shot, look: &'a Look) -> Self {
        Self {
            shot,
            look,
            rays: shot.lens.rays(0),
            colors: [0; _],
            beyond: Backdrop::Sky,
            has_air: false,
            open_water: [0; _],
            open_water_rows: None,
        }
    }

    /// Colours the sky, the sea and the water of row `y`.
    pub fn sample(&mut self, y: usize, surface: &[Seen; SAMPLES], solids: &[Seen; WIDTH]) {
        self.has_air = false;
        self.rays = self.shot.lens.rays(y);
        let is_in_air = self.shot.mesh.vantage != Vantage::Water && self.rays.rise >= -LEVEL;
        self.beyond = if is_in_air {
            Backdrop::Sky
        } else {
            Backdrop::OpenWater
        };

        let (shot, look, rays) = (self.shot, self.look, self.rays);
        let mut next = 0;
        while let Some(seen) = surface.get(next) {
            let backdrop = self.backdrop(seen);
            if matches!(backdrop, Backdrop::Underside | Backdrop::OpenWater) {
                self.find_open_water(y);
            } else {
                self.has_air = true;
            }
            let (colors, open) = (&mut self.colors, &self.open_water);
            next = match backdrop {
                Backdrop::Sky => run(next, surface, colors, |index, seen| {
                    (seen.nearness == 0).then(|| look.sky.towards(rays.towards(index)))
                }),
                Backdrop::Sea => run(next, surface, colors, |index, seen| {
                    let is_sea = seen.nearness != 0 && seen.tag() == TOPSIDE;
                    is_sea.then(|| shot.above.sea(shot, look, &rays.through(index), seen))
                }),
                Backdrop::Underside => run(next, surface, colors, |index, seen| {
                    (seen.nearness != 0 && seen.tag() != TOPSIDE).then(|| {
                        if is_hidden(index, seen, solids) {
                            return open[index];
                        }
                        (shot.below).surface(shot, look, &rays.through(index), seen, &open[index])
                    })
                }),
                Backdrop::OpenWater => run(next, surface, colors, |index, seen| {
                    (seen.nearness == 0).then_some(open[index])
                }),
            };
        }
    }

    #[inline(always)]
    fn backdrop(&self, surface: &Seen) -> Backdrop {
        match (surface.nearness, surface.tag()) {
            (0, _) => self.beyond,
            (_, TOPSIDE) => Backdrop::Sea,
            _ => Backdrop::Underside,
        }
    }

    /// It changes so slowly that two rows can share it, and every other sample is blended.
    #[inline(never)]
    fn find_open_water(&mut self, y: usize) {
        if self.open_water_rows.replace(y / 2) == Some(y / 2) {
            return;
        }
        let (below, noise, rays) = (&self.shot.below, &self.look.noise, self.rays);
        let mut last = 0;
        for index in (0..SAMPLES.div_ceil(2)).map(|half| 2 * half) {
            let color = below.open_water(noise, &rays.through(index));
            self.open_water[index.saturating_sub(1)] = midway(last, color);
            (self.open_water[index], last) = (color, color);
        }
    }

    /// Fills in between the samples of row `y`.
    #[inline(never)]
    pub fn spread(&self, y: usize, row: &mut Row) {
        let [a, b, c, d] = dither_offsets(y);
        let mut first = shrunk(self.colors[0]);
        let following = self.colors[1..].as_chunks::<2>().0;
        for (words, colors) in row.as_chunks_mut().0.iter_mut().zip(following) {
            let [second, third] = colors.map(shrunk);
            *words = [
                word(dither(first, a), dither(midway(first, second), b)),
                word(dither(second, c), dither(midway(second, third), d)),
            ];
            first = third;
        }
    }

    /// Adds the fish and the motes to row `y`, and leaves their layer empty.
    pub fn take_solids(
        &self,
        y: usize,
        surface: &[Seen; SAMPLES],
        solids: &mut [Seen; WIDTH],
        row: &mut Row,
    ) {
        if !self.has_air {
            return overlay(y, solids, row, |sample, _, solid| {
                self.in_water(sample, &surface[sample], solid)
            });
        }
        overlay(y, solids, row, |sample, side, solid| {
            match self.backdrop(&surface[sample]) {
                Backdrop::Underside | Backdrop::OpenWater => {
                    self.in_water(sample, &surface[sample], solid)
                }
                Backdrop::Sea if solid.nearness < surface[sample].nearness => {
                    let sea = midway(self.colors[sample], self.colors[sample + side]);
                    let fish = (self.color_of(solid), solid.nearness);
                    Some(above::fish(
                        &self.rays.through(sample),
                        (sea, surface[sample].nearness),
                        fish,
                    ))
                }
                Backdrop::Sea | Backdrop::Sky => None,
            }
        });
    }

    #[inline(always)]
    fn in_water(&self, sample: usize, surface: &Seen, solid: &Seen) -> Option<Rgb> {
        if solid.nearness <= surface.nearness {
            return None;
        }
        let (ray, open) = (self.rays.through(sample), self.open_water[sample]);
        Some((self.shot.below).fish(&ray, solid, self.color_of(solid), open))
    }

    #[inline(always)]
    fn color_of(&self, solid: &Seen) -> Rgb {
        match solid.tag() {
            motes::TAG => self.shot.below.light,
            _ => fish::color(self.look, solid),
        }
    }
}

/// Colours the samples from `first` on until `color` refuses one, and tells which that was.
///
/// Each kind of backdrop so has a loop of its own, with the registers to itself.
#[inline(never)]
fn run(
    first: usize,
    surface: &[Seen; SAMPLES],
    colors: &mut [Rgb; SAMPLES],
    color: impl Fn(usize, &Seen) -> Option<Rgb>,
) -> usize {
    let mut index = first;
    while let Some(color) = surface.get(index).and_then(|seen| color(index, seen)) {
        colors[index] = color;
        index += 1;
    }
    index
}

/// Whether fish cover all three pixels to which a sample of the `surface` gives its colour.
#[inline(always)]
fn is_hidden(sample: usize, surface: &Seen, solids: &[Seen; WIDTH]) -> bool {
    let is_covered = |x: usize| {
        solids
            .get(x)
            .is_some_and(|solid| solid.nearness > surface.nearness)
    };
    is_covered(2 * sample) && is_covered(2 * sample + 1) && is_covered((2 * sample).wrapping_sub(1))
}

/// Takes each of `solids` out, and puts in `row` what `color` makes of it, its sample and its side
/// of that.
#[inline(never)]
fn overlay(
    y: usize,
    solids: &mut [Seen; WIDTH],
    row: &mut Row,
    color: impl Fn(usize, usize, &Seen) -> Option<Rgb>,
) {
    let pixels: &mut [u16; WIDTH] = bytemuck::must_cast_mut(row);
    let offsets = dither_offsets(y);
    for (group, solids) in solids.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        if solids.iter().fold(0, |any, solid| any | solid.nearness) == 0 {
            continue;
        }
        for (x, solid) in (4 * group..)
            .zip(solids)
            .filter(|(_, solid)| solid.nearness != 0)
        {
            if let Some(color) = color(x / 2, x % 2, solid) {
                pixels[x] = dither(shrunk(color), offsets[x % 4]);
            }
            solid.nearness = 0;
        }
    }
}

#[inline(always)]
fn word(left: u16, right: u16) -> u32 {
    u32::from(left) | u32::from(right) << u16::BITS
}

//! Puts the layers together, and sends the words that have changed across the bridge.
//!
//! A crowd changes most words in every frame. Each core therefore takes half of the bands.

use core::mem::{replace, take};

use bytemuck::Zeroable;
use frazil_bsp::fabric::{self, Region, VideoRam};
use frazil_hal::cores::SecondCore;
use frazil_models::dla::Pixel;

use super::graph::Graph;
use super::haze::{self, Bits, Haze};
use super::palette::PEN;
use super::tile::{BANDS, Band, COLUMNS, Marks, TILE_ROWS, Tile};

const PEN_RADIUS: i32 = 5;
/// So many walkers change six words in seven, and finding the seventh costs more than it saves.
const DENSE_CROWD: usize = 75_000;

/// What lies over the canvas.
pub struct Layers<'a> {
    /// How many walkers the haze holds, or `None` if the last picture's still stand.
    pub walkers: Option<usize>,
    pub graph: Option<&'a Graph>,
    pub pen: Option<Pixel>,
}

impl Layers<'_> {
    /// A copy of the band with the graph and the pen on it, if either reaches it. What they cover
    /// is left stale in the band, to be put back in the next picture.
    fn overlay(&self, number: usize, band: &mut Band) -> Option<Band> {
        let rows = number * TILE_ROWS..(number + 1) * TILE_ROWS;
        let reach = |pen: Pixel, y: usize| PEN_RADIUS - (pen.y - y as i32).abs();
        let graph = |y| self.graph.filter(|_| Graph::ROWS.contains(&y));
        let pen = |y| self.pen.filter(|&pen| reach(pen, y) >= 0);
        if !rows.clone().any(|y| graph(y).is_some() || pen(y).is_some()) {
            return None;
        }
        let mut copy = band.clone();
        copy.marks.iter_mut().for_each(|marks| marks.stale = 0);
        for y in rows {
            if let Some(graph) = graph(y) {
                graph.paint(y, |x, index| copy.set(x, y, index));
            }
            if let Some(pen) = pen(y) {
                let sides = [-1, 1].map(|side| (pen.x + side * reach(pen, y)) as usize);
                for x in sides.into_iter().filter(|&x| x < COLUMNS) {
                    copy.set(x, y, PEN);
                }
            }
        }
        for (over, under) in copy.marks.iter_mut().zip(&mut band.marks) {
            over.stale |= replace(&mut under.stale, over.stale);
        }
        band.is_stale = true;
        Some(copy)
    }
}

/// The haze that video RAM holds.
#[derive(Zeroable)]
pub struct Screen([Bits; BANDS]);

impl Screen {
    /// Notes that video RAM has been filled with the background.
    pub fn wipe(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    pub fn show(
        &mut self,
        canvas: &mut [Band; BANDS],
        haze: &mut Haze,
        layers: &Layers,
        ram: &mut VideoRam,
        second_core: &mut SecondCore,
    ) {
        const MIDDLE: usize = BANDS / 2;
        let (bands, shown) = (canvas.split_at_mut(MIDDLE), self.0.split_at_mut(MIDDLE));
        let [one, other] = haze.bands().map(|plane| plane.split_at_mut(MIDDLE));
        let [upper, lower] = ram.split_at(VideoRam::WORDS / 2);
        second_core.join(
            || show(layers, 0, bands.0, [one.0, other.0], shown.0, upper),
            || show(layers, MIDDLE, bands.1, [one.1, other.1], shown.1, lower),
        );
    }
}

fn show(
    layers: &Layers,
    first_band: usize,
    bands: &mut [Band],
    [one, other]: [&mut [Bits]; 2],
    shown: &mut [Bits],
    mut region: Region,
) {
    for (index, (band, shown)) in bands.iter_mut().zip(shown).enumerate() {
        let mut overlaid = layers.overlay(first_band + index, band);
        let band = overlaid.as_mut().unwrap_or(band);
        let planes = [&mut one[index], &mut other[index]];
        match (layers.walkers, take(&mut band.is_stale)) {
            (Some(DENSE_CROWD..), _) => send::<true>(band, planes, shown, index, &mut region),
            (Some(_), _) => send::<false>(band, planes, shown, index, &mut region),
            (None, true) => mend(band, shown, index, &mut region),
            (None, false) => {}
        }
    }
}

/// Lays new haze over the band at `index` of the region.
#[inline(never)]
fn send<const WHOLE: bool>(
    band: &mut Band,
    [one, other]: [&mut Bits; 2],
    shown: &mut Bits,
    index: usize,
    region: &mut Region,
) {
    let mut ram = region.band(index);
    for (at, shown) in shown.iter_mut().enumerate() {
        let bits = take(&mut one[at]) | take(&mut other[at]);
        let moved = haze::rows(replace(shown, bits) ^ bits);
        let moved = if WHOLE { u8::MAX } else { moved };
        write(
            &band.tiles[at],
            &mut band.marks[at],
            bits,
            moved,
            at,
            &mut ram,
        );
    }
}

/// Brings it up to date under the haze that it has.
#[inline(never)]
fn mend(band: &mut Band, shown: &Bits, index: usize, region: &mut Region) {
    let mut ram = region.band(index);
    for (at, marks) in band.marks.iter_mut().enumerate() {
        if marks.stale != 0 {
            write(&band.tiles[at], marks, shown[at], 0, at, &mut ram);
        }
    }
}

/// Writes the rows of a tile that are stale, or in which the haze has `moved`.
#[inline(always)]
fn write(tile: &Tile, marks: &mut Marks, haze: u32, moved: u8, at: usize, ram: &mut fabric::Band) {
    let stale = moved | take(&mut marks.stale);
    if marks.is_inked {
        ram.update(at, stale, |row| tile[row] | haze::pixels(haze, row));
    } else {
        ram.update(at, stale, |row| haze::pixels(haze, row));
    }
}

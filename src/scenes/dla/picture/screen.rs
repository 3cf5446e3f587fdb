//! Puts the layers together, and sends the words that differ across the bridge.
//!
//! A crowd changes most words in every frame. Each core therefore takes half of the rows.

use core::mem::replace;

use bytemuck::{Zeroable, cast_slice_mut};
use frazil_bsp::fabric::{Region, VideoRam};
use frazil_hal::cores::SecondCore;
use frazil_models::dla::Pixel;

use super::canvas::Canvas;
use super::graph::Graph;
use super::haze::{Bits, Haze};
use super::palette::{BACKGROUND, PEN, WALKER};
use super::size::{COLUMNS, ROWS, Row};

const PEN_RADIUS: i32 = 5;
/// So many walkers change four words in five, and finding the fifth costs more than it saves.
pub const DENSE_CROWD: usize = 75_000;

/// For four bits of haze, their four pixels.
const SPREAD: [u32; 16] = {
    let mut words = [0; 16];
    let mut bits = 0;
    while bits < words.len() {
        words[bits] = ((bits as u32 * 0x0020_4081) & 0x0101_0101) * WALKER as u32;
        bits += 1;
    }
    words
};

pub struct Layers<'a> {
    pub canvas: &'a Canvas,
    pub haze: Option<&'a Haze>,
    /// The haze holds a [`DENSE_CROWD`].
    pub is_dense: bool,
    pub graph: Option<&'a Graph>,
    pub pen: Option<Pixel>,
}

impl Layers<'_> {
    /// Row `y` of the canvas with the graph and the pen on it, if either reaches it.
    fn overlay<'a>(&self, y: usize, spare: &'a mut Row) -> Option<&'a Row> {
        let graph = self.graph.filter(|_| Graph::ROWS.contains(&y));
        let pen = self
            .pen
            .filter(|pen| (pen.y - y as i32).abs() <= PEN_RADIUS);
        if graph.is_none() && pen.is_none() {
            return None;
        }
        *spare = self.canvas.rows[y];
        let pixels = cast_slice_mut(spare);
        if let Some(graph) = graph {
            graph.paint(y, pixels);
        }
        if let Some(pen) = pen {
            let reach = PEN_RADIUS - (pen.y - y as i32).abs();
            for x in [pen.x - reach, pen.x + reach] {
                pixels
                    .get_mut(x as usize)
                    .into_iter()
                    .for_each(|pixel| *pixel = PEN);
            }
        }
        Some(spare)
    }
}

/// What a row of video RAM holds.
#[derive(Clone, Copy, Zeroable)]
struct Shown {
    /// The pixels under the haze.
    under: Row,
    haze: Bits,
    /// `under` is the canvas's row, as that was then, with nothing on top.
    is_plain: bool,
    /// The row was written whole, and no record kept.
    is_unknown: bool,
}

#[derive(Zeroable)]
pub struct Screen([Shown; ROWS]);

impl Screen {
    /// Notes that video RAM has been filled with the background.
    pub fn wipe(&mut self) {
        self.0.fill(Shown {
            under: [u32::from_ne_bytes([BACKGROUND; 4]); _],
            haze: [0; _],
            is_plain: false,
            is_unknown: false,
        });
    }

    pub fn show(&mut self, layers: &Layers, ram: &mut VideoRam, second_core: &mut SecondCore) {
        let (top, bottom) = self.0.split_at_mut(ROWS / 2);
        let [upper, lower] = ram.split_at(VideoRam::WORDS / 2);
        second_core.join(
            || show(layers, 0, top, upper),
            || show(layers, ROWS / 2, bottom, lower),
        );
    }
}

fn show(layers: &Layers, first_row: usize, rows: &mut [Shown], mut region: Region) {
    let mut spare = Row::zeroed();
    for (index, shown) in rows.iter_mut().enumerate() {
        let y = first_row + index;
        let overlaid = layers.overlay(y, &mut spare);
        let under = overlaid.unwrap_or(&layers.canvas.rows[y]);
        let haze = layers.haze.map_or([0; _], |haze| haze.row(y));
        let first = index * COLUMNS / 4;
        let was_plain = replace(&mut shown.is_plain, overlaid.is_none() && !layers.is_dense);
        let was_unknown = replace(&mut shown.is_unknown, layers.is_dense);
        if layers.is_dense {
            send_whole(under, &haze, first, &mut region);
            continue;
        }
        let mut stale = [if was_unknown { u32::MAX } else { 0 }; _];
        if !(shown.is_plain && was_plain) || layers.canvas.changed[y] {
            shown.adopt(under, &mut stale);
        }
        shown.send(&haze, &stale, first, &mut region);
    }
}

/// Word `at` of 32 pixels, with their `haze` laid over them.
#[inline]
fn blend(under: &[u32; 8], haze: u32, at: usize) -> u32 {
    under[at] | SPREAD[(haze >> (4 * at)) as usize % 16]
}

#[inline(never)]
fn send_whole(under: &Row, haze: &Bits, first: usize, region: &mut Region) {
    for (group, (under, &bits)) in under.as_chunks().0.iter().zip(haze).enumerate() {
        region.update(first + 8 * group, u32::MAX, |at| blend(under, bits, at));
    }
}

impl Shown {
    /// Takes `new` as the pixels under the haze, and marks those that differ in `stale`.
    #[inline(never)]
    fn adopt(&mut self, new: &Row, stale: &mut Bits) {
        let groups = self.under.as_chunks_mut::<8>().0.iter_mut();
        for ((old, new), stale) in groups.zip(new.as_chunks::<8>().0).zip(stale) {
            let differs = |at: usize| u32::from(old[at] != new[at]) << (4 * at);
            *stale = (0..8).fold(*stale, |bits, at| bits | differs(at));
            if *stale != 0 {
                *old = *new;
            }
        }
    }

    /// Lays `haze` over the row, which starts at word `first`, and writes what has changed.
    #[inline(never)]
    fn send(&mut self, haze: &Bits, stale: &Bits, first: usize, region: &mut Region) {
        for (group, under) in self.under.as_chunks::<8>().0.iter().enumerate() {
            let bits = haze[group];
            let moved = replace(&mut self.haze[group], bits) ^ bits;
            let word = |at| blend(under, bits, at);
            region.update(first + 8 * group, stale[group] | moved, word);
        }
    }
}

//! The picture of the ice that the ARM computes. Only the tiles that have changed are drawn again,
//! by both cores, and only the words that differ cross the bridge.

use bytemuck::{Zeroable, cast_slice_mut};
use frazil_boot::{Reserve, reserve};
use frazil_bsp::fabric::{Fabric, Region, Shape};
use frazil_hal::cores::SecondCore;
use frazil_models::snow::picture::{Camera, Lens, Relief, Shading, Sight};
use frazil_registers::video::{HEIGHT, WIDTH};
use heapless::Vec;

use super::grid::Grid;
use super::haze::Haze;
use super::palette::SKY;
use super::parameters::{Brush, Extent};
use super::tiles::{BANDS, RUNS, TILE, Tiles};

const PIXELS_IN_WORD: usize = size_of::<u32>();
/// Fewer tiles than this are not worth waking the second core for.
const WORTH_SHARING: u32 = 16;

type Line = [u32; WIDTH / PIXELS_IN_WORD];

/// All that decides the picture, but for the cells.
#[derive(Clone, Copy, PartialEq)]
pub struct Setup {
    pub camera: Camera,
    pub shading: Shading,
    pub shows_vapour: bool,
}

#[derive(Zeroable)]
struct Buffers {
    /// What video RAM holds.
    lines: [Line; HEIGHT],
    lenses: [Lens; 2],
    haze: Haze,
}

pub struct Screen {
    buffers: &'static mut Buffers,
    shown: Option<Setup>,
    /// The tiles that may show anything but sky.
    painted: Tiles,
    is_haze_stale: bool,
}

impl Screen {
    /// Takes the buffers, once.
    pub fn take() -> Self {
        static BUFFERS: Reserve<Buffers> = reserve!(Buffers);
        Self {
            buffers: BUFFERS.take().expect("the scene exists once"),
            shown: None,
            painted: Tiles::NONE,
            is_haze_stale: true,
        }
    }

    /// Learns that video RAM is all sky.
    pub fn forget(&mut self) {
        let painted = core::mem::replace(&mut self.painted, Tiles::NONE);
        self.wipe(&painted, None);
        self.shown = None;
    }

    /// Learns that the vapour has changed.
    pub fn stir(&mut self) {
        self.is_haze_stale = true;
    }

    pub fn draw(
        &mut self,
        grid: &mut Grid,
        setup: Setup,
        brush: Brush,
        (fabric, second_core): (&mut Fabric, &mut SecondCore),
    ) {
        let before = self.shown.replace(setup);
        let has_moved = before != Some(setup);
        let is_seen_from_afar = grid.config().extent != Extent::Small;
        let (relief, pixels_of) = (grid.relief_mut(), setup.camera.pixels_of());
        if before.is_none_or(|before| before.shading != setup.shading) {
            relief.spoil_all();
        }
        let mut stale = Tiles::NONE;
        relief.shade(setup.shading, is_seen_from_afar, |area| {
            stale.add(pixels_of(area))
        });

        if setup.shows_vapour {
            if core::mem::take(&mut self.is_haze_stale) || has_moved {
                self.buffers.haze.sample(grid, &setup.camera);
                stale = Tiles::ALL;
            }
        } else if has_moved {
            relief.areas().for_each(|area| stale.add(pixels_of(area)));
            let mut vacated = core::mem::replace(&mut self.painted, Tiles::NONE);
            for (vacated, stale) in vacated.0.iter_mut().zip(&mut stale.0) {
                *vacated &= !*stale;
                *stale |= if brush == Brush::Cpu { *vacated } else { 0 };
            }
            if brush == Brush::Gpu {
                self.wipe(&vacated, Some(fabric));
            }
        }
        self.paint(&stale, (grid.relief(), setup), fabric, second_core);
    }

    /// Turns tiles to sky, through the GPU if video RAM is to follow.
    fn wipe(&mut self, tiles: &Tiles, mut fabric: Option<&mut Fabric>) {
        for (band, lines) in self.buffers.lines.chunks_mut(TILE[1]).enumerate() {
            for run in tiles.runs(band) {
                for line in &mut *lines {
                    line[run.start / PIXELS_IN_WORD..run.end / PIXELS_IN_WORD].fill(0);
                }
                if let Some(fabric) = &mut fabric {
                    let [top, bottom] = [band, band + 1].map(|band| (band * TILE[1]) as i32);
                    let corners = ((run.start as i32, top), (run.end as i32 - 1, bottom - 1));
                    fabric.gpu.draw(Shape::Rectangle(corners.0, corners.1), SKY);
                }
            }
        }
    }

    fn paint(
        &mut self,
        tiles: &Tiles,
        (relief, setup): (&Relief, Setup),
        fabric: &mut Fabric,
        second_core: &mut SecondCore,
    ) {
        let (mut counts, mut total) = ([0; BANDS], 0);
        for ((count, &band), painted) in counts.iter_mut().zip(&tiles.0).zip(&mut self.painted.0) {
            if band != 0 {
                *painted |= band;
                total += band.count_ones();
            }
            *count = total;
        }
        let seam = match total {
            0 => return,
            1..WORTH_SHARING => BANDS,
            _ => counts.partition_point(|&count| count <= total / 2),
        };

        let Buffers {
            lines,
            lenses,
            haze,
        } = &mut *self.buffers;
        let pass = |first_band: usize, lines: &mut [Line], lens: &mut Lens, mut ram: Region| {
            let mut fresh: Line = [0; _];
            for (band, lines) in lines.chunks_mut(TILE[1]).enumerate() {
                let runs: Vec<_, RUNS> = tiles.runs(first_band + band).collect();
                if runs.is_empty() {
                    continue;
                }
                for (line, number) in lines.iter_mut().zip(band * TILE[1]..) {
                    let y = first_band * TILE[1] + number;
                    let sight = Sight::new(relief, &setup.camera, setup.shading, y as i32);
                    for run in &runs {
                        let words = run.start / PIXELS_IN_WORD..run.end / PIXELS_IN_WORD;
                        let fresh = &mut fresh[words.clone()];
                        lens.draw(&sight, run.start as i32, cast_slice_mut(fresh));
                        if setup.shows_vapour {
                            haze.lay_behind([run.start, y], fresh);
                        }
                        ram.follow(number * line.len() + words.start, &mut line[words], fresh);
                    }
                }
            }
        };
        let (upper, lower) = lines.split_at_mut(seam * TILE[1]);
        let [upper_ram, lower_ram] = fabric.ram.split_at(upper.as_flattened().len());
        let [here, there] = lenses;
        if lower.is_empty() {
            pass(0, upper, here, upper_ram);
        } else {
            second_core.join(
                || pass(0, upper, here, upper_ram),
                || pass(seam, lower, there, lower_ram),
            );
        }
    }
}

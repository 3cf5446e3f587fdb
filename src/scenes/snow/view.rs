//! Where the camera stands: on the growth, until the user takes it over.

use frazil_bsp::input::Pixel;
use frazil_models::snow::Cell;
use frazil_models::snow::picture::Camera;
use frazil_registers::video::HEIGHT;
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::parameters::{Engine, Extent};
use crate::{Result, refuse};

/// The most pixels from one cell to the next, by hand and when following.
const CLOSEST: f32 = 64.0;
const CLOSEST_FOLLOWING: f32 = 4.0;
/// Following backs off in so many jumps to each halving, since each one redraws all the ice.
const JUMPS: f32 = 16.0;
/// How far from the middle following lets the ice reach, in pixels: short of the text.
const ROOM: [f32; 2] = [308.0, 224.0];
const MIDDLE: [i32; 2] = [Pixel::CENTRE.x as i32, Pixel::CENTRE.y as i32];

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    held: Option<Camera>,
}

impl View {
    pub fn camera(&self, grid: &Grid) -> Camera {
        self.held.unwrap_or_else(|| centred(grid, following(grid)))
    }

    /// Whether one that was loaded can show this grid.
    pub fn suits(&self, grid: &Grid) -> bool {
        self.held.is_none_or(|camera| {
            camera.is_sane(grid.config().weather.lattice)
                && camera.zoom() >= 0.99 * widest(grid)
                && grid.config().engine != Engine::Fpga
        })
    }

    /// The cell that a pixel shows, or beside the grid the nearest one in its box.
    pub fn cell_at(&self, grid: &Grid, pixel: Pixel) -> Cell {
        let [col, row] = self.camera(grid).cell_at([pixel.x.into(), pixel.y.into()]);
        let [last_col, last_row] = grid.area().last;
        Cell::new(
            (col.max(0) as usize).min(last_col),
            (row.max(0) as usize).min(last_row),
        )
    }

    /// Comes closer by `factor`. Backing off ends with the whole grid in the middle of the screen.
    pub fn zoom(&mut self, grid: &Grid, factor: f32, about: Pixel) -> Result {
        let mut camera = self.camera(grid);
        let zoom = (camera.zoom() * factor).min(CLOSEST);
        camera.zoom_about([about.x.into(), about.y.into()], zoom);
        // The margin absorbs the rounding of as many notches out as went in.
        let is_widest = zoom < 1.001 * widest(grid);
        self.hold(
            grid,
            if is_widest {
                centred(grid, widest(grid))
            } else {
                camera
            },
        )
    }

    /// Moves the picture so many pixels right and down.
    pub fn pan(&mut self, grid: &Grid, pixels: [i32; 2]) -> Result {
        let mut camera = self.camera(grid);
        camera.pan(pixels);
        self.hold(grid, camera)
    }

    fn hold(&mut self, grid: &Grid, mut camera: Camera) -> Result {
        if grid.config().engine == Engine::Fpga {
            refuse!("engine fpga shows its cells as they lie; to zoom or pan, set engine cpu");
        }
        camera.confine(MIDDLE, [grid.domain().columns, grid.domain().rows]);
        self.held = Some(camera);
        Ok(())
    }
}

/// The zoom at which the grid is as high as the screen.
fn widest(grid: &Grid) -> f32 {
    HEIGHT as f32 / grid.domain().rows as f32
}

fn following(grid: &Grid) -> f32 {
    if grid.config().extent == Extent::Small {
        return widest(grid);
    }
    let Some(ice) = grid.relief().bounds() else {
        return CLOSEST_FOLLOWING;
    };
    let centre = grid.domain().centre();
    let [across, down] =
        [(0, centre.col, 0.866), (1, centre.row, 1.0)].map(|(axis, middle, pitch)| {
            let reach = ice.first[axis]
                .abs_diff(middle)
                .max(ice.last[axis].abs_diff(middle));
            ROOM[axis] / (pitch * (reach + 1) as f32)
        });
    let jumps = libm::ceilf(JUMPS * libm::log2f(CLOSEST_FOLLOWING / across.min(down)));
    (CLOSEST_FOLLOWING * libm::exp2f(-jumps.max(0.0) / JUMPS)).max(widest(grid))
}

fn centred(grid: &Grid, zoom: f32) -> Camera {
    // The small grid lies as the FPGA shows it, with its cells on whole pixels.
    let into_pixel = if grid.config().extent == Extent::Small {
        1.0
    } else {
        0.5
    };
    let pixel = MIDDLE.map(|at| at as f32 + into_pixel);
    Camera::new(
        grid.config().weather.lattice,
        grid.domain().centre(),
        pixel,
        zoom,
    )
}

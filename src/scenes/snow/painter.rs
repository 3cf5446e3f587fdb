//! Draws the ice that the ARM computes: each cell once, when it is new.

use frazil_bsp::fabric::{Fabric, Shape};
use frazil_models::snow::{COLUMNS, Cell, Lattice, ROWS};
use heapless::Vec;

use super::parameters::Brush;

/// Cells that take about a millisecond to draw. A whole screen of them would stall the console.
const BACKLOG: usize = 2048;

struct Dab {
    x: u16,
    y: u16,
    ink: u8,
}

/// The ice that is not on the screen yet.
pub struct Painter {
    waiting: Vec<Dab, { COLUMNS * ROWS }>,
}

impl Painter {
    pub const fn new() -> Self {
        Self {
            waiting: Vec::new(),
        }
    }

    pub fn forget(&mut self) {
        self.waiting.clear();
    }

    pub fn is_behind(&self) -> bool {
        self.waiting.len() >= BACKLOG
    }

    pub fn add(&mut self, lattice: Lattice, cell: Cell, ink: u8) {
        let (x, y) = lattice.pixel_of(cell);
        let (x, y) = (x as u16, y as u16);
        let added = self.waiting.push(Dab { x, y, ink });
        debug_assert!(added.is_ok(), "a cell freezes only once");
    }

    pub fn paint(&mut self, brush: Brush, fabric: &mut Fabric) {
        for Dab { x, y, ink } in self.waiting.drain(..) {
            match brush {
                Brush::Gpu => {
                    let (x, y, last) = (i32::from(x), i32::from(y), Cell::PIXELS as i32 - 1);
                    let square = Shape::Rectangle((x, y), (x + last, y + last));
                    fabric.gpu.draw(square, ink);
                }
                Brush::Cpu => {
                    for y in (usize::from(y)..).take(Cell::PIXELS) {
                        for x in (usize::from(x)..).take(Cell::PIXELS) {
                            fabric.ram.set_pixel(x, y, ink);
                        }
                    }
                }
            }
        }
    }
}

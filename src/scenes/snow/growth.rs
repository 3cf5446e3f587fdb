//! How large the ice is, and has been.

use frazil_models::history::{History, Record, Spacing};
use frazil_models::snow::Cell;
use frazil_models::snow::picture::Area;
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use crate::devices::Fpga;

/// More would slow the FPGA's engine, whose radius is measured across the bridge.
const SAMPLES: usize = 68;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sample {
    pub step: u64,
    pub radius: u32,
    pub ice: u32,
    /// As [`Grid::crystal`] has it.
    pub mass: u64,
}

impl Record for Sample {
    const SPACING: Spacing = Spacing::Even;

    fn step(&self) -> u64 {
        self.step
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Growth {
    /// The column and row of the first seed.
    origin: Option<(usize, usize)>,
    history: History<Sample, SAMPLES>,
    /// The radius as last measured, and the count of ice then.
    #[serde(skip)]
    known: (u32, u32),
}

impl Growth {
    pub fn start_from(&mut self, seed: Cell) {
        self.origin = Some((seed.col, seed.row));
    }

    /// Has the radius measured from scratch, as a change of lattice needs.
    pub fn forget_radius(&mut self) {
        self.known = (0, 0);
    }

    /// Whether one that was loaded can belong to this grid, at this step.
    pub fn suits(&self, grid: &Grid, step: u64) -> bool {
        let is_on_grid = |(col, row)| grid.domain().contains(Cell::new(col, row));
        self.origin.is_none_or(is_on_grid) && self.history.is_valid_at(step)
    }

    /// Keeps a sample of `step`, if one is due.
    pub fn record(&mut self, grid: &Grid, step: u64, fpga: &mut Fpga) {
        if self.history.is_due(step) {
            let sample = self.measure(grid, step, fpga);
            self.history.add(sample);
        }
    }

    /// The samples so far, and then that of the present.
    pub fn samples(
        &mut self,
        grid: &Grid,
        step: u64,
        fpga: &mut Fpga,
    ) -> impl Iterator<Item = Sample> + use<'_> {
        let present = self.measure(grid, step, fpga);
        self.history.ending_at(present)
    }

    /// The radius is how many rings of cells around the first seed hold ice, up to the first gap.
    pub fn measure(&mut self, grid: &Grid, step: u64, fpga: &mut Fpga) -> Sample {
        let (radius, ice) = &mut self.known;
        if core::mem::replace(ice, grid.ice()) != grid.ice() {
            let (domain, lattice) = (grid.domain(), grid.config().weather.lattice);
            let origin = self
                .origin
                .map_or(domain.centre(), |(col, row)| Cell::new(col, row));
            let Area { first, last } = grid.icy_area();
            let computed = domain.computed_columns();
            let columns = first[0].max(computed.start)..(last[0] + 1).min(computed.end);
            let mut is_ice = |cell: Cell| {
                (first[1]..=last[1]).contains(&cell.row)
                    && matches!(grid.tag(cell, fpga), Ok(Some(_)))
            };
            while lattice
                .ring(origin, *radius as usize + 1, columns.clone())
                .any(&mut is_ice)
            {
                *radius += 1;
            }
        }
        Sample {
            step,
            radius: *radius,
            ice: grid.ice(),
            mass: grid.crystal(),
        }
    }
}

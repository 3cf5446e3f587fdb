//! Reiter's parameters, as the integers that every engine computes with.

use core::ops::Range;

use super::{Cell, Lattice, ONE};

/// The parameters of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weather {
    /// Which cells touch.
    pub lattice: Lattice,
    /// α/12 (α/16 on the square lattice), with [`Weather::K_BITS`] fraction bits.
    pub k: u32,
    /// The background vapour β, in units of 1/[`ONE`].
    pub beta: u32,
    /// What a receptive cell gains in a step, γ, in units of 1/[`ONE`].
    pub gamma: u32,
    /// Cells this far from the centre, or further, are held at β. 0 holds none.
    pub radius: u32,
    /// The middle of the grid, in an even column.
    pub centre: Cell,
}

impl Weather {
    /// Fraction bits of `k`.
    pub const K_BITS: u32 = 20;

    /// Rounds α (0 to 2.6), β (0 to 0.99) and γ (0 to 1), for the small grid, with no radius.
    pub fn new(lattice: Lattice, alpha: f64, beta: f64, gamma: f64) -> Self {
        let round = |value: f64, one: u32| (value * f64::from(one) + 0.5) as u32;
        Self {
            lattice,
            k: round(alpha / f64::from(2 * lattice.degree()), 1 << Self::K_BITS),
            beta: round(beta, ONE),
            gamma: round(gamma, ONE),
            radius: 0,
            centre: Cell::CENTRE,
        }
    }

    /// Whether `cell`, unless it is ice, is held at β.
    pub const fn holds(&self, cell: Cell) -> bool {
        self.radius != 0
            && self.lattice.distance_squared(self.centre, cell) >= self.radius * self.radius
    }

    /// The rows of a column that are not held. They may reach below the grid.
    pub fn free_rows(&self, col: usize) -> Range<usize> {
        if self.radius == 0 {
            return 0..usize::MAX;
        }
        // In half rows from the centre, y, a cell is free while y² < 4·radius² − spacing·q².
        let q = col.abs_diff(self.centre.col);
        let (spacing, lowered) = match self.lattice {
            Lattice::Hex => (3, col % 2),
            Lattice::Square => (4, 0),
        };
        let diameter = 2 * self.radius as usize;
        let Some(limit) = (diameter * diameter).checked_sub(spacing * q * q + 1) else {
            return 0..0;
        };
        let (middle, reach) = (2 * self.centre.row - lowered, limit.isqrt());
        middle.saturating_sub(reach).div_ceil(2)..(middle + reach) / 2 + 1
    }

    /// What diffusion adds to a cell, given Σu − 6u (Σu − 8u on the square lattice).
    pub const fn diffusion(&self, laplacian: i32) -> i32 {
        let half = 1 << (Self::K_BITS - 1);
        ((self.k as i64 * laplacian as i64 + half) >> Self::K_BITS) as i32
    }

    /// Whether diffusion can carry a cell out of [0, 1). Up to α = 2 it only takes averages.
    pub const fn overshoots(&self) -> bool {
        self.k * self.lattice.degree() > 1 << Self::K_BITS
    }
}

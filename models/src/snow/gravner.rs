//! The snowfakes of Gravner and Griffeath (Physica D 237, 2008, 385–404), in integers.
//!
//! Mass only ever moves from one store to another, so without noise it is conserved exactly,
//! and no sum depends on its order, so symmetry is exact too. The grid's edges are closed.
//! A [`Sheet`](super::Sheet) runs the model.

/// A mass of 1.
pub const UNIT: u32 = 1 << 26;
/// A store takes no more once it holds 31 units. Only extreme parameters get there.
pub const FULL: u32 = 31 * UNIT;

/// A fraction from 0 to 1, with 31 fraction bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate(u32);

impl Rate {
    const BITS: u32 = 31;

    /// The nearest rate.
    pub fn new(fraction: f64) -> Self {
        Self((fraction * f64::from(1u32 << Self::BITS) + 0.5) as u32)
    }

    /// That part of `mass`, rounded.
    pub fn of(self, mass: u32) -> u32 {
        ((u64::from(mass) * u64::from(self.0) + (1 << (Self::BITS - 1))) >> Self::BITS) as u32
    }

    /// The same for a mass below 16 units, in a form that is one `smmulr`. The rate just below 1
    /// takes all of so little.
    pub(super) fn of_little(self, mass: u32) -> u32 {
        let rate = (self.0 - (self.0 >> Self::BITS)) as i32;
        ((i64::from((2 * mass) as i32) * i64::from(rate) + (1 << Self::BITS)) >> 32) as u32
    }
}

/// The nearest mass, in units of 1/[`UNIT`].
pub fn mass(value: f64) -> u32 {
    (value * f64::from(UNIT) + 0.5) as u32
}

/// The parameters of a step, named as in the paper. (ρ belongs to the grid.)
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Climate {
    /// The boundary mass that attaches a cell at a tip or along an edge.
    pub beta: u32,
    /// The boundary mass that attaches a cell in a hollow, if vapour is scarce there.
    pub alpha: u32,
    /// Vapour is scarce when a cell and its neighbours hold less than this.
    pub theta: u32,
    /// The part of the vapour at the boundary that turns straight to crystal.
    pub kappa: Rate,
    /// The part of the boundary mass that evaporates in a step.
    pub mu: Rate,
    /// The part of a boundary cell's crystal mass that evaporates in a step.
    pub gamma: Rate,
    /// The part by which noise raises or lowers each cell's vapour.
    pub sigma: Rate,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Masses {
    /// Whether the cell is part of the crystal.
    pub is_attached: bool,
    /// Boundary mass, b.
    pub boundary: u32,
    /// Crystal mass, c.
    pub crystal: u32,
    /// Vapour, d.
    pub vapour: u32,
}

impl Masses {
    /// A seed.
    pub const SEED: Self = Self {
        is_attached: true,
        boundary: 0,
        crystal: UNIT,
        vapour: 0,
    };

    /// Whether a run can have left a cell like this.
    pub const fn is_possible(&self) -> bool {
        if self.is_attached {
            self.boundary == 0 && self.vapour == 0
        } else {
            // Diffusion's rounding can add a little to a full cell.
            self.boundary <= FULL && self.crystal <= FULL && self.vapour < FULL + UNIT
        }
    }

    /// The three stores: b, c and d.
    pub const fn stores(&self) -> [u32; 3] {
        [self.boundary, self.crystal, self.vapour]
    }
}

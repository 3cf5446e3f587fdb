//! What `set` can change, and what that means to the models.

use frazil_models::snow::gravner::{Climate, Rate, mass};
use frazil_models::snow::{Domain, Lattice, Model, Weather};

use crate::scenes::parameter::{COLORS, RNG};
use crate::scenes::{Settings, parameters};
use crate::{Result, refuse};

parameters! {
    /// how fast vapour diffuses
    ALPHA: f64 = number("alpha", 0.0..=2.6, 1.0);
    /// background vapour
    BETA: f64 = number("beta", 0.0..=0.99, 0.4);
    /// water added beside ice in each step
    GAMMA: f64 = number("gamma", 0.0..=1.0, 0.001);
    /// hold vapour at beta from this far out; 0 is off
    RADIUS: u32 = integer("radius", 0..=1200, 0) in "cells";
    /// change beta and gamma as the flake falls
    STORY: Story {
        Off = "off", Fall = "fall", Squalls = "squalls", Layers = "layers", Fog = "fog",
    } = choice("story");
    /// of ice that forms from now on
    COLOR: u32 = color("color", COLORS[0].1);
    /// ice under a light, by age, or in its vapour
    VIEW: Look { Light = "light", Age = "age", Vapour = "vapour" } = choice("view");
    /// where the light comes from, clockwise from the top
    LIGHT: f32 = number("light", 0.0..=360.0, 315.0) in "degrees";
    /// 320x240 cells, 1280x960, or one flake of radius 1200; a change starts afresh
    GRID: Extent { Small = "small", Large = "large", Single = "single" } = choice("grid");
    /// pause at the border, and before ice fills the sky
    STOP: bool = switch("stop", true);
    /// what wipes the sky when the view moves
    DRAW: Brush { Gpu = "gpu", Cpu = "cpu" } = choice("draw");
    /// what computes the steps
    ENGINE: Processor { Cpu = "cpu", Fpga = "fpga" } = choice("engine");
    /// six neighbours, or eight
    LATTICE: Lattice as { Hex = "hex", Square = "square" } = choice("lattice");
    /// Reiter's automaton, or Gravner and Griffeath's
    MODEL: Model as { Reiter = "reiter", Gravner = "gravner" } = choice("model");

    /// gravner: background vapour
    RHO: f64 = number("rho", 0.0..=2.0, 0.5);
    /// gravner: boundary mass that attaches at a tip or edge
    GG_BETA: f64 = number("gg-beta", 0.0..=8.0, 1.4);
    /// gravner: boundary mass that attaches in a dry hollow
    GG_ALPHA: f64 = number("gg-alpha", 0.0..=1.0, 0.1);
    /// gravner: vapour below which a hollow is dry
    THETA: f64 = number("theta", 0.0..=1.0, 0.005);
    /// gravner: part of the vapour that freezes directly
    KAPPA: f64 = number("kappa", 0.0..=1.0, 0.001);
    /// gravner: part of the boundary mass that evaporates
    MU: f64 = number("mu", 0.0..=1.0, 0.05);
    /// gravner: part of the boundary's crystal that evaporates
    GG_GAMMA: f64 = number("gg-gamma", 0.0..=1.0, 0.001);
    /// gravner: noise in the vapour
    SIGMA: f64 = number("sigma", 0.0..=1.0, 0.0);
}

/// What holds the cells and steps them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    /// Reiter's automaton on the small grid, on both cores.
    Fast,
    /// Reiter's automaton in video RAM, from where it is also shown.
    Fpga,
    /// Anything else, on both cores.
    Sheet(Model),
}

impl Extent {
    pub const fn domain(self) -> Domain {
        match self {
            Self::Small => Domain::SMALL,
            Self::Large => Domain::LARGE,
            Self::Single => Domain::SINGLE,
        }
    }
}

/// The settings, in the models' fixed point.
#[derive(Clone, Copy)]
pub struct Config {
    pub engine: Engine,
    pub extent: Extent,
    pub weather: Weather,
    pub climate: Climate,
    pub rho: u32,
    pub rng: u32,
}

impl Config {
    /// Refuses a combination that no engine computes.
    pub fn new(settings: &Settings) -> Result<Self> {
        let number = |setting| settings.get::<f64>(setting);
        let (model, extent, lattice) = (
            settings.get(MODEL),
            settings.get(GRID),
            settings.get(LATTICE),
        );
        let engine = match (settings.get(ENGINE), model, extent, lattice) {
            (Processor::Fpga, Model::Reiter, Extent::Small, Lattice::Hex) => Engine::Fpga,
            (Processor::Fpga, ..) => {
                refuse!("engine fpga takes only model reiter, grid small and lattice hex")
            }
            (_, Model::Reiter, Extent::Small, _) => Engine::Fast,
            (.., Lattice::Hex) => Engine::Sheet(model),
            (_, Model::Gravner, ..) => refuse!("model gravner takes only lattice hex"),
            _ => refuse!("grid large and grid single take only lattice hex"),
        };
        if extent == Extent::Single && number(SIGMA) != 0.0 {
            refuse!("noise would break the symmetry of grid single; take sigma 0, or grid large");
        }
        // No cell of the small grid is as far out as the FPGA can count.
        let farthest = if extent == Extent::Small {
            400
        } else {
            u32::MAX
        };
        Ok(Self {
            engine,
            extent,
            weather: Weather {
                radius: settings.get(RADIUS).min(farthest),
                centre: extent.domain().centre(),
                ..Weather::new(lattice, number(ALPHA), number(BETA), number(GAMMA))
            },
            climate: Climate {
                beta: mass(number(GG_BETA)),
                alpha: mass(number(GG_ALPHA)),
                theta: mass(number(THETA)),
                kappa: Rate::new(number(KAPPA)),
                mu: Rate::new(number(MU)),
                gamma: Rate::new(number(GG_GAMMA)),
                sigma: Rate::new(number(SIGMA)),
            },
            rho: mass(number(RHO)),
            rng: settings.get(RNG),
        })
    }

    pub fn is_gravner(&self) -> bool {
        self.engine == Engine::Sheet(Model::Gravner)
    }

    /// The vapour far from all ice, in the model's own units.
    pub fn calm(&self) -> u32 {
        if self.is_gravner() {
            self.rho
        } else {
            self.weather.beta
        }
    }
}

//! What `set` can change, and what that means to the models.

use frazil_models::snow::gravner::{Climate, Rate, mass};
use frazil_models::snow::{Lattice, Weather};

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
    RADIUS: u32 = integer("radius", 0..=400, 0) in "cells";
    /// change beta and gamma as the flake falls
    STORY: Story {
        Off = "off", Fall = "fall", Squalls = "squalls", Layers = "layers", Fog = "fog",
    } = choice("story");
    /// of ice that forms from now on
    COLOR: u32 = color("color", COLORS[0].1);
    /// pause when ice first reaches the border
    STOP: bool = switch("stop", true);
    /// through the GPU's queue, or pixel by pixel
    DRAW: Brush { Gpu = "gpu", Cpu = "cpu" } = choice("draw");
    /// what computes the steps
    ENGINE: Processor { Cpu = "cpu", Fpga = "fpga" } = choice("engine");
    /// six neighbours, or eight
    LATTICE: Lattice as { Hex = "hex", Square = "square" } = choice("lattice");
    /// Reiter's automaton, or Gravner and Griffeath's
    MODEL: Model { Reiter = "reiter", Gravner = "gravner" } = choice("model");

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
    /// Reiter's automaton, on both cores.
    Arm,
    /// Reiter's automaton in video RAM, from where it is also shown.
    Fpga,
    /// The Gravner-Griffeath model, on one core.
    Gravner,
}

/// The settings, in the models' fixed point.
#[derive(Clone, Copy)]
pub struct Config {
    pub engine: Engine,
    pub weather: Weather,
    pub climate: Climate,
    pub rho: u32,
    pub rng: u32,
}

impl Config {
    /// Refuses a combination that no engine computes.
    pub fn new(settings: &Settings) -> Result<Self> {
        let number = |setting| settings.get::<f64>(setting);
        let lattice = settings.get(LATTICE);
        let engine = match (settings.get(MODEL), settings.get(ENGINE), lattice) {
            (Model::Reiter, Processor::Cpu, _) => Engine::Arm,
            (Model::Reiter, Processor::Fpga, Lattice::Hex) => Engine::Fpga,
            (Model::Gravner, Processor::Cpu, Lattice::Hex) => Engine::Gravner,
            (_, Processor::Fpga, _) => {
                refuse!("engine fpga takes only model reiter and lattice hex")
            }
            (Model::Gravner, _, Lattice::Square) => refuse!("model gravner takes only lattice hex"),
        };
        Ok(Self {
            engine,
            weather: Weather {
                radius: settings.get(RADIUS),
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
}

//! The cells, on whichever engine computes them, and their picture.

use frazil_models::snow::gravner::{Gravner, Masses, UNIT};
use frazil_models::snow::{COLUMNS, Cell, Fast, Growth, Job, ONE, ROWS, State};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::painter::Painter;
use super::palette::{Palette, SKY};
use super::parameters::{Brush, Config, Engine};
use crate::Result;
use crate::devices::Fpga;
use frazil_bsp::fabric::{Mode, Shape};
use frazil_hal::cores::SecondCore;

/// The large buffers: all zeros, so that they take no room in the firmware's image.
pub struct Buffers {
    fast: Fast,
    gravner: Gravner,
    painter: Painter,
    /// The cells on their way from one engine to another.
    moving: [State; COLUMNS * ROWS],
}

impl Buffers {
    pub const fn new() -> Self {
        Self {
            fast: Fast::new(),
            gravner: Gravner::new(),
            painter: Painter::new(),
            moving: [State::from_bits(0); COLUMNS * ROWS],
        }
    }
}

pub struct Grid {
    buffers: &'static mut Buffers,
    config: Config,
}

impl Grid {
    /// A grid that must be [cleared](Self::clear) before use.
    pub fn new(buffers: &'static mut Buffers, config: Config) -> Self {
        Self { buffers, config }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Leaves only background vapour, and an empty screen.
    pub fn clear(&mut self, config: Config, fpga: &mut Fpga) -> Result {
        self.config = config;
        self.buffers.painter.forget();
        if let Some(fabric) = fpga.fabric() {
            // Zeros show as sky in either mode, so the change of mode is never seen.
            fabric.finish()?;
            fabric.gpu.draw(Shape::Clear, SKY);
            fabric.finish()?;
            fabric.video.set_mode(match config.engine {
                Engine::Fpga => Mode::Cells,
                Engine::Arm | Engine::Gravner => Mode::Indexed,
            });
        }
        match config.engine {
            Engine::Arm => self.buffers.fast.clear(&config.weather),
            Engine::Fpga => fpga.require()?.snow().fill(config.weather.beta)?,
            Engine::Gravner => self.buffers.gravner.clear(config.rho),
        }
        Ok(())
    }

    /// Adopts `new` in mid-growth.
    pub fn configure(&mut self, new: Config, fpga: &mut Fpga) -> Result {
        let old = self.config;
        match old.engine {
            Engine::Arm => self.buffers.fast.set_beta(new.weather.beta),
            Engine::Fpga if new.weather.beta != old.weather.beta => {
                let difference = new.weather.beta as i32 - old.weather.beta as i32;
                fpga.require()?.snow().shift(difference)?;
            }
            Engine::Fpga => {}
            Engine::Gravner => self.buffers.gravner.set_rho(new.rho),
        }
        if (new.engine, new.weather.lattice) != (old.engine, old.weather.lattice) {
            return self.move_to(new, fpga);
        }
        self.config = new;
        Ok(())
    }

    /// Hands the cells to another engine. From one model to the other, only the ice carries over.
    fn move_to(&mut self, new: Config, fpga: &mut Fpga) -> Result {
        let keeps_vapour = ![self.config.engine, new.engine].contains(&Engine::Gravner);
        for (index, cell) in Cell::all().enumerate() {
            self.buffers.moving[index] = self.get(cell, fpga)?;
        }
        self.clear(new, fpga)?;
        for (index, cell) in Cell::all().enumerate() {
            let state = self.buffers.moving[index];
            if keeps_vapour || state.is_ice() {
                self.set(cell, state, fpga)?;
            }
        }
        Ok(())
    }

    /// A cell's state. In the Gravner-Griffeath model, s is the vapour, up to 1.
    pub fn get(&self, cell: Cell, fpga: &mut Fpga) -> Result<State> {
        Ok(match self.config.engine {
            Engine::Arm => self.buffers.fast.get(cell),
            Engine::Fpga => fpga.require()?.snow().read_cell(cell),
            Engine::Gravner => {
                let masses = self.buffers.gravner.get(cell);
                let vapour = State::vapour((masses.vapour / (UNIT / ONE)) as i32);
                masses.ink.map_or(vapour, State::ice)
            }
        })
    }

    /// Seeds or restores a cell that is not ice. The Gravner-Griffeath model takes only seeds.
    pub fn set(&mut self, cell: Cell, state: State, fpga: &mut Fpga) -> Result {
        match (self.config.engine, state.ink()) {
            (Engine::Arm, ink) => {
                self.buffers.fast.set(cell, state);
                self.paint_later(cell, ink);
            }
            (Engine::Fpga, _) => fpga.require()?.snow().write_cell(cell, state),
            (Engine::Gravner, Some(ink)) => self.set_masses(cell, Masses::seed(ink)),
            (Engine::Gravner, None) => {}
        }
        Ok(())
    }

    /// What a cell of the Gravner-Griffeath model holds.
    pub fn masses(&self, cell: Cell) -> Masses {
        self.buffers.gravner.get(cell)
    }

    /// What all cells of the Gravner-Griffeath model hold together.
    pub fn total_mass(&self) -> f64 {
        self.buffers.gravner.total_mass() as f64 / f64::from(UNIT)
    }

    /// Seeds or restores a cell of the Gravner-Griffeath model that is not attached.
    pub fn set_masses(&mut self, cell: Cell, masses: Masses) {
        self.buffers.gravner.set(cell, masses);
        self.paint_later(cell, masses.ink);
    }

    /// One step of Reiter's automaton. What freezes takes `ink`.
    pub fn step_reiter(
        &mut self,
        ink: u8,
        fpga: &mut Fpga,
        second_core: &mut SecondCore,
    ) -> Result<Growth> {
        let weather = &self.config.weather;
        if self.config.engine == Engine::Fpga {
            return Ok(fpga.require()?.snow().step(weather, ink)?);
        }
        let Buffers { fast, painter, .. } = self.buffers;
        let join = |here: Job, there: Job| {
            second_core.join(here, there);
        };
        let paint = |cell| painter.add(weather.lattice, cell, ink);
        Ok(fast.step(weather, ink, join, paint))
    }

    /// One step of the Gravner-Griffeath model, the `draw`th since its noise was seeded.
    pub fn step_gravner(&mut self, palette: &Palette, draw: u32) -> Growth {
        let (config, gravner) = (&self.config, &mut self.buffers.gravner);
        let mut noise =
            Xoshiro128PlusPlus::seed_from_u64(u64::from(config.rng) << 32 | u64::from(draw));
        let growth = gravner.step(
            &config.climate,
            |crystal| palette.ink_by_mass(crystal, config.climate.beta),
            || noise.next_u32(),
        );
        for (cell, ink) in gravner.fresh_ice() {
            self.buffers.painter.add(config.weather.lattice, cell, ink);
        }
        growth
    }

    /// Draws the ice that is new since the last call.
    pub fn draw(&mut self, brush: Brush, fpga: &mut Fpga) {
        match fpga.fabric() {
            Some(fabric) => self.buffers.painter.paint(brush, fabric),
            None => self.buffers.painter.forget(),
        }
    }

    pub fn must_draw(&self) -> bool {
        self.buffers.painter.is_behind()
    }

    fn paint_later(&mut self, cell: Cell, ink: Option<u8>) {
        if let Some(ink) = ink {
            let lattice = self.config.weather.lattice;
            self.buffers.painter.add(lattice, cell, ink);
        }
    }
}

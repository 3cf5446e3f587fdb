//! The cells, on whichever engine computes them.

use core::ops::Range;

use frazil_bsp::fabric::{Mode, Shape};
use frazil_hal::cores::SecondCore;
use frazil_models::snow::gravner::{Masses, Rate, UNIT};
use frazil_models::snow::picture::{Area, Relief, height_by_mass};
use frazil_models::snow::{Cell, Domain, Growth, Job, Model, ONE, State, Tag};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::memory::Memory;
use super::palette::{Palette, SKY};
use super::parameters::{Config, Engine};
use crate::Result;
use crate::devices::Fpga;

/// The FPGA keeps its ice's tags itself. For the other engines they are in the relief.
pub struct Grid {
    memory: Memory,
    config: Config,
    ice: u32,
    /// The mass of the attached cells, in the Gravner-Griffeath model.
    crystal: u64,
}

impl Grid {
    /// A grid that must be [cleared](Self::clear) before use.
    pub fn new(config: Config) -> Self {
        Self {
            memory: Memory::take(),
            config,
            ice: 0,
            crystal: 0,
        }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn domain(&self) -> Domain {
        self.config.extent.domain()
    }

    /// Cells of ice.
    pub fn ice(&self) -> u32 {
        self.ice
    }

    /// The mass of the ice, in units of 1/[`UNIT`]. Reiter's counts as 1 a cell.
    pub fn crystal(&self) -> u64 {
        match self.config.is_gravner() {
            true => self.crystal,
            false => u64::from(self.ice) * u64::from(UNIT),
        }
    }

    pub fn relief(&self) -> &Relief<'static> {
        &self.memory.relief
    }

    pub fn relief_mut(&mut self) -> &mut Relief<'static> {
        &mut self.memory.relief
    }

    /// A box around all the cells.
    pub fn area(&self) -> Area {
        Area {
            first: [0, 0],
            last: [self.domain().columns - 1, self.domain().rows - 1],
        }
    }

    /// A box around all the ice.
    pub fn icy_area(&self) -> Area {
        match self.config.engine {
            Engine::Fpga => self.area(),
            _ => self.relief().bounds().unwrap_or(Area::NOTHING),
        }
    }

    /// Leaves only background vapour, and an empty screen.
    pub fn clear(&mut self, config: Config, fpga: &mut Fpga) -> Result {
        self.memory.relief.clear();
        self.memory.choose_relief(config.extent);
        self.ice = 0;
        self.start_engine(config, fpga)
    }

    /// Adopts `new`, on the same grid, in mid-growth. Tells whether that has emptied the screen.
    pub fn configure(&mut self, new: Config, fpga: &mut Fpga) -> Result<bool> {
        let old = self.config;
        if old.is_gravner() != new.is_gravner() {
            self.change_model(new, fpga)?;
            return Ok(true);
        }
        match old.engine {
            Engine::Fast => self.memory.fast.set_beta(new.calm()),
            Engine::Fpga if new.calm() == old.calm() => {}
            Engine::Fpga => fpga
                .require()?
                .snow()
                .shift(new.calm() as i32 - old.calm() as i32)?,
            Engine::Sheet(_) => self.memory.sheet_mut().set_calm(new.calm()),
        }
        if (new.engine, new.weather.lattice) == (old.engine, old.weather.lattice) {
            self.config = new;
            return Ok(false);
        }
        for (index, cell) in Cell::all().enumerate() {
            self.memory.moving[index] = self.get(cell, fpga)?;
        }
        self.clear(new, fpga)?;
        for (index, cell) in Cell::all().enumerate() {
            self.set(cell, self.memory.moving[index], fpga)?;
        }
        Ok(true)
    }

    /// A cell's tag, if it is ice.
    #[inline]
    pub fn tag(&self, cell: Cell, fpga: &mut Fpga) -> Result<Option<Tag>> {
        Ok(match self.config.engine {
            Engine::Fpga => fpga.require()?.snow().read_cell(cell).tag(),
            _ => self.relief().get(cell),
        })
    }

    /// A cell's state. In the Gravner-Griffeath model, s is the vapour, up to 1.
    pub fn get(&self, cell: Cell, fpga: &mut Fpga) -> Result<State> {
        Ok(match (self.config.engine, self.relief().get(cell)) {
            (Engine::Fpga, _) => fpga.require()?.snow().read_cell(cell),
            (_, Some(tag)) => State::ice(tag),
            (Engine::Fast, None) => self.memory.fast.get(cell),
            (Engine::Sheet(model), None) => {
                let masses = self.masses(cell);
                State::vapour(match model {
                    Model::Reiter => masses.boundary + masses.vapour,
                    Model::Gravner => masses.vapour / (UNIT / ONE),
                } as i32)
            }
        })
    }

    /// The water that is free to diffuse, on the ARM's engines.
    #[inline]
    pub fn vapour(&self, cell: Cell) -> u32 {
        match self.config.engine {
            Engine::Sheet(_) => self.masses(cell).vapour,
            _ => self.memory.fast.vapour(cell),
        }
    }

    /// What a cell of the Gravner-Griffeath model holds.
    #[inline]
    pub fn masses(&self, cell: Cell) -> Masses {
        self.memory.sheet().get(cell)
    }

    /// What all cells of the Gravner-Griffeath model hold together.
    pub fn total_mass(&self) -> u64 {
        self.memory.sheet().total_mass()
    }

    /// The rows of a computed column that may hold anything but the background vapour.
    pub fn disturbed_rows(&self, col: usize) -> Range<usize> {
        match self.config.engine {
            Engine::Sheet(_) => self.memory.sheet().disturbed_rows(col),
            _ => self.domain().computed_rows(col),
        }
    }

    /// Seeds or restores a computed cell that is not ice. The Gravner-Griffeath model takes only
    /// seeds.
    pub fn set(&mut self, cell: Cell, state: State, fpga: &mut Fpga) -> Result {
        self.give_to_engine(cell, state, fpga)?;
        match (self.config.engine, state.tag()) {
            (_, None) => {}
            (Engine::Fpga, Some(_)) => self.ice += 1,
            (_, Some(tag)) => self.add_ice(cell, tag, UNIT),
        }
        Ok(())
    }

    /// Restores a computed cell of the Gravner-Griffeath model. It takes `ink` if it is attached.
    pub fn set_masses(&mut self, cell: Cell, masses: Masses, ink: u8) {
        self.memory.sheet_mut().set(cell, masses);
        if masses.is_attached {
            let tag = Tag::new(ink, height_by_mass(masses.crystal));
            self.add_ice(cell, tag, masses.crystal);
        }
    }

    /// Gives Reiter's ice the heights that its shape suggests, since it has come with none.
    pub fn raise_by_shape(&mut self, fpga: &mut Fpga) -> Result {
        self.fetch_ice(fpga)?;
        self.memory.relief.raise_by_shape(self.ice);
        match self.config.engine {
            Engine::Fpga => self.deliver_ice(fpga),
            _ => Ok(()),
        }
    }

    /// One step. With noise, it is the `draw`th since that was seeded.
    pub fn step(
        &mut self,
        palette: &Palette,
        draw: u32,
        fpga: &mut Fpga,
        second_core: &mut SecondCore,
    ) -> Result<Growth> {
        let Config {
            weather, climate, ..
        } = &self.config;
        let join = |here: Job, there: Job| {
            second_core.join(here, there);
        };
        let tag = palette.tag_by_age(self.ice);
        let growth = match self.config.engine {
            Engine::Fpga => fpga.require()?.snow().step(weather, tag)?,
            Engine::Fast => {
                let Memory { fast, relief, .. } = &mut self.memory;
                fast.step(weather, join, |cell| relief.set(cell, tag))
            }
            Engine::Sheet(Model::Reiter) => {
                let (sheet, relief) = self.memory.sheet_and_relief();
                sheet.step_reiter(weather, join, |cell| relief.set(cell, tag))
            }
            Engine::Sheet(Model::Gravner) => {
                let (sheet, relief) = self.memory.sheet_and_relief();
                // The images of a cell come one after another.
                let mut last = None;
                let growth = sheet.step_gravner(climate, join, |cell, mass| {
                    last.take_if(|(known, _)| *known != mass);
                    let new = || (mass, palette.tag_by_mass(mass, climate.beta));
                    relief.set(cell, last.get_or_insert_with(new).1);
                    self.crystal += u64::from(mass);
                });
                if climate.sigma != Rate::new(0.0) {
                    let seed = u64::from(self.config.rng) << 32 | u64::from(draw);
                    let mut noise = Xoshiro128PlusPlus::seed_from_u64(seed);
                    sheet.perturb(climate.sigma, || noise.next_u32());
                }
                growth
            }
        };
        self.ice += growth.frozen;
        Ok(growth)
    }

    /// Fills the engine of `config` with vapour, and empties the screen.
    fn start_engine(&mut self, config: Config, fpga: &mut Fpga) -> Result {
        (self.config, self.crystal) = (config, 0);
        self.memory.relief.set_lattice(config.weather.lattice);
        if let Some(fabric) = fpga.fabric() {
            // Zeros show as sky in either mode, so the change of mode is never seen.
            fabric.finish()?;
            fabric.gpu.draw(Shape::Clear, SKY);
            fabric.finish()?;
            fabric.video.set_mode(match config.engine {
                Engine::Fpga => Mode::Cells,
                _ => Mode::Indexed,
            });
        }
        let (domain, calm) = (self.domain(), config.calm());
        match config.engine {
            Engine::Fast => self.memory.fast.clear(&config.weather),
            Engine::Fpga => fpga.require()?.snow().fill(calm)?,
            Engine::Sheet(model) => self.memory.sheet_mut().clear(domain, model, calm),
        }
        Ok(())
    }

    /// Only the ice carries over. To the Gravner-Griffeath model, it is as high as a seed.
    fn change_model(&mut self, new: Config, fpga: &mut Fpga) -> Result {
        self.fetch_ice(fpga)?;
        self.start_engine(new, fpga)?;
        let relief = &mut self.memory.relief;
        if new.is_gravner() {
            for cell in relief.bounds().into_iter().flat_map(Area::cells) {
                if let Some(tag) = relief.get(cell) {
                    relief.set(cell, Tag::new(tag.ink(), height_by_mass(UNIT)));
                }
            }
            self.crystal = u64::from(self.ice) * u64::from(UNIT);
        }
        self.deliver_ice(fpga)
    }

    /// Has the relief hold the ice, even if the FPGA does.
    fn fetch_ice(&mut self, fpga: &mut Fpga) -> Result {
        if self.config.engine == Engine::Fpga {
            for cell in Cell::all() {
                if let Some(tag) = self.tag(cell, fpga)? {
                    self.memory.relief.set(cell, tag);
                }
            }
        }
        Ok(())
    }

    /// Gives the relief's ice to the engine.
    fn deliver_ice(&mut self, fpga: &mut Fpga) -> Result {
        for cell in self.domain().computed() {
            if let Some(tag) = self.relief().get(cell) {
                self.give_to_engine(cell, State::ice(tag), fpga)?;
            }
        }
        if self.config.engine == Engine::Fpga {
            self.memory.relief.clear();
        }
        Ok(())
    }

    fn give_to_engine(&mut self, cell: Cell, state: State, fpga: &mut Fpga) -> Result {
        match self.config.engine {
            Engine::Fast => self.memory.fast.set(cell, state),
            Engine::Fpga => fpga.require()?.snow().write_cell(cell, state),
            Engine::Sheet(_) if state.is_ice() => self.memory.sheet_mut().set(cell, Masses::SEED),
            Engine::Sheet(_) => {
                let (vapour, rest) = (state.s(), Masses::default());
                self.memory.sheet_mut().set(cell, Masses { vapour, ..rest });
            }
        }
        Ok(())
    }

    fn add_ice(&mut self, cell: Cell, tag: Tag, mass: u32) {
        for image in self.domain().images(cell) {
            self.memory.relief.set(image, tag);
            self.ice += 1;
            self.crystal += u64::from(mass);
        }
    }
}

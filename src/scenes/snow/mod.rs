//! Snowflakes: any number of them, growing from seeds and sharing the vapour.

mod grid;
mod painter;
mod palette;
mod parameters;
mod presets;
mod records;
mod stories;

use frazil_bsp::input::Pixel;
use frazil_models::snow::gravner::UNIT;
use frazil_models::snow::{Cell, Lattice, State};
use static_cell::ConstStaticCell;

use self::grid::{Buffers, Grid};
use self::palette::{Palette, Shading};
use self::parameters::{
    ALPHA, BETA, COLOR, Config, DRAW, Engine, GAMMA, GG_BETA, PARAMETERS, RHO, STOP, STORY,
};
use super::parameter::RNG;
use super::play::Play;
use super::{
    Changed, Checksum, Context, Description, Hud, Ink, Interface, Saved, Scene, StateReader,
    StateWriter, Table,
};
use crate::Result;
use crate::console::Output;

static DESCRIPTION: Description = Description {
    presets: presets::ALL,
    is_random: true,
    needs_fpga: false,
    state_version: 2,
    ..Description::new(
        "snow",
        "snowflakes grow from vapour; click to seed more",
        PARAMETERS,
    )
};

const ICE: Table<Snow> = Table::new("ice", "col,row", |snow, index, context, out| {
    records::ice_row(&snow.grid, index, "", context.fpga, out)
});
/// A third column marks the square lattice, so that nobody draws its cells as hexagons.
const SQUARE_ICE: Table<Snow> =
    Table::new("ice", "col,row,neighbours", |snow, index, context, out| {
        records::ice_row(&snow.grid, index, ",8", context.fpga, out)
    });
const FIELD: Table<Snow> = Table::new("field", "col,row,s", |snow, index, context, out| {
    records::field_row(&snow.grid, index, context.fpga, out)
});
const MASS: Table<Snow> = Table::new(
    "mass",
    "col,row,attached,boundary,crystal,vapour",
    |snow, index, _, out| records::mass_row(&snow.grid, index, out),
);

pub struct Snow {
    grid: Grid,
    palette: Palette,
    progress: Progress,
}

/// What has happened since the last `clear`.
#[derive(Default)]
struct Progress {
    /// Cells of ice.
    ice: u32,
    /// Ice has grown onto the border. `stop` acts only the first time.
    reached_border: bool,
    /// Steps since `story` was set.
    story_step: u32,
    /// Steps since `rng` was set.
    noise_step: u32,
}

impl Default for Snow {
    /// Takes the scene's buffers, once.
    fn default() -> Self {
        static BUFFERS: ConstStaticCell<Buffers> = ConstStaticCell::new(Buffers::new());
        frazil_boot::cpu::before_exclusive_access();
        let buffers = BUFFERS.take();
        let settings = DESCRIPTION.defaults();
        Self {
            grid: Grid::new(buffers, Config::new(&settings).expect("the defaults agree")),
            palette: Palette::new(settings.get(COLOR)),
            progress: Progress::default(),
        }
    }
}

impl Snow {
    fn is_gravner(&self) -> bool {
        self.grid.config().engine == Engine::Gravner
    }

    /// Turns a cell to ice, unless it is already.
    fn plant(&mut self, cell: Cell, context: &mut Context) -> Result {
        if self.grid.get(cell, context.fpga)?.is_ice() {
            return Ok(());
        }
        let ink = if self.is_gravner() {
            let beta = self.grid.config().climate.beta;
            self.palette.ink_by_mass(UNIT, beta)
        } else {
            self.palette.ink_by_age(self.progress.ice)
        };
        self.grid.set(cell, State::ice(ink), context.fpga)?;
        self.palette.mark_used();
        self.progress.ice += 1;
        Ok(())
    }

    /// Changes the weather if a chapter of the story starts with this step.
    fn follow_story(&mut self, context: &mut Context) -> Result {
        let now = self.progress.story_step;
        self.progress.story_step = now.saturating_add(1);
        let mut chapters = context.get(STORY).chapters().iter();
        let Some(&(_, beta, gamma)) = chapters.find(|(from_step, ..)| *from_step == now) else {
            return Ok(());
        };
        context.set(BETA, beta);
        context.set(GAMMA, gamma);
        self.grid
            .configure(Config::new(context.settings())?, context.fpga)
    }
}

/// The configuration for the settings, if the board can run it.
fn runnable(context: &mut Context) -> Result<Config> {
    let config = Config::new(context.settings())?;
    if config.engine == Engine::Fpga {
        context.fabric()?;
    }
    Ok(config)
}

impl Scene for Snow {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn clear(&mut self, context: &mut Context) -> Result {
        let config = runnable(context)?;
        self.palette = Palette::new(context.get(COLOR));
        self.progress = Progress::default();
        self.grid.clear(config, context.fpga)
    }

    fn start(&mut self, context: &mut Context) -> Result {
        self.plant(Cell::CENTRE, context)
    }

    fn configure(&mut self, changed: Changed, context: &mut Context) -> Result {
        let config = runnable(context)?;
        if changed.has(COLOR) {
            self.palette.choose(context.get(COLOR))?;
        }
        if changed.has(STORY) {
            self.progress.story_step = 0;
        }
        if changed.has(RNG) {
            self.progress.noise_step = 0;
        }
        self.grid.configure(config, context.fpga)
    }

    fn step(&mut self, context: &mut Context) -> Result {
        let growth = if self.is_gravner() {
            let draw = self.progress.noise_step;
            self.progress.noise_step = draw.wrapping_add(1);
            self.grid.step_gravner(&self.palette, draw)
        } else {
            self.follow_story(context)?;
            let ink = self.palette.ink_by_age(self.progress.ice);
            self.grid
                .step_reiter(ink, context.fpga, context.second_core)?
        };
        self.progress.ice += growth.frozen;

        let is_first_at_border = growth.reached_border && !self.progress.reached_border;
        self.progress.reached_border |= growth.reached_border;
        if is_first_at_border && context.get(STOP) {
            context.halt("ice has reached the border");
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> Result {
        let ice = self.progress.ice;
        let shading = if self.is_gravner() {
            Shading::Mass
        } else {
            Shading::Age { ice }
        };
        if let Some(fabric) = context.fpga.fabric() {
            self.palette.show(shading, &mut fabric.video);
        }
        self.grid.draw(context.get(DRAW), context.fpga);
        Ok(())
    }

    fn must_draw(&self) -> bool {
        self.grid.must_draw()
    }
}

impl Interface for Snow {
    fn hud(&self, context: &Context, hud: &mut Hud) {
        let shown: &[_] = if self.is_gravner() {
            &[("rho", RHO), ("β", GG_BETA)]
        } else {
            &[("α", ALPHA), ("β", BETA), ("γ", GAMMA)]
        };
        let mut pen = hud.at(0, 0);
        pen.title(DESCRIPTION.name);
        for &(label, setting) in shown {
            pen.field(label, context.settings().show(setting));
        }

        let engine = match self.grid.config().engine {
            Engine::Arm => "reiter · cpu",
            Engine::Fpga => "reiter · fpga",
            Engine::Gravner => "gravner · cpu",
        };
        pen.text(Ink::Grey, format_args!(" {engine} "));
        hud.at(0, Hud::LAST_ROW)
            .field("step", context.step())
            .field("ice", self.progress.ice);
        const HINT: &str = " click to seed a flake ";
        hud.at(Hud::COLUMNS - HINT.len(), Hud::LAST_ROW)
            .text(Ink::Grey, HINT);
    }

    fn seed(&mut self, at: Pixel, context: &mut Context) -> Result {
        let weather = self.grid.config().weather;
        let cell = weather.lattice.cell_at(at.x.into(), at.y.into());
        self.plant(cell, context)?;
        if weather.holds(cell) && !self.is_gravner() {
            context.note(format_args!(
                "that seed is outside the radius, where nothing grows"
            ));
        }
        context.carry_on();
        Ok(())
    }

    fn status(&mut self, _: &mut Context, out: &mut dyn Output) {
        writeln!(out, "ice={}", self.progress.ice);
        if self.is_gravner() {
            writeln!(out, "mass={:.4}", self.grid.total_mass());
        }
    }

    fn tables(&self) -> &'static [Table<Self>] {
        match self.grid.config().weather.lattice {
            Lattice::Hex => &[ICE, FIELD, MASS],
            Lattice::Square => &[SQUARE_ICE, FIELD, MASS],
        }
    }
}

impl Saved for Snow {
    fn hash(&mut self, context: &mut Context, checksum: &mut Checksum) -> Result {
        records::hash(&self.grid, context.fpga, checksum)
    }

    fn save(&mut self, context: &mut Context, state: &mut StateWriter) -> Result {
        let progress = &self.progress;
        state.put(&(
            progress.reached_border,
            progress.story_step,
            progress.noise_step,
        ))?;
        self.palette.save(state)?;
        records::save(&self.grid, context.fpga, state)
    }

    fn load(&mut self, version: u16, state: &mut StateReader, context: &mut Context) -> Result {
        let (reached_border, story_step, noise_step) = state.take()?;
        self.palette = Palette::load(context.get(COLOR), state)?;
        self.progress = Progress {
            ice: records::load(&mut self.grid, &self.palette, context.fpga, state)?,
            reached_border,
            story_step,
            noise_step,
        };
        // Version 1 does not tell whether play had stopped there, and playing on fills the screen.
        if version == 1 && reached_border && context.get(STOP) {
            context.run.play.shift(Play::Playing, Play::Halted);
        }
        Ok(())
    }
}

//! Snowflakes: any number of them, growing from seeds and sharing the vapour.

mod grid;
mod growth;
mod haze;
mod interface;
mod memory;
mod palette;
mod parameters;
mod presets;
mod saved;
mod screen;
mod stop;
mod stories;
mod tables;
mod tiles;
mod view;

use frazil_models::snow::gravner::UNIT;
use frazil_models::snow::{Cell, State};

use self::grid::Grid;
use self::growth::Growth;
use self::palette::{Palette, Shades};
use self::parameters::{
    BETA, COLOR, Config, DRAW, Engine, GAMMA, LIGHT, Look, PARAMETERS, STOP, STORY, VIEW,
};
use self::screen::{Screen, Setup};
use self::stop::Stop;
use self::view::View;
use super::parameter::RNG;
use super::play::Play;
use super::{Changed, Context, Description, Scene};
use crate::Result;

/// Blocks of cells that take a few milliseconds to draw. A whole screen of them would stall the
/// console.
const BACKLOG: usize = 256;

static DESCRIPTION: Description = Description {
    main_parameters: &["speed", "view", "light", "grid", "beta", "gamma"],
    presets: presets::ALL,
    is_random: true,
    needs_fpga: false,
    state_version: saved::VERSION,
    ..Description::new(
        "snow",
        "snowflakes grow from vapour; click to seed more",
        PARAMETERS,
    )
};

pub struct Snow {
    grid: Grid,
    palette: Palette,
    screen: Screen,
    view: View,
    stop: Stop,
    growth: Growth,
    /// Steps since `story` was set.
    story_step: u32,
    /// Steps since `rng` was set.
    noise_step: u32,
    /// The last step was one of play.
    is_playing: bool,
}

impl Default for Snow {
    /// Takes the scene's buffers, once.
    fn default() -> Self {
        let settings = DESCRIPTION.defaults();
        Self {
            grid: Grid::new(Config::new(&settings).expect("the defaults agree")),
            palette: Palette::new(settings.get(COLOR)),
            screen: Screen::take(),
            view: View::default(),
            stop: Stop::default(),
            growth: Growth::default(),
            story_step: 0,
            noise_step: 0,
            is_playing: false,
        }
    }
}

impl Snow {
    /// Turns a computed cell to ice, unless it is already.
    fn plant(&mut self, cell: Cell, context: &mut Context) -> Result {
        if self.grid.tag(cell, context.fpga)?.is_some() {
            return Ok(());
        }
        let config = self.grid.config();
        let tag = match config.is_gravner() {
            true => self.palette.tag_by_mass(UNIT, config.climate.beta),
            false => self.palette.tag_by_age(self.grid.ice()),
        };
        if self.grid.ice() == 0 {
            self.growth.start_from(cell);
        }
        self.grid.set(cell, State::ice(tag), context.fpga)?;
        self.palette.mark_used();
        self.screen.stir();
        Ok(())
    }

    /// Changes the weather if a chapter of the story starts with this step.
    fn follow_story(&mut self, context: &mut Context) -> Result {
        let now = self.story_step;
        self.story_step = now.saturating_add(1);
        let mut chapters = context.get(STORY).chapters().iter();
        let Some(&(_, beta, gamma)) = chapters.find(|(from_step, ..)| *from_step == now) else {
            return Ok(());
        };
        context.set(BETA, beta);
        context.set(GAMMA, gamma);
        self.adopt(Config::new(context.settings())?, context)
    }

    /// Goes on with the same cells under another configuration.
    fn adopt(&mut self, config: Config, context: &mut Context) -> Result {
        if config.weather.lattice != self.grid.config().weather.lattice {
            self.growth.forget_radius();
        }
        if self.grid.configure(config, context.fpga)? {
            self.screen.forget();
        }
        if !self.view.suits(&self.grid) {
            self.view = View::default();
        }
        self.screen.stir();
        Ok(())
    }

    /// Ends play if `stop` leaves it no room.
    fn stop_if_full(&self, context: &mut Context) {
        if context.is_playing() && context.get(STOP) && self.stop.is_full(&self.grid) {
            context.run.play = Play::Halted;
            context.note(format_args!(
                "the sky is full, so play is paused; click to start again, or set stop off"
            ));
        }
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
        (self.view, self.stop, self.growth) = Default::default();
        (self.story_step, self.noise_step) = (0, 0);
        self.screen.forget();
        self.grid.clear(config, context.fpga)
    }

    fn start(&mut self, context: &mut Context) -> Result {
        self.plant(self.grid.domain().centre(), context)
    }

    fn configure(&mut self, changed: Changed, context: &mut Context) -> Result {
        let config = runnable(context)?;
        if config.extent != self.grid.config().extent {
            context.run.step = 0;
            context.carry_on();
            self.clear(context)?;
            return self.start(context);
        }
        if changed.has(COLOR) {
            self.palette.choose(context.get(COLOR))?;
        }
        if changed.has(STORY) {
            self.story_step = 0;
        }
        if changed.has(RNG) {
            self.noise_step = 0;
        }
        let asks_for_light =
            changed.has(LIGHT) || changed.has(VIEW) && context.get(VIEW) != Look::Age;
        if asks_for_light && config.engine == Engine::Fpga {
            context.note(format_args!(
                "engine fpga shows its cells by age; this shows after set engine cpu"
            ));
        }
        self.adopt(config, context)
    }

    fn step(&mut self, context: &mut Context) -> Result {
        self.growth.record(&self.grid, context.step(), context.fpga);
        let draw = self.noise_step;
        if self.grid.config().is_gravner() {
            self.noise_step = draw.wrapping_add(1);
        } else {
            self.follow_story(context)?;
        }
        let growth = self
            .grid
            .step(&self.palette, draw, context.fpga, context.second_core)?;
        self.screen.stir();

        self.is_playing = context.is_playing();
        let reason = self
            .stop
            .after_step(&self.grid, growth.reached_border, self.is_playing);
        self.stop_if_full(context);
        match reason {
            Some(reason) if context.get(STOP) && context.run.play != Play::Halted => {
                context.halt(reason)
            }
            _ => {}
        }
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result {
        if context.is_playing() {
            self.stop_if_full(context);
            if !context.is_playing() {
                context.request_picture();
            }
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> Result {
        let (look, light, brush) = (context.get(VIEW), context.get(LIGHT), context.get(DRAW));
        let Some(fabric) = context.fpga.fabric() else {
            self.is_playing = false;
            return Ok(());
        };
        let shades = match self.grid.config().is_gravner() {
            true => Shades::Mass,
            false => Shades::Age {
                ice: self.grid.ice(),
            },
        };
        if self.grid.config().engine == Engine::Fpga {
            self.palette.show_inks(shades, &mut fabric.video);
            return Ok(());
        }
        self.palette.show(look, shades, &mut fabric.video);
        let setup = Setup {
            camera: self.view.camera(&self.grid),
            shading: self.palette.shading(look, light),
            shows_vapour: look == Look::Vapour,
        };
        self.screen
            .draw(&mut self.grid, setup, brush, (fabric, context.second_core));
        Ok(())
    }

    fn must_draw(&self) -> bool {
        self.is_playing && self.grid.relief().backlog() >= BACKLOG
    }
}

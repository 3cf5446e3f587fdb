//! Scene `fire`: the firefighting game. The FPGA flies the drops and counts their hits.

mod art;
mod hud;

use frazil_models::fire::{Game, LEVELS, State};
use frazil_models::launch::{Generator, HEIGHT, SLOTS, TARGETS, Tile};
use frazil_registers::panel::SWITCH_COUNT;
use static_cell::ConstStaticCell;

use super::parameter::RNG;
use super::{
    Changed, Checksum, Command, Context, Description, Hud, Interface, Saved, Scene, StateReader,
    StateWriter, Table, parameters, particles,
};
use crate::console::Output;
use crate::{Result, refuse};
use art::{Artist, palette};
use frazil_bsp::fabric::{Brush, Shape};
use frazil_bsp::input::{Button, Input, Pixel};

const RESTART_KEY: u8 = 0;
const NEXT_KEY: u8 = 1;
/// During play the flames are repainted every so many steps. The drops move in every one.
const STEPS_PER_PAINTING: u32 = 3;
const BEST_SCORE_RECORD: &str = "fire";

parameters! {
    /// the level in play; setting it starts a new game there
    LEVEL: u8 = integer("level", 1..=LEVELS.len() as u8, 1);
    /// hold the hose open without the mouse
    SPRAY: bool = switch("spray", false);
}

static DESCRIPTION: Description = Description {
    is_random: true,
    main_parameters: &["level", "speed"],
    state_version: 3,
    ..Description::new(
        "fire",
        "a firefighting game, with the FPGA's particles as water",
        PARAMETERS,
    )
};

const COMMANDS: &[Command<Firefight>] = &[Command::new(
    "next",
    "",
    "go on from a level that is won, or try a lost one again",
    |fire, _, context, _| fire.next_level(context),
)];

const TABLES: &[Table<Firefight>] = &[
    Table::new("fires", "x,y,heat", |fire, index, _, out| {
        if let Some(fire) = fire.game.blaze.fires[index] {
            // As a pixel of the screen, ready for `seed`.
            let centre = fire.room.corner().map(|corner| corner + Tile::SIZE / 2);
            writeln!(out, "{},{},{}", centre.x, HEIGHT - centre.y, fire.heat);
        }
        Ok(index + 1 < TARGETS)
    }),
    Table::new("drops", "x,y,vx,vy", |_, index, context, out| {
        if let Some(drop) = context.fabric()?.solver.particle(index) {
            particles::write_motion(drop, out);
        }
        Ok(index + 1 < SLOTS)
    }),
];

pub struct Firefight {
    /// Where a new game starts, once the scene has been entered.
    first_level: Option<u8>,
    game: Game,
    /// The highest score so far. It goes to the card when a level ends or is given up.
    best: u32,
    /// The exhibit has played this game, so its score is nobody's.
    is_demonstration: bool,
    artist: &'static mut Artist,
    /// The step that the scenery shows.
    painted_at: u32,
}

impl Default for Firefight {
    /// Takes the artist's canvas, once.
    fn default() -> Self {
        static ARTIST: ConstStaticCell<Artist> = ConstStaticCell::new(Artist::new());
        frazil_boot::cpu::before_exclusive_access();
        let artist = ARTIST.take();
        Self {
            first_level: None,
            game: Game::new(0, 0),
            best: 0,
            is_demonstration: false,
            artist,
            painted_at: 0,
        }
    }
}

impl Firefight {
    fn level(&self) -> u8 {
        self.game.level_index + 1
    }

    fn restart(&mut self, context: &mut Context) -> Result {
        self.keep_best_score(context);
        let first_level = *self.first_level.get_or_insert(context.get(LEVEL));
        let seed = context.get(RNG);
        (self.game, self.is_demonstration) = (Game::new(first_level - 1, seed), false);
        self.show_level(!seed, context)
    }

    /// Empties the air and paints the game's level. That takes longer than a frame, so it is done
    /// here, before the command that asked for it is answered.
    fn show_level(&mut self, spray_seed: u32, context: &mut Context) -> Result {
        context.set(LEVEL, self.level());
        let fabric = context.fabric()?;
        fabric.solver.set_style(Brush::Overlay, 0, None);
        particles::clear(fabric, spray_seed)?;
        fabric.gpu.draw(Shape::Clear, 0);
        fabric.finish()?;
        palette::all().for_each(|(index, color)| fabric.video.set_color(index, color));
        self.artist.begin(&self.game);
        self.paint(context)
    }

    fn next_level(&mut self, context: &mut Context) -> Result {
        if self.game.state == State::Playing {
            refuse!("this level is not over yet; restart begins a new game");
        }
        self.game.carry_on();
        // After the last level the game starts from the first.
        self.first_level = self.first_level.min(Some(self.level()));
        self.show_level(!context.get(RNG), context)
    }

    fn keep_best_score(&mut self, context: &mut Context) {
        if self.game.score > self.best && !self.is_demonstration {
            self.best = self.game.score;
            let record = self.best.to_le_bytes();
            if let Err(error) = context.card.store_record(BEST_SCORE_RECORD, &record) {
                context.note(format_args!("the best score is not saved: {error}"));
            }
        }
    }

    fn paint(&mut self, context: &mut Context) -> Result {
        let is_playing = context.is_playing();
        let fabric = context.fabric()?;
        palette::animated(self.game.steps)
            .for_each(|(index, color)| fabric.video.set_color(index, color));
        self.artist.paint(&self.game, is_playing, |index, word| {
            fabric.ram.write(index, &[word])
        });
        self.painted_at = self.game.steps;
        fabric.finish()?;
        // Paint covers any drops in its way. In play the next step draws them again, in blanking.
        if is_playing {
            Ok(())
        } else {
            Ok(fabric.solver.redraw()?)
        }
    }
}

impl Scene for Firefight {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn leave(&mut self, context: &mut Context) {
        self.keep_best_score(context);
        self.first_level = None;
        particles::darken_panel(context);
    }

    /// A game without a fire would be won at once, so this starts a new one.
    fn clear(&mut self, context: &mut Context) -> Result {
        // The game does without a card. If one is missing or damaged, the next best score says so.
        if let Ok(Some(record)) = context.card.record(BEST_SCORE_RECORD) {
            self.best = self.best.max(u32::from_le_bytes(record));
        }
        // `clear all` and `reset` have chosen a level.
        if context.get(LEVEL) != self.level() {
            self.first_level = None;
        }
        self.restart(context)
    }

    fn configure(&mut self, changed: Changed, context: &mut Context) -> Result {
        if changed.has(LEVEL) {
            self.first_level = None;
            self.restart(context)?;
        } else if changed.has(RNG) {
            let seed = context.get(RNG);
            self.game.generator = Generator::new(seed);
            context
                .fabric()?
                .solver
                .set_generator(Generator::new(!seed));
        }
        Ok(())
    }

    fn step(&mut self, context: &mut Context) -> Result {
        if context.is_exhibiting() {
            self.keep_best_score(context);
            self.is_demonstration = true;
        }
        let was_undecided = self.game.state == State::Playing;
        let valve_held = context.controls.is_held(Button::Left) || context.get(SPRAY);
        let pass = self.game.orders(valve_held);
        self.game.advance(&context.fabric()?.solver.run(&pass)?);
        if was_undecided && self.game.state != State::Playing {
            self.keep_best_score(context);
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> Result {
        let panel = &mut context.fabric()?.panel;
        panel.show_number(Some(self.game.score));
        panel.set_leds((1 << hud::water_segments(&self.game, SWITCH_COUNT)) - 1);

        let is_recent = self.game.steps.wrapping_sub(self.painted_at) < STEPS_PER_PAINTING;
        if context.is_playing() && is_recent {
            return Ok(());
        }
        self.paint(context)
    }

    /// Whoever takes over from the exhibit gets a game of their own.
    fn frame(&mut self, context: &mut Context) -> Result {
        if !self.is_demonstration || context.is_exhibiting() {
            return Ok(());
        }
        context.set(SPRAY, false);
        context.request_picture();
        self.first_level = Some(1);
        self.restart(context)
    }
}

impl Interface for Firefight {
    fn hud(&self, _: &Context, hud: &mut Hud) {
        hud::write(&self.game, self.best, !self.is_demonstration, hud);
    }

    fn seed(&mut self, at: Pixel, _: &mut Context) -> Result {
        self.game.hose.target = particles::from_screen(at);
        self.game.hose.squeeze();
        Ok(())
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Result {
        match input {
            Input::Moved { x, y, .. } => {
                self.game.hose.target = particles::from_screen(Pixel { x, y });
                Ok(())
            }
            // Only as it comes up is it plain that the key was not half of the menu's chord.
            Input::Key {
                index: RESTART_KEY,
                pressed: false,
            } => self.restart(context),
            Input::Key {
                index: NEXT_KEY,
                pressed: true,
            }
            | Input::Button {
                button: Button::Right,
                pressed: true,
                ..
            } if self.game.state != State::Playing => self.next_level(context),
            _ => input.click().map_or(Ok(()), |at| self.seed(at, context)),
        }
    }

    fn status(&mut self, context: &mut Context, out: &mut dyn Output) {
        let game = &self.game;
        let state = match game.state {
            State::Playing => "playing",
            State::Won => "won",
            State::Lost(_) => "lost",
        };
        let drops = context
            .fpga
            .fabric()
            .map_or(0, |fabric| fabric.solver.alive());
        writeln!(out, "state={state}");
        writeln!(out, "level={}", self.level());
        writeln!(out, "fires={}", game.blaze.burning().count());
        writeln!(out, "rooms_lost={}", game.blaze.gutted());
        writeln!(out, "water={}", game.hose.water);
        writeln!(out, "drops={drops}");
        writeln!(out, "wind={:.1}", game.wind());
        writeln!(out, "score={}", game.score);
        writeln!(out, "best={}", self.best);
    }

    fn commands() -> &'static [Command<Self>] {
        COMMANDS
    }

    fn tables(&self) -> &'static [Table<Self>] {
        TABLES
    }
}

impl Saved for Firefight {
    fn hash(&mut self, context: &mut Context, checksum: &mut Checksum) -> Result {
        checksum.value(&self.game)?;
        particles::hash(&context.fabric()?.solver, checksum);
        Ok(())
    }

    fn save(&mut self, context: &mut Context, state: &mut StateWriter) -> Result {
        state.put(&self.game)?;
        state.put(&(self.first_level, self.game.banked))?;
        particles::save(&context.fabric()?.solver, state)
    }

    fn load(&mut self, version: u16, state: &mut StateReader, context: &mut Context) -> Result {
        self.game = state.take_if(Game::is_valid)?;
        // In version 1 the parameter stayed at the first level, which `clear` has taken from it.
        if version > 1 {
            let levels = 1..=LEVELS.len() as u8;
            self.first_level = state
                .take_if(|first: &Option<u8>| first.is_some_and(|first| levels.contains(&first)))?;
        }
        self.show_level(0, context)?;
        let solver = &mut context.fabric()?.solver;
        if version > 2 {
            self.game.banked = state.take_if(|&banked| banked <= self.game.score)?;
            return particles::load(solver, state);
        }
        // These do not tell how much of the score was won earlier, so the player keeps it all.
        if self.first_level != Some(self.level()) {
            self.game.banked = self.game.score;
        }
        particles::load_tinted(solver, state, |_, _| Ok(0))
    }
}

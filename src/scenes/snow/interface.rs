//! The scene's text, mouse and commands.

use frazil_bsp::input::{Button, Input, Pixel};
use frazil_models::snow::gravner::UNIT;
use frazil_models::snow::{Cell, Model};
use frazil_registers::video::{HEIGHT, WIDTH};

use super::parameters::{ALPHA, BETA, Engine, Extent, GAMMA, GG_BETA, GRID, RHO, STOP};
use super::tables::{self, decimal};
use super::{DESCRIPTION, Snow, View};
use crate::console::{Arguments, Output, parse_number};
use crate::scenes::play::Play;
use crate::scenes::{Command, Context, Hud, Ink, Interface, Scene, Table};
use crate::{Result, refuse};

/// Notches of the wheel that double the zoom.
const NOTCHES: f32 = 4.0;

const COMMANDS: &[Command<Snow>] = &[
    Command::new(
        "plant",
        "COL ROW",
        "freeze the cell in that column and row",
        plant,
    ),
    Command::new(
        "zoom",
        "FACTOR|fit [X Y]",
        "come closer to a pixel, as the wheel does, or go back to the first view",
        zoom,
    ),
    Command::new(
        "pan",
        "DX DY",
        "move the picture right and down, as a drag with the right button does",
        pan,
    ),
];

fn plant(
    snow: &mut Snow,
    mut arguments: Arguments,
    context: &mut Context,
    _: &mut dyn Output,
) -> Result {
    let [last_col, last_row] = snow.grid.area().last;
    let col = arguments.integer("COL", 0..=last_col as i64)?;
    let row = arguments.integer("ROW", 0..=last_row as i64)?;
    snow.sow(Cell::new(col as usize, row as usize), context)
}

fn zoom(snow: &mut Snow, mut arguments: Arguments, _: &mut Context, _: &mut dyn Output) -> Result {
    let factor = match arguments.word()? {
        "fit" if arguments.is_empty() => {
            snow.view = View::default();
            return Ok(());
        }
        "fit" => refuse!("zoom fit takes no pixel"),
        word => parse_number("FACTOR", word, 0.001..=1000.0)?,
    };
    let about = match arguments.is_empty() {
        true => Pixel::CENTRE,
        false => Pixel {
            x: arguments.integer("X", 0..=WIDTH as i64 - 1)? as u16,
            y: arguments.integer("Y", 0..=HEIGHT as i64 - 1)? as u16,
        },
    };
    snow.view.zoom(&snow.grid, factor as f32, about)
}

fn pan(snow: &mut Snow, mut arguments: Arguments, _: &mut Context, _: &mut dyn Output) -> Result {
    let mut pixels = |name| arguments.integer(name, -100_000..=100_000);
    snow.view
        .pan(&snow.grid, [pixels("DX")? as i32, pixels("DY")? as i32])
}

impl Snow {
    /// Plants a seed of the user's.
    fn sow(&mut self, cell: Cell, context: &mut Context) -> Result {
        let (config, centre) = (*self.grid.config(), self.grid.domain().centre());
        if config.extent == Extent::Single && cell != centre {
            let Cell { col, row } = centre;
            refuse!("grid single grows one flake, from cell {col} {row}; for more, set grid large");
        }
        self.plant(cell, context)?;
        if config.weather.holds(cell) && !config.is_gravner() {
            context.note(format_args!(
                "that seed is outside the radius, where nothing grows"
            ));
        }
        context.carry_on();
        Ok(())
    }

    /// Whether play has stopped for good, or has nothing to grow from, so that a click starts again.
    fn awaits_fresh_start(&self, context: &Context) -> bool {
        let is_over =
            context.run.play == Play::Halted && context.get(STOP) && self.stop.is_full(&self.grid);
        is_over || self.grid.domain().is_folded && self.grid.ice() == 0
    }

    fn click(&mut self, at: Pixel, context: &mut Context) -> Result {
        if !self.awaits_fresh_start(context) {
            return self.seed(at, context);
        }
        let cell = match self.grid.domain().is_folded {
            true => self.grid.domain().centre(),
            false => self.view.cell_at(&self.grid, at),
        };
        context.run.step = 0;
        self.clear(context)?;
        self.sow(cell, context)
    }
}

impl Interface for Snow {
    fn hud(&self, context: &Context, hud: &mut Hud) {
        let config = self.grid.config();
        let shown: &[_] = match config.is_gravner() {
            true => &[("rho", RHO), ("β", GG_BETA)],
            false => &[("α", ALPHA), ("β", BETA), ("γ", GAMMA)],
        };
        let mut pen = hud.at(0, 0);
        pen.title(DESCRIPTION.name);
        for &(label, setting) in shown {
            pen.field(label, context.settings().show(setting));
        }
        pen.text(
            Ink::Grey,
            match config.engine {
                Engine::Fpga => " reiter · fpga ",
                Engine::Sheet(Model::Gravner) => " gravner · cpu ",
                _ => " reiter · cpu ",
            },
        );
        if config.extent != Extent::Small {
            pen.text(
                Ink::Grey,
                format_args!("· {} ", context.settings().show(GRID)),
            );
        }
        hud.at(0, Hud::LAST_ROW)
            .field("step", context.step())
            .field("ice", self.grid.ice());

        let (ink, hint) = match (config.extent, config.engine) {
            _ if self.awaits_fresh_start(context) => (Ink::Yellow, " click to start a new flake "),
            (Extent::Single, _) => (Ink::Grey, " wheel to zoom, right button to pan "),
            (_, Engine::Fpga) => (Ink::Grey, " click to seed a flake "),
            _ => (Ink::Grey, " click to seed a flake, wheel to zoom "),
        };
        hud.at(Hud::COLUMNS - hint.len(), Hud::LAST_ROW)
            .text(ink, hint);
    }

    fn status(&mut self, context: &mut Context, out: &mut dyn Output) {
        writeln!(out, "ice={}", self.grid.ice());
        let crystal = decimal(self.grid.crystal(), UNIT);
        if self.grid.config().is_gravner() {
            writeln!(out, "mass={}", decimal(self.grid.total_mass(), UNIT));
        }
        writeln!(out, "crystal={crystal}");
        let sample = self
            .growth
            .measure(&self.grid, context.step(), context.fpga);
        writeln!(out, "radius={}", sample.radius);
        writeln!(out, "zoom={:.3}", self.view.camera(&self.grid).zoom());
    }

    fn seed(&mut self, at: Pixel, context: &mut Context) -> Result {
        self.sow(self.view.cell_at(&self.grid, at), context)
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Result {
        let can_move = self.grid.config().engine != Engine::Fpga;
        match input {
            Input::Wheel(notches) => {
                let factor = libm::exp2f(-f32::from(notches) / NOTCHES);
                self.view.zoom(&self.grid, factor, context.controls.cursor)
            }
            Input::Moved { dx, dy, .. } if can_move && context.controls.is_held(Button::Right) => {
                self.view.pan(&self.grid, [dx.into(), dy.into()])
            }
            Input::Button {
                button: Button::Middle,
                pressed: true,
                ..
            } => {
                self.view = View::default();
                Ok(())
            }
            _ => input.click().map_or(Ok(()), |at| self.click(at, context)),
        }
    }

    fn commands() -> &'static [Command<Self>] {
        COMMANDS
    }

    fn tables(&self) -> &'static [Table<Self>] {
        tables::on(self.grid.config().weather.lattice)
    }
}

//! The mouse, the keys and the scene's own commands.

use frazil_bsp::input::{self, Button, Input};
use frazil_models::dla::{Bounds, Line, Pixel};

use super::{Dla, readout, records};
use crate::Result;
use crate::console::{Arguments, Output};
use crate::scenes::{Command, Context, Hud, Interface, Table};

const RESPAWN_KEY: u8 = 1;

const COMMANDS: &[Command<Dla>] = &[
    Command::new(
        "line",
        "X1 Y1 X2 Y2",
        "draw a line of seeds, as a drag does",
        |dla, arguments, context, _| dla.sow(line(arguments)?, context),
    ),
    Command::new(
        "respawn",
        "",
        "free every particle, and keep the seeds",
        |dla, _, context, _| dla.respawn(context),
    ),
];

const TABLES: &[Table<Dla>] = &[
    Table::new("aggregate", "x,y,shade", |dla, index, _, out| {
        Ok(records::aggregate(dla.growth.model(), index, out))
    }),
    Table::new("walkers", "id,x,y", |dla, index, _, out| {
        Ok(records::walkers(dla.growth.model(), index, out))
    }),
    Table::new("growth", "step,particles,rg", |dla, index, context, out| {
        Ok(records::growth(
            dla.growth.sizes(context.step()),
            index,
            out,
        ))
    }),
];

impl Dla {
    /// Plants the user's seeds, which end a halt.
    fn sow(&mut self, line: Line, context: &mut Context) -> Result {
        self.plant(line).map(|()| context.carry_on())
    }

    fn respawn(&mut self, context: &mut Context) -> Result {
        self.growth.respawn(context.step());
        context.carry_on();
        Ok(())
    }
}

impl Interface for Dla {
    fn hud(&self, context: &Context, hud: &mut Hud) {
        readout::hud(self, context, hud);
    }

    fn seed(&mut self, at: input::Pixel, context: &mut Context) -> Result {
        self.sow(pixel(at.x, at.y).into(), context)
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Result {
        self.drag
            .take_if(|_| !context.controls.is_held(Button::Left));
        let line = match (input, input.click(), self.drag) {
            (_, Some(at), _) => pixel(at.x, at.y).into(),
            (Input::Moved { x, y, .. }, _, Some(from)) => Line {
                from,
                to: pixel(x, y),
            },
            (
                Input::Key {
                    index: RESPAWN_KEY,
                    pressed: true,
                },
                ..,
            ) => return self.respawn(context),
            _ => return Ok(()),
        };
        self.drag = Some(line.to);
        self.sow(line, context)
    }

    fn status(&mut self, context: &mut Context, out: &mut dyn Output) {
        readout::status(self, context.step(), out);
    }

    fn commands() -> &'static [Command<Self>] {
        COMMANDS
    }

    fn tables(&self) -> &'static [Table<Self>] {
        TABLES
    }
}

fn pixel(x: u16, y: u16) -> Pixel {
    Pixel::new(x.into(), y.into())
}

fn line(mut arguments: Arguments) -> Result<Line> {
    let last = Bounds::SCREEN.max;
    let mut axis = |name, last: i32| arguments.integer(name, 0..=last.into());
    let from = Pixel::new(axis("X1", last.x)? as i32, axis("Y1", last.y)? as i32);
    let to = Pixel::new(axis("X2", last.x)? as i32, axis("Y2", last.y)? as i32);
    Ok(Line { from, to })
}

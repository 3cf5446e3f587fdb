//! The sandbox's state, as a checksum and in a save.

use frazil_models::launch::Flight;

use super::picture::Picture;
use super::tail::Tail;
use super::{Launch, readout};
use crate::Result;
use crate::scenes::{Checksum, Context, Saved, StateReader, StateWriter, particles};

/// Far above any real run, and far below where counting on could overflow.
const MAX_LAUNCHED: u64 = 1 << 62;

impl Saved for Launch {
    fn hash(&mut self, context: &mut Context, checksum: &mut Checksum) -> Result {
        checksum.value(&(self.launched, self.wanderer, self.tail))?;
        particles::hash(&context.fabric()?.solver, checksum);
        Ok(())
    }

    fn save(&mut self, context: &mut Context, state: &mut StateWriter) -> Result {
        state.put(&(self.launched, self.wanderer, self.tail))?;
        self.palette.save(state)?;
        state.put(&(self.aim, &self.arcs, self.flight, self.last_flight))?;
        let fabric = context.fabric()?;
        particles::save(&fabric.solver, state)?;
        if self.style.is_tracing {
            Picture::save_trails(&fabric.ram, state)?;
        }
        Ok(())
    }

    fn load(&mut self, version: u16, state: &mut StateReader, context: &mut Context) -> Result {
        self.launched = state.take_if(|&launched| launched < MAX_LAUNCHED)?;
        self.wanderer = state.take()?;
        self.tail = state.take_if(|tail: &Option<Tail>| tail.iter().all(Tail::is_valid))?;
        self.palette.load(state)?;
        if version > 1 {
            (self.aim, self.arcs) = state.take()?;
            self.text_place = readout::place_among(&self.arcs);
            self.flight = state.take_if(|flight: &Option<(u64, Flight)>| {
                flight.is_none_or(|(id, flight)| id < self.launched && flight.is_valid())
            })?;
            self.last_flight =
                state.take_if(|last: &Option<Flight>| last.iter().all(Flight::is_valid))?;
            self.show_launcher(context)?;
        }

        // In version 1, a particle and its trail had the colour of their slot's latest packet.
        let (fabric, palette, style) = (context.fabric()?, &self.palette, self.style);
        match version {
            1 => particles::load_tinted(&mut fabric.solver, state, |slot, _| {
                Ok(palette.tint_at(slot))
            }),
            _ => particles::load(&mut fabric.solver, state),
        }?;
        self.alive = fabric.solver.alive();
        if !style.is_tracing {
            return Ok(fabric.solver.redraw()?);
        }
        if version > 1 {
            return Picture::load_trails(state, fabric, |color| color);
        }
        Picture::load_trails(state, fabric, |color| palette.tinted(color, style))?;
        self.picture.draw_launcher(fabric)
    }
}

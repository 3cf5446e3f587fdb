//! What the scenes on the particle solver share: its state as text, checksum and bytes.

use frazil_bsp::fabric::{Fabric, Mode, Solver};
use frazil_bsp::input::Pixel;
use frazil_models::launch::fixed::{POSITION_BITS, VELOCITY_BITS};
use frazil_models::launch::{Generator, HEIGHT, Pair, Particle, SLOTS};
use frazil_registers::solver::TINTS;

use super::{Checksum, Context, StateReader, StateWriter};
use crate::Result;
use crate::console::Output;

/// A pixel of the screen, counted from the bottom left as the solver does.
pub fn from_screen(pixel: Pixel) -> Pair {
    Pair::new(pixel.x.into(), HEIGHT - 1 - i32::from(pixel.y))
}

/// Takes over the screen, with no particles, on the random stream numbered `seed`.
pub fn clear(fabric: &mut Fabric, seed: u32) -> Result {
    fabric.video.set_mode(Mode::Indexed);
    fabric.solver.clear(Generator::new(seed))?;
    Ok(fabric.finish()?)
}

/// Turns off the LEDs and the HEX displays.
pub fn darken_panel(context: &mut Context) {
    if let Some(fabric) = context.fpga.fabric() {
        fabric.panel.set_leds(0);
        fabric.panel.show_number(None);
    }
}

/// Writes `x,y,vx,vy` and ends the line.
pub fn write_motion(particle: Particle, out: &mut dyn Output) {
    let Pair { x, y } = particle.position.to_real(POSITION_BITS);
    let Pair { x: vx, y: vy } = particle.velocity.to_real(VELOCITY_BITS);
    writeln!(out, "{x:.4},{y:.4},{vx:.4},{vy:.4}");
}

pub fn hash(solver: &Solver, checksum: &mut Checksum) {
    checksum.word(solver.head() as u32);
    checksum.bytes(&solver.generator().state.to_le_bytes());
    for slot in 0..SLOTS {
        if let Some(Particle { position, velocity }) = solver.particle(slot) {
            for word in [slot as i32, position.x, position.y, velocity.x, velocity.y] {
                checksum.word(word as u32);
            }
        }
    }
}

pub fn save(solver: &Solver, state: &mut StateWriter) -> Result {
    state.put(&(solver.head(), solver.generator()))?;
    (0..SLOTS).try_for_each(|slot| {
        state.put(
            &solver
                .particle(slot)
                .map(|particle| (particle, solver.tint(slot))),
        )
    })
}

/// Fills a cleared solver, without drawing.
pub fn load(solver: &mut Solver, state: &mut StateReader) -> Result {
    load_tinted(solver, state, |_, state| {
        state.take_if(|&tint| tint < TINTS)
    })
}

/// The same, with each particle's tint from `tint_of` its slot. Early saves have none.
pub fn load_tinted(
    solver: &mut Solver,
    state: &mut StateReader,
    tint_of: impl Fn(usize, &mut StateReader) -> Result<u8>,
) -> Result {
    solver.set_head(state.take_if(|&head| head < SLOTS)?);
    solver.set_generator(state.take()?);
    for slot in 0..SLOTS {
        let is_valid = |slot: &Option<Particle>| slot.is_none_or(Particle::is_valid);
        if let Some(particle) = state.take_if(is_valid)? {
            solver.store(slot, particle, tint_of(slot, state)?);
        }
    }
    Ok(())
}

//! Checks of the blocks in the FPGA that draw and compute.
//!
//! Synthesis can build a sum wrongly for one sign only, or lose a limit. So each check takes its
//! engine through both signs of every signed number, and past every limit.

use frazil_bsp::fabric::{Shape, Snow, Solver};
use frazil_models::launch::fixed::{POSITION_BITS, VELOCITY_BITS};
use frazil_models::launch::{self, Forces, Packet, Pair, Pass, SLOTS, Scatter, Tile};
use frazil_models::snow::{self, COLUMNS, Cell, Lattice, ONE, ROWS, State, Tag, Weather};
use frazil_registers::gpu::Point;
use frazil_registers::video::{HEIGHT, WIDTH};

use super::links::{SCRAMBLER, borrow_screen, expect_word};
use crate::commands::{Progress, System};
use crate::scenes::{StateReader, StateWriter, particles};
use crate::{Result, refuse};

/// The side of the square that is read back, in two opposite corners of the screen.
const PATCH: i32 = 24;

/// Rough rows at the top and at the bottom of the snow grid.
const ROUGH_ROWS: usize = 4;
const TAG: Tag = Tag::new(0x35, 0xA5C3);

/// Every shape, cut off by every edge of the screen, read back pixel by pixel.
pub fn gpu(system: &mut System) -> Result<Progress> {
    const GROUND: u8 = 0x5A;
    const FIGURE: u8 = 0xA5;
    borrow_screen(system, |fabric, _| {
        for (left, top) in [(0, 0), (WIDTH as i32 - PATCH, HEIGHT as i32 - PATCH)] {
            let at = |x, y| (left + x, top + y);
            for shape in [
                Shape::Point(at(3, 5)),
                Shape::Rectangle(at(-7, -2), at(9, 13)),
                Shape::Rectangle(at(6, 11), at(30, 27)),
                Shape::Line(at(-5, 2), at(28, 21)),
                Shape::Line(at(20, 29), at(1, -4)),
                Shape::Disc(at(11, 12), 14),
            ] {
                fabric.gpu.draw(Shape::Clear, GROUND);
                fabric.gpu.draw(shape, FIGURE);
                fabric.finish()?;
                let color = |pixel| if covers(shape, pixel) { FIGURE } else { GROUND };
                for y in top..top + PATCH {
                    for x in (left..left + PATCH).step_by(4) {
                        let word = u32::from_le_bytes([0, 1, 2, 3].map(|dx| color((x + dx, y))));
                        expect_word(&fabric.ram, (y as usize * WIDTH + x as usize) / 4, word)?;
                    }
                }
            }
        }
        Ok(())
    })
}

/// Whether a shape has a pixel, by its definition.
fn covers(shape: Shape, (x, y): Point) -> bool {
    match shape {
        Shape::Point(at) => (x, y) == at,
        Shape::Rectangle(from, to) => (from.0..=to.0).contains(&x) && (from.1..=to.1).contains(&y),
        Shape::Disc(centre, r) => (x - centre.0).pow(2) + (y - centre.1).pow(2) <= r * r + r,
        // The pixel nearest to the true line, at each step of the longer axis.
        Shape::Line(from, to) => {
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let steps = dx.abs().max(dy.abs());
            let step = (x - from.0).abs().max((y - from.1).abs());
            let along = |whole: i32| (2 * whole * step + whole.signum() * steps) / (2 * steps);
            step <= steps && (x, y) == (from.0 + along(dx), from.1 + along(dy))
        }
        Shape::Clear => true,
    }
}

/// Flights that fill every slot, against the integer model.
pub fn solver(system: &mut System) -> Result<Progress> {
    borrow_screen(system, |fabric, spare| {
        let solver = &mut fabric.solver;
        particles::save(solver, &mut StateWriter::new(spare))?;
        let outcome = fly(solver);
        solver.clear(launch::Generator::new(0))?;
        outcome.and(particles::load(solver, &mut StateReader::new(spare)))
    })
}

// The model takes 80 KiB of stack, which must not be added to the caller's frame.
#[inline(never)]
fn fly(solver: &mut Solver) -> Result {
    let mut model = const { launch::Solver::new(1) };
    solver.clear(model.generator)?;
    for flight in flights() {
        for (step, pass) in flight.iter().enumerate() {
            if solver.run(pass)? != model.run(pass) {
                refuse!("its counts differ from the model's in step {step}");
            }
        }
        if let Some(slot) = (0..SLOTS).find(|&slot| solver.particle(slot) != model.slots[slot]) {
            refuse!("particle {slot} differs from the model's");
        }
    }
    Ok(())
}

/// A launch, a step and a pass that moves nothing; then their mirror image.
fn flights() -> impl Iterator<Item = [Pass; 3]> {
    [(1.0, Scatter::Round), (-1.0, Scatter::Box)]
        .into_iter()
        .map(|(sign, scatter)| {
            let pair = |x, y| Pair::new(sign * x, sign * y);
            let origin = Pair::new(320.0 - sign * 200.0, 240.0 - sign * 150.0);
            // From rest to beyond the speed limit of 128, so that some leave the world and some stay.
            let packet = Packet {
                count: SLOTS as u16,
                origin: origin.to_fixed(POSITION_BITS),
                line: pair(400.0, 300.0).to_fixed(POSITION_BITS),
                velocity: pair(-2.0, 3.0).to_fixed(VELOCITY_BITS),
                fan: Packet::fan(pair(140.0, -150.0), SLOTS as u16),
                random: Pair::new(9.0, 9.0).to_fixed(VELOCITY_BITS),
                scatter,
            };
            let forces = Some(Forces::new(sign * 3.3, sign * -4.7, 0.01).with_bounce(0.7));
            let mut still = Pass::default();
            still.targets[0] = Some(Tile { column: 10, row: 7 });
            [Pass { packet, ..still }, Pass { forces, ..still }, still]
        })
}

/// A step over rough rows, and a change of β each way, against the rule.
pub fn snow(system: &mut System) -> Result<Progress> {
    let weather = storm();
    let before = |cell| unstepped(cell, &weather);
    let after = |cell| stepped(cell, &weather);

    borrow_screen(system, |fabric, _| {
        let engine = &mut fabric.snow();
        roughen(engine, weather.beta)?;
        let growth = engine.step(&weather, TAG)?;
        expect_cells(engine, "the rule", after)?;
        let frozen = || near_rough().filter(|&cell| after(cell).is_ice() && !before(cell).is_ice());
        let due = frozen().count();
        if growth.frozen as usize != due {
            refuse!("{} cells froze, not {due}", growth.frozen);
        }
        if growth.reached_border != frozen().any(|cell| cell.is_on_border()) {
            refuse!("it is wrong about whether ice reached the border");
        }

        for difference in [ONE as i32 / 3, -(ONE as i32) / 3] {
            roughen(engine, weather.beta)?;
            engine.shift(difference)?;
            expect_cells(engine, "a change of beta", |cell| {
                before(cell).shifted(difference)
            })?;
        }
        Ok(())
    })
}

/// Diffusion this strong overshoots below 0. The radius cuts through the rough rows.
fn storm() -> Weather {
    Weather {
        radius: 160,
        ..Weather::new(Lattice::Hex, 2.6, 0.4, 0.25)
    }
}

fn unstepped(cell: Cell, weather: &Weather) -> State {
    rough(cell).unwrap_or(State::vapour(weather.beta as i32))
}

fn stepped(cell: Cell, weather: &Weather) -> State {
    let before = |cell| unstepped(cell, weather);
    let is_receptive = |cell| {
        let mut around = weather.lattice.neighbours(cell).chain([cell]);
        around.any(|cell| before(cell).is_ice())
    };
    snow::stepped(cell, weather, TAG, before, is_receptive)
}

/// What a cell of the rough rows starts as: any amount of vapour, or now and then ice.
fn rough(Cell { col, row }: Cell) -> Option<State> {
    let noise = ((row * COLUMNS + col) as u32).wrapping_mul(SCRAMBLER);
    let noise = (noise ^ noise >> 15).wrapping_mul(SCRAMBLER);
    (row.min(ROWS - 1 - row) < ROUGH_ROWS).then(|| match noise >> 24 {
        0..16 => State::ice(noise as u8),
        _ => State::vapour((noise % ONE) as i32),
    })
}

/// The rough rows, and those that one step can change from them.
fn near_rough() -> impl Iterator<Item = Cell> {
    let rows = (0..ROUGH_ROWS + 2).flat_map(|row| [row, ROWS - 1 - row]);
    rows.flat_map(|row| (0..COLUMNS).map(move |col| Cell::new(col, row)))
}

fn roughen(engine: &mut Snow, beta: u32) -> Result {
    engine.fill(beta)?;
    for (cell, state) in near_rough().filter_map(|cell| Some((cell, rough(cell)?))) {
        engine.write_cell(cell, state);
    }
    Ok(())
}

fn expect_cells(engine: &Snow, cause: &str, expected: impl Fn(Cell) -> State) -> Result {
    match near_rough().find(|&cell| engine.read_cell(cell) != expected(cell)) {
        Some(Cell { col, row }) => {
            refuse!("the cell in column {col}, row {row} does not follow {cause}")
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use frazil_models::launch::fixed::MAX_VELOCITY;

    use super::*;

    #[test]
    fn the_flights_reach_both_speed_limits_on_both_axes_the_target_the_floor_and_the_edge() {
        let mut model = launch::Solver::new(1);
        let (mut limits, mut has_rebound) = (Vec::new(), false);
        for flight in flights() {
            let launched = model.run(&flight[0]);
            let falling = model
                .slots
                .map(|slot| slot.is_some_and(|it| it.meets_floor()));
            let moved = model.run(&flight[1]);
            let mut slots = model.slots.iter().zip(falling);
            has_rebound |= slots.any(|(slot, fell)| fell && slot.is_some());
            assert!(launched.hits[0] > 0 && moved.alive + moved.hits[0] < launched.alive);
            for Pair { x, y } in model.slots.iter().flatten().map(|it| it.velocity) {
                limits.extend(
                    [("x", x), ("y", y)]
                        .into_iter()
                        .filter(|it| it.1.abs() == MAX_VELOCITY),
                );
            }
        }
        assert!(has_rebound);
        limits.sort_unstable();
        limits.dedup();
        assert_eq!(limits.len(), 4, "{limits:?}");
    }

    #[test]
    fn each_lane_of_the_snow_engine_meets_every_case_of_the_rule() {
        let weather = storm();
        for lane in 0..8 {
            let meets = |case: &dyn Fn(Cell, State, State) -> bool| {
                let mut cells = near_rough().filter(|cell| cell.col % 8 == lane);
                cells.any(|cell| case(cell, unstepped(cell, &weather), stepped(cell, &weather)))
            };
            assert!(meets(&|_, before, _| before.is_ice()));
            assert!(meets(&|_, before, after| !before.is_ice() && after.is_ice()));
            assert!(meets(&|_, before, after| before.s() > 0 && after.s() == 0));
            assert!(meets(
                &|cell, before, after| weather.holds(cell) && before != after
            ));
        }
    }
}

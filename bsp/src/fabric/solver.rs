//! The particle solver, which does what `frazil_models::launch::Solver` does and draws it.

use core::time::Duration;

use frazil_hal::bridges::Line;
use frazil_hal::timer;
use frazil_models::launch::fixed::POSITION_BITS;
use frazil_models::launch::{
    CEILING, Generator, Packet, Pair, Particle, Pass, SLOTS, Scatter, TARGETS, Tally, Targets,
    WIDTH,
};
use frazil_registers::solver::{self, Command, IRQ, Registers, SLOT_COUNT, Status, Style, Target};
use tock_registers::fields::FieldValue;
use tock_registers::interfaces::{Readable, Writeable};
use tock_registers::registers::{ReadOnly, WriteOnly};

use super::error::{Error, Result};

/// Fifty times what a pass takes.
const TIMEOUT: Duration = Duration::from_millis(10);

const _: () = assert!(SLOTS == SLOT_COUNT && CEILING as usize == solver::CEILING);

/// What drawing and erasing a particle do to its pixel.
pub type Brush = Style::BRUSH::Value;

/// Moves and draws particles in indexed mode. Each method returns with the solver idle again.
pub struct Solver {
    registers: &'static Registers,
    line: Line<IRQ>,
    alive: u16,
    /// For the particles that are launched next.
    tint: u8,
    /// The hardware's copy, so that only changes cross the bridge.
    targets: Targets,
}

impl Solver {
    pub(super) fn new(registers: &'static Registers, line: Line<IRQ>) -> Self {
        registers.targets.iter().for_each(|target| target.set(0));
        Self {
            registers,
            line,
            alive: 0,
            tint: 0,
            targets: [None; TARGETS],
        }
    }

    /// Frees every slot and starts again from the first. The picture stays as it is.
    pub fn clear(&mut self, generator: Generator) -> Result {
        self.set_head(0);
        self.set_generator(generator);
        self.execute(Command::ACTION::Clear)
    }

    /// Chooses how particles are drawn. A hue is shared by 2^`hue_shift` slots.
    /// Trails take the hue too, or else their particle's tint from `tint_bank`, 1 to 3.
    pub fn set_style(&mut self, brush: Brush, hue_shift: u32, tint_bank: Option<u8>) {
        self.registers.style.write(
            Style::BRUSH.val(brush as u32)
                + Style::HUE_SHIFT.val(hue_shift)
                + Style::TINT_BANK.val(tint_bank.unwrap_or(0).into()),
        );
    }

    /// Gives [`Brush::Backdrop`] the palette index to erase to in each row, from the top.
    pub fn set_backdrop(&mut self, colors: impl IntoIterator<Item = u8>) {
        for (row, color) in self.registers.backdrop.iter().zip(colors) {
            row.set(color.into());
        }
    }

    /// Has the particles launched from now on carry `tint`, 0 to 7.
    pub fn set_launch_tint(&mut self, tint: u8) {
        self.tint = tint;
    }

    /// Carries out a pass, and sleeps until its last pixel is drawn.
    pub fn run(&mut self, pass: &Pass) -> Result<Tally> {
        if self.alive == 0 && pass.packet.count == 0 {
            return Ok(Tally::default());
        }
        if let Some(forces) = pass.forces {
            write_pair(&self.registers.acceleration, forces.acceleration);
            self.registers.drag.set(forces.drag as u32);
            self.registers.bounce.set(forces.bounce as u32);
        }
        if pass.packet.count > 0 {
            self.set_packet(&pass.packet);
        }
        self.set_targets(&pass.targets);
        self.execute(
            Command::ACTION::Pass
                + Command::STEP.val(pass.forces.is_some().into())
                + Command::TINT.val(self.tint.into())
                + Command::COUNT.val(pass.packet.count.into())
                + Command::ROUND.val((pass.packet.scatter == Scatter::Round).into()),
        )?;
        let hits = |index: usize| pass.targets[index].map(|_| self.registers.hits[index].get());
        Ok(Tally {
            alive: self.alive,
            hits: core::array::from_fn(|index| hits(index).unwrap_or(0) as u16),
        })
    }

    /// Draws the particles where they are, after something else has been drawn over them.
    pub fn redraw(&mut self) -> Result {
        self.run(&Pass::default()).map(drop)
    }

    /// How many particles are in flight.
    pub fn alive(&self) -> u16 {
        self.alive
    }

    /// How many FPGA clocks the last pass took.
    pub fn clocks(&self) -> u32 {
        self.registers.clocks.get()
    }

    /// The particle in a slot, if it has one.
    pub fn particle(&self, slot: usize) -> Option<Particle> {
        if self.alive == 0 {
            return None;
        }
        self.registers.slot.set(slot as u32);
        let position = read_pair(&self.registers.slot_position);
        (position.x < WIDTH << POSITION_BITS).then(|| Particle {
            position,
            velocity: read_pair(&self.registers.slot_velocity),
        })
    }

    /// The tint of the particle in a slot that has one.
    pub fn tint(&self, slot: usize) -> u8 {
        self.registers.slot.set(slot as u32);
        self.registers.slot_tint.get() as u8
    }

    /// Puts a particle in a free slot, without drawing it.
    pub fn store(&mut self, slot: usize, particle: Particle, tint: u8) {
        self.registers.slot.set(slot as u32);
        write_pair(&self.registers.origin, particle.position);
        write_pair(&self.registers.velocity, particle.velocity);
        let command = Command::ACTION::Store + Command::TINT.val(tint.into());
        self.registers.command.write(command);
        self.alive += 1;
    }

    /// The slot that the next particle takes.
    pub fn head(&self) -> usize {
        self.registers.head.get() as usize
    }

    /// Has the next particle take `slot`.
    pub fn set_head(&mut self, slot: usize) {
        self.registers.head.set(slot as u32);
    }

    /// Where the emitter is in its random numbers.
    pub fn generator(&self) -> Generator {
        let [low, high] = &self.registers.generator;
        Generator {
            state: u64::from(high.get()) << 32 | u64::from(low.get()),
        }
    }

    /// Has the emitter carry on from `generator`.
    pub fn set_generator(&mut self, generator: Generator) {
        let [low, high] = &self.registers.generator;
        low.set(generator.state as u32);
        high.set((generator.state >> 32) as u32);
    }

    fn set_packet(&mut self, packet: &Packet) {
        write_pair(&self.registers.origin, packet.origin);
        write_pair(&self.registers.line, packet.line);
        write_pair(&self.registers.velocity, packet.velocity);
        write_pair(&self.registers.fan, packet.fan);
        write_pair(&self.registers.random, packet.random);
    }

    fn set_targets(&mut self, targets: &Targets) {
        let old_and_new = self.targets.iter().zip(targets);
        for (register, (old, new)) in self.registers.targets.iter().zip(old_and_new) {
            match new {
                _ if new == old => {}
                Some(tile) => register.write(
                    Target::ARMED::SET
                        + Target::COLUMN.val(tile.column.into())
                        + Target::ROW.val(tile.row.into()),
                ),
                None => register.write(Target::ARMED::CLEAR),
            }
        }
        self.targets = *targets;
    }

    /// Device accesses to one slave keep their order, so the status read follows the command.
    fn execute(&mut self, command: FieldValue<u32, Command::Register>) -> Result {
        self.registers.command.write(command);
        self.registers.irq_enable.set(1);
        let finished = timer::wait_for(&mut self.line, TIMEOUT, || {
            let status = self.registers.status.extract();
            self.alive = status.read(Status::ALIVE) as u16;
            !status.is_set(Status::BUSY)
        });
        self.registers.irq_enable.set(0);
        finished.map_err(|_| Error::Silent("particle solver"))
    }
}

fn write_pair([x, y]: &[WriteOnly<u32>; 2], pair: Pair) {
    x.set(pair.x as u32);
    y.set(pair.y as u32);
}

fn read_pair([x, y]: &[ReadOnly<u32>; 2]) -> Pair {
    Pair::new(x.get() as i32, y.get() as i32)
}

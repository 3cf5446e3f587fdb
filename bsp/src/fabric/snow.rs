//! The snow engine: Reiter's automaton on the hexagonal grid, in place in video RAM.

use core::time::Duration;

use frazil_hal::bridges::Line;
use frazil_hal::timer;
use frazil_models::snow::{Cell, Growth, Lattice, State, Tag, Weather};
use frazil_registers::snow::{COLUMNS, Command, IRQ, Registers, Status};
use tock_registers::fields::FieldValue;
use tock_registers::interfaces::{Readable, Writeable};

use super::error::{Error, Result};
use super::video_ram::VideoRam;

/// A pass takes 0.2 ms.
const TIMEOUT: Duration = Duration::from_millis(20);

/// The engine while it has no cells to work on.
pub(super) struct Engine {
    registers: &'static Registers,
    line: Line<IRQ>,
}

impl Engine {
    pub fn new(registers: &'static Registers, line: Line<IRQ>) -> Self {
        Self { registers, line }
    }
}

/// The engine and its cells, which are the words of video RAM. Each call returns with the engine
/// at rest.
pub struct Snow<'a> {
    registers: &'static Registers,
    line: &'a mut Line<IRQ>,
    ram: &'a mut VideoRam,
}

impl<'a> Snow<'a> {
    pub(super) fn new(engine: &'a mut Engine, ram: &'a mut VideoRam) -> Self {
        Self {
            registers: engine.registers,
            line: &mut engine.line,
            ram,
        }
    }

    /// What a cell holds.
    #[inline]
    pub fn read_cell(&self, cell: Cell) -> State {
        let mut word = [0];
        self.ram.read(word_of(cell), &mut word);
        State::from_bits(word[0])
    }

    /// Seeds or restores a cell.
    #[inline]
    pub fn write_cell(&mut self, cell: Cell, state: State) {
        self.ram.write(word_of(cell), &[state.to_bits()]);
    }

    /// Leaves s = `beta` in every cell.
    pub fn fill(&mut self, beta: u32) -> Result {
        self.registers.beta.set(beta);
        self.run(Command::PASS::Fill).map(drop)
    }

    /// Follows a change of β.
    pub fn shift(&mut self, difference: i32) -> Result {
        self.registers.difference.set(difference.cast_unsigned());
        self.run(Command::PASS::Shift).map(drop)
    }

    /// Steps all cells at once. Those that freeze take `tag`.
    pub fn step(&mut self, weather: &Weather, tag: Tag) -> Result<Growth> {
        if weather.lattice != Lattice::Hex {
            return Err(Error::Lattice);
        }
        self.registers.k.set(weather.k);
        self.registers.beta.set(weather.beta);
        self.registers.gamma.set(weather.gamma);
        self.registers.radius_squared.set(weather.radius.pow(2));
        let tag = Command::INK.val(tag.ink().into()) + Command::HEIGHT.val(tag.height().into());
        self.run(Command::PASS::Step + tag)
    }

    /// How many of the FPGA's clocks the last pass took.
    pub fn clocks(&self) -> u32 {
        self.registers.clocks.get()
    }

    fn run(&mut self, command: FieldValue<u32, Command::Register>) -> Result<Growth> {
        // Cells travel over the other bridge, and must be there before the command is.
        self.ram.settle();
        let registers = self.registers;
        registers.irq_enable.set(1);
        registers.command.write(command);
        let is_done = || !registers.status.is_set(Status::BUSY);
        let outcome = timer::wait_for(self.line, TIMEOUT, is_done);
        registers.irq_enable.set(0);
        outcome.map_err(|_| Error::Silent("snow engine"))?;

        let status = registers.status.extract();
        Ok(Growth {
            frozen: status.read(Status::FROZEN),
            reached_border: status.is_set(Status::BORDER),
        })
    }
}

fn word_of(cell: Cell) -> usize {
    cell.row * COLUMNS + cell.col
}

//! The snow engine against the model that defines it, bit for bit.

use fastrand::Rng;
use frazil_fabric::{Bridge, Fabric};
use frazil_models::snow::{COLUMNS, Cell, Growth, Lattice, ONE, Plain, ROWS, State, Tag, Weather};
use frazil_registers::snow::{self, Command, Status};
use frazil_registers::video::Display;
use tock_registers::fields::FieldValue;

use crate::bench::{Bench, register};

/// The engine and the model, given the same orders and compared after each.
struct Twins {
    fabric: Fabric,
    model: Plain,
}

fn offset(cell: Cell) -> u32 {
    4 * (cell.row * COLUMNS + cell.col) as u32
}

impl Twins {
    fn new(beta: u32) -> Self {
        let mut fabric = Fabric::new(false);
        fabric.set(register!(video, display), Display::MODE::Cells.value);
        fabric.set(register!(snow, irq_enable), 1);
        let model = Plain::new(0);
        let mut twins = Self { fabric, model };
        twins.fill(beta);
        twins
    }

    fn put(&mut self, cell: Cell, state: State) {
        self.model[cell] = state;
        self.fabric
            .set_words(Bridge::Main, offset(cell), [state.to_bits()]);
    }

    fn fill(&mut self, beta: u32) {
        self.model = Plain::new(beta);
        self.fabric.set(register!(snow, beta), beta);
        self.start(Command::PASS::Fill);
        assert_eq!(self.finish(), Growth::default());
    }

    fn shift(&mut self, difference: i32) {
        self.model.shift(difference);
        self.fabric
            .set(register!(snow, difference), difference as u32);
        self.start(Command::PASS::Shift);
        assert_eq!(self.finish(), Growth::default());
    }

    fn step(&mut self, weather: &Weather, ink: u8) -> Growth {
        let expected = self.start_step(weather, ink);
        assert_eq!(self.finish(), expected, "with {weather:?}");
        expected
    }

    fn start_step(&mut self, weather: &Weather, ink: u8) -> Growth {
        self.fabric.set(register!(snow, k), weather.k);
        self.fabric.set(register!(snow, beta), weather.beta);
        self.fabric.set(register!(snow, gamma), weather.gamma);
        self.fabric
            .set(register!(snow, radius_squared), weather.radius.pow(2));
        let height = u16::from_be_bytes([!ink, ink]);
        let tag = Command::INK.val(ink.into()) + Command::HEIGHT.val(height.into());
        self.start(Command::PASS::Step + tag);
        self.model.step(weather, Tag::new(ink, height))
    }

    fn start(&mut self, command: FieldValue<u32, Command::Register>) {
        self.fabric.set(register!(snow, command), command.value);
    }

    fn finish(&mut self) -> Growth {
        self.fabric.wait_for_irq(snow::IRQ);
        let status = self.fabric.get(register!(snow, status));
        assert!(!Status::BUSY.is_set(status));
        let ram = self.fabric.video_ram();
        for cell in Cell::all() {
            let word = ram[offset(cell) as usize..].first_chunk().unwrap();
            assert_eq!(
                u32::from_le_bytes(*word),
                self.model[cell].to_bits(),
                "{cell:?}"
            );
        }
        Growth {
            frozen: Status::FROZEN.read(status),
            reached_border: Status::BORDER.is_set(status),
        }
    }
}

fn hex(alpha: f64, beta: f64, gamma: f64) -> Weather {
    Weather::new(Lattice::Hex, alpha, beta, gamma)
}

#[test]
fn a_flake_grows_to_its_published_size() {
    let weather = hex(1.0, 0.8, 0.01);
    let mut twins = Twins::new(weather.beta);
    twins.put(Cell::CENTRE, State::ice(0));
    let frozen: u32 = (1..=100).map(|ink| twins.step(&weather, ink).frozen).sum();
    assert_eq!(1 + frozen, 4111);
}

#[test]
fn rough_fields_follow_the_model_through_extreme_weather() {
    let mut rng = Rng::with_seed(5);
    let mut twins = Twins::new(0);
    for _ in 0..6 {
        twins.fill(rng.u32(..ONE));
        // Empty cells beside full ones give the largest sums, of both signs.
        for cell in Cell::all() {
            let state = match rng.u8(..) {
                0 => State::ice(rng.u8(..)),
                1..80 => State::vapour(0),
                80..160 => State::vapour(ONE as i32),
                _ => State::vapour(rng.i32(0..ONE as i32)),
            };
            twins.put(cell, state);
        }
        for _ in 0..6 {
            let mut up_to = |most: f64| most * [0.0, 1.0, rng.f64(), rng.f64()][rng.usize(..4)];
            let mut weather = hex(up_to(2.6), up_to(0.99), up_to(1.0).powi(4));
            weather.radius = up_to(1.0).mul_add(100.0, 100.0) as u32 * u32::from(rng.bool());
            twins.step(&weather, rng.u8(..));
            if rng.u8(..3) == 0 {
                twins.shift(rng.i32(1 - ONE as i32..ONE as i32));
            }
        }
    }
}

#[test]
fn the_radius_holds_exactly_the_cells_of_the_model() {
    let mut twins = Twins::new(0);
    for radius in [1, 2, 7, 119, 120, 139, 182, 400] {
        twins.fill(0);
        twins.step(
            &Weather {
                radius,
                ..hex(0.0, 0.5, 0.0)
            },
            0,
        );
    }
}

#[test]
fn ice_reports_each_border_and_does_not_leak_round_to_the_other_side() {
    let weather = hex(1.0, 0.3, 1.0);
    let (right, bottom) = (COLUMNS - 1, ROWS - 1);
    let mut twins = Twins::new(weather.beta);
    for (col, row) in [(2, 100), (right - 2, 100), (101, 2), (100, bottom - 2)] {
        twins.fill(weather.beta);
        twins.put(Cell::new(col, row), State::ice(1));
        let reached = [(); 3].map(|()| twins.step(&weather, 2).reached_border);
        assert_eq!(reached, [false, true, true]);
    }
    for (col, row) in [(0, 0), (right, 0), (0, bottom), (right, bottom)] {
        twins.fill(weather.beta);
        twins.put(Cell::new(col, row), State::ice(1));
        twins.step(&weather, 2);
    }
}

#[test]
fn a_step_is_not_disturbed_by_the_bridges_and_does_not_starve_them() {
    let weather = hex(2.0, 0.6, 0.2);
    let mut twins = Twins::new(weather.beta);
    let seed = Cell::new(40, 30);
    twins.put(seed, State::ice(9));
    let expected = twins.start_step(&weather, 3);
    for _ in 0..300 {
        let ice = twins.fabric.read(Bridge::Main, offset(seed), 4).unwrap();
        twins
            .fabric
            .write(Bridge::Main, offset(seed), 4, ice)
            .unwrap();
        twins.fabric.set(register!(snow, beta), 0);
        twins.start(Command::PASS::Fill);
    }
    assert_eq!(twins.finish(), expected);
}

#[test]
fn a_step_takes_at_most_10500_clocks_wherever_the_beam_is() {
    let mut twins = Twins::new(0);
    for _ in 0..10 {
        twins.fabric.run_for(73_000);
        twins.step(&hex(1.0, 0.4, 0.0), 0);
        let clocks = twins.fabric.get(register!(snow, clocks));
        assert!((9_600..=10_500).contains(&clocks), "{clocks} clocks");
    }
}

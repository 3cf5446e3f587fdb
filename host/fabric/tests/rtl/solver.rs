//! The particle solver against its integer model.

use fastrand::Rng;
use frazil_fabric::{Bridge, Fabric};
use frazil_models::launch::fixed::{
    BOUNCE_BITS, DRAG_BITS, MAX_VELOCITY, POSITION_BITS, VELOCITY_BITS,
};
use frazil_models::launch::{
    CEILING, Forces, HEIGHT, Packet, Pair, Particle, Pass, SLOTS, Scatter, Solver, Tally, Tile,
    WIDTH,
};
use frazil_registers::solver::{
    self, Command, FOREGROUND_COLORS, HEAD_COLORS, HUES, OVERLAY_BIT, SCENERY_COLORS, Status,
    Style, TINT_COLORS, TINTS, TRAIL_COLORS, Target,
};
use frazil_registers::video::{FRAME_LINES, LINE_CLOCKS, RAM_BYTES};

use crate::bench::{Bench, register};

const HUE_SHIFT: u32 = 2;

/// The RTL and the model, given the same orders.
struct Twins {
    fabric: Fabric,
    model: Box<Solver>,
    /// For the next packet.
    tint: u8,
}

impl Twins {
    fn new(brush: Style::BRUSH::Value) -> Self {
        let mut twins = Self {
            fabric: Fabric::new(false),
            model: Box::new(Solver::new(7)),
            tint: 0,
        };
        let state = twins.model.generator.state;
        let words = Pair::new(state as i32, (state >> 32) as i32);
        twins.set_pair(register!(solver, generator), words);
        let style = Style::BRUSH.val(brush as u32) + Style::HUE_SHIFT.val(HUE_SHIFT);
        twins.fabric.set(register!(solver, style), style.value);
        twins.fabric.set(register!(solver, irq_enable), 1);
        twins.command(Command::ACTION::Clear.value);
        twins
    }

    fn set_pair(&mut self, register: u32, pair: Pair) {
        let words = [pair.x as u32, pair.y as u32];
        self.fabric.set_words(Bridge::Lightweight, register, words);
    }

    fn get_pair(&mut self, register: u32) -> Pair {
        let words = [register, register + 4].map(|register| self.fabric.get(register) as i32);
        Pair::new(words[0], words[1])
    }

    fn command(&mut self, command: u32) {
        self.fabric.set(register!(solver, command), command);
        self.fabric.wait_for_irq(solver::IRQ);
    }

    /// Sets the registers for a pass, and returns the command that starts it.
    fn prepare(&mut self, pass: &Pass) -> u32 {
        let (forces, packet) = (pass.forces.unwrap_or_default(), pass.packet);
        self.fabric.set(register!(solver, drag), forces.drag as u32);
        self.fabric
            .set(register!(solver, bounce), forces.bounce as u32);
        self.set_pair(register!(solver, acceleration), forces.acceleration);
        self.set_pair(register!(solver, origin), packet.origin);
        self.set_pair(register!(solver, line), packet.line);
        self.set_pair(register!(solver, velocity), packet.velocity);
        self.set_pair(register!(solver, fan), packet.fan);
        self.set_pair(register!(solver, random), packet.random);
        let targets = pass.targets.map(|target| {
            target.map_or(0, |Tile { column, row }| {
                let place = Target::COLUMN.val(column.into()) + Target::ROW.val(row.into());
                (place + Target::ARMED::SET).value
            })
        });
        self.fabric
            .set_words(Bridge::Lightweight, register!(solver, targets), targets);
        let command = Command::ACTION::Pass
            + Command::TINT.val(self.tint.into())
            + Command::COUNT.val(packet.count.into())
            + Command::STEP.val(pass.forces.is_some().into())
            + Command::ROUND.val((packet.scatter == Scatter::Round).into());
        command.value
    }

    /// Runs a pass on both, and checks that they count the same.
    fn run(&mut self, pass: &Pass) -> Tally {
        let command = self.prepare(pass);
        self.command(command);
        let hits = register!(solver, hits);
        let tally = Tally {
            alive: Status::ALIVE.read(self.fabric.get(register!(solver, status))) as u16,
            hits: std::array::from_fn(|target| self.fabric.get(hits + 4 * target as u32) as u16),
        };
        assert_eq!(tally, self.model.run(pass), "{pass:?}");
        tally
    }

    fn particle(&mut self, slot: usize) -> Option<Particle> {
        self.fabric.set(register!(solver, slot), slot as u32);
        let position = self.get_pair(register!(solver, slot_position));
        (position.x < WIDTH << POSITION_BITS).then(|| Particle {
            position,
            velocity: self.get_pair(register!(solver, slot_velocity)),
        })
    }

    fn assert_same_state(&mut self) {
        for slot in 0..SLOTS {
            assert_eq!(self.particle(slot), self.model.slots[slot], "slot {slot}");
        }
        let state = self.model.generator.state;
        let words = Pair::new(state as i32, (state >> 32) as i32);
        assert_eq!(self.get_pair(register!(solver, generator)), words);
        let head = self.fabric.get(register!(solver, head));
        assert_eq!(head as usize, self.model.head);
    }

    /// Each visible particle's place in video RAM and hue, in the order drawn from `first_slot` on.
    fn strokes(&self, first_slot: usize) -> impl Iterator<Item = (usize, u8)> {
        (first_slot..SLOTS).chain(0..first_slot).filter_map(|slot| {
            let Pair { x, y } = self.model.slots[slot]
                .filter(|it| it.is_on_screen())?
                .pixel();
            let hue = (slot >> HUE_SHIFT) as u8 % HUES;
            Some((((HEIGHT - 1 - y) * WIDTH + x) as usize, hue))
        })
    }

    fn show(&mut self, picture: &[u8]) {
        let words = picture.as_chunks().0.iter().copied();
        self.fabric
            .set_words(Bridge::Main, 0, words.map(u32::from_le_bytes));
    }

    fn assert_shows(&self, expected: &[u8]) {
        let shown = self.fabric.video_ram();
        let wrong = shown.iter().zip(expected).position(|(a, b)| a != b);
        assert_eq!(wrong, None, "the first wrong pixel");
    }
}

/// Any value within `limit`, but often a small one, and sometimes the limit itself.
fn any(rng: &mut Rng, limit: i32) -> i32 {
    match rng.u8(..16) {
        0 => limit,
        1 => -limit,
        _ => rng.i32(-limit..=limit) >> rng.u32(..14),
    }
}

fn any_pass(rng: &mut Rng) -> Pass {
    let mut pair = |limit| Pair::new(any(rng, limit), any(rng, limit));
    let [acceleration, line, velocity, random] = [MAX_VELOCITY; 4].map(&mut pair);
    let fan = pair(i32::MAX);
    let drag = any(rng, (2 << DRAG_BITS) - 1).abs();
    let bounce = [0, 1 << BOUNCE_BITS, rng.i32(0..2 << BOUNCE_BITS)][rng.usize(..3)];
    let height = [8, 500, 500, CEILING][rng.usize(..4)];
    let tile = |rng: &mut Rng| Tile {
        column: rng.u8(..21),
        row: rng.u8(..16),
    };
    Pass {
        forces: (rng.u8(..8) > 0).then_some(Forces {
            acceleration,
            drag,
            bounce,
        }),
        packet: Packet {
            count: rng.u16(..=SLOTS as u16) >> rng.u32(..5),
            origin: Pair::new(
                rng.i32(0..660 << POSITION_BITS),
                rng.i32(0..height << POSITION_BITS),
            ),
            line,
            velocity,
            fan,
            random,
            scatter: if rng.bool() {
                Scatter::Round
            } else {
                Scatter::Box
            },
        },
        targets: std::array::from_fn(|_| rng.bool().then(|| tile(rng))),
    }
}

/// A full ring of particles that burst from the middle of the screen.
fn burst() -> Pass {
    Pass {
        forces: Some(Forces::new(0.05, -1.5, 0.01)),
        packet: Packet {
            count: SLOTS as u16,
            origin: Pair::new(320.0, 240.0).to_fixed(POSITION_BITS),
            random: Pair::new(30.0, 30.0).to_fixed(VELOCITY_BITS),
            ..Packet::default()
        },
        ..Pass::default()
    }
}

fn coast() -> Pass {
    Pass {
        packet: Packet::default(),
        ..burst()
    }
}

#[test]
fn matches_the_model_bit_for_bit_under_random_orders() {
    let mut twins = Twins::new(Style::BRUSH::Value::Plain);
    let mut rng = Rng::with_seed(1);
    let (mut hits, mut saturated, mut aloft, mut rebounds) = (0, 0, 0, 0);
    for number in 1..=240 {
        let head = twins.model.head;
        let pass = any_pass(&mut rng);
        let falling = twins
            .model
            .slots
            .iter()
            .flatten()
            .filter(|it| it.meets_floor());
        rebounds += falling.filter_map(|it| it.step(pass.forces?)).count();
        let tally = twins.run(&pass);
        let mut picture = vec![0; RAM_BYTES];
        for (pixel, hue) in twins.strokes(head) {
            picture[pixel] = HEAD_COLORS + hue;
        }
        twins.assert_shows(&picture);
        if number % 12 == 0 {
            twins.assert_same_state();
        }
        hits += tally.hits.iter().map(|&hits| u32::from(hits)).sum::<u32>();
        let particles = twins.model.slots.iter().flatten();
        aloft += particles.clone().filter(|p| !p.is_on_screen()).count();
        saturated += particles
            .filter(|p| p.velocity.x.abs() == MAX_VELOCITY)
            .count();
    }
    let met = [hits as usize, saturated, aloft, rebounds];
    assert!(met.iter().all(|&count| count > 1000), "too tame: {met:?}");
}

#[test]
fn extreme_velocities_saturate_rather_than_wrap() {
    let mut twins = Twins::new(Style::BRUSH::Value::Plain);
    let extreme = Pair::new(MAX_VELOCITY, -MAX_VELOCITY);
    let mut pass = burst();
    pass.packet.velocity = extreme;
    pass.packet.fan = Pair::new(i32::MAX, i32::MIN);
    twins.run(&pass);
    assert_eq!(twins.particle(SLOTS - 1).unwrap().velocity, extreme);
    twins.run(&Pass {
        forces: Some(Forces {
            acceleration: extreme,
            ..Forces::default()
        }),
        ..Pass::default()
    });
    assert_eq!(twins.particle(SLOTS - 1).unwrap().velocity, extreme);
    twins.assert_same_state();
}

#[test]
fn drops_pass_over_scenery_without_damaging_it() {
    let mut twins = Twins::new(Style::BRUSH::Value::Overlay);
    let mut rng = Rng::with_seed(2);
    let scenery: Vec<u8> = (0..RAM_BYTES).map(|_| rng.u8(..OVERLAY_BIT)).collect();
    twins.show(&scenery);

    let mut pass = burst();
    while twins.run(&pass).alive > 0 {
        let mut picture = scenery.clone();
        for (pixel, _) in twins.strokes(0) {
            picture[pixel] |= OVERLAY_BIT;
        }
        twins.assert_shows(&picture);
        pass = coast();
    }
    twins.assert_shows(&scenery);
}

#[test]
fn tracing_leaves_every_pixel_visited() {
    let mut twins = Twins::new(Style::BRUSH::Value::Trace);
    let mut trails = vec![0; RAM_BYTES];
    let mut pass = burst();
    while twins.run(&pass).alive > 0 {
        for (pixel, hue) in twins.strokes(0) {
            trails[pixel] = TRAIL_COLORS + hue;
        }
        pass = coast();
    }
    twins.assert_shows(&trails);
}

#[test]
fn the_backdrop_brush_puts_back_each_row_s_colour_and_the_scenery() {
    let mut twins = Twins::new(Style::BRUSH::Value::Backdrop);
    let mut rng = Rng::with_seed(3);
    let rows = Vec::from_iter((0..HEIGHT).map(|_| rng.u8(..SCENERY_COLORS)));
    let words = rows.iter().map(|&color| u32::from(color));
    twins
        .fabric
        .set_words(Bridge::Lightweight, register!(solver, backdrop), words);
    let scenery = Vec::from_iter((0..RAM_BYTES).map(|pixel| match rng.bool() {
        true => rng.u8(SCENERY_COLORS..TRAIL_COLORS),
        false => rows[pixel / WIDTH as usize],
    }));
    twins.show(&scenery);

    let mut pass = burst();
    while twins.run(&pass).alive > 0 {
        let mut picture = scenery.clone();
        for (pixel, hue) in twins.strokes(0) {
            picture[pixel] = match scenery[pixel] {
                color @ SCENERY_COLORS.. => color | OVERLAY_BIT,
                _ => HEAD_COLORS + hue,
            };
        }
        twins.assert_shows(&picture);
        pass = coast();
    }
    twins.assert_shows(&scenery);
}

#[test]
fn a_tinted_trail_has_its_own_packet_s_colour_and_passes_behind_the_foreground() {
    const BANK: u8 = 2;
    let mut twins = Twins::new(Style::BRUSH::Value::Trace);
    let style = Style::BRUSH::Trace + Style::TINT_BANK.val(BANK.into());
    twins.fabric.set(register!(solver, style), style.value);
    let mut rng = Rng::with_seed(4);
    let mut picture = Vec::from_iter((0..RAM_BYTES).map(|_| rng.u8(..TRAIL_COLORS)));
    twins.show(&picture);

    let mut tints = [0; SLOTS];
    for number in 0.. {
        let (head, mut pass) = (twins.model.head, burst());
        for slot in (head..SLOTS).chain(0..head) {
            let Some(particle) = twins.model.slots[slot].filter(|it| it.is_on_screen()) else {
                continue;
            };
            let Pair { x, y } = particle.pixel();
            let pixel = &mut picture[((HEIGHT - 1 - y) * WIDTH + x) as usize];
            if !(FOREGROUND_COLORS..TRAIL_COLORS).contains(pixel) {
                *pixel = TINT_COLORS + TINTS * BANK + tints[slot];
            }
        }
        // These go round the ring twice, and take slots that are still in flight.
        pass.packet.count = if number < TINTS { 1000 } else { 0 };
        twins.tint = number % TINTS;
        (head..head + usize::from(pass.packet.count))
            .for_each(|slot| tints[slot % SLOTS] = twins.tint);
        if twins.run(&pass).alive == 0 {
            break;
        }
    }
    twins.assert_shows(&picture);
}

#[test]
fn a_full_pass_takes_under_12_000_clocks_and_four_fit_in_vertical_blanking() {
    let mut twins = Twins::new(Style::BRUSH::Value::Overlay);
    let mut pass = burst();
    // The slowest kind of launch, which draws again for a fifth of its particles.
    pass.packet.scatter = Scatter::Round;
    pass.forces = pass.forces.map(|forces| forces.with_bounce(0.8));
    pass.targets = std::array::from_fn(|target| {
        Some(Tile {
            column: target as u8 % 16,
            row: target as u8 / 16,
        })
    });
    let command = twins.prepare(&pass);
    let start = twins.fabric.clock();
    twins.command(command);
    let elapsed = twins.fabric.clock() - start;
    assert!(elapsed <= 12_000, "{elapsed} clocks");
    assert!(4 * elapsed < u64::from((FRAME_LINES - HEIGHT as u32) * LINE_CLOCKS));
    let reported = u64::from(twins.fabric.get(register!(solver, clocks)));
    assert!((elapsed - 10..=elapsed).contains(&reported));
}

#[test]
fn writes_during_a_pass_are_ignored() {
    let mut twins = Twins::new(Style::BRUSH::Value::Plain);
    let command = twins.prepare(&burst());
    twins.fabric.set(register!(solver, command), command);
    twins.prepare(&Pass::default());
    twins.fabric.set(register!(solver, head), 9);
    twins.command(Command::ACTION::Clear.value);
    twins.model.run(&burst());
    twins.assert_same_state();
}

#[test]
fn a_stored_particle_flies_like_any_other_and_clear_frees_it() {
    let mut twins = Twins::new(Style::BRUSH::Value::Plain);
    let particle = Particle {
        position: Pair::new(639.0, 65_535.5).to_fixed(POSITION_BITS),
        velocity: Pair::new(-3.25, -0.5).to_fixed(VELOCITY_BITS),
    };
    twins.fabric.set(register!(solver, slot), 1234);
    twins.set_pair(register!(solver, origin), particle.position);
    twins.set_pair(register!(solver, velocity), particle.velocity);
    twins.command((Command::ACTION::Store + Command::TINT.val(5)).value);
    twins.model.slots[1234] = Some(particle);
    assert_eq!(twins.run(&coast()).alive, 1);
    twins.assert_same_state();
    twins.fabric.set(register!(solver, slot), 1234);
    assert_eq!(twins.fabric.get(register!(solver, slot_tint)), 5);

    twins.command(Command::ACTION::Clear.value);
    assert_eq!(twins.particle(1234), None);
}

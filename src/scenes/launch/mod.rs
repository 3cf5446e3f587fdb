//! Scene `launch`: a sandbox of projectiles, which the FPGA solves and draws.

mod arcs;
mod colors;
mod launcher;
mod parameters;
mod picture;
mod presets;
mod readout;
mod records;
mod scenery;
mod switches;
mod tail;

use frazil_models::launch::fixed::POSITION_BITS;
use frazil_models::launch::{Flight, Forces, Generator, Packet, Pair, Pass, SLOTS, aim, fixed};

use super::parameter::RNG;
use super::{
    Changed, Command, Context, Description, Hud, Interface, Scene, Settings, Table, particles,
};
use crate::console::Output;
use crate::{Result, refuse};
use arcs::Arcs;
use colors::{Palette, Style};
use frazil_bsp::input::{Button, Input, Pixel};
use launcher::Launcher;
use parameters::{
    COUNT, EVERY, ORIGIN_X, ORIGIN_Y, PARAMETERS, TAIL, VX, VY, WANDER, forces, packet, packet_of,
    pair,
};
use picture::Picture;
use switches::{LAUNCH_KEY, STEP_KEY, Switches};
use tail::Tail;

/// A click held for this many frames becomes a fountain.
const HOLD_FRAMES: u8 = 15;
/// A fountain takes this many steps to pour out as much as a packet...
const FOUNTAIN_STEPS: u16 = 8;
/// ...but no more than this in a step, or it would reuse slots while they are still in flight.
const FOUNTAIN_MOST: u16 = 48;

static DESCRIPTION: Description = Description {
    main_parameters: &["vx", "vy", "gravity", "drag", "bounce", "trace"],
    presets: presets::ALL,
    is_random: true,
    state_version: 2,
    ..Description::new("launch", "projectiles, solved in the FPGA", PARAMETERS)
};

const COMMANDS: &[Command<Launch>] = &[Command::new(
    "launch",
    "",
    "fire a packet of particles",
    |scene, _, context, _| scene.fire(packet(context.settings()), context),
)];

const TABLES: &[Table<Launch>] = &[Table::new(
    "particles",
    "id,x,y,vx,vy",
    |scene, index, context, out| {
        // The ring holds the latest particles, each in the slot that its id names.
        let id = scene.launched.saturating_sub(SLOTS as u64) + index as u64;
        if let Some(particle) = context.fabric()?.solver.particle(id as usize % SLOTS) {
            write!(out, "{id},");
            particles::write_motion(particle, out);
        }
        Ok(id + 1 < scene.launched)
    },
)];

pub struct Launch {
    style: Style,
    switches: Switches,
    /// Particles since `clear`, which is the next one's id.
    launched: u64,
    /// Places the packets that launch by themselves.
    wanderer: Generator,
    tail: Option<Tail>,
    palette: Palette,
    alive: u16,
    held_frames: u8,
    /// What the held button pours in each step. Aiming is dear, so it is done once a frame.
    fountain: Option<Packet>,
    picture: Picture,
    /// The velocity that the launcher points along.
    aim: Pair,
    /// Those of the user's packets that are in flight or traced, and the text's place among them.
    arcs: Arcs,
    text_place: Pair<usize>,
    /// The first particle of the user's latest packet, with its id, until it is down.
    flight: Option<(u64, Flight)>,
    last_flight: Option<Flight>,
}

impl Default for Launch {
    fn default() -> Self {
        let own = DESCRIPTION.defaults();
        Self {
            style: Style::of(&own),
            switches: Switches { own },
            launched: 0,
            wanderer: Generator::new(0),
            tail: None,
            palette: Palette::default(),
            alive: 0,
            held_frames: 0,
            fountain: None,
            picture: Picture::default(),
            aim: Pair::default(),
            arcs: Arcs::default(),
            text_place: readout::HOME,
            flight: None,
            last_flight: None,
        }
    }
}

impl Launch {
    /// Steps the particles in flight if there are `forces`, and launches `packet`.
    fn run(
        &mut self,
        forces: Option<Forces>,
        packet: Packet,
        dimming: u8,
        context: &mut Context,
    ) -> Result {
        let pass = Pass {
            forces,
            packet,
            ..Pass::default()
        };
        let solver = &mut context.fabric()?.solver;
        solver.set_launch_tint(self.palette.tint());
        self.alive = solver.run(&pass)?.alive;
        if packet.count > 0 {
            let first_slot = self.launched as usize % SLOTS;
            self.palette
                .note_launch(first_slot, packet.count.into(), dimming);
            self.launched += u64::from(packet.count);
        }
        if let Some((id, flight)) = self.flight.as_mut().filter(|_| forces.is_some()) {
            let has_slot = self.launched - *id <= SLOTS as u64;
            if !flight.follow(solver.particle(*id as usize % SLOTS).filter(|_| has_slot)) {
                self.last_flight = self.flight.take().map(|(_, flight)| flight);
            }
        }
        Ok(())
    }

    /// Launches a new packet, which ends the tail of the one before.
    fn launch(&mut self, forces: Option<Forces>, packet: Packet, context: &mut Context) -> Result {
        if core::mem::replace(&mut self.aim, packet.velocity) != packet.velocity {
            self.show_launcher(context)?;
        }
        let length = context.get(TAIL);
        let solver = &context.fabric()?.solver;
        self.tail = (length > 0).then(|| Tail::new(packet, solver.generator(), length));
        self.palette.begin_packet();
        self.run(forces, packet, 0, context)
    }

    /// Launches a packet of the user's, whose first particle is followed and whose way is kept clear.
    fn fire(&mut self, packet: Packet, context: &mut Context) -> Result {
        if self.alive == 0 && !self.style.is_tracing {
            self.arcs = Arcs::default();
        }
        let (id, forces) = (self.launched, forces(context.settings()));
        self.launch(None, packet, context)?;
        let first = context.fabric()?.solver.particle(id as usize % SLOTS);
        self.flight = first.map(|first| (id, Flight::new(first, forces.acceleration.y)));
        self.arcs.add(&packet, forces);
        self.text_place = readout::place_among(&self.arcs);
        Ok(())
    }

    /// What the held mouse button or `every` launches in this step.
    fn packet_due(&mut self, context: &Context) -> Option<Packet> {
        if self.held_frames == HOLD_FRAMES {
            return self.fountain;
        }
        let every = context.get(EVERY);
        if every == 0 || !context.step().is_multiple_of(every.into()) {
            return None;
        }
        let mut packet = packet(context.settings());
        let across = fixed::from_real(context.get(WANDER), POSITION_BITS);
        let offset = Pair::new(across, across / 3)
            .map(|most| self.wanderer.below(2 * most as u32 + 1) as i32 - most);
        packet.origin = fixed::clamp_to_screen(packet.origin.zip(offset, |a, b| a + b));
        Some(packet)
    }

    /// Draws as the settings now say. With `trace` off the trails go, and the particles stay.
    fn restyle(&mut self, context: &mut Context) -> Result {
        let old = core::mem::replace(&mut self.style, Style::of(context.settings()));
        self.style.apply(context.fabric()?);
        if (old.is_tracing && !self.style.is_tracing) || old.has_scenery != self.style.has_scenery {
            self.wipe(context)?;
            context.fabric()?.solver.redraw()?;
        }
        self.show_launcher(context)
    }

    fn wipe(&mut self, context: &mut Context) -> Result {
        self.picture
            .wipe(self.style.has_scenery, context.fabric()?)?;
        self.show_launcher(context)
    }

    fn show_launcher(&mut self, context: &mut Context) -> Result {
        let launcher = Launcher::of(context.settings(), self.aim);
        self.picture.set_launcher(launcher, context.fabric()?)
    }
}

/// `count` particles, of which the first passes through the middle of `pixel`.
fn aimed_packet(pixel: Pixel, count: u16, settings: &Settings) -> Option<Packet> {
    let target = particles::from_screen(pixel).map(|corner| f64::from(corner) + 0.5);
    let (origin, speed) = (
        pair(settings, ORIGIN_X, ORIGIN_Y),
        pair(settings, VX, VY).length(),
    );
    Some(packet_of(
        count,
        aim(origin, target, forces(settings), speed)?,
        settings,
    ))
}

impl Scene for Launch {
    fn description(&self) -> &'static Description {
        &DESCRIPTION
    }

    fn leave(&mut self, context: &mut Context) {
        particles::darken_panel(context);
    }

    fn clear(&mut self, context: &mut Context) -> Result {
        let seed = context.get(RNG);
        (self.launched, self.alive, self.tail) = (0, 0, None);
        (self.flight, self.last_flight) = (None, None);
        (self.arcs, self.text_place) = (Arcs::default(), readout::HOME);
        self.aim = packet(context.settings()).velocity;
        self.palette = Palette::default();
        self.wanderer = Generator::new(!seed);
        particles::clear(context.fabric()?, seed)?;
        self.switches.remember(Changed::default(), context);
        self.style = Style::of(context.settings());
        self.style.apply(context.fabric()?);
        self.wipe(context)
    }

    fn start(&mut self, context: &mut Context) -> Result {
        self.switches.own = context.settings().clone();
        self.switches.apply(context.controls.switches(), context);
        self.restyle(context)
    }

    /// `clear` has told the user's own values from the switches'.
    fn start_again(&mut self, _: &mut Context) -> Result {
        Ok(())
    }

    fn configure(&mut self, changed: Changed, context: &mut Context) -> Result {
        self.switches.remember(changed, context);
        if changed.has(VX) || changed.has(VY) {
            self.aim = packet(context.settings()).velocity;
        }
        if changed.has(RNG) {
            let seed = context.get(RNG);
            self.tail = None;
            self.wanderer = Generator::new(!seed);
            context.fabric()?.solver.set_generator(Generator::new(seed));
        }
        self.restyle(context)
    }

    fn step(&mut self, context: &mut Context) -> Result {
        let forces = Some(forces(context.settings()));
        self.palette.age();
        if let Some(packet) = self.packet_due(context) {
            return self.launch(forces, packet, context);
        }
        if let Some(tail) = &mut self.tail
            && let Some(dimming) = tail.next_copy()
        {
            let packet = tail.packet;
            context.fabric()?.solver.set_generator(tail.generator);
            return self.run(forces, packet, dimming, context);
        }
        self.run(forces, Packet::default(), 0, context)
    }

    /// The solver has drawn the particles as it moved them, which leaves their colours and the
    /// board's own displays.
    fn draw(&mut self, context: &mut Context) -> Result {
        let switches = context.controls.switches();
        let fabric = context.fabric()?;
        self.palette.show(self.style, fabric);
        fabric.panel.set_leds(switches);
        fabric.panel.show_number(Some(self.alive.into()));
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result {
        self.held_frames = if context.controls.is_held(Button::Left) {
            HOLD_FRAMES.min(self.held_frames + 1)
        } else {
            0
        };
        if self.held_frames == HOLD_FRAMES {
            let count = context
                .get(COUNT)
                .div_ceil(FOUNTAIN_STEPS)
                .min(FOUNTAIN_MOST);
            self.fountain = aimed_packet(context.controls.cursor, count, context.settings());
        }
        Ok(())
    }
}

impl Interface for Launch {
    fn hud(&self, context: &Context, hud: &mut Hud) {
        readout::hud(self, context, hud);
    }

    fn seed(&mut self, at: Pixel, context: &mut Context) -> Result {
        match aimed_packet(at, context.get(COUNT), context.settings()) {
            Some(packet) => self.fire(packet, context),
            None => refuse!(
                "no flight from the origin reaches ({}, {}); aim nearer, or lower drag, gravity or wind",
                at.x,
                at.y
            ),
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Result {
        match input {
            Input::Switch { index, .. } => {
                self.switches.apply(1 << index, context);
                self.restyle(context)?;
            }
            Input::Key {
                index: LAUNCH_KEY,
                pressed: true,
            } => {
                self.arcs = Arcs::default();
                self.wipe(context)?;
                self.fire(packet(context.settings()), context)?;
            }
            Input::Key {
                index: STEP_KEY,
                pressed: true,
            } if !context.is_playing() => context.request_step(),
            Input::Button {
                button: Button::Left,
                pressed: false,
                ..
            } => self.held_frames = 0,
            _ => return input.click().map_or(Ok(()), |at| self.seed(at, context)),
        }
        Ok(())
    }

    fn status(&mut self, _: &mut Context, out: &mut dyn Output) {
        readout::status(self, out);
    }

    fn commands() -> &'static [Command<Self>] {
        COMMANDS
    }

    fn tables(&self) -> &'static [Table<Self>] {
        TABLES
    }
}

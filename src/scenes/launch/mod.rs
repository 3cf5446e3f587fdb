//! Scene `launch`: a sandbox of projectiles, which the FPGA solves and draws.

mod colors;
mod parameters;
mod presets;
mod switches;
mod tail;

use frazil_models::launch::fixed::POSITION_BITS;
use frazil_models::launch::{Forces, Generator, Packet, Pair, Pass, SLOTS, aim, fixed};
use frazil_registers::video::WIDTH;

use super::parameter::{RNG, SPEED};
use super::{
    Changed, Checksum, Command, Context, Description, Hud, Interface, Saved, Scene, Settings,
    StateReader, StateWriter, Table, particles,
};
use crate::console::Output;
use crate::{Result, refuse};
use colors::{Palette, Style};
use frazil_bsp::fabric::VideoRam;
use frazil_bsp::input::{Button, Input, Pixel};
use parameters::{
    COUNT, DRAG, EVERY, GRAVITY, ORIGIN_X, ORIGIN_Y, PARAMETERS, TAIL, TRACE, VX, VY, WANDER,
    forces, packet, packet_of, pair,
};
use switches::{LAUNCH_KEY, STEP_KEY, Switches};
use tail::Tail;

/// A click held for this many frames becomes a fountain.
const HOLD_FRAMES: u8 = 15;
/// A fountain takes this many steps to pour out as much as a packet...
const FOUNTAIN_STEPS: u16 = 8;
/// ...but no more than this in a step, or it would reuse slots while they are still in flight.
const FOUNTAIN_MOST: u16 = 48;
/// Far above any real run, and far below where counting on could overflow.
const MAX_LAUNCHED: u64 = 1 << 62;
const ROW_WORDS: usize = WIDTH / 4;

static DESCRIPTION: Description = Description {
    presets: presets::ALL,
    is_random: true,
    ..Description::new("launch", "projectiles, solved in the FPGA", PARAMETERS)
};

const COMMANDS: &[Command<Launch>] = &[Command::new(
    "launch",
    "",
    "fire a packet of particles",
    |scene, _, context, _| scene.launch(None, packet(context.settings()), context),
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
        self.alive = context.fabric()?.solver.run(&pass)?.alive;
        if packet.count > 0 {
            let first_slot = self.launched as usize % SLOTS;
            self.palette
                .note_launch(first_slot, packet.count.into(), dimming);
            self.launched += u64::from(packet.count);
        }
        Ok(())
    }

    /// Launches a new packet, which ends the tail of the one before.
    fn launch(&mut self, forces: Option<Forces>, packet: Packet, context: &mut Context) -> Result {
        let length = context.get(TAIL);
        let solver = &context.fabric()?.solver;
        self.tail = (length > 0).then(|| Tail::new(packet, solver.generator(), length));
        self.palette.begin_packet();
        self.run(forces, packet, 0, context)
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
        packet.origin = fixed::clamp_to_world(packet.origin.zip(offset, |a, b| a + b));
        Some(packet)
    }

    /// Draws as the settings now say. With `trace` off the trails go, and the particles stay.
    fn restyle(&mut self, context: &mut Context) -> Result {
        let old = core::mem::replace(&mut self.style, Style::of(context.settings()));
        let fabric = context.fabric()?;
        self.style.apply(fabric);
        if old.is_tracing && !self.style.is_tracing {
            particles::wipe(fabric)?;
            fabric.solver.redraw()?;
        }
        Ok(())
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
        self.palette = Palette::default();
        self.wanderer = Generator::new(!seed);
        particles::clear(context.fabric()?, seed)?;
        self.switches.remember(Changed::default(), context);
        self.style = Style::of(context.settings());
        self.style.apply(context.fabric()?);
        Ok(())
    }

    fn start(&mut self, context: &mut Context) -> Result {
        self.switches.own = context.settings().clone();
        self.switches.apply(context.controls.switches(), context);
        self.restyle(context)
    }

    fn configure(&mut self, changed: Changed, context: &mut Context) -> Result {
        self.switches.remember(changed, context);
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
        let mut pen = hud.at(0, 0);
        pen.title(DESCRIPTION.name)
            .field("alive", format_args!("{:4}", self.alive));
        for (label, setting) in [("gravity", GRAVITY), ("drag", DRAG), ("speed", SPEED)] {
            pen.field(label, context.settings().show(setting));
        }
        self.switches.legend(context, hud, 1);
    }

    fn seed(&mut self, at: Pixel, context: &mut Context) -> Result {
        match aimed_packet(at, context.get(COUNT), context.settings()) {
            Some(packet) => self.launch(None, packet, context),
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
                particles::wipe(context.fabric()?)?;
                self.launch(None, packet(context.settings()), context)?;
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
        writeln!(out, "alive={}", self.alive);
        writeln!(out, "launched={}", self.launched);
    }

    fn commands() -> &'static [Command<Self>] {
        COMMANDS
    }

    fn tables(&self) -> &'static [Table<Self>] {
        TABLES
    }
}

impl Saved for Launch {
    fn hash(&mut self, context: &mut Context, checksum: &mut Checksum) -> Result {
        checksum.value(&(self.launched, self.wanderer, self.tail))?;
        particles::hash(&context.fabric()?.solver, checksum);
        Ok(())
    }

    fn save(&mut self, context: &mut Context, state: &mut StateWriter) -> Result {
        state.put(&(self.launched, self.wanderer, self.tail))?;
        self.palette.save(state)?;
        particles::save(&context.fabric()?.solver, state)?;
        if context.get(TRACE) {
            // Trails exist only in video RAM.
            let ram = &context.fabric()?.ram;
            let mut row = [0; ROW_WORDS];
            for first in (0..VideoRam::WORDS).step_by(ROW_WORDS) {
                ram.read(first, &mut row);
                row.iter().try_for_each(|word| state.put(word))?;
            }
        }
        Ok(())
    }

    fn load(&mut self, _: u16, state: &mut StateReader, context: &mut Context) -> Result {
        self.launched = state.take_if(|&launched| launched < MAX_LAUNCHED)?;
        self.wanderer = state.take()?;
        self.tail = state.take_if(|tail: &Option<Tail>| tail.iter().all(Tail::is_valid))?;
        self.palette.load(state)?;
        let is_tracing = context.get(TRACE);
        let fabric = context.fabric()?;
        particles::load(&mut fabric.solver, state)?;
        self.alive = fabric.solver.alive();
        if !is_tracing {
            return Ok(fabric.solver.redraw()?);
        }
        for index in 0..VideoRam::WORDS {
            match state.take()? {
                0 => {}
                word => fabric.ram.write(index, &[word]),
            }
        }
        Ok(fabric.finish()?)
    }
}

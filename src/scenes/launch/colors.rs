//! The sandbox's colours. The solver takes a particle's palette entry from its slot, so particles
//! age and fade through the palette alone, with no pixel redrawn.

use frazil_bsp::fabric::{Brush, Fabric};
use frazil_models::launch::SLOTS;
use frazil_registers::solver::{HEAD_COLORS, HUES, TRAIL_COLORS};
use serde::{Deserialize, Serialize};

use super::parameters::{COLORS, FADE, Scheme, TRACE};
use crate::Result;
use crate::scenes::color::{gradient, mix};
use crate::scenes::{Settings, StateReader, StateWriter};

/// Slots that share a palette entry, in the schemes that age.
const GROUP_SLOTS: usize = SLOTS / HUES as usize;
/// The rainbow instead comes round once in the default packet.
const RAINBOW_SLOTS: usize = 4;
/// A trail's brightness, in 256ths of its particle's.
const TRAIL_BRIGHTNESS: u32 = 205;

/// Paler than the pure hues, since a single blue pixel would hardly show.
const RAINBOW: &[u32] = &[
    0xff5050, 0xffa030, 0xfff040, 0x50ff70, 0x40f0ff, 0x6890ff, 0xf068ff, 0xff5050,
];
/// Neighbours contrast, since they are in the sky together.
const BURSTS: [u32; 7] = [
    0xffc840, 0x50c8ff, 0xff5060, 0x68ff80, 0xe878ff, 0xff9038, 0x90a8ff,
];
const WATER: &[u32] = &[0xffffff, 0xc0f0ff, 0x70ccff, 0x4890ff];
const EMBERS: &[u32] = &[0xffffe0, 0xffd850, 0xff9028, 0xe84818, 0x000000];

/// How particles are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    scheme: Scheme,
    /// The steps over which a particle ages.
    fade: u16,
    pub is_tracing: bool,
}

impl Style {
    pub fn of(settings: &Settings) -> Self {
        Self {
            scheme: settings.get(COLORS),
            fade: settings.get(FADE),
            is_tracing: settings.get(TRACE),
        }
    }

    /// Tells the solver how to draw.
    pub fn apply(self, fabric: &mut Fabric) {
        let brush = if self.is_tracing {
            Brush::Trace
        } else {
            Brush::Plain
        };
        let slots_per_hue = match self.scheme {
            Scheme::Rainbow => RAINBOW_SLOTS,
            _ => GROUP_SLOTS,
        };
        fabric.video.set_color(0, 0);
        fabric.solver.set_style(brush, slots_per_hue.ilog2());
    }
}

/// The latest launch into a group of slots.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Group {
    /// Steps since the head of its tail was launched.
    age: u16,
    /// Counts packets, but not the copies in their tails.
    packet: u8,
    /// In 256ths.
    dimming: u8,
}

/// What the palette has to know about the particles.
pub struct Palette {
    groups: [Group; HUES as usize],
    latest: Group,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            groups: [Group::default(); _],
            latest: Group::default(),
        }
    }
}

impl Palette {
    /// Lets a step pass.
    pub fn age(&mut self) {
        for group in self.groups.iter_mut().chain([&mut self.latest]) {
            group.age = group.age.saturating_add(1);
        }
    }

    /// Gives what is launched from now on the next colour, and no age.
    pub fn begin_packet(&mut self) {
        self.latest = Group {
            packet: (self.latest.packet.wrapping_add(1)) % BURSTS.len() as u8,
            ..Group::default()
        };
    }

    /// Notes that `count` particles have taken the slots from `first` on.
    pub fn note_launch(&mut self, first: usize, count: usize, dimming: u8) {
        for group in first / GROUP_SLOTS..(first + count).div_ceil(GROUP_SLOTS) {
            self.groups[group % usize::from(HUES)] = Group {
                dimming,
                ..self.latest
            };
        }
    }

    /// Brings the video palette up to date.
    pub fn show(&self, style: Style, fabric: &mut Fabric) {
        // The Cortex-A9 has no divide instruction, so this is worked out once.
        let progress_per_step = (256 << 16) / u32::from(style.fade);
        for (hue, group) in (0..HUES).zip(&self.groups) {
            let progress =
                (u32::from(group.age.min(style.fade)) * progress_per_step).div_ceil(1 << 16);
            let aged = |stops: &[u32]| gradient(stops, progress as usize, 256);
            let burst = BURSTS[usize::from(group.packet) % BURSTS.len()];
            // Trails stay for good, so they do not age.
            let (head, trail) = match style.scheme {
                Scheme::Rainbow => {
                    let color = gradient(RAINBOW, hue.into(), HUES.into());
                    (color, color)
                }
                Scheme::Bursts => (aged(&[0xffffff, burst, burst, burst, burst, 0]), burst),
                Scheme::Water => (aged(WATER), WATER[2]),
                Scheme::Embers => (aged(EMBERS), EMBERS[2]),
            };
            let dimming = match style.scheme {
                Scheme::Rainbow => 0,
                _ => group.dimming.into(),
            };
            fabric
                .video
                .set_color(HEAD_COLORS + hue, mix(head, 0, dimming));
            if style.is_tracing {
                let trail = mix(0, trail, TRAIL_BRIGHTNESS);
                fabric.video.set_color(TRAIL_COLORS + hue, trail);
            }
        }
    }

    pub fn save(&self, state: &mut StateWriter) -> Result {
        let mut groups = self.groups.iter().chain([&self.latest]);
        groups.try_for_each(|group| state.put(group))
    }

    pub fn load(&mut self, state: &mut StateReader) -> Result {
        for group in self.groups.iter_mut().chain([&mut self.latest]) {
            *group = state.take()?;
        }
        Ok(())
    }
}

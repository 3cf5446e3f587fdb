//! The sandbox's colours. The solver takes a particle's palette entry from its slot, so particles
//! age and fade through the palette alone, with no pixel redrawn. A trail outlives its slot, so
//! it takes its entry from the tint that its particle carries, and those entries never change.

use frazil_bsp::fabric::{Brush, Fabric};
use frazil_models::launch::SLOTS;
use frazil_registers::solver::{HEAD_COLORS, HUES, TINT_COLORS, TINTS, TRAIL_COLORS};
use serde::{Deserialize, Serialize};

use super::parameters::{COLORS, FADE, SCENERY, Scheme, TRACE};
use super::scenery::{self, DUSK};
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
const EMBERS: [u32; 4] = [0xffffe0, 0xffd850, 0xff9028, 0xe84818];
const _: () = assert!(BURSTS.len() <= TINTS as usize);

/// How particles are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    scheme: Scheme,
    /// The steps over which a particle ages.
    fade: u16,
    pub is_tracing: bool,
    pub has_scenery: bool,
}

impl Style {
    pub fn of(settings: &Settings) -> Self {
        Self {
            scheme: settings.get(COLORS),
            fade: settings.get(FADE),
            is_tracing: settings.get(TRACE),
            has_scenery: settings.get(SCENERY),
        }
    }

    /// Tells the solver how to draw, and sets the colours that do not age.
    pub fn apply(self, fabric: &mut Fabric) {
        let brush = match (self.is_tracing, self.has_scenery) {
            (true, _) => Brush::Trace,
            (false, true) => Brush::Backdrop,
            (false, false) => Brush::Plain,
        };
        let slots_per_hue = match self.scheme {
            Scheme::Rainbow => RAINBOW_SLOTS,
            _ => GROUP_SLOTS,
        };
        let Fabric { solver, video, .. } = fabric;
        solver.set_style(brush, slots_per_hue.ilog2(), tint_bank(self.scheme));

        // Of the schemes that burn out, most particles have by the time they are down at the hills.
        let glint = match self.scheme {
            Scheme::Rainbow => Some(WATER[0]),
            Scheme::Water => Some(WATER[3]),
            Scheme::Bursts | Scheme::Embers => None,
        };
        if self.has_scenery {
            scenery::palette(glint).for_each(|(index, color)| video.set_color(index, color));
        } else {
            video.set_color(0, 0);
        }
        let mut set_trail = |index, color| video.set_color(index, mix(0, color, TRAIL_BRIGHTNESS));
        (0..HUES).for_each(|hue| set_trail(TRAIL_COLORS + hue, rainbow(hue)));
        for (tint, burst) in (0..).zip(BURSTS) {
            for (scheme, color) in [
                (Scheme::Bursts, burst),
                (Scheme::Water, WATER[2]),
                (Scheme::Embers, EMBERS[2]),
            ] {
                if let Some(index) = tinted_trail(scheme, tint) {
                    set_trail(index, color);
                }
            }
        }
    }
}

/// The rainbow's trails need no tints, since its hues never change.
fn tint_bank(scheme: Scheme) -> Option<u8> {
    (scheme != Scheme::Rainbow).then_some(scheme as u8)
}

fn tinted_trail(scheme: Scheme, tint: u8) -> Option<u8> {
    tint_bank(scheme).map(|bank| TINT_COLORS + TINTS * bank + tint)
}

fn rainbow(hue: u8) -> u32 {
    gradient(RAINBOW, hue.into(), HUES.into())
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

impl Group {
    fn tint(self) -> u8 {
        self.packet % BURSTS.len() as u8
    }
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

    /// The tint of what is launched from now on.
    pub fn tint(&self) -> u8 {
        self.latest.tint()
    }

    /// The tint of the latest launch into a slot's group.
    pub fn tint_at(&self, slot: usize) -> u8 {
        self.groups[slot / GROUP_SLOTS].tint()
    }

    /// For a trail by hue, the palette index of one by tint that looks as its group does now.
    pub fn tinted(&self, color: u8, style: Style) -> u8 {
        let group = self
            .groups
            .get(usize::from(color.wrapping_sub(TRAIL_COLORS)));
        let trail = group.and_then(|group| tinted_trail(style.scheme, group.tint()));
        trail.unwrap_or(color)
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

    /// Brings the particles' colours up to date.
    pub fn show(&self, style: Style, fabric: &mut Fabric) {
        // The Cortex-A9 has no divide instruction, so this is worked out once.
        let progress_per_step = (256 << 16) / u32::from(style.fade);
        let dark = if style.has_scenery { DUSK } else { 0 };
        for (hue, group) in (0..HUES).zip(&self.groups) {
            let progress =
                (u32::from(group.age.min(style.fade)) * progress_per_step).div_ceil(1 << 16);
            let aged = |stops: &[u32]| gradient(stops, progress as usize, 256);
            let dimmed = |color| mix(color, dark, group.dimming.into());
            let burst = BURSTS[usize::from(group.tint())];
            let [white_hot, yellow, orange, red] = EMBERS;
            let color = match style.scheme {
                Scheme::Rainbow => rainbow(hue),
                Scheme::Bursts => dimmed(aged(&[0xffffff, burst, burst, burst, burst, dark])),
                Scheme::Water => dimmed(aged(WATER)),
                Scheme::Embers => dimmed(aged(&[white_hot, yellow, orange, red, dark])),
            };
            fabric.video.set_color(HEAD_COLORS + hue, color);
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

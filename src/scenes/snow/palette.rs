//! The colours of ice.
//!
//! A cell is drawn once, in an *ink*: one of 16 shades of one of 15 colours. In Reiter's model the
//! shade records when the cell froze, and the palette turns as the flakes grow, so that new ice is
//! always the brightest and dims with age. Very old ice brightens again, which shows as bands.

use frazil_bsp::fabric::Video;
use frazil_models::snow::gravner::UNIT;
use heapless::Vec;

use crate::scenes::{StateReader, StateWriter};
use crate::{Result, refuse};

/// The palette entry of all that is not ice. The rest of its group of 16 is unused.
pub const SKY: u8 = 0;
const NIGHT: u32 = 0x04_0816;
const SHADES: u8 = 16;
const COLORS: usize = 15;
/// How much the square root of the count of ice grows from one shade to the next.
const GROWTH_PER_SHADE: f32 = 4.0;

/// What the shades stand for.
#[derive(Clone, Copy)]
pub enum Shading {
    /// Age, when there are so many cells of ice.
    Age { ice: u32 },
    /// Crystal mass.
    Mass,
}

/// The colours used since the last `clear`.
#[derive(Clone)]
pub struct Palette {
    colors: Vec<u32, COLORS>,
    current: usize,
    /// The only colour was left over from before `clear`, and no ice has it.
    is_unused: bool,
}

impl Palette {
    pub fn new(color: u32) -> Self {
        Self {
            colors: [color].into_iter().collect(),
            current: 0,
            is_unused: true,
        }
    }

    /// Makes `color` that of new ice.
    pub fn choose(&mut self, color: u32) -> Result {
        if core::mem::take(&mut self.is_unused) {
            self.colors.clear();
        }
        let known = self.colors.iter().position(|&known| known == color);
        if known.is_none() && self.colors.push(color).is_err() {
            refuse!("the palette's {COLORS} colors are taken; use one of them again, or clear");
        }
        self.current = known.unwrap_or(self.colors.len() - 1);
        Ok(())
    }

    /// Keeps the current colour in the palette, since some ice has it.
    pub fn mark_used(&mut self) {
        self.is_unused = false;
    }

    /// The ink of ice that forms when there are `ice` cells of it.
    pub fn ink_by_age(&self, ice: u32) -> u8 {
        self.ink((clock(ice) as u32 % u32::from(SHADES)) as u8)
    }

    /// The ink of a cell that attaches with `crystal` mass.
    ///
    /// Most cells attach with a little over 1, and ridges with about `beta`, so that range gets
    /// three quarters of the shades.
    pub fn ink_by_mass(&self, crystal: u32, beta: u32) -> u8 {
        const THIN_SHADES: f32 = (SHADES / 4) as f32;
        const LEAST_RANGE: f32 = 0.25;
        let [mass, beta] = [crystal, beta].map(|mass| mass as f32 / UNIT as f32);
        let shade = if mass < 1.0 {
            mass * THIN_SHADES
        } else {
            let part = (mass - 1.0) / (beta - 1.0).max(LEAST_RANGE);
            let eased = (part + libm::sqrtf(part)) / 2.0;
            THIN_SHADES + eased * (f32::from(SHADES) - THIN_SHADES)
        };
        self.ink((shade as u8).min(SHADES - 1))
    }

    /// Whether `ink` is a shade of one of the colours.
    pub fn has(&self, ink: u8) -> bool {
        (1..=self.colors.len()).contains(&usize::from(ink / SHADES))
    }

    pub fn show(&self, shading: Shading, video: &mut Video) {
        let shades = f32::from(SHADES);
        let now = match shading {
            Shading::Age { ice } => Some(clock(ice)),
            Shading::Mass => None,
        };
        video.set_color(SKY, NIGHT);
        for shade in 0..SHADES {
            let light = now.map_or(f32::from(shade) / (shades - 1.0), |now| {
                let turns = (now - f32::from(shade)) / shades;
                (1.0 - 2.0 * (turns - libm::floorf(turns))).abs()
            });
            for (&color, group) in self.colors.iter().zip(1u8..) {
                video.set_color(group * SHADES + shade, tint(color, light));
            }
        }
    }

    pub fn save(&self, state: &mut StateWriter) -> Result {
        state.put(&(self.is_unused, self.colors.as_slice()))
    }

    /// Reads what `save` wrote, among which must be the current colour.
    pub fn load(current: u32, state: &mut StateReader) -> Result<Self> {
        let is_unused = state.take()?;
        let mut colors = Vec::new();
        for _ in 0..state.take::<usize>()? {
            let pushed = colors.push(state.take()?);
            pushed.map_err(|_| StateReader::damaged())?;
        }
        let current = colors.iter().position(|&color| color == current);
        Ok(Self {
            current: current.ok_or_else(StateReader::damaged)?,
            colors,
            is_unused,
        })
    }

    fn ink(&self, shade: u8) -> u8 {
        (self.current as u8 + 1) * SHADES + shade
    }
}

/// The time, in shades. It follows the width of the ice, so that bands are as far apart on a
/// flake of 80 steps as on one of 3,000.
fn clock(ice: u32) -> f32 {
    libm::sqrtf(ice as f32) / GROWTH_PER_SHADE
}

/// `color` in more or less `light`: deep and saturated at 0, itself near the middle, pale at 1.
fn tint(color: u32, light: f32) -> u32 {
    const PURE_AT: f32 = 0.55;
    const DEEPEST: f32 = 0.62;
    let [_, rgb @ ..] = color.to_be_bytes();
    let rgb = rgb.map(|channel| f32::from(channel) / 255.0);
    // A pastel pales almost to white; a strong colour must stay recognisable.
    let palest = (0.25 + 1.3 * rgb.into_iter().fold(1.0, f32::min)).min(0.88);
    let mix = |from: f32, to: f32, part: f32| from + (to - from) * part;
    let [red, green, blue] = rgb.map(|pure| {
        let level = if light < PURE_AT {
            mix(DEEPEST * pure * pure * pure, pure, light / PURE_AT)
        } else {
            mix(pure, 1.0, palest * (light - PURE_AT) / (1.0 - PURE_AT))
        };
        (level * 255.0 + 0.5) as u8
    });
    u32::from_be_bytes([0, red, green, blue])
}

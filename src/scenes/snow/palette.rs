//! The colours of ice.
//!
//! A cell keeps an *ink*: one of 16 shades of one of 15 colours. Under the light only the colour
//! shows. In Reiter's model the shade records when the cell froze, and in the view by age the
//! palette turns as the flakes grow, so that new ice is always the brightest and dims with age. Very
//! old ice brightens again, which shows as bands.

use frazil_bsp::fabric::Video;
use frazil_models::color::{Rgb, mix};
use frazil_models::snow::Tag;
use frazil_models::snow::gravner::UNIT;
use frazil_models::snow::picture::{
    COLORS, NIGHT, SHADES, Shading, height_by_age, height_by_mass, ink, lit, tint,
};
use heapless::Vec;

use super::haze;
use super::parameters::Look;
use crate::scenes::{StateReader, StateWriter};
use crate::{Result, refuse};

/// The palette entry of all that is not ice.
pub const SKY: u8 = 0;
/// How much the square root of the count of ice grows from one shade to the next.
const GROWTH_PER_SHADE: f32 = 4.0;

/// What the shades stand for.
#[derive(Clone, Copy)]
pub enum Shades {
    /// Age, when there are so many cells of ice.
    Age { ice: u32 },
    /// Crystal mass.
    Mass,
}

/// The colours used since the last `clear`.
pub struct Palette {
    colors: Vec<u32, COLORS>,
    current: usize,
    /// The only colour was left over from before `clear`, and no ice has it.
    is_unused: bool,
    /// The lit view whose colours the screen has.
    shown: Option<Look>,
}

impl Palette {
    pub fn new(color: u32) -> Self {
        Self {
            colors: [color].into_iter().collect(),
            current: 0,
            is_unused: true,
            shown: None,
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
        self.shown = None;
        Ok(())
    }

    /// Keeps the current colour in the palette, since some ice has it.
    pub fn mark_used(&mut self) {
        self.is_unused = false;
    }

    /// The tag of ice that forms when there are `ice` cells of it.
    pub fn tag_by_age(&self, ice: u32) -> Tag {
        let shade = (clock(ice) as u32 % u32::from(SHADES)) as u8;
        Tag::new(
            ink(self.current, shade),
            height_by_age(libm::sqrtf(ice as f32)),
        )
    }

    /// The tag of a cell that attaches with `crystal` mass.
    ///
    /// Most cells attach with a little over 1, and ridges with about `beta`, so that range gets
    /// three quarters of the shades.
    pub fn tag_by_mass(&self, crystal: u32, beta: u32) -> Tag {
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
        let shade = (shade as u8).min(SHADES - 1);
        Tag::new(ink(self.current, shade), height_by_mass(crystal))
    }

    /// The colour of which `ink` is a shade.
    pub fn color_of(&self, ink: u8) -> Option<Rgb> {
        let index = usize::from(ink / SHADES).checked_sub(1)?;
        self.colors.get(index).copied()
    }

    /// How `look` shares the palette among the colours, with the light from so many degrees.
    pub fn shading(&self, look: Look, light: f32) -> Shading {
        match look {
            Look::Light => Shading::lit(light, self.colors.len(), u8::MAX),
            Look::Age => Shading::flat(self.colors.len()),
            Look::Vapour => Shading::lit(light, self.colors.len(), haze::FIRST_ENTRY - 1),
        }
    }

    /// Sets the screen's colours for a picture that the ARM draws.
    pub fn show(&mut self, look: Look, shades: Shades, video: &mut Video) {
        let shading = self.shading(look, 0.0);
        if look == Look::Age {
            self.each_ink(shades, |ink, color| {
                for (entry, tone) in shading.entries(usize::from(ink - SHADES)) {
                    video.set_color(entry, mix(NIGHT, color, tone));
                }
            });
        } else if self.shown.replace(look) != Some(look) {
            for (ramp, &color) in self.colors.iter().enumerate() {
                for (entry, tone) in shading.entries(ramp) {
                    video.set_color(entry, lit(color, tone));
                }
            }
            if look == Look::Vapour {
                haze::show_colors(video);
            }
        }
        video.set_color(SKY, NIGHT);
    }

    /// Sets them for the FPGA's cells, each of which shows its ink.
    pub fn show_inks(&mut self, shades: Shades, video: &mut Video) {
        self.each_ink(shades, |ink, color| video.set_color(ink, color));
        video.set_color(SKY, NIGHT);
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
            shown: None,
        })
    }

    /// Tells `show` how each ink looks without a light.
    fn each_ink(&mut self, shades: Shades, mut show: impl FnMut(u8, Rgb)) {
        self.shown = None;
        let count = f32::from(SHADES);
        let now = match shades {
            Shades::Age { ice } => Some(clock(ice)),
            Shades::Mass => None,
        };
        for shade in 0..SHADES {
            let light = now.map_or(f32::from(shade) / (count - 1.0), |now| {
                let turns = (now - f32::from(shade)) / count;
                (1.0 - 2.0 * (turns - libm::floorf(turns))).abs()
            });
            for (index, &color) in self.colors.iter().enumerate() {
                show(ink(index, shade), tint(color, light));
            }
        }
    }
}

/// The time, in shades. It follows the width of the ice, so that bands are as far apart on a
/// flake of 80 steps as on one of 3,000.
fn clock(ice: u32) -> f32 {
    libm::sqrtf(ice as f32) / GROWTH_PER_SHADE
}

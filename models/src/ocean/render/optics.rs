//! What happens to light at the surface, by the cosine of its angle to the normal.

use crate::ocean::color::FULL;
use crate::ocean::fixed::{self, ONE, table};

/// Water's refractive index.
pub const INDEX: i32 = fixed::from_real(4.0 / 3.0);

/// In a table by cosine.
pub const ENTRIES: usize = 256;
const STRIDE: usize = ONE as usize / ENTRIES;

#[inline(always)]
pub fn entry(cosine: i32) -> usize {
    (cosine >> STRIDE.ilog2()).clamp(0, ENTRIES as i32 - 1) as usize
}

/// The cosine that an entry stands for.
pub const fn middle(entry: usize) -> i32 {
    (entry * STRIDE + STRIDE / 2) as i32
}

/// The share of the light from the air that is reflected, out of [`FULL`], by Schlick's formula.
#[inline(always)]
pub fn reflectance(cosine: i32) -> u32 {
    /// ((n − 1)/(n + 1))².
    const HEAD_ON: f32 = 0.0204;
    static TABLE: [u8; ENTRIES] = table!(ENTRIES, |index| {
        let x = 1.0 - (index as f32 + 0.5) / ENTRIES as f32;
        ((HEAD_ON + (1.0 - HEAD_ON) * x * x * x * x * x) * FULL as f32) as u8
    });
    TABLE[entry(cosine)].into()
}

/// The cosine in the air of a ray from the water, by Snell's law, or 0 if it cannot get out.
#[inline(always)]
pub fn cosine_in_air(cosine: i32) -> i32 {
    static TABLE: [u16; ENTRIES] = table!(ENTRIES, |index| {
        let (one, cosine) = (ONE as u64, middle(index) as u64);
        let sine_squared = (one * one - cosine * cosine) * (INDEX * INDEX) as u64 / (one * one);
        (one * one).saturating_sub(sine_squared).isqrt() as u16
    });
    TABLE[entry(cosine)].into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cosine(degrees: f32) -> i32 {
        fixed::from_real(degrees.to_radians().cos())
    }

    #[test]
    fn snells_window_ends_at_48_6_degrees() {
        assert!(cosine_in_air(cosine(48.2)) > 0);
        assert_eq!(cosine_in_air(cosine(49.0)), 0);
        assert!(cosine_in_air(cosine(30.0)).abs_diff(cosine(41.8)) < ONE as u32 / 100);
    }

    #[test]
    fn water_reflects_two_percent_head_on_and_nearly_all_at_a_graze() {
        assert_eq!(reflectance(ONE), 5);
        assert!(reflectance(cosine(89.9)) > 250);
    }
}

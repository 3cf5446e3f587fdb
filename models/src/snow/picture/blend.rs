//! The lens's two inner loops, in NEON on the board and portable elsewhere, with equal results.

use super::light::Texel;

/// Texels that [`down`] takes at a time.
pub const GROUP: usize = 16;
/// Pixels that a [`Lens`](super::Lens) makes at a time.
pub const PIXELS: usize = 8;
/// Room for the texels under a run, at the widest view.
pub const TEXELS: usize = 512;
/// The texels from which [`across`] can pick for so many pixels.
const WINDOW: usize = 32;

/// Each column of texels, blended down to a row of pixels.
#[derive(bytemuck::Zeroable)]
#[repr(C)]
pub struct Columns {
    pub tones: [u8; TEXELS],
    ramps: [u8; TEXELS],
}

/// Two rows of texels, and the further one's part out of 256.
pub struct Pair<'a> {
    pub near: &'a [Texel],
    pub far: &'a [Texel],
    pub part: u8,
}

/// How pixels lie across the columns.
#[repr(C)]
pub struct Stride {
    /// From one pixel to the next, in columns with `bits` fraction bits.
    pub step: u32,
    pub bits: u32,
    /// How far the seam after an even column lies to the left, in 65,536ths.
    pub lean: i16,
    pub steepness: i16,
    /// Palette entries in a ramp.
    pub levels: u8,
}

/// Which of two texels is nearer to a place so many 65,536ths past halfway, and the other's part.
/// A `steepness` of 128 blends evenly.
pub fn weigh(between: i16, steepness: i16) -> (usize, u8) {
    let weight = ((i32::from(between) * i32::from(steepness)) >> 15).clamp(-128, 127);
    match weight {
        ..0 => (0, (128 + weight) as u8),
        _ => (1, (127 - weight) as u8),
    }
}

/// Blends so many groups of columns, from `start`. One pair serves the even ones, and one the odd.
#[inline]
pub fn down(pairs: [Pair; 2], columns: &mut Columns, start: usize, groups: usize) {
    let count = groups * GROUP;
    let fits = |pair: &Pair| count <= pair.near.len() && count <= pair.far.len();
    assert!(count != 0 && start + count <= TEXELS && fits(&pairs[0]) && fits(&pairs[1]));

    #[cfg(not(target_arch = "arm"))]
    for index in 0..count {
        let Pair { near, far, part } = pairs[index % 2];
        [columns.tones[start + index], columns.ramps[start + index]] =
            blend(near[index].to_be_bytes(), far[index].to_be_bytes(), part);
    }

    #[cfg(target_arch = "arm")]
    {
        let [even, odd] = pairs;
        let rows = [
            even.near.as_ptr(),
            even.far.as_ptr(),
            odd.near.as_ptr(),
            odd.far.as_ptr(),
        ];
        let tones = core::ptr::from_mut(columns)
            .cast::<u8>()
            .wrapping_add(start);
        // SAFETY: each row, and both arrays of `columns` from `start`, have room for the groups.
        unsafe {
            neon::down(
                &rows,
                u16::from_le_bytes([even.part, odd.part]),
                tones,
                groups,
            )
        }
    }
}

/// Makes pixels from the columns. The first lies at `place`.
#[inline]
pub fn across(columns: &Columns, place: u32, stride: &Stride, pixels: &mut [[u8; PIXELS]]) {
    let end = u64::from(place) + u64::from(stride.step) * (pixels.len() * PIXELS) as u64;
    let last = u32::try_from(end).map_or(TEXELS, |end| (end >> stride.bits) as usize);
    assert!(!pixels.is_empty() && last + WINDOW <= TEXELS);
    debug_assert!((stride.step * PIXELS as u32) >> stride.bits < WINDOW as u32 - 2);

    #[cfg(not(target_arch = "arm"))]
    for (pixel, count) in pixels.as_flattened_mut().iter_mut().zip(0..) {
        let place = (place + count * stride.step) >> (stride.bits - 16);
        let (index, between) = (place as usize >> 16, place as i16 ^ i16::MIN);
        let lean = if index % 2 == 0 {
            stride.lean
        } else {
            !stride.lean
        };
        let (nearer, part) = weigh(between.saturating_add(lean), stride.steepness);
        let at = |next: usize| [columns.tones[index + next], columns.ramps[index + next]];
        let [tone, ramp] = blend(at(nearer), at(1 - nearer), part);
        *pixel = match (u16::from(tone) * (u16::from(stride.levels) + 1)) >> u8::BITS {
            0 => 0,
            level => ramp + level as u8,
        };
    }

    #[cfg(target_arch = "arm")]
    // SAFETY: no window starts after column `last`, and the count is that of the pixels' groups.
    unsafe {
        neon::across(columns, place, stride, pixels.as_mut_ptr(), pixels.len());
    }
}

/// A tone between two, and the ramp of the nearer unless that is sky.
#[cfg(not(target_arch = "arm"))]
fn blend([near, near_ramp]: [u8; 2], [far, far_ramp]: [u8; 2], part: u8) -> [u8; 2] {
    let tone = u16::from(near) * (256 - u16::from(part)) + u16::from(far) * u16::from(part);
    [
        (tone >> u8::BITS) as u8,
        if near == 0 { far_ramp } else { near_ramp },
    ]
}

/// The routines follow the AAPCS, and touch only what they are lent.
#[cfg(target_arch = "arm")]
mod neon {
    use core::arch::naked_asm;

    use super::{Columns, GROUP, PIXELS, Stride, TEXELS, Texel, WINDOW};

    const _: () = assert!(
        GROUP == 16 && PIXELS == 8 && TEXELS == 512 && WINDOW == 32,
        "the assembly assumes this"
    );

    #[unsafe(naked)]
    pub unsafe extern "C" fn down(
        rows: &[*const Texel; 4],
        parts: u16,
        tones: *mut u8,
        groups: usize,
    ) {
        naked_asm!(".set ACROSS, 0", include_str!("blend.s"), options(raw));
    }

    #[unsafe(naked)]
    pub unsafe extern "C" fn across(
        columns: &Columns,
        place: u32,
        stride: &Stride,
        pixels: *mut [u8; PIXELS],
        groups: usize,
    ) {
        naked_asm!(".set ACROSS, 1", include_str!("blend.s"), options(raw));
    }
}

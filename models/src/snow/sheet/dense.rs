//! The dense pass: every cell trades shares of its vapour with its six neighbours.
//!
//! A share is a seventh of the vapour in the Gravner-Griffeath model. In Reiter's it is all of it,
//! and what a cell gains is then scaled by k.

use super::column::{CHUNK, Column, SITES, Words};

/// How vapour spreads.
#[derive(Clone, Copy)]
pub enum Diffusion {
    Sevenths,
    /// By k, with 31 fraction bits.
    Scaled(u32),
}

impl Diffusion {
    /// Works out the shares that a column and its neighbours need of it.
    #[inline]
    pub fn share(self, column: &Column, shares: &mut Words) {
        let sites = column.shared.range();
        let (vapour, shares) = (&column.vapour.0[sites.clone()], &mut shares.0[sites]);
        match self {
            Self::Sevenths => divide(vapour.as_chunks().0, shares.as_chunks_mut().0),
            Self::Scaled(_) => shares.copy_from_slice(vapour),
        }
    }

    /// Gives a column's active cells their new vapour, from its own shares and those beside it.
    ///
    /// Two rhombi of four cells that overlap in a cell cover its six neighbours once and itself
    /// twice, and each rhombus serves two rows. `lowered` is 1 in an odd column.
    #[inline(always)]
    pub fn gather(self, column: &mut Column, [west, own, east]: [&Words; 3], lowered: usize) {
        let (start, end) = (column.active.start, column.active.end);
        assert!(0 < start && start < end && end < SITES && lowered < 2);
        debug_assert!((end - start).is_multiple_of(CHUNK));
        let rhombus = |site: usize| {
            let beside = west.0[site + lowered].wrapping_add(east.0[site + lowered]);
            beside.wrapping_add(own.0[site].wrapping_add(own.0[site + 1]))
        };
        let above = rhombus(start - 1);

        #[cfg(not(target_arch = "arm"))]
        (start..end).fold(above, |above, site| {
            let (below, weight) = (rhombus(site), u32::from(column.weight[site]));
            let given = weight.wrapping_mul(own.0[site]);
            let gain = above.wrapping_add(below).wrapping_sub(given) as i32;
            let gain = match self {
                _ if weight == 0 => 0,
                Self::Sevenths => gain,
                Self::Scaled(k) => ((i64::from(gain) * i64::from(k) + (1 << 30)) >> 31) as i32,
            };
            column.vapour.0[site] = column.vapour.0[site].wrapping_add_signed(gain);
            below
        });

        #[cfg(target_arch = "arm")]
        {
            let lanes = neon::Lanes {
                vapour: column.vapour.0[start..].as_mut_ptr(),
                weight: column.weight[start..].as_ptr(),
                own: own.0[start..].as_ptr(),
                west: west.0[start + lowered..].as_ptr(),
                east: east.0[start + lowered..].as_ptr(),
                cells: (end - start) / CHUNK * CHUNK,
            };
            assert!(lanes.cells != 0);
            // SAFETY: each pointer has at least `cells` entries after it and `own` one more, since
            // `end` is below `SITES`.
            unsafe {
                match self {
                    Self::Sevenths => neon::gather_sevenths(&lanes, above),
                    Self::Scaled(k) => neon::gather_scaled(&lanes, above, k),
                }
            }
        }
    }
}

#[inline]
fn divide(vapour: &[[u32; CHUNK]], shares: &mut [[u32; CHUNK]]) {
    assert!(vapour.len() == shares.len());
    #[cfg(not(target_arch = "arm"))]
    for (share, vapour) in (shares.as_flattened_mut().iter_mut()).zip(vapour.as_flattened()) {
        *share = vapour / 7;
    }
    #[cfg(target_arch = "arm")]
    if !vapour.is_empty() {
        // SAFETY: both slices have that many chunks.
        unsafe { neon::divide(vapour.as_ptr(), shares.as_mut_ptr(), vapour.len()) }
    }
}

/// The routines follow the AAPCS, and touch only what they are lent. Start-up enables NEON on both
/// cores.
#[cfg(target_arch = "arm")]
mod neon {
    use core::arch::naked_asm;

    use super::CHUNK;

    const _: () = assert!(CHUNK == 16, "the assembly assumes this");

    /// Where a column's active cells start, and how many they are: whole chunks, at least one.
    #[repr(C)]
    pub struct Lanes {
        pub vapour: *mut u32,
        pub weight: *const u16,
        pub own: *const u32,
        pub west: *const u32,
        pub east: *const u32,
        pub cells: usize,
    }

    #[unsafe(naked)]
    pub unsafe extern "C" fn gather_sevenths(lanes: &Lanes, above: u32) {
        naked_asm!(".set SCALED, 0", include_str!("gather.s"), options(raw));
    }

    #[unsafe(naked)]
    pub unsafe extern "C" fn gather_scaled(lanes: &Lanes, above: u32, k: u32) {
        naked_asm!(".set SCALED, 1", include_str!("gather.s"), options(raw));
    }

    #[unsafe(naked)]
    pub unsafe extern "C" fn divide(
        vapour: *const [u32; CHUNK],
        shares: *mut [u32; CHUNK],
        chunks: usize,
    ) {
        naked_asm!(include_str!("divide.s"), options(raw));
    }
}

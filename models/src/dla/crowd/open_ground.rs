//! The quick pass, which moves the walkers that can meet nothing. The scene spends most of its time
//! here, so no branch depends on a walker.

use super::dice::Dice;
use super::terrain::OpenMap;
use super::walker::{Gait, Walker};

/// Walkers that share a word of flags.
pub(super) type Squad = [Walker; u32::BITS as usize];

/// All that the pass needs, in the order in which the ARM loads it.
#[repr(C)]
struct Ground<'a> {
    dice: Dice,
    gait: Gait,
    open: &'a OpenMap,
    #[cfg(target_arch = "arm")]
    golden: u32,
}

/// Moves the walkers in `open` blocks, and flags them in `moved`, each squad's first highest.
pub(super) fn cross(
    squads: &mut [Squad],
    moved: &mut [u32],
    open: &OpenMap,
    gait: Gait,
    dice: Dice,
) {
    let ground = Ground {
        dice,
        gait,
        open,
        #[cfg(target_arch = "arm")]
        golden: Dice::GOLDEN,
    };
    #[cfg(target_arch = "arm")]
    {
        let count = squads.len().min(moved.len());
        // SAFETY: both slices hold `count` items, and are ours to change.
        unsafe { arm(squads.as_mut_ptr(), moved.as_mut_ptr(), count, &ground) };
    }
    #[cfg(not(target_arch = "arm"))]
    portable(squads, moved, ground);
}

#[cfg(not(target_arch = "arm"))]
fn portable(squads: &mut [Squad], moved: &mut [u32], mut ground: Ground) {
    for (squad, flags) in squads.iter_mut().zip(moved) {
        for walker in squad {
            let is_open = u32::from(ground.open[super::terrain::block_of(*walker)]);
            *walker = walker.moved(ground.gait.step(ground.dice.throw()), is_open);
            *flags = *flags << 1 | is_open;
            ground.dice = ground.dice.skip(1);
        }
    }
}

/// The compiler runs out of registers on this loop, and takes 27 instructions for these 16.
///
/// # Safety
///
/// `squads` and `moved` must be valid for reading and writing `count` items. The routine follows
/// the AAPCS, and the map has room for any bit pattern of a walker.
#[cfg(target_arch = "arm")]
#[unsafe(naked)]
unsafe extern "C" fn arm(squads: *mut Squad, moved: *mut u32, count: usize, ground: &Ground) {
    const _: () = assert!(
        size_of::<Ground>() == 6 * 4 && size_of::<OpenMap>() > 255 * 128 + 255,
        "open_ground.s assumes this"
    );
    core::arch::naked_asm!(include_str!("open_ground.s"), options(raw));
}

//! The cells of a strip that touch ice, and the sparse pass that feeds them.

use core::mem::take;

use heapless::Vec;

use super::push;
use super::site::{SITES, Site};
use crate::snow::ONE;

/// Entries that the kernel takes at a time.
const GROUP: usize = 4;

#[repr(C)]
struct Entry {
    /// Below [`SITES`].
    site: Site,
    /// s, counted from [`Frontier::floor`].
    level: i32,
}

impl Entry {
    fn absorb(&mut self, u: &mut [i32; SITES]) {
        self.level = self.level.wrapping_add(take(&mut u[self.site.0]));
    }

    fn has_reached(&self, level: i32) -> bool {
        self.level.wrapping_sub(level) >= 0
    }
}

/// The s of each receptive cell that is not ice yet.
pub struct Frontier {
    entries: Vec<Entry, SITES>,
    /// The level at which s = 0. Lowering it gives γ to every entry at once. Levels wrap around.
    floor: i32,
}

impl Frontier {
    pub const fn new() -> Self {
        Self {
            entries: Vec::new(),
            floor: 0,
        }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn add(&mut self, site: Site, s: i32) {
        assert!(site.0 < SITES);
        let level = self.floor.wrapping_add(s);
        push(&mut self.entries, Entry { site, level });
    }

    pub fn remove(&mut self, site: Site) {
        self.entries.swap_remove(self.index_of(site));
    }

    pub fn get(&self, site: Site) -> i32 {
        let entry = &self.entries[self.index_of(site)];
        entry.level.wrapping_sub(self.floor)
    }

    pub fn set(&mut self, site: Site, s: i32) {
        let index = self.index_of(site);
        self.entries[index].level = self.floor.wrapping_add(s);
    }

    /// Replaces every s.
    pub fn update(&mut self, new_s: impl Fn(Site, i32) -> i32) {
        for entry in &mut self.entries {
            let s = new_s(entry.site, entry.level.wrapping_sub(self.floor));
            entry.level = self.floor.wrapping_add(s);
        }
    }

    /// Gives each entry γ and what has diffused into its u. Those that reach 1 leave, to `freeze`.
    pub fn absorb(&mut self, u: &mut [i32; SITES], gamma: i32, mut freeze: impl FnMut(Site)) {
        self.floor = self.floor.wrapping_sub(gamma);
        let full = self.floor.wrapping_add(ONE as i32);
        // From the end backwards, so that a gap is filled by an entry that has had its turn.
        let mut groups = self.entries.len() / GROUP;
        for index in (groups * GROUP..self.entries.len()).rev() {
            self.entries[index].absorb(u);
            if self.entries[index].has_reached(full) {
                freeze(self.entries.swap_remove(index).site);
            }
        }
        while groups > 0 {
            let waiting = &mut self.entries.as_chunks_mut().0[..groups];
            let group = absorb_until_one_is_full(u, waiting, full);
            for index in (group * GROUP..(group + 1) * GROUP).rev() {
                if self.entries[index].has_reached(full) {
                    freeze(self.entries.swap_remove(index).site);
                }
            }
            groups = group;
        }
    }

    fn index_of(&self, site: Site) -> usize {
        let index = self.entries.iter().rposition(|entry| entry.site == site);
        index.expect("every frontier cell is in the list")
    }
}

/// Feeds groups from the last to the first, but stops after one in which a level reaches `full`.
/// Returns the index of the group that it fed last.
#[cfg(not(target_arch = "arm"))]
fn absorb_until_one_is_full(
    u: &mut [i32; SITES],
    groups: &mut [[Entry; GROUP]],
    full: i32,
) -> usize {
    let stop = groups.iter_mut().rposition(|group| {
        group.iter_mut().for_each(|entry| entry.absorb(u));
        group.iter().any(|entry| entry.has_reached(full))
    });
    stop.unwrap_or(0)
}

/// The same in assembly, since the compiler takes nearly three times the instructions.
#[cfg(target_arch = "arm")]
fn absorb_until_one_is_full(
    u: &mut [i32; SITES],
    groups: &mut [[Entry; GROUP]],
    full: i32,
) -> usize {
    #[unsafe(naked)]
    unsafe extern "C" fn kernel(
        u: &mut [i32; SITES],
        groups: *mut [Entry; GROUP],
        count: usize,
        full: i32,
    ) -> usize {
        const _: () = assert!(size_of::<[Entry; GROUP]>() == 32, "absorb.s assumes this");
        core::arch::naked_asm!(include_str!("absorb.s"), options(raw));
    }
    assert!(!groups.is_empty());
    // SAFETY: the routine follows the AAPCS (it saves r4-r11), and touches only the groups it is
    // lent and the words of `u` at their sites, which `Frontier::add` has checked.
    unsafe { kernel(u, groups.as_mut_ptr(), groups.len(), full) }
}

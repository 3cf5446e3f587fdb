//! The text on the screen: the scene's, and in front of it the menu's.

use frazil_bsp::fabric::Video;
use frazil_registers::video::TEXT_ROWS;

use super::hud::{CELLS_IN_WORD, Hud};

/// What the text in front is, which decides what else shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Front {
    /// A few words, which go with the scene's when `hud` is off.
    #[default]
    Label,
    /// The same, while nobody is at the mouse: there is no cursor.
    Caption,
    /// Something to work with the mouse. It and the cursor show whatever the settings say, and of
    /// the scene's text only the top and bottom rows do.
    Panel,
}

/// Two sheets of text, and what the screen shows of them. Only what differs crosses the bridge.
#[derive(Default)]
pub struct Overlay {
    pub scene: Hud,
    pub front: Hud,
    pub kind: Front,
    shown: Hud,
}

impl Overlay {
    /// Brings the screen up to date, with the settings `hud` and `cursor`.
    pub fn show(&mut self, video: &mut Video, hud: bool, cursor: bool) {
        let (scene_rows, hud, cursor) = match self.kind {
            Front::Label => (u32::MAX, hud, cursor),
            Front::Caption => (u32::MAX, hud, false),
            Front::Panel => (1 | 1 << Hud::LAST_ROW, true, true),
        };
        let scene_rows = scene_rows & self.scene.used_rows;
        let rows = scene_rows | self.front.used_rows;
        let stale_rows = rows | core::mem::replace(&mut self.shown.used_rows, rows);
        for row in (0..TEXT_ROWS).filter(|row| stale_rows >> row & 1 != 0) {
            let scene_mask = u64::from(scene_rows >> row & 1).wrapping_neg();
            let sheets = self.scene.rows[row].iter().zip(&self.front.rows[row]);
            for (index, ((scene, &front), shown)) in
                sheets.zip(&mut self.shown.rows[row]).enumerate()
            {
                let wanted = over(front, scene & scene_mask);
                if wanted != *shown {
                    let changes = cells(wanted).into_iter().zip(cells(*shown));
                    for (column, (new, old)) in (CELLS_IN_WORD * index..).zip(changes) {
                        if new != old {
                            video.set_character(column, row, new);
                        }
                    }
                    *shown = wanted;
                }
            }
        }
        video.show_overlays(hud, cursor);
    }
}

fn cells(word: u64) -> [u16; CELLS_IN_WORD] {
    bytemuck::cast(word)
}

/// The characters of `front`, and those of `back` where it has none.
fn over(front: u64, back: u64) -> u64 {
    if front == 0 {
        return back;
    }
    let mut merged = cells(front);
    for (cell, behind) in merged.iter_mut().zip(cells(back)) {
        if *cell == 0 {
            *cell = behind;
        }
    }
    bytemuck::cast(merged)
}

//! The fast picture: what scan-out would show, composed from the design's own memories.
//!
//! A test holds it to the picture on the VGA pins.

use std::array;
use std::ffi::CStr;

use frazil_registers::video::{self, Cell, Character, Display, Overlays, Position};

use crate::Picture;
use crate::model::Model;

const GLYPH_WIDTH: usize = 8;
const GLYPH_HEIGHT: usize = 16;
const CURSOR_SIZE: usize = 16;

pub fn picture(model: &Model) -> Picture {
    let register = |name| little_endian(model.variable("u_blocks.u_video", name));
    let ram = model.video_ram();
    let palette = model.variable("u_blocks.u_video.u_scanout.u_palette", c"words");
    let palette = array::from_fn(|index| color(&palette[4 * index..]));

    let mut picture = Picture::default();
    match Display::MODE.read_as_enum(register(c"display_q")) {
        Some(Display::MODE::Value::Cells) => show_cells(&mut picture, &ram, &palette),
        Some(Display::MODE::Value::Direct) => {
            let page = register(c"shown_page_q") as usize;
            show_direct(&mut picture, &ram[page * video::PAGE_BYTES..]);
        }
        _ => show_indexed(&mut picture, &ram, &palette),
    }

    let overlays = register(c"overlays_q");
    if Overlays::TEXT.is_set(overlays) {
        overlay_text(&mut picture, model);
    }
    if Overlays::CURSOR.is_set(overlays) {
        overlay_cursor(&mut picture, model, register(c"cursor_q"));
    }
    picture
}

type Palette = [[u8; 3]; video::PALETTE_COLORS];

fn little_endian(bytes: &[u8]) -> u32 {
    let highest_first = bytes.iter().rev();
    highest_first.fold(0, |word, &byte| word << 8 | u32::from(byte))
}

/// The 0xRRGGBB at the start of `bytes`.
fn color(bytes: &[u8]) -> [u8; 3] {
    [bytes[2], bytes[1], bytes[0]]
}

fn show_indexed(picture: &mut Picture, ram: &[u8], palette: &Palette) {
    for (y, indices) in ram.chunks(Picture::WIDTH).enumerate() {
        for (pixel, &index) in picture.line_mut(y).iter_mut().zip(indices) {
            *pixel = palette[usize::from(index)];
        }
    }
}

fn show_cells(picture: &mut Picture, ram: &[u8], palette: &Palette) {
    let cells = ram.as_chunks().0;
    for y in 0..Picture::HEIGHT {
        for (x, pixel) in picture.line_mut(y).iter_mut().enumerate() {
            let cell = video::cell_shown_at(x, y).map(|word| u32::from_le_bytes(cells[word]));
            let ink = cell.filter(|&cell| Cell::ICE.is_set(cell)).unwrap_or(0) as u8;
            *pixel = palette[usize::from(ink)];
        }
    }
}

fn show_direct(picture: &mut Picture, page: &[u8]) {
    let widen = |channel: u16, bits: u32| {
        let top = (channel << (8 - bits)) as u8;
        top | top >> bits
    };
    for y in 0..Picture::HEIGHT {
        let source = page[y / 2 * Picture::WIDTH..].as_chunks().0;
        for (pixels, &bytes) in picture.line_mut(y).chunks_mut(2).zip(source) {
            let rgb565 = u16::from_le_bytes(bytes);
            pixels.fill([
                widen(rgb565 >> 11, 5),
                widen(rgb565 >> 5, 6),
                widen(rgb565, 5),
            ]);
        }
    }
}

pub(crate) fn text(model: &Model) -> String {
    let characters = model.variable("u_blocks.u_video.u_text.u_characters", c"words");
    let letter = |word| char::from(Character::CODE.read(little_endian(word)) as u8);
    let line = |row| {
        let letters = <[u8]>::chunks(row, 2).map(letter);
        let letters = letters.map(|it| if it.is_ascii_graphic() { it } else { ' ' });
        letters.chain(['\n'])
    };
    let rows = characters.chunks(2 * video::TEXT_COLUMNS);
    rows.take(video::TEXT_ROWS).flat_map(line).collect()
}

fn overlay_text(picture: &mut Picture, model: &Model) {
    let characters = model.variable("u_blocks.u_video.u_text.u_characters", c"words");
    let font = model.variable("u_blocks.u_video.u_text.u_font", c"rows");
    let inks = model.variable("u_blocks.u_video.u_text", c"INKS");

    for (position, character) in characters.chunks(2).map(little_endian).enumerate() {
        let code = Character::CODE.read(character) as usize;
        if code == 0 {
            continue;
        }
        let ink = color(&inks[3 * Character::INK.read(character) as usize..]);
        let left = position % video::TEXT_COLUMNS * GLYPH_WIDTH;
        let top = position / video::TEXT_COLUMNS * GLYPH_HEIGHT;
        let glyph = &font[code * GLYPH_HEIGHT..][..GLYPH_HEIGHT];
        for (y, bits) in (top..).zip(glyph) {
            let pixels = &mut picture.line_mut(y)[left..][..GLYPH_WIDTH];
            for (bit, pixel) in pixels.iter_mut().rev().enumerate() {
                let dimmed = pixel.map(|channel| channel / 4);
                *pixel = if bits >> bit & 1 != 0 { ink } else { dimmed };
            }
        }
    }
}

fn overlay_cursor(picture: &mut Picture, model: &Model, position: u32) {
    let rows = |name: &CStr| {
        let bitmap = model.variable("u_blocks.u_video.u_cursor", name);
        bitmap.chunks(CURSOR_SIZE / 8).rev().map(little_endian)
    };
    let left = Position::X.read(position) as usize;
    let lines = Position::Y.read(position) as usize..Picture::HEIGHT;
    for (y, (opaque, white)) in lines.zip(rows(c"OPAQUE").zip(rows(c"WHITE"))) {
        let pixels = picture.line_mut(y).iter_mut().skip(left);
        for (pixel, bit) in pixels.zip((0..CURSOR_SIZE).rev()) {
            if opaque >> bit & 1 != 0 {
                *pixel = [if white >> bit & 1 != 0 { u8::MAX } else { 0 }; 3];
            }
        }
    }
}

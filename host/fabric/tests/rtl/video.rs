//! The picture and the syncs on the VGA pins.

use fastrand::Rng;
use frazil_fabric::{Bridge, CLOCK_HZ, FRAME_CLOCKS, Fabric, Picture, VgaPins};
use frazil_registers::video::{self, Cell, Character, Display, Overlays, Position, Status};

use crate::bench::{Bench, register};

const WHITE: [u8; 3] = [0xff; 3];
const BLACK: [u8; 3] = [0; 3];

fn place_cursor(fabric: &mut Fabric, x: u32, y: u32) {
    let position = Position::X.val(x) + Position::Y.val(y);
    fabric.set(register!(video, cursor), position.value);
}

fn pixels_of(picture: &Picture, color: [u8; 3]) -> Vec<(usize, usize)> {
    let all = (0..Picture::HEIGHT).flat_map(|y| (0..Picture::WIDTH).map(move |x| (x, y)));
    all.filter(|&(x, y)| picture.pixel(x, y) == color).collect()
}

/// A fabric whose palette has index 1 white and the others black.
fn black_and_white() -> Fabric {
    let mut fabric = Fabric::new(false);
    fabric.set(register!(video, palette) + 4, 0xff_ffff);
    fabric
}

#[test]
fn the_pins_show_the_fast_picture_in_every_mode() {
    let mut fabrics = [false, true].map(Fabric::new);
    for fabric in &mut fabrics {
        let mut rng = Rng::with_seed(2);
        let mut noise = |count| (0..count).map(|_| rng.u32(..)).collect::<Vec<_>>();
        fabric.set_words(Bridge::Main, 0, noise(video::RAM_BYTES / 4));
        let palette = noise(video::PALETTE_COLORS);
        fabric.set_words(Bridge::Lightweight, register!(video, palette), palette);
        // Half of the characters are transparent.
        let text = noise(video::TEXT_COLUMNS * video::TEXT_ROWS);
        let text = text.into_iter().map(|word| word * (word >> 31));
        fabric.set_words(Bridge::Lightweight, register!(video, text), text);
        fabric.set(register!(video, page), 1);
        fabric.run_for(fabric.next_frame() - fabric.clock());
    }

    let both = Overlays::TEXT::SET + Overlays::CURSOR::SET;
    for (mode, overlays, (x, y)) in [
        (Display::MODE::Indexed, both, (0, 0)),
        (Display::MODE::Cells, Overlays::CURSOR::SET, (633, 470)),
        (Display::MODE::Direct, Overlays::TEXT::SET, (100, 100)),
    ] {
        let [fast, exact] = fabrics.each_mut().map(|fabric| {
            fabric.set(register!(video, display), mode.value);
            fabric.set(register!(video, overlays), overlays.value);
            place_cursor(fabric, x, y);
            fabric.run_for(FRAME_CLOCKS);
            fabric.picture()
        });
        assert_ne!(fast, Picture::default());
        assert_eq!(fast, exact, "in mode {}", mode.value);
    }
}

/// The pixels, counted from the start of `pins`, at which a signal goes to `level`.
fn edges(pins: &[VgaPins], signal: fn(&VgaPins) -> bool, level: bool) -> Vec<usize> {
    let changes =
        |&pixel: &usize| signal(&pins[pixel - 1]) != level && signal(&pins[pixel]) == level;
    (1..pins.len()).filter(changes).collect()
}

#[test]
fn the_syncs_are_those_of_640x480_at_60_hz() {
    const LINE: usize = 800;
    let mut fabric = Fabric::new(true);
    fabric.run_for(FRAME_CLOCKS * 480 / 525 - 100 * LINE as u64);

    let mut pins = Vec::new();
    for _ in 0..LINE * 700 {
        fabric.run_for(if fabric.vga_pins().clock { 1 } else { 2 });
        let before_edge = fabric.vga_pins();
        fabric.run_for(1);
        let sampled = fabric.vga_pins();
        assert!(!before_edge.clock && sampled.clock);
        assert_eq!(
            VgaPins {
                clock: true,
                ..before_edge
            },
            sampled
        );
        pins.push(sampled);
    }

    let [hsync, hsync_end] = [false, true].map(|level| edges(&pins, |pins| pins.hsync_n, level));
    let [vsync, vsync_end] = [false, true].map(|level| edges(&pins, |pins| pins.vsync_n, level));
    let [shown, blanked] = [true, false].map(|level| edges(&pins, |pins| pins.blank_n, level));
    let next = |edges: &[usize], pixel| *edges.iter().find(|&&edge| edge > pixel).unwrap();

    assert!(hsync.windows(2).all(|pair| pair[1] - pair[0] == LINE));
    assert_eq!(vsync[1] - vsync[0], 525 * LINE);
    assert_eq!(next(&vsync_end, vsync[0]) - vsync[0], 2 * LINE);
    assert!(hsync.contains(&vsync[0]));
    let refresh_hz = CLOCK_HZ as f64 / 2.0 / (vsync[1] - vsync[0]) as f64;
    assert!((59.5..60.5).contains(&refresh_hz));

    let frame = vsync[0]..vsync[1];
    let lines: Vec<_> = shown.iter().filter(|start| frame.contains(start)).collect();
    assert_eq!(lines.len(), 480);
    assert_eq!(lines[0] - vsync[0], (2 + 33) * LINE + 96 + 48);
    for &start in lines {
        assert_eq!(next(&blanked, start) - start, 640);
        assert_eq!(next(&hsync, start) - start, 640 + 16);
        assert_eq!(next(&hsync_end, start) - start, 640 + 16 + 96);
    }
}

#[test]
fn a_byte_of_video_ram_is_the_pixel_at_its_offset() {
    let mut fabric = black_and_white();
    fabric.write(Bridge::Main, 640 * 7 + 33, 1, 1).unwrap();
    assert_eq!(pixels_of(&fabric.picture(), WHITE), [(33, 7)]);
}

#[test]
fn cells_are_narrower_than_high_odd_columns_sit_a_pixel_lower_and_only_ice_shows() {
    let mut fabric = black_and_white();
    fabric.set(register!(video, display), Display::MODE::Cells.value);
    let ice = (Cell::ICE::SET + Cell::VALUE.val(1)).value;
    fabric.set_words(Bridge::Main, 4 * (320 * 99 + 160), [ice, ice, 1]);
    let even = [(320, 198), (321, 198), (320, 199), (321, 199)];
    let odd = [(322, 199), (323, 199), (322, 200), (323, 200)];
    assert_eq!(pixels_of(&fabric.picture(), WHITE), [even, odd].concat());

    fabric.set_words(Bridge::Main, 0, [ice; 320]);
    let width = pixels_of(&fabric.picture(), WHITE)
        .iter()
        .filter(|&&(_, y)| y == 1)
        .count();
    assert_eq!(width, (320.0 * 3_f64.sqrt()).round() as usize);
}

#[test]
fn the_page_flips_only_as_blanking_starts() {
    let mut fabric = Fabric::new(false);
    fabric.set(register!(video, display), Display::MODE::Direct.value);
    fabric.set_words(Bridge::Main, 0, [0xf800]);
    fabric.set_words(Bridge::Main, video::PAGE_BYTES as u32, [0x07ff]);
    fabric.set(register!(video, page), 1);

    fabric.run_for(fabric.next_frame() - 1 - fabric.clock());
    assert_eq!(fabric.picture().pixel(1, 1), [0xff, 0, 0]);
    fabric.run_for(1);
    assert_eq!(fabric.picture().pixel(1, 1), [0, 0xff, 0xff]);
    let status = Status::PAGE::SET + Status::BLANKING::SET + Status::LINE.val(480);
    assert_eq!(fabric.get(register!(video, status)), status.value);
}

#[test]
fn overlays_dim_and_cover_the_picture_without_changing_video_ram() {
    let mut fabric = Fabric::new(false);
    fabric.set(register!(video, palette), 0x80_c0fc);
    let text = [b' ', b'|'].map(|code| Character::CODE.val(code.into()).value);
    fabric.set_words(Bridge::Lightweight, register!(video, text) + 4 * 81, text);
    place_cursor(&mut fabric, 300, 200);
    let both = Overlays::TEXT::SET + Overlays::CURSOR::SET;
    fabric.set(register!(video, overlays), both.value);

    let picture = fabric.picture();
    assert_eq!(picture.pixel(7, 16), [0x80, 0xc0, 0xfc]);
    assert_eq!(picture.pixel(8, 16), [0x20, 0x30, 0x3f]);
    assert_eq!(picture.pixel(19, 24), [0xf4, 0xf8, 0xff]);
    assert_eq!(pixels_of(&picture, BLACK)[0], (300, 200));
    assert_eq!(pixels_of(&picture, WHITE)[0], (301, 202));
    assert!(fabric.video_ram() == [0; video::RAM_BYTES]);
}

#[test]
fn the_font_has_a_distinct_glyph_for_every_character_it_names() {
    let characters = (' '..='~').chain("αβγ°·←→█░µ↑↓─│╭╮╰╯".chars());
    let mut fabric = Fabric::new(false);
    fabric.set(register!(video, overlays), Overlays::TEXT::SET.value);
    let mut seen = Vec::new();
    for character in characters {
        fabric.set(
            register!(video, text),
            video::glyph(character).unwrap().into(),
        );
        let picture = fabric.picture();
        let glyph: Vec<_> = (0..8 * 16).map(|n| picture.pixel(n % 8, n / 8)).collect();
        assert!(!seen.contains(&glyph), "{character} looks like another");
        seen.push(glyph);
    }
}

//! What the monitor shows.

use std::collections::BTreeSet;

use bytemuck::Zeroable;
use frazil::Session;
use frazil_formats::colors::{self, COLORS};
use frazil_models::snow::picture::{Camera, Lens, NIGHT, Relief, Shading, Sight, ink, lit};
use frazil_models::snow::{Cell, Lattice, Tag};

use super::{appearance, ice};
use crate::helpers::{Console, paused, paused_with_card};

const BARE: &str = "set hud off\nset cursor off";

/// The pixels that differ from the sky, of which the middle of the left edge is part.
fn lit_pixels(session: &mut Session) -> BTreeSet<(usize, usize)> {
    let picture = session.picture().unwrap();
    let pixels = (0..640).flat_map(|x| (0..480).map(move |y| (x, y)));
    let lit = pixels.filter(|&(x, y)| picture.pixel(x, y) != picture.pixel(0, 240));
    lit.collect()
}

#[test]
fn both_engines_show_a_regular_hexagon_until_it_is_cleared() {
    let mut session = paused("snow");
    for setup in ["set view light", "set view age", "set engine fpga"] {
        session.ok(&format!("reset\n{BARE}\npreset hexagon\n{setup}\nstep 60"));
        let lit = lit_pixels(&mut session);
        for side in 0..6 {
            let (down, across) = f64::from(60 * side).to_radians().sin_cos();
            let out =
                |&(x, y): &(usize, usize)| (x as f64 - 320.5) * across + (y as f64 - 240.5) * down;
            let reach = lit.iter().map(out).fold(0.0, f64::max);
            assert!(
                (reach - 60.5 * 3_f64.sqrt()).abs() < 1.6,
                "{setup}: {reach}"
            );
        }
        session.ok("clear");
        assert!(lit_pixels(&mut session).is_empty(), "{setup}");
    }
}

#[test]
fn a_seed_shows_at_its_pixel() {
    let mut session = paused("snow");
    for setup in [
        "",
        "set engine fpga",
        "set lattice square",
        "zoom 9 100 100",
        "set grid large\nclear\nzoom 0.5\npan 77 -30",
    ] {
        session.ok(&format!("reset\n{BARE}\nclear\n{setup}"));
        let pixels = [(45, 1), (595, 478), (333, 121), (190, 402)];
        for (x, y) in pixels {
            session.ok(&format!("seed {x} {y}"));
        }
        let lit = lit_pixels(&mut session);
        assert!(pixels.iter().all(|pixel| lit.contains(pixel)), "{setup}");
        assert_eq!(ice(&mut session).len(), 4, "{setup}");
    }
}

#[test]
fn a_picture_that_grew_and_moved_is_the_one_drawn_at_once() {
    let mut session = paused_with_card("snow");
    for setup in [
        "set draw gpu",
        "set draw cpu\nset view age",
        "set grid large\npreset fern\nset rho 0.9",
        "set grid single\nset view vapour",
    ] {
        session.ok(&format!("reset\npreset ribs\n{setup}"));
        session.ok("step 30\nzoom 3 250 200\nstep 9\nstep\npan 40 -25\nset light 80\nstep 3");
        session.ok("zoom 0.1\nset color gold\nstep 12\nstep\nsave a");
        let grown = appearance(&mut session);
        session.ok("load a");
        assert!(appearance(&mut session) == grown, "{setup}");
    }
}

#[test]
fn the_light_turns_and_the_vapour_is_darkest_beside_the_ice() {
    let mut session = paused("snow");
    session.ok(&format!("{BARE}\npreset hexagon\nset beta 0.5\nstep 40"));
    let mut brightness = |line: &str, columns: [usize; 2]| {
        session.ok(line);
        let picture = session.picture().unwrap();
        columns.map(|x| {
            (x..x + 8)
                .map(|x| u32::from(picture.pixel(x, 240)[2]))
                .sum::<u32>()
        })
    };
    let [left, right] = brightness("set light 270", [280, 352]);
    assert!(left > right);
    let [left, right] = brightness("set light 90", [280, 352]);
    assert!(left < right);
    let [near, far] = brightness(
        "reset\npreset dendrite\nset view vapour\nstep 400",
        [345, 500],
    );
    assert!(near < far * 3 / 4, "{near} {far}");
}

#[test]
fn ice_keeps_its_color_and_dims_with_age() {
    let mut session = paused("snow");
    session.ok(&format!(
        "{BARE}\nset view age\nclear\npreset hexagon\nset color red\nseed 320 240\nstep"
    ));
    let young = session.picture().unwrap().pixel(320, 240);
    session.ok("step 9\nset color #00ff00\nstep 5");
    let picture = session.picture().unwrap();
    let [old, new] = [240, 210].map(|y| picture.pixel(320, y));
    assert!(old[0] > 2 * old[1] && old[0] < young[0], "{old:?}");
    assert!(new[1] / 2 > new[0], "{new:?}");

    session.ok("set view light");
    let picture = session.picture().unwrap();
    let [old, new] = [230, 215].map(|y| picture.pixel(326, y));
    assert!(
        old[0] > 2 * old[1] && new[1] / 2 > new[0],
        "{old:?} {new:?}"
    );
}

#[test]
fn the_palette_holds_fifteen_colors_between_clears() {
    let mut session = paused("snow");
    session.ok("clear");
    for index in 1..=15 {
        session.ok(&format!("set color #ff00{index:02x}\nplant {index}0 9"));
    }
    assert!(session.refused("set color gold").contains("15 colors"));
    assert_eq!(session.value("get color", "color"), "#ff000f");
    session.ok("set color #ff0001\nclear\nset color gold");
}

/// The host's lens is the portable one, and the board's is in NEON.
#[test]
fn the_board_draws_what_the_host_draws_from_its_dump() {
    let mut session = paused("snow");
    session.ok(&format!(
        "{BARE}\npreset ribs\nplant 0 0\nplant 319 239\nstep 12\nset color gold\nstep 8"
    ));
    let mut memory = vec![0; Relief::words(320, 240)];
    let mut relief = Relief::new(&mut memory, 320, 240);
    let colors = [COLORS[0].1, colors::parse("gold").unwrap()];
    for row in session.ok("dump relief").lines().skip(1) {
        let (numbers, color) = row.rsplit_once(',').unwrap();
        let numbers = Vec::from_iter(numbers.split(',').map(|it| it.parse().unwrap()));
        let ink = ink(usize::from(colors::parse(color) == Some(colors[1])), 0);
        relief.set(
            Cell::new(numbers[0], numbers[1]),
            Tag::new(ink, numbers[2] as u16),
        );
    }
    let shading = Shading::lit(315.0, 2, 255);
    relief.shade(shading, false, drop);
    let mut palette = [NIGHT; 256];
    for (ramp, color) in colors.into_iter().enumerate() {
        shading
            .entries(ramp)
            .for_each(|(entry, tone)| palette[usize::from(entry)] = lit(color, tone));
    }
    let (mut camera, mut lens) = (
        Camera::new(Lattice::Hex, Cell::CENTRE, [321.0, 241.0], 2.0),
        Lens::zeroed(),
    );
    for factor in [1.0, 1.125, 4.0] {
        session.ok(&format!("zoom {factor} 300 220"));
        camera.zoom_about([300, 220], camera.zoom() * factor);
        let picture = session.picture().unwrap();
        for y in 0..480 {
            let mut row = [0; 640];
            lens.draw(
                &Sight::new(&relief, &camera, shading, y as i32),
                0,
                row.as_chunks_mut().0,
            );
            for (x, entry) in row.into_iter().enumerate() {
                let [_, rgb @ ..] = palette[usize::from(entry)].to_be_bytes();
                assert_eq!(picture.pixel(x, y), rgb, "{x}, {y} at {factor}");
            }
        }
    }
}

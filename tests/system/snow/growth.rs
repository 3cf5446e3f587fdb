//! The models, as the firmware runs them.

use std::time::Duration;

use frazil::{Options, Session};
use frazil_board::{Defect, Fpga};
use frazil_models::snow::{Cell, Lattice, ONE, Plain, State, Weather};

use super::{assert_twelvefold, ice};
use crate::helpers::{Console, paused};

fn weather(alpha: f64, beta: f64, gamma: f64) -> String {
    format!("set alpha {alpha}\nset beta {beta}\nset gamma {gamma}")
}

/// What `hash` must print for `model`.
fn hash_of(model: &Plain) -> String {
    let bytes = Vec::from_iter(Cell::all().flat_map(|cell| model[cell].s().to_le_bytes()));
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    format!("{:08x}\n", crc.checksum(&bytes))
}

#[test]
fn the_reference_flakes_have_their_known_sizes() {
    let mut session = paused("snow");
    assert_eq!(session.ok("step 800\ndump").lines().count(), 1 + 1513);
    assert_eq!(session.ok("step 841\ndump").lines().count(), 1 + 5299);
    for (alpha, beta, gamma, steps, count) in [
        (1.0, 0.35, 0.001, 1000, 1261),
        (1.0, 0.8, 0.01, 100, 4111),
        (2.003, 0.3, 0.0001, 1000, 1351),
        (1.0, 0.0, 1.0, 80, 19441),
    ] {
        let weather = weather(alpha, beta, gamma);
        session.ok(&format!("reset\n{weather}\nstep {steps}"));
        let flake = ice(&mut session);
        assert_eq!(flake.len(), count, "{weather}");
        assert_twelvefold(&flake);
        assert_eq!(session.value("status", "ice"), count.to_string());
    }
}

#[test]
fn reiters_presets_reach_80_cells_at_the_known_step_and_size() {
    // The two slow forms are left to the models' tests, with only their settings checked here.
    let mut session = paused("snow");
    for (preset, beta, gamma) in [("dendrite", "0.35", "0"), ("star", "0.4", "0.001")] {
        let settings = session.ok(&format!("preset {preset}\nget beta\nget gamma"));
        assert_eq!(settings, format!("beta={beta}\ngamma={gamma}\n"));
    }
    for (preset, steps, count) in [
        ("hexagon", 80, "19441"),
        ("lace", 80, "11857"),
        ("petals", 159, "5863"),
        ("ribs", 159, "11887"),
    ] {
        session.ok(&format!("reset\npreset {preset}\nset radius 100"));
        session.ok(&format!("step {steps}"));
        assert_eq!(session.value("status", "ice"), count, "{preset}");
        let picture = session.picture().unwrap();
        let is_lit = |cells: usize| picture.pixel(320, 240 - 2 * cells) != picture.pixel(0, 240);
        assert!(is_lit(80) && !is_lit(82), "{preset}");
        assert_eq!(session.value("status", "radius"), "80", "{preset}");
    }
}

#[test]
fn symmetry_is_exact_on_both_engines_where_diffusion_overshoots() {
    let mut session = paused("snow");
    let [arm, fpga] = ["cpu", "fpga"].map(|engine| {
        let weather = weather(2.6, 0.6, 0.001);
        session.ok(&format!("reset\nset engine {engine}\n{weather}\nstep 60"));
        ice(&mut session)
    });
    assert!(arm.len() > 200 && arm == fpga);
    assert_twelvefold(&arm);
}

#[test]
fn every_bit_matches_the_plain_model_under_changing_weather() {
    let mut session = paused("snow");
    for (name, lattice) in [("hex", Lattice::Hex), ("square", Lattice::Square)] {
        session.ok(&format!("clear all\nset beta 0\nset lattice {name}"));
        let (mut model, mut old_beta) = (Plain::new(0), 0);
        for (col, row) in [(0, 0), (319, 239), (161, 59), (160, 120), (50, 239)] {
            session.ok(&format!("plant {col} {row}"));
            model[Cell::new(col, row)] = State::ice(0);
        }
        for (alpha, beta, gamma, radius) in [
            (1.0, 0.7, 0.02, 0),
            (2.6, 0.9, 0.001, 0),
            (2.0, 0.3, 0.3, 70),
        ] {
            let settings = weather(alpha, beta, gamma);
            session.ok(&format!("{settings}\nset radius {radius}\nstep 15"));
            let weather = Weather {
                radius,
                ..Weather::new(lattice, alpha, beta, gamma)
            };
            model.shift(weather.beta as i32 - old_beta);
            old_beta = weather.beta as i32;
            for _ in 0..15 {
                model.step(&weather, 0);
            }
            assert_eq!(session.ok("hash"), hash_of(&model), "{name}\n{settings}");
        }
        let expected = Cell::all().filter(|&cell| model[cell].is_ice());
        assert!(ice(&mut session).into_iter().eq(expected));
    }
}

#[test]
fn dump_field_lists_the_water_of_every_other_cell() {
    let mut session = paused("snow");
    // A nearly full plate keeps the table short: the console carries only 11,520 bytes a second.
    session.ok("set beta 0.25\nset gamma 0.75\nstep 190");
    let mut model = Plain::new(ONE / 4);
    model[Cell::CENTRE] = State::ice(0);
    for _ in 0..190 {
        model.step(&Weather::new(Lattice::Hex, 1.0, 0.25, 0.75), 0);
    }
    let dump = session.ok("dump field");
    let mut rows = dump.lines();
    assert_eq!(rows.next(), Some("col,row,s"));
    for cell in Cell::all().filter(|&cell| !model[cell].is_ice()) {
        let (place, s) = rows.next().unwrap().rsplit_once(',').unwrap();
        assert_eq!(place, format!("{},{}", cell.col, cell.row));
        let exact = f64::from(model[cell].s()) / f64::from(ONE);
        assert!(s.len() == 6 && (s.parse::<f64>().unwrap() - exact).abs() <= 0.5001e-4);
    }
    assert!(rows.next().is_none() && dump.lines().count() > 100);
}

#[test]
fn a_click_and_a_seed_at_one_pixel_give_one_hash() {
    let mut session = paused("snow");
    let seeded = session.ok("clear\nseed 202 200\nstep 20\nhash");
    assert_eq!(
        session.ok("clear\n@click 202 200\ndump"),
        "col,row\n92,100\n"
    );
    assert_eq!(session.ok("step 20\nhash"), seeded);
}

#[test]
fn neither_an_interrupt_storm_nor_a_blank_fpga_changes_the_hash() {
    const SCRIPT: &str = "pause\nreset\npreset ribs\nseed 40 40\nseed 600 400\nstep 40\nhash";
    let mut session = paused("snow");
    let calm = session.ok(SCRIPT);
    let period = Duration::from_micros(7);
    session.board().inject(Defect::InterruptStorm { period });
    assert_eq!(session.ok(SCRIPT), calm);

    let mut options = Options::default();
    options.board.fpga = Fpga::Blank;
    let mut blank = Session::boot(options).unwrap();
    assert!(blank.refused("set engine fpga").contains("blank"));
    assert_eq!(blank.ok(SCRIPT), calm);
}

#[test]
fn refused_settings_say_what_is_accepted_and_change_nothing() {
    let mut session = paused("snow");
    session.ok("set lattice square\nstep 30");
    let before = session.ok("get\nhash");
    for (line, accepted) in [
        ("set alpha 99", "0 to 2.6"),
        ("set beta 1", "0 to 0.99"),
        ("seed 900 -1", "0 to 639"),
        ("plant 320 0", "0 to 319"),
        ("set grid large", "lattice hex"),
        ("set engine fpga", "lattice hex"),
        ("set model gravner", "lattice hex"),
        ("dump mass", "model gravner"),
    ] {
        assert!(session.refused(line).contains(accepted), "{line}");
    }
    assert_eq!(session.ok("get\nhash"), before);
}

#[test]
fn a_story_is_its_changes_of_weather_made_by_hand() {
    let mut session = paused("snow");
    let by_hand = "preset lace\nstep 22\nset beta 0.35\nset gamma 0.0003\nstep 8\nhash\nget beta";
    let expected = session.ok(by_hand);
    assert_eq!(
        session.ok("reset\npreset fall\nstep 30\nhash\nget beta"),
        expected
    );
    assert_eq!(
        session.ok("clear\nseed 320 240\nstep 30\nhash\nget beta"),
        expected
    );
}

#[test]
fn every_preset_applies_after_any_other() {
    let mut session = paused("snow");
    let list = session.ok("preset");
    for line in list.lines().chain(list.lines().take(1)) {
        let (name, _) = line.split_once(':').unwrap();
        session.ok(&format!("preset {name}\nstep"));
    }
    assert_eq!(session.value("get model", "model"), "reiter");
}

#[test]
fn dump_growth_is_a_bounded_history_that_ends_at_the_present() {
    let mut session = paused("snow");
    // The hexagon gains a ring in every step.
    let dump = session.ok("set grid single\npreset hexagon\nstep 301\ndump growth");
    let (header, rows) = dump.split_once('\n').unwrap();
    assert_eq!(header, "step,radius,ice,mass");
    let steps = Vec::from_iter(rows.lines().map(|row| {
        let step: u32 = row.split(',').next().unwrap().parse().unwrap();
        let ice = 1 + 3 * step * (step + 1);
        assert_eq!(row, format!("{step},{step},{ice},{ice}.0000"));
        step
    }));
    assert!((34..=69).contains(&steps.len()) && steps.is_sorted_by(|a, b| a < b));
    assert_eq!((steps[0], steps[steps.len() - 1]), (0, 301));

    let dump = session.ok("reset\npreset fern\nstep 200\ndump growth");
    let present = ["step", "radius", "ice", "crystal"].map(|name| session.value("status", name));
    assert_eq!(dump.lines().last().unwrap(), present.join(","));
    let [ice, crystal] = [2, 3].map(|index| present[index].parse::<f64>().unwrap());
    assert!(crystal != ice && (0.5..2.0).contains(&(crystal / ice)));
}

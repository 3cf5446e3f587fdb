//! Scene launch: flights, aiming, the picture, and the board's switches and keys.

use std::collections::BTreeSet;

use frazil::Session;
use frazil_fabric::Picture;
use frazil_models::launch::fixed::{POSITION_BITS, VELOCITY_BITS};
use frazil_models::launch::{Forces, Packet, Pair, Pass, Scatter, Solver};

use crate::helpers::{Console, paused, paused_with_card};

/// A row of `dump`.
#[derive(Debug)]
struct Row {
    id: usize,
    position: Pair<f64>,
    velocity: Pair<f64>,
}

fn dump(session: &mut Session) -> Vec<Row> {
    let csv = session.ok("dump");
    let rows = csv.strip_prefix("id,x,y,vx,vy\n").unwrap().lines();
    rows.map(|row| {
        let fields = Vec::from_iter(row.split(',').map(|field| field.parse::<f64>().unwrap()));
        Row {
            id: fields[0] as usize,
            position: Pair::new(fields[1], fields[2]),
            velocity: Pair::new(fields[3], fields[4]),
        }
    })
    .collect()
}

fn alive(session: &mut Session) -> usize {
    session.value("status", "alive").parse().unwrap()
}

fn on_black() -> Session {
    let mut session = paused("launch");
    session.ok("set scenery off");
    session
}

/// The picture, overlays aside.
fn bare(session: &mut Session) -> Picture {
    session.ok("set hud off\nset cursor off");
    session.picture().unwrap()
}

fn pixels() -> impl Iterator<Item = (usize, usize)> {
    (0..480).flat_map(|y| (0..640).map(move |x| (x, y)))
}

/// The pixels that are not black.
fn lit(session: &mut Session) -> Vec<(usize, usize)> {
    let picture = bare(session);
    Vec::from_iter(pixels().filter(|&(x, y)| picture.pixel(x, y) != [0; 3]))
}

fn differences(one: &Picture, other: &Picture) -> Vec<(usize, usize)> {
    Vec::from_iter(pixels().filter(|&(x, y)| one.pixel(x, y) != other.pixel(x, y)))
}

fn figure(session: &mut Session, name: &str) -> f64 {
    session.value("status", name).parse().unwrap()
}

#[test]
fn the_default_flight_follows_float64_and_leaves_an_empty_screen() {
    let mut session = on_black();
    for (drag, stages) in [(0.0, [45, 44]), (0.13, [25, 25])] {
        session.ok(&format!("clear\nset drag {drag}\nlaunch"));
        let mut exact = Vec::from_iter((0..256).map(|index| {
            let spread = f64::from(index) / 256.0;
            (Pair::new(0.0, 0.0), Pair::new(4.6 + spread, 8.9 + spread))
        }));
        for steps in stages {
            session.ok(&format!("step {steps}"));
            let rows = dump(&mut session);
            assert_eq!(rows.len(), 256);
            for (row, (position, velocity)) in rows.iter().zip(&mut exact) {
                for _ in 0..steps {
                    *position = position.zip(*velocity, |a, b| a + b);
                    *velocity = velocity.map(|v| v - drag * v);
                    velocity.y -= 0.2;
                }
                assert!(
                    row.position.zip(*position, |a, b| a - b).length() < 0.5,
                    "{row:?}"
                );
            }
        }
        assert!(!lit(&mut session).is_empty());
        session.ok("step 20");
        assert_eq!((alive(&mut session), lit(&mut session)), (0, vec![]));
    }
}

#[test]
fn packets_in_flight_together_match_the_model_under_changing_forces() {
    let mut session = on_black();
    session.ok(
        "set rng 9\nset count 40\nset origin-x 300\nset origin-y 200\nset vx -1\n\
                set vy 2\nset spread-x 3\nset random-y 2\nset random-x 0.5\nset scatter round",
    );
    let packet = Packet {
        count: 40,
        origin: Pair::new(300.0, 200.0).to_fixed(POSITION_BITS),
        line: Pair::default(),
        velocity: Pair::new(-1.0, 2.0).to_fixed(VELOCITY_BITS),
        fan: Packet::fan(Pair::new(3.0, 1.0), 40),
        random: Pair::new(0.5, 2.0).to_fixed(VELOCITY_BITS),
        scatter: Scatter::Round,
    };
    let mut model = Box::new(Solver::new(9));
    for (wind, gravity, drag) in [(0.0, -0.2, 0.0), (0.3, 2.0, 0.5), (-0.1, -0.7, 0.01)] {
        session.ok(&format!(
            "launch\nset wind {wind}\nset gravity {gravity}\nset drag {drag}\nstep 9"
        ));
        model.run(&Pass {
            packet,
            ..Pass::default()
        });
        for _ in 0..9 {
            let forces = Some(Forces::new(wind, gravity, drag));
            model.run(&Pass {
                forces,
                ..Pass::default()
            });
        }
    }
    let rows = dump(&mut session);
    assert_eq!(rows.len(), 120);
    for row in rows {
        let expected = model.slots[row.id].unwrap();
        assert_eq!(row.position.to_fixed(POSITION_BITS), expected.position);
        let error = row
            .velocity
            .zip(expected.velocity.to_real(VELOCITY_BITS), |a, b| a - b);
        assert!(error.length() < 1e-4, "{row:?}");
    }
}

#[test]
fn the_scenery_is_whole_after_a_flight_a_clear_or_a_reset() {
    let mut session = paused("launch");
    let empty = bare(&mut session);
    assert!(pixels().all(|(x, y)| empty.pixel(x, y) != [0; 3]));
    let burst = "set count 4096\nset origin-x 320\nset origin-y 240\nset vx 0\nset vy 0\n\
                 set random-x 30\nset random-y 30\nset gravity -2\nlaunch\nstep 9";
    for ending in [
        "step 50",
        "launch\nstep 1\nlaunch\nstep 50",
        "set trace on\nstep 50\nset trace off",
        "clear",
        "reset",
    ] {
        session.ok(burst);
        assert!(differences(&bare(&mut session), &empty).len() > 3000);
        session.ok(ending);
        session.ok("set origin-x 0\nset origin-y 0\nset vx 4.6\nset vy 8.9");
        assert_eq!(
            differences(&bare(&mut session), &empty),
            [],
            "after {ending}"
        );
    }
}

#[test]
fn the_oldest_give_way_and_ids_count_on() {
    let mut session = on_black();
    session.ok("set gravity 0\nset spread-y 0\nset vy 0\nset count 10\nlaunch");
    // These take four of the first packet's slots, and leave through the floor.
    session.ok("set vy -1\nset count 4090\nlaunch\nstep 1\nset count 2\nlaunch");
    let ids = Vec::from_iter(dump(&mut session).iter().map(|row| row.id));
    assert_eq!(ids, [6, 7, 8, 9, 4100, 4101]);
}

#[test]
fn a_click_aims_through_its_pixel_despite_gravity_and_drag() {
    let mut session = on_black();
    session.ok("set count 1\nset trace on");
    for (drag, x, y) in [(0.0, 500, 100), (0.0, 639, 0), (0.13, 420, 300)] {
        session.ok(&format!("set drag {drag}\nclear"));
        let seeded = session.ok(&format!("seed {x} {y}\nhash"));
        assert_eq!(session.ok(&format!("clear\n@click {x} {y}\nhash")), seeded);
        session.ok("step 100");
        assert!(lit(&mut session).contains(&(x, y)), "({x}, {y})");
    }
    let before = session.ok("set drag 1\nhash");
    assert!(session.refused("seed 600 20").contains("lower drag"));
    assert_eq!(session.ok("hash"), before);
}

#[test]
fn holding_the_button_makes_a_fountain() {
    let mut session = on_black();
    session.ok("play\n@move 300 200\n@press left\n@frames 40\n@release left");
    let launched = session.value("status", "launched");
    assert!(launched.parse::<u32>().unwrap() > 256 + 20 * 32);
    assert_eq!(session.value("@frames 5\nstatus", "launched"), launched);
}

#[test]
fn the_random_spread_has_its_range_zero_mean_and_seed() {
    let mut session = on_black();
    session.ok("set count 512\n@switch 3 on\n@switch 4 on\n@switch 5 on\n@switch 6 on\nlaunch");
    let rows = dump(&mut session);
    for axis in [
        |row: &Row| row.velocity.x - 4.6,
        |row: &Row| row.velocity.y - 8.9,
    ] {
        let mut offsets = Vec::from_iter(rows.iter().map(axis));
        offsets.sort_by(f64::total_cmp);
        assert!((-1.5..-1.45).contains(&offsets[0]) && (1.45..=1.5).contains(&offsets[511]));
        let standard_error = 1.5 / (3.0 * 512_f64).sqrt();
        assert!((offsets.iter().sum::<f64>() / 512.0).abs() < 3.0 * standard_error);
    }
    let first = session.ok("hash");
    assert_eq!(session.ok("clear\nlaunch\nhash"), first);
    assert_ne!(session.ok("set rng 2\nclear\nlaunch\nhash"), first);
}

#[test]
fn each_switch_sets_its_parameter_lights_its_led_and_restores_the_default() {
    let mut session = on_black();
    let defaults = session.ok("get");
    let jobs: [&[&str]; 9] = [
        &["gravity=0.2"],
        &["drag=0.13"],
        &["spread-y=0"],
        &["spread-x=0"],
        &["random-y=1.5", "trace=on"],
        &["random-x=1.5", "trace=on"],
        &["speed=2"],
        &["speed=3"],
        &["speed=0.5"],
    ];
    for (switch, job) in (1..).zip(jobs) {
        let settings = session.ok(&format!("@switch {switch} on\nget"));
        let changed = settings
            .lines()
            .filter(|&line| !defaults.lines().any(|old| old == line));
        assert_eq!(Vec::from_iter(changed), job, "SW{switch}");
        assert_eq!(session.board().fabric().leds(), 1 << switch);
        assert_eq!(session.ok(&format!("@switch {switch} off\nget")), defaults);
    }
    let both = "@switch 5 on\n@switch 6 on\n@switch 5 off\nget trace";
    assert_eq!(session.value(both, "trace"), "on");
}

#[test]
fn a_switch_gives_back_the_user_s_own_value() {
    let mut session = paused_with_card("launch");
    let own = session.ok("preset fireworks\nset trace on\nset speed 7\nset gravity 0.3\nget");
    for switch in 1..10 {
        session.ok(&format!("@switch {switch} on\nclear\nsave on\nload on"));
        assert_eq!(
            session.ok(&format!("@switch {switch} off\nget")),
            own,
            "SW{switch}"
        );
    }
    let overruled = "@switch 1 on\nset gravity -0.5\n@switch 1 off\nget";
    assert_eq!(session.value(overruled, "gravity"), "-0.5");
    assert_eq!(session.value("@switch 1 on\nget", "gravity"), "0.5");
}

#[test]
fn the_legend_is_green_only_for_what_is_in_force() {
    let mut session = on_black();
    let mut is_green = |lines: &str| {
        session.ok(&format!("{lines}\n@frames 2"));
        let picture = session.picture().unwrap().into_rgb();
        let mut pixels = picture.chunks(3);
        pixels.any(|rgb| rgb[1] / 4 * 3 > rgb[0].max(rgb[2]))
    };
    for (switch, overruling) in [(2, "set drag 0"), (1, "set gravity -1"), (0, "play")] {
        assert!(is_green(&format!("@switch {switch} on")), "SW{switch}");
        assert!(!is_green(overruling), "{overruling}");
        // From the first launch on, only the switches that are on are listed.
        assert!(!is_green("set colors water\nlaunch"));
    }
}

#[test]
fn switches_that_are_on_apply_on_entry_and_reset() {
    let mut session = paused("snow");
    session.ok("@switch 0 on\n@switch 1 on\n@switch 7 on\n@switch 8 on\n@switch 9 on");
    for entry in ["play\nscene launch", "set gravity 1\nreset"] {
        let settings = session.ok(&format!("{entry}\nget gravity\nget speed"));
        assert_eq!(settings, "gravity=0.2\nspeed=0.0625\n");
        assert_eq!(session.value("status", "paused"), "true");
    }
}

#[test]
fn sw0_pauses_key2_steps_and_key1_wipes_and_launches() {
    let mut session = on_black();
    session.ok("play\n@switch 0 on\nclear\nset trace on\n@key 1\n@key 2\n@key 2\n@frames 3");
    assert_eq!(session.value("status", "step"), "2");
    assert_eq!(session.ok("@hex"), "hex=   256\n");

    session.ok("set count 1\nstep 110");
    assert!(lit(&mut session).len() > 5000, "trails");
    session.ok("@key 1");
    assert_eq!(lit(&mut session), [(0, 479)]);

    session.ok("@switch 0 off\n@frames 5");
    assert!(session.value("status", "step").parse::<u32>().unwrap() > 116);
    session.ok("scene snow");
    assert_eq!(session.board().fabric().hex(), [0; 6]);
}

#[test]
fn turning_trace_off_removes_the_trails_and_keeps_the_particles() {
    let mut session = on_black();
    session.ok("set count 1\nset trace on\nlaunch\nstep 10");
    assert_eq!(lit(&mut session).len(), 11);
    session.ok("set trace off");
    assert_eq!(lit(&mut session), [(46, 479 - 80)]);
}

#[test]
fn a_tail_follows_its_particle_s_path_a_step_apart() {
    let mut session = on_black();
    session.ok("set count 8\nset random-x 2\nset random-y 2\nset scatter round\nset tail 3");
    session.ok("launch\nstep 5");
    let earlier = dump(&mut session);
    session.ok("step 1");
    let later = dump(&mut session);
    assert_eq!(later.len(), 4 * 8);
    for (leader, follower) in earlier.iter().zip(&later[8..]) {
        assert_eq!(leader.position, follower.position);
    }
    assert_ne!(later[0].position, later[8].position);
}

#[test]
fn a_burst_flashes_white_takes_its_own_colour_and_fades_out() {
    let mut session = on_black();
    session.ok(
        "set hud off\nset cursor off\nset colors bursts\nset fade 20\nset count 64\n\
                set gravity 0\nset vx 0\nset vy 0\nset spread-x 0\nset spread-y 0",
    );
    let mut color_after = |lines| {
        session.ok(lines);
        session.picture().unwrap().pixel(0, 479)
    };
    assert_eq!(color_after("launch"), [255; 3]);
    let first = color_after("step 10");
    assert_eq!(color_after("step 10"), [0; 3]);
    let second = color_after("clear\nset origin-x 9\nlaunch\nset origin-x 0\nlaunch\nstep 10");
    assert!(first != second && ![first, second].contains(&[0; 3]));
}

#[test]
fn each_preset_runs_by_itself_whatever_came_before() {
    let mut session = on_black();
    for preset in ["fountain", "fireworks", "rain", "bouncing"] {
        session.ok("set scenery on");
        let after_another = session.ok(&format!("preset {preset}\nget"));
        assert_eq!(
            session.ok(&format!("reset\npreset {preset}\nget")),
            after_another
        );
        session.ok("set scenery off\nstep 30");
        assert!(lit(&mut session).len() > 300, "{preset}");
        session.ok("set hud on\nset cursor on");
    }
}

#[test]
fn a_loaded_flight_has_its_trails_and_goes_on_to_the_same_hash() {
    let mut session = paused_with_card("launch");
    session.ok("preset fireworks\nset trace on\nstep 4\nsave flight");
    let picture = session.picture().unwrap();
    let uninterrupted = session.ok("step 20\nhash");
    session.ok("scene snow\nload flight");
    assert!(session.picture().unwrap() == picture);
    assert_eq!(session.ok("step 20\nhash"), uninterrupted);
}

#[test]
fn a_flight_above_the_screen_comes_back_and_is_measured_beside_the_formulas() {
    let mut session = paused_with_card("launch");
    session.ok("set count 1\nset vx 3\nset vy 15\nlaunch\nstep 75");
    assert!((dump(&mut session)[0].position.y - 570.0).abs() < 0.1);
    assert!(session.board().fabric().text().contains(" 569 "));
    assert_eq!(session.value("status", "range"), "none");

    session.ok("save aloft\nscene snow\nload aloft\nstep 80");
    assert_eq!(alive(&mut session), 0);
    for (name, flown, formula) in [
        ("range", 453.0, 450.0),
        ("apex", 570.0, 562.5),
        ("time", 151.0, 150.0),
    ] {
        let found = [name, &format!("vacuum_{name}")].map(|name| figure(&mut session, name));
        assert!(
            (found[0] - flown).abs() < 0.1 && (found[1] - formula).abs() < 0.1,
            "{found:?}"
        );
    }
    let text = session.board().fabric().text();
    assert!(text.contains("flight    453.0   570.0   151.0"), "{text}");
    assert!(text.contains("vacuum    450.0   562.5   150.0"), "{text}");

    session.ok("set drag 0.01\nlaunch\nstep 130");
    assert!(figure(&mut session, "range") < 0.6 * figure(&mut session, "vacuum_range"));
}

#[test]
fn bouncing_particles_match_the_model_until_they_come_to_rest() {
    let mut session = paused("launch");
    session.ok("set count 20\nset vx 2\nset vy 3\nset bounce 0.7\nlaunch");
    let packet = Packet {
        count: 20,
        velocity: Pair::new(2.0, 3.0).to_fixed(VELOCITY_BITS),
        fan: Packet::fan(Pair::new(1.0, 1.0), 20),
        ..Packet::default()
    };
    let (mut model, mut pass) = (Box::new(Solver::new(1)), Pass::default());
    model.run(&Pass { packet, ..pass });
    pass.forces = Some(Forces::new(0.0, -0.2, 0.0).with_bounce(0.7));
    for expected_alive in [20, 20, 0] {
        session.ok("step 45");
        (0..45).for_each(|_| _ = model.run(&pass));
        let rows = dump(&mut session);
        assert_eq!(rows.len(), expected_alive);
        for row in rows {
            assert_eq!(
                row.position.to_fixed(POSITION_BITS),
                model.slots[row.id].unwrap().position
            );
        }
    }
    assert!(
        (figure(&mut session, "time") - 31.0).abs() < 0.1,
        "to the first bounce"
    );
}

#[test]
fn a_trail_keeps_its_colour_when_its_slot_is_used_again() {
    let mut session = on_black();
    session.ok(
        "set colors bursts\nset trace on\nset vy 2\nset count 1\nlaunch\nstep 3\nlaunch\nstep 1",
    );
    // The second packet shares the first one's group of slots, and follows in its tracks.
    session.ok("set origin-x 100\nlaunch\nstep 25");
    let (trails, before) = (lit(&mut session), bare(&mut session));
    let colors = BTreeSet::from_iter(trails.iter().map(|&(x, y)| before.pixel(x, y)));
    assert_eq!(colors.len(), 2);

    session
        .ok("set origin-x 400\nset count 4096\nlaunch\nstep 2\nset colors water\nlaunch\nstep 2");
    let after = bare(&mut session);
    assert!(
        trails
            .iter()
            .all(|&(x, y)| after.pixel(x, y) == before.pixel(x, y))
    );
}

#[test]
fn the_text_keeps_clear_of_the_arcs() {
    let mut session = on_black();
    session.ok("set cursor off\nset count 16\nset trace on");
    for (vx, vy) in [(1.5, 13.0), (3.0, 15.0), (4.6, 8.9)] {
        session.ok(&format!(
            "clear\nset hud on\nset vx {vx}\nset vy {vy}\nlaunch\nstep 165"
        ));
        let text = session.board().fabric().text();
        assert!(text.contains("vacuum"), "{text}");
        let with_text = session.picture().unwrap();
        let (arcs, without) = (lit(&mut session), bare(&mut session));
        // The top rows are the stage's.
        let mut below = arcs.into_iter().filter(|&(x, y)| y >= 32 || x < 480);
        assert!(
            below.all(|(x, y)| with_text.pixel(x, y) == without.pixel(x, y)),
            "{text}"
        );
    }
}

#[test]
fn the_launcher_stands_at_the_origin_and_points_where_it_last_fired() {
    const BRASS: [u8; 3] = [0xf0, 0xb8, 0x48];
    let mut session = paused("launch");
    session.ok("set origin-x 300\nset origin-y 200\nset gravity 0\nset vx 5\nset vy 0");
    let muzzles = |session: &mut Session| {
        let picture = bare(session);
        [(336, 279), (300, 243)].map(|(x, y)| picture.pixel(x, y) == BRASS)
    };
    assert_eq!(muzzles(&mut session), [true, false]);
    session.ok("seed 300 20");
    assert_eq!(muzzles(&mut session), [false, true]);
}

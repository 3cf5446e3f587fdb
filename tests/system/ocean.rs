//! Scene `ocean`.

use std::f64::consts::TAU;

use frazil::Session;
use frazil_board::Card;
use frazil_card::Image;
use frazil_models::ocean::assets::{Skybox, file};
use frazil_models::ocean::school::{School, Surroundings, Urges};
use frazil_models::ocean::{Camera, Sea, waves};
use frazil_registers::video::PAGE_BYTES;

use crate::helpers::{Console, boot, paused, paused_with_card};

fn rows(table: &str) -> Vec<Vec<f64>> {
    let numbers = |line: &str| {
        line.split(',')
            .map(|field| field.parse().unwrap())
            .collect()
    };
    table.lines().skip(1).map(numbers).collect()
}

fn camera(session: &mut Session) -> [f64; 5] {
    ["x", "y", "z", "yaw", "pitch"].map(|part| {
        session
            .value("status", &format!("camera_{part}"))
            .parse()
            .unwrap()
    })
}

fn assert_near<const N: usize>(actual: &[f64], expected: [f64; N]) {
    let is_near = actual
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(
        is_near && actual.len() == N,
        "{actual:?} is not {expected:?}"
    );
}

#[test]
fn a_probe_follows_the_waves_that_were_added() {
    let mut session = paused("ocean");
    let flat = session.ok("set fish 0\nwave clear\nprobe 3 -4");
    assert_eq!(flat, "x,y,z\n3.0000,0.0000,-4.0000\n");
    let probed = session.ok("wave add 20 0.5 0\nwave add 8 0.1 90\nstep 90\nprobe 3 -4");
    let psi = |length: f64, along: f64| TAU / length * along - (9.81 * TAU / length).sqrt() * 1.5;
    let (first, second) = (psi(20.0, 3.0), psi(8.0, -4.0));
    let height = 0.5 * first.cos() + 0.1 * second.cos();
    assert_near(
        &rows(&probed)[0],
        [3.0 - 0.5 * first.sin(), height, -4.0 - 0.1 * second.sin()],
    );
    assert_eq!(session.ok("get sea"), "sea=custom\n");
    assert_eq!(
        rows(&session.ok("clear\ndump waves")),
        [[20.0, 0.5, 0.0], [8.0, 0.1, 90.0]]
    );
    assert_eq!(session.value("preset storm\nstatus", "waves"), "10");
}

#[test]
fn waves_that_would_fold_get_a_warning() {
    let mut session = paused("ocean");
    session.ok("wave clear\nwave add 10 1 0");
    assert_eq!(session.notes(), [""; 0]);
    session.ok("wave add 10 0.7 30");
    let notes = session.notes();
    assert!(
        notes[0].contains("1.07") && notes[0].contains("fold"),
        "{notes:?}"
    );
}

#[test]
fn bad_commands_say_what_is_accepted_and_change_nothing() {
    let mut session = paused("ocean");
    session.ok(&"wave add 50 0.01 0\n".repeat(8));
    let before = session.ok("hash\nget");
    for (line, cause) in [
        ("wave add 50 0.01 0", "at most 16 waves"),
        ("wave add 0 1 0", "LENGTH takes a number from 0.1 to 2000"),
        ("wave add 10 1", "LENGTH AMPLITUDE DEGREES"),
        ("wave clear 3", "usage: wave clear"),
        ("probe nan 0", "X takes a number"),
        ("camera 1 2 3 4 91", "PITCH takes a number from -90 to 90"),
        ("set fish 2001", "0 to 2000"),
    ] {
        let message = session.refused(line);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert_eq!(session.ok("hash\nget"), before);
}

#[test]
fn the_fish_on_the_board_are_those_of_the_model_on_the_host() {
    let (sea, camera) = (Sea::new(&waves::SWELL), Camera::START);
    let around = |step| Surroundings {
        sea: &sea,
        step,
        camera: &camera,
    };
    let mut school: Box<School> = bytemuck::zeroed_box();
    school.resize(300, 7, around(0));
    (0..40).for_each(|step| school.step(Urges::USUAL, around(step)));

    let dumped = paused("ocean").ok("set tour off\nset rng 7\nstep 40\ndump");
    assert!(dumped.starts_with("id,x,y,z,vx,vy,vz\n"));
    assert_eq!(rows(&dumped).len(), 300);
    for ((id, fish), row) in (0..).zip(school.fish()).zip(rows(&dumped)) {
        let (p, v) = (fish.position, fish.velocity);
        assert_near(
            &row,
            [id as f32, p.x, p.y, p.z, v.x, v.y, v.z].map(f64::from),
        );
    }
}

#[test]
fn the_mouse_looks_and_its_buttons_and_the_keys_move() {
    let mut session = paused("ocean");
    session.ok("set fish 0\ncamera 1 50 3 0 60\n@nudge 200 -100\n@frames 8");
    assert_near(&camera(&mut session), [1.0, 50.0, 3.0, 30.0, 75.0]);
    for (input, [x, y, z]) in [
        ("@press left\n@release left", [0.0, 0.0, 0.5]),
        ("seed 5 5", [0.0, 0.0, 0.5]),
        ("@press right\n@release right", [0.0, 0.0, -0.5]),
        ("@key 0", [-0.5, 0.0, 0.0]),
        ("@key 1", [0.0, 0.5, 0.0]),
        ("@key 2", [0.0, -0.5, 0.0]),
        ("@key 3", [0.5, 0.0, 0.0]),
    ] {
        session.ok(&format!(
            "camera 0 50 0 90 0\nset tour on\n{input}\n@frames 4"
        ));
        assert_near(&camera(&mut session), [x, 50.0 + y, z, 90.0, 0.0]);
        assert_eq!(session.ok("get tour"), "tour=off\n", "{input}");
    }
}

#[test]
fn a_loaded_ocean_carries_on_to_the_same_hash_and_picture() {
    let mut session = paused_with_card("ocean");
    session.ok(
        "preset storm\nwave add 3 0.01 45\nset fish 120\nstep 20\n@nudge 30 0\n@frames 4\nsave sea",
    );
    let expected = (session.ok("step 20\nhash"), session.picture().unwrap());
    let hash = session.ok("scene launch\nload sea\nstep 20\nhash");
    assert_eq!(hash, expected.0);
    assert!(session.picture().unwrap().rgb() == expected.1.rgb());
}

#[test]
fn play_never_draws_into_the_page_on_the_screen() {
    let mut session = paused("ocean");
    session.ok("set hud off\nset cursor off\nset fish 0\nplay\n@frames 4");
    let board = session.board();
    let (mut shown, mut ram) = (board.fabric().picture(), board.fabric().video_ram());
    let (mut frame, mut flips, mut drawn) = (board.fabric().frames(), 0, [false; 2]);
    for _ in 0..120 {
        board.run_for(std::time::Duration::from_millis(1)).unwrap();
        let (now, ram_now) = (board.fabric().picture(), board.fabric().video_ram());
        for (page, (old, new)) in ram
            .chunks(PAGE_BYTES)
            .zip(ram_now.chunks(PAGE_BYTES))
            .enumerate()
        {
            drawn[page] |= old != new;
        }
        if now.rgb() != shown.rgb() {
            assert!(
                board.fabric().frames() > frame,
                "the picture changed within a frame"
            );
            flips += 1;
        }
        (shown, ram, frame) = (now, ram_now, board.fabric().frames());
    }
    assert!(flips >= 3 && drawn == [true; 2], "{flips} flips");
}

#[test]
fn a_picture_in_play_is_of_one_view_though_the_camera_moves_meanwhile() {
    const VIEWS: [&str; 2] = ["camera 0 -5 0 0 20", "camera 0 4 0 90 -20"];
    let mut session = paused("ocean");
    session.ok("set hud off\nset cursor off\nset speed 0.01");
    let whole = VIEWS.map(|view| {
        session.ok(view);
        session.board().fabric().picture().into_rgb()
    });
    session.ok("play");
    let mut seen = [false; 2];
    for turn in 0..24 {
        session.ok(VIEWS[turn % 2]);
        let shown = session.board().fabric().picture().into_rgb();
        let view = whole.iter().position(|picture| *picture == shown);
        seen[view.expect("the picture is of one of the views")] = true;
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn the_card_s_sky_is_used_unless_it_is_damaged() {
    let mut sky: Box<Skybox> = bytemuck::zeroed_box();
    sky.paint(|_| 0xFF_00FF);
    let mut bytes = Vec::new();
    file::encode(&*sky, &mut bytes);

    let mut session = boot();
    let mut enter_with = |bytes: &[u8]| {
        let mut image = Image::formatted();
        image.add_file("sky.asset", bytes).unwrap();
        session.board().insert_card(Card::from_image(image));
        let source = session.value("pause\nscene ocean\nstatus", "skybox");
        (
            source,
            session.picture().unwrap().pixel(100, 100),
            session.notes(),
        )
    };
    assert_eq!(
        enter_with(&bytes),
        ("card".to_owned(), [255, 0, 255], vec![])
    );
    bytes[1000] ^= 1;
    let (source, [red, green, blue], notes) = enter_with(&bytes);
    assert!(source == "built-in" && red <= green && green < blue);
    assert!(
        notes[0].contains("sky.asset: the file is damaged"),
        "{notes:?}"
    );
}

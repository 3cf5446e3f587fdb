//! The three modes, as the firmware runs them.

use std::time::Duration;

use bytemuck::zeroed_box;
use frazil::{Options, Session};
use frazil_board::{Card, Defect, Fpga};
use frazil_card::Image;
use frazil_models::dla::crowd::Rules;
use frazil_models::dla::{Bounds, Cluster, Crowd, Laplace, Lean, Pixel, Single, Sticking};

use super::{aggregate, number, small_crowd, walkers};
use crate::helpers::{Console, paused};

const MODES: [&str; 3] = ["crowd", "single", "laplace"];

/// What `hash` must print for `model`, with the pen still in the centre.
fn hash_of(model: &dyn Cluster) -> String {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut digest = crc.digest();
    digest.update(bytemuck::bytes_of(&[320f32, 240.0]));
    model.save(&mut |part| digest.update(part));
    format!("{:08x}\n", digest.finalize())
}

#[test]
fn it_starts_with_one_seed_among_32_000_walkers() {
    let mut session = paused("dla");
    assert_eq!(session.ok("dump"), "x,y,shade\n320,240,15\n");
    let counts = ["stuck", "free"].map(|name| number(&mut session, name));
    assert_eq!(counts, [0.0, 32_000.0]);
}

#[test]
fn two_cores_under_an_interrupt_storm_give_the_hash_of_one_thread_on_the_host() {
    let mut crowd = zeroed_box::<Crowd>();
    crowd.clear(7);
    crowd.confine(Bounds::centred(100, 80));
    crowd.populate(1500);
    crowd.plant(Pixel::CENTRE.into()).unwrap();
    let rules = Rules {
        stride: 3.5,
        threshold: 15,
        sticking: Sticking::new(0.7),
        decay: 5,
        lean: Lean::from_degrees(20.0, 0.0),
    };
    for _ in 0..100 {
        crowd.step_split(rules, 0, |nobody, all| {
            [nobody, all].into_iter().for_each(|team| team.walk())
        });
    }

    let mut session = small_crowd();
    let period = Duration::from_micros(50);
    session.board().inject(Defect::InterruptStorm { period });
    session.ok("set stride 3.5\nset decay 5\nset bias-x 20\nset sticking 0.7");
    let before = session.board().stats().instructions[1];
    let mut grow = |rng| {
        session.ok(&format!(
            "set rng {rng}\nclear\nseed 320 240\nstep 100\nhash"
        ))
    };
    assert_ne!(grow(8), hash_of(&*crowd));
    assert_eq!(grow(7), hash_of(&*crowd));
    assert!(session.board().stats().instructions[1] - before > 200 * 750 * 20);
}

#[test]
fn single_and_laplace_give_the_same_hash_as_on_the_host() {
    let lean = Lean::from_degrees(0.0, 30.0);
    let (mut single, mut laplace) = (zeroed_box::<Single>(), zeroed_box::<Laplace>());
    for model in [&mut *single as &mut dyn Cluster, &mut *laplace] {
        model.clear(1);
        model.plant(Pixel::CENTRE.into()).unwrap();
    }
    (0..3000).for_each(|_| single.step(lean, Sticking::new(0.6)).unwrap());
    (0..300).for_each(|_| laplace.step(1.5, lean).unwrap());

    let mut session = paused("dla");
    session.ok("set bias-y 30\nset eta 1.5\nset sticking 0.6");
    assert_eq!(
        session.ok("set mode single\nstep 3000\nhash"),
        hash_of(&*single)
    );
    assert_eq!(number(&mut session, "stuck"), 3000.0);
    assert!((1.5..1.9).contains(&number(&mut session, "dimension")));
    assert_eq!(
        session.ok("set mode laplace\nstep 300\nhash"),
        hash_of(&*laplace)
    );
    assert_eq!(aggregate(&mut session).len(), 301);
}

#[test]
fn with_no_seed_nothing_sticks_in_any_mode() {
    let mut session = small_crowd();
    session.ok("set stride 16\nset threshold 1\nset bias-x -90\nset bias-y -90");
    for mode in MODES {
        let script = format!("set mode {mode}\nclear\nstep 100\ndump");
        assert_eq!(session.ok(&script), "x,y,shade\n");
    }
}

#[test]
fn a_box_drawn_with_the_mouse_keeps_its_walkers() {
    let mut session = small_crowd();
    session.ok("set walkers 400\nset threshold 120\nclear");
    session.ok("@drag 320 210 350 240\n@drag 350 240 320 270");
    session.ok("@drag 320 270 290 240\n@drag 290 240 320 210");
    let insiders = |session: &mut Session| {
        let is_inside =
            |[_, x, y]: &[f64; 3]| (x.floor() - 320.0).abs() + (y.floor() - 240.0).abs() < 30.0;
        Vec::from_iter(
            walkers(session)
                .into_iter()
                .filter(is_inside)
                .map(|[id, ..]| id),
        )
    };
    let before = insiders(&mut session);
    session.ok("set stride 16\nstep 200");
    assert!(before.len() > 50);
    assert_eq!(insiders(&mut session), before);
}

#[test]
fn cyclic_growth_keeps_its_total_and_its_seed() {
    let mut session = small_crowd();
    session.ok("set decay 3");
    for _ in 0..5 {
        session.ok("step 150");
        let [stuck, free] = ["stuck", "free"].map(|name| number(&mut session, name));
        assert!(stuck > 0.0 && stuck + free == 1500.0, "{stuck} and {free}");
    }
    let particles = aggregate(&mut session);
    assert_eq!(particles[0], [320.0, 240.0, 15.0]);
    assert!(particles[1..].is_sorted_by_key(|[.., shade]| *shade) && particles[1][2] < 15.0);
}

#[test]
fn respawn_and_a_change_of_mode_keep_the_seeds_alone() {
    let mut session = small_crowd();
    let seeds = session.ok("@click 300 220\nline 330 250 332 252\ndump");
    assert_eq!(seeds.lines().count(), 1 + 5);
    let planted = aggregate(&mut session);
    for mode in ["single", "laplace", "crowd"] {
        session.ok(&format!("step 20\nset mode {mode}"));
        assert_eq!(aggregate(&mut session), planted, "{mode}");
        session.ok("step 20");
        assert!(number(&mut session, "stuck") > 0.0);
        session.ok(if mode == "crowd" { "@key 1" } else { "respawn" });
        assert_eq!(aggregate(&mut session), planted, "{mode}");
    }
    assert_eq!(number(&mut session, "free"), 1500.0);
}

#[test]
fn a_refused_line_changes_nothing() {
    let mut session = small_crowd();
    let before = session.ok("hash");
    for (line, cause) in [
        ("line 0 0 640 0", "X2"),
        ("line 0 0 5", "Y2"),
        ("line 0 0 5 5 5", "too many words"),
        ("respawn now", "too many words"),
        ("set walkers 200001", "200000"),
        ("set bias-x 91", "90"),
        ("set sticking 0", "0.01"),
    ] {
        let message = session.refused(line);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(session.ok("hash"), before);
}

#[test]
fn play_pauses_when_a_discharge_reaches_an_edge() {
    let mut session = paused("dla");
    session.ok("set mode laplace\nclear\nseed 3 240\nset speed 20\nplay\n@frames 20");
    assert!(session.notes().concat().contains("reached an edge"));
    let particles = aggregate(&mut session);
    assert_eq!(
        particles.iter().position(|[x, ..]| *x == 0.0),
        Some(particles.len() - 1)
    );
    session.ok("seed 10 200\n@frames 3");
    assert!(number(&mut session, "stuck") > particles.len() as f64);
}

#[test]
fn lightning_strikes_down_the_screen() {
    let mut session = paused("dla");
    session.ok("preset lightning\nstep 300");
    let sites = aggregate(&mut session);
    let depth = sites.iter().fold(0.0, |most, [_, y, _]| y.max(most));
    assert!(sites.iter().all(|[x, ..]| (x - 320.0).abs() < 0.7 * depth));
}

#[test]
fn each_mode_carries_on_from_a_save_on_a_board_without_video() {
    let mut options = Options::default();
    options.board.fpga = Fpga::Blank;
    options.board.card = Some(Card::from_image(Image::formatted()));
    let mut session = Session::boot(options).unwrap();
    const LATER: &str = "step 50\nget\nhash\ndump growth";
    for mode in MODES {
        session.ok(&format!(
            "pause\nscene dla\npreset classic\nset mode {mode}"
        ));
        session.ok("set decay 9\nset pen on\nset bias-x 30\nstep 100\nsave growth");
        let expected = session.ok(LATER);
        session.ok("scene dla\nload growth");
        assert_eq!(session.ok(LATER), expected, "{mode}");
    }
}

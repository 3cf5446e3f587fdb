//! Scene fire, played through the mouse, the keys and the console.

use frazil::Session;
use frazil_models::fire::Game;
use frazil_models::launch::{Pair, Solver};
use frazil_registers::solver::OVERLAY_BIT;

use crate::helpers::{Console, paused, paused_with_card};

fn drops_shown(session: &mut Session) -> usize {
    let pixels = session.board().fabric().video_ram();
    pixels
        .iter()
        .filter(|&pixel| pixel & OVERLAY_BIT != 0)
        .count()
}

#[test]
fn the_scripted_player_wins_level_1_and_the_best_score_outlives_a_power_cut() {
    let mut session = paused_with_card("fire");
    assert!(session.refused("next").contains("not over"));
    session.ok(include_str!("../../scripts/firefighter.txt"));
    assert_eq!(session.value("status", "state"), "won");
    let score = session.value("status", "score");
    assert_eq!(session.ok("@hex"), format!("hex={score:>6}\n"));

    session.ok("@click 320 240 right");
    let status = session.ok("status");
    assert!(status.contains("state=playing\nlevel=2\n"), "{status}");
    assert_eq!(session.value("status", "score"), score);
    assert_eq!(session.ok("get level"), "level=2\n");
    assert!(session.board().fabric_mut().text().contains("KEY0"));
    // A level that is lost, even after a save and a load, costs only what it had scored itself.
    session.ok("save second\nscene snow\nload second\nstep 2500");
    assert_eq!(session.value("status", "state"), "lost");
    assert!(
        session
            .board()
            .fabric()
            .text()
            .contains(&format!("You keep the {score}"))
    );
    assert_eq!(session.value("next\nstatus", "score"), score);
    let restarted = "save on\nscene snow\nload on\nget level\n@key 0\nget level";
    assert_eq!(session.ok(restarted), "level=2\nlevel=1\n");
    let chosen = "set level 3\nclear\nget level\nclear all\nget level";
    assert_eq!(session.ok(chosen), "level=3\nlevel=1\n");

    session.ok("@power-cycle\nscene fire");
    assert_eq!(session.value("status", "best"), score);
}

#[test]
fn a_game_given_up_counts_for_the_best_score_even_without_a_card() {
    let mut session = paused("fire");
    session.ok("seed 240 368\nset spray on\nstep 80");
    assert_eq!(session.value("restart\nstatus", "best"), "100");
    session.ok("@frames 2");
    let notes = session.notes().concat();
    assert!(notes.contains("the best score is not saved"), "{notes}");
}

#[test]
fn a_player_who_does_nothing_loses_and_can_try_again() {
    let mut session = paused("fire");
    let start = session.ok("status");
    assert!(
        start.contains("state=playing\nlevel=1\nfires=4\n"),
        "{start}"
    );
    let hash = session.ok("hash");

    session.ok("step 2000");
    assert_eq!(session.value("status", "state"), "lost");
    assert!(
        session
            .ok("@key 1\nstatus")
            .contains("state=playing\nlevel=1\nfires=4\n")
    );
    assert_eq!(session.ok("step 100\n@key 0\nhash"), hash);
}

#[test]
fn the_fpga_counts_the_hits_that_the_model_does() {
    let mut session = paused("fire");
    session.ok("set level 3\nset spray on\nseed 400 270\nstep 90");
    let mut game = Game::new(2, 1);
    let mut solver = Box::new(Solver::new(!1));
    game.hose.target = Pair::new(400, 479 - 270);
    let mut hits = 0;
    for _ in 0..90 {
        let tally = solver.run(&game.orders(true));
        hits += tally.hits.iter().sum::<u16>();
        game.advance(&tally);
    }
    assert!(hits > 500, "{hits} hits");
    let fires = session.ok("dump");
    let heats = fires
        .lines()
        .skip(1)
        .map(|row| row.rsplit(',').next().unwrap().parse::<u16>().unwrap());
    assert!(
        heats.eq(game.blaze.burning().map(|fire| fire.heat)),
        "{fires}"
    );
}

#[test]
fn the_leds_show_the_water_run_down() {
    let mut session = paused("fire");
    session.ok("@frames 2");
    assert_eq!(session.board().fabric().leds(), 0b11_1111_1111);
    session.ok("seed 0 400\nset spray on\nstep 150");
    assert_eq!(session.value("status", "water"), "1350");
    assert_eq!(session.board().fabric().leds(), 0b01_1111_1111);
}

#[test]
fn drops_that_miss_leave_the_picture_as_if_they_had_never_been() {
    let mut session = paused("fire");
    session.ok("set hud off\nseed 230 430\nstep 12");
    assert!(drops_shown(&mut session) > 200);
    session.ok("step 88");
    assert_eq!(drops_shown(&mut session), 0);
    let sprayed = session.board().fabric().video_ram();

    // The same water and aim, but with the drops spent on the sky.
    session.ok("clear\nseed 0 200\nstep 100\nseed 230 430\n@frames 2");
    assert!(session.board().fabric().video_ram() == sprayed);
}

#[test]
fn a_level_is_painted_by_the_time_its_command_is_answered() {
    let mut session = paused("launch");
    for line in ["scene fire", "set level 4"] {
        session.ok(line);
        let at_once = session.board().fabric().video_ram();
        session.ok("@frames 6");
        assert!(session.board().fabric().video_ram() == at_once, "{line}");
    }
}

#[test]
fn a_loaded_game_looks_the_same_and_goes_on_to_the_same_hash() {
    let mut session = paused_with_card("fire");
    // The HUD shows the best score, which a load rightly leaves alone.
    session.ok("set hud off");
    session.ok("set level 6\nstep 600\nset spray on\nseed 400 300\nstep 30\nsave game");
    let picture = session.picture().unwrap();
    let uninterrupted = session.ok("step 40\nhash");
    session.ok("scene launch\nload game");
    assert!(session.picture().unwrap() == picture);
    assert_eq!(session.ok("step 40\nhash"), uninterrupted);
}

//! `selftest` passes a sound board, and names the part that has a defect.

use frazil::runner::Target;
use frazil::{Options, Session};
use frazil_board::{Bridge, Card, Defect};
use frazil_card::Image;
use frazil_registers::{BLOCKS, gpu, video};

use super::scene_names;
use crate::helpers::Console;

fn board_with_card() -> Session {
    let mut options = Options::default();
    options.board.card = Some(Card::from_image(Image::formatted()));
    let mut session = Session::boot(options).unwrap();
    session.ok("pause");
    session
}

/// Reads of one word of a register come back with the bits of `mask` inverted.
fn flipped_register(block: &str, register: &str, mask: u32) -> Defect {
    let block = BLOCKS.iter().find(|found| found.name == block).unwrap();
    let register = block
        .registers
        .iter()
        .find(|found| found.name == register)
        .unwrap();
    let offset = (block.index * frazil_registers::BLOCK_BYTES + register.offset) as u32;
    flipped(Bridge::Lightweight, offset..offset + 4, mask)
}

fn flipped(bridge: Bridge, offsets: std::ops::Range<u32>, mask: u32) -> Defect {
    Defect::FlippedBits {
        bridge,
        offsets,
        mask,
    }
}

/// Runs `selftest`, which must fail these parts and no others, and give these details.
#[track_caller]
fn assert_fails(session: &mut Session, parts: &str, details: &[&str]) {
    let reply = session.ask("selftest").unwrap();
    assert_eq!(
        reply.failure,
        Some(format!("failed: {parts}")),
        "{}",
        reply.body
    );
    for detail in details {
        assert!(
            reply.body.contains(detail),
            "no `{detail}` in\n{}",
            reply.body
        );
    }
}

#[test]
fn a_sound_board_passes_and_every_scene_carries_on_as_if_untested() {
    let (mut tested, mut untested) = (board_with_card(), board_with_card());
    for scene in scene_names(&mut tested) {
        let [with, without] =
            [(&mut tested, true), (&mut untested, false)].map(|(session, test)| {
                session.ok(&format!("scene {scene}\nset hud off"));
                // Not every scene has a use for a click there.
                let _ = session.run("seed 300 300");
                session.ok("step 12");
                if test {
                    let verdicts = session.ok("selftest");
                    assert_eq!(verdicts.matches(": passed\n").count(), 8, "{verdicts}");
                }
                let picture = session.picture().unwrap();
                (picture, session.ok("hash\nstep 5\nhash\nget\nls"))
            });
        assert_eq!(with.1, without.1, "{scene}");
        assert!(with.0 == without.0, "{scene}'s picture changed");
    }
}

#[test]
fn a_bad_data_line_fails_its_bridge_and_what_lies_behind_is_not_judged() {
    let mut session = board_with_card();
    session
        .board()
        .inject(flipped_register("system", "scratch", 1 << 17));
    let details = [
        "the lightweight bridge returns 0x00020001 for 0x00000001",
        "video RAM: not tested without the bridges",
        "card: passed",
    ];
    assert_fails(&mut session, "bridges", &details);

    session.board().repair();
    session
        .board()
        .inject(flipped(Bridge::Main, 0..u32::MAX, 1 << 31));
    assert_fails(
        &mut session,
        "bridges",
        &["the main bridge returns 0x80000001"],
    );
}

#[test]
fn one_bad_bit_of_video_ram_a_cut_line_and_a_pulled_mouse_and_card_are_each_named() {
    let mut session = board_with_card();
    let (board, end) = (session.board(), video::RAM_BYTES as u32);
    board.inject(flipped(Bridge::Main, end - 4..end, 1 << 9));
    board.inject(Defect::CutInterrupt { line: 5 });
    board.fabric_mut().mouse().unplug();
    board.eject_card();
    let details = [
        "line 5 (panel) does not reach",
        "word 76799 of video RAM",
        "no mouse answers",
        "no SD card answers",
    ];
    assert_fails(&mut session, "interrupts, video RAM, mouse, card", &details);
}

#[test]
fn engines_that_go_wrong_a_dead_video_interrupt_and_a_worn_card_are_each_named() {
    let mut session = board_with_card();
    let board = session.board();
    board.inject(Defect::CutInterrupt { line: video::IRQ });
    // With its line cut too, the processor sleeps through the GPU's timeout.
    board.inject(Defect::CutInterrupt { line: gpu::IRQ });
    board.inject(flipped_register("gpu", "completed", 1 << 30));
    board.inject(flipped_register("solver", "slot_velocity", 1));
    board.inject(flipped_register(
        "snow",
        "status",
        frazil_registers::snow::Status::FROZEN.val(1).value,
    ));
    board.card_mut().unwrap().refuse_writes(true);
    let details = [
        "line 0 (video) does not reach",
        "the GPU does not answer\n",
        "differs from the model's",
        "240 cells froze, not 241",
    ];
    assert_fails(
        &mut session,
        "interrupts, GPU, solver, snow engine, card",
        &details,
    );
}

#[test]
fn a_solver_that_miscounts_is_named_and_a_mouse_just_plugged_in_passes() {
    let mut session = board_with_card();
    session.ok("@unplug mouse\n@frames 40\nstatus\n@expect mouse=absent\n@plug mouse");
    session
        .board()
        .inject(flipped_register("solver", "hits", 1));
    assert_fails(
        &mut session,
        "solver",
        &["counts differ from the model's in step 0"],
    );
}

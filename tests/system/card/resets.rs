//! Every way of restarting, through the boot ROM and the real preloader.

use std::time::Duration;

use frazil::Session;
use frazil_board::{Card, Reset};

use super::boot::{bootable, from_card};
use super::{assert_mentions, image_in, paused_with, slot};
use crate::helpers::Console;
use crate::kernel::patch::{SLEEP, UNDEFINED, address_of, back, replace_hash, run_to};

fn cause(session: &mut Session) -> String {
    session.value("status", "reset_cause")
}

#[test]
fn each_kind_of_reset_is_survived_and_named() {
    let mut session = Session::boot(from_card(bootable())).unwrap();
    assert_eq!(cause(&mut session), "power-on");
    session.ok("reboot");
    assert_eq!(cause(&mut session), "reboot");

    replace_hash(&mut session, &[UNDEFINED]);
    session.refused("hash");
    assert_mentions(
        &session.notes().concat(),
        &["ended with crash", "log entries survived"],
    );
    assert_eq!(cause(&mut session), "crash");

    replace_hash(&mut session, &[SLEEP, back(1)]);
    session.refused("hash");
    assert_eq!(cause(&mut session), "watchdog");

    for (button, name) in [("warm", "warm-reset"), ("cold", "cold-reset")] {
        session.ok(&format!("@reset {button}"));
        assert_eq!(cause(&mut session), name);
    }
    assert_eq!(session.board().stats().resets, 5);
}

#[test]
fn an_autorun_that_hangs_is_skipped_after_the_watchdog() {
    let mut image = bootable();
    image.add_file("autorun.txt", b"hash\n").unwrap();
    let mut session = Session::power_on(from_card(image)).unwrap();
    let entry = address_of(&mut session, "kmain");
    run_to(&mut session, entry);
    replace_hash(&mut session, &[SLEEP, back(1)]);

    session.wait_for_boot().unwrap();
    assert_mentions(
        &session.notes().concat(),
        &["hung", "autorun.txt was skipped"],
    );
    assert_eq!(cause(&mut session), "watchdog");
    assert_eq!(session.board().stats().resets, 1);
}

#[test]
fn the_slowest_card_that_the_specification_allows_boots_without_a_reset() {
    let mut options = from_card(bootable());
    options.board.card = options.board.card.map(Card::slow);
    let mut session = Session::boot(options).unwrap();
    assert_eq!(session.board().stats().resets, 0);
    assert_eq!(cause(&mut session), "power-on");
}

#[test]
fn a_card_that_stays_busy_is_waited_for_and_never_cut_short() {
    let mut session = paused_with(frazil_card::Image::formatted());
    let hash = session.ok("step 5\nhash");
    slot(&mut session).stall_next_write(Duration::from_secs(2));
    session.ok("save patient");

    slot(&mut session).stall_next_write(Duration::from_secs(8));
    assert_mentions(&session.refused("save hasty"), &["still busy"]);
    assert_eq!(session.ok("@frames 200\nclear\nload patient\nhash"), hash);
    assert_eq!(session.board().stats().resets, 0);
    assert!(image_in(&mut session).has_file("patient.sav").unwrap());
}

/// The sampler is on the bus for a third of the time, so some of these resets cut a transfer.
#[test]
fn the_accelerometer_works_after_a_reset_at_any_moment() {
    let mut session = paused_with(frazil_card::Image::formatted());
    for tenths in 0..10 {
        session.ok("pause\nscene dla\nset sample-rate 1000\n@frames 2");
        assert_eq!(session.value("status", "sensor"), "adxl345");
        let board = session.board();
        board.run_for(Duration::from_micros(100 * tenths)).unwrap();
        board.press_reset(Reset::Warm);
        session.wait_for_boot().unwrap();
    }
}

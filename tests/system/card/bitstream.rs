//! The kernel loads the FPGA, or says what stands in the way.

use frazil::Session;
use frazil_board::{Bridge, Config, Defect, Fpga};
use frazil_card::bitstream::Header;
use frazil_card::{BITSTREAM_NAME, Image};
use frazil_registers::{DIGEST, system};

use super::{assert_mentions, card_with, options_with};
use crate::helpers::Console;

const FACTORY_MSEL: u8 = 0b10010;
const FACTORY_SWITCHES: &str = "are 10010 (SW10 1-5: ON OFF ON ON OFF)";
const NEEDED_SWITCHES: &str = "must be 01010 (SW10 1-5: ON OFF ON OFF ON)";

fn card_with_bitstream() -> Image {
    card_with(&[(BITSTREAM_NAME, &Header::OURS.stand_in())])
}

fn power_on(image: Image, change: impl FnOnce(&mut Config)) -> Session {
    let mut options = options_with(image);
    options.board.fpga = Fpga::Blank;
    change(&mut options.board);
    Session::power_on(options).unwrap()
}

/// Checks that the console works without the FPGA, and returns the notes from the boot.
fn notes_without_picture(mut session: Session, state: &str) -> String {
    session.wait_for_boot().unwrap();
    let notes = session.notes().join("\n");
    assert_eq!(session.value("status", "fpga"), state);
    assert_eq!(
        session.value("pause\nscene snow\nstep 2\nstatus", "step"),
        "2"
    );
    assert_mentions(&session.refused("shot none"), &["no picture"]);
    notes
}

#[test]
fn a_blank_fpga_is_loaded_at_either_width() {
    for (msel, is_compressed) in [(0b01010, true), (0b00000, false)] {
        let header = Header {
            is_compressed,
            ..Header::OURS
        };
        let card = card_with(&[(BITSTREAM_NAME, &header.stand_in())]);
        let mut session = power_on(card, |board| board.msel = msel);
        session.wait_for_boot().unwrap();
        assert_eq!(session.notes(), [""; 0]);
        assert_eq!(session.value("status", "fpga"), "ready");
    }
}

#[test]
fn our_design_is_not_loaded_again() {
    let mut session = power_on(card_with_bitstream(), |board| board.fpga = Fpga::Ours);
    session.board().inject(Defect::FailedConfiguration);
    session.wait_for_boot().unwrap();
    assert_eq!(session.value("status", "fpga"), "ready");
}

#[test]
fn a_missing_file_or_card_is_named() {
    let no_file = power_on(Image::formatted(), |_| {});
    let notes = notes_without_picture(no_file, "blank");
    assert_mentions(&notes, &["no frazil.rbf", "cargo xtask bitstream"]);

    let no_card = power_on(Image::formatted(), |board| board.card = None);
    assert_mentions(&notes_without_picture(no_card, "blank"), &["no SD card"]);
}

#[test]
fn wrong_switches_are_shown_as_they_are_and_as_they_must_be() {
    for image in [card_with_bitstream(), Image::formatted()] {
        let session = power_on(image, |board| {
            board.fpga = Fpga::Foreign;
            board.msel = FACTORY_MSEL;
        });
        let notes = notes_without_picture(session, "mismatch");
        assert_mentions(&notes, &[FACTORY_SWITCHES, NEEDED_SWITCHES]);
    }
}

#[test]
fn a_rejected_bitstream_is_reported_with_the_switches() {
    let mut session = power_on(card_with_bitstream(), |board| board.fpga = Fpga::Foreign);
    session.board().inject(Defect::FailedConfiguration);
    let notes = notes_without_picture(session, "blank");
    assert_mentions(
        &notes,
        &[
            "rejected the bitstream",
            NEEDED_SWITCHES,
            "make the file again",
        ],
    );
}

#[test]
fn a_file_that_is_no_bitstream_or_half_of_one_leaves_the_fpga_blank() {
    let whole = Header::OURS.stand_in();
    for file in [b"hello", &whole[..whole.len() / 2]] {
        let session = power_on(card_with(&[(BITSTREAM_NAME, file)]), |_| {});
        let notes = notes_without_picture(session, "blank");
        assert_mentions(&notes, &["did not load frazil.rbf", "make the file again"]);
    }
}

#[test]
fn a_compressed_bitstream_does_not_load_with_the_switches_for_a_plain_one() {
    let session = power_on(card_with_bitstream(), |board| board.msel = 0b00000);
    assert_mentions(&notes_without_picture(session, "blank"), &[NEEDED_SWITCHES]);
}

#[test]
fn a_bitstream_of_other_sources_is_never_ready() {
    let stale = Header {
        user_code: DIGEST ^ 1,
        ..Header::OURS
    };
    let session = power_on(card_with(&[(BITSTREAM_NAME, &stale.stand_in())]), |_| {});
    let notes = notes_without_picture(session, "mismatch");
    assert_mentions(&notes, &["frazil.rbf is not the design for this firmware"]);

    // On silicon such a design runs, and only its digest gives it away.
    let mut session = power_on(card_with_bitstream(), |board| board.fpga = Fpga::Ours);
    let digest = (system::OFFSET + std::mem::offset_of!(system::Registers, digest)) as u32;
    session.board().inject(Defect::FlippedBits {
        bridge: Bridge::Lightweight,
        offsets: digest..digest + 4,
        mask: 1,
    });
    let both = format!(
        "design {:08x} and this firmware needs {DIGEST:08x}",
        DIGEST ^ 1
    );
    let notes = notes_without_picture(session, "mismatch");
    assert_mentions(&notes, &["is not the design for this firmware", &both]);
}

//! From the boot ROM through the real preloader to the prompt.

use std::time::Duration;

use frazil::{FIRMWARE, Options, Session};
use frazil_board::{Fpga, Program};
use frazil_card::bitstream::Header;
use frazil_card::{Image, Preloader};

use super::{assert_mentions, options_with};
use crate::helpers::{Console, paused};

const SLOT_BYTES: u64 = 64 << 10;

pub fn bootable() -> Image {
    Image::bootable(&Preloader::obtain().unwrap(), FIRMWARE).unwrap()
}

pub fn from_card(image: Image) -> Options {
    let mut options = options_with(image);
    options.board.program = Program::Image {
        symbols: Some(FIRMWARE.to_vec()),
    };
    options
}

/// Inverts the byte at this offset in the boot partition.
fn damage(image: &mut Image, offset: u64) {
    let offset = image.boot_partition().unwrap().start + offset;
    let byte = image.read_at(offset, 1).unwrap()[0];
    image.write_at(offset, &[!byte]).unwrap();
}

/// What the UART sends in the first second.
fn boot_messages(image: Image) -> String {
    let mut session = Session::power_on(from_card(image)).unwrap();
    let board = session.board();
    let mut text = String::new();
    while board.now() < Duration::from_secs(1)
        && !text.contains("frazil> ")
        && !text.contains("###")
    {
        board.run_for(Duration::from_millis(10)).unwrap();
        text += &String::from_utf8_lossy(&board.uart_take());
    }
    text
}

#[test]
fn each_stage_of_the_boot_prints_its_line() {
    let lines = [
        "U-Boot SPL 2023.01-frazil",
        "Trying to boot from MMC1",
        "Frazil",
        "frazil> ",
    ];
    assert_mentions(&boot_messages(bootable()), &lines);
}

#[test]
fn a_board_from_the_factory_grows_the_same_snowflake_as_the_virtual_one() {
    const GROW: &str = "pause\nscene snow\nstep 10\nhash";
    let mut image = bootable();
    image.add_bitstream(&Header::OURS.stand_in()).unwrap();
    let mut options = from_card(image);
    options.board.fpga = Fpga::Foreign;
    let mut session = Session::boot(options).unwrap();

    assert_eq!(session.notes(), [""; 0]);
    assert_eq!(session.value("status", "fpga"), "ready");
    let expected = paused("snow").ok(GROW);
    assert_eq!(session.ok(GROW), expected);
    assert_eq!(
        session.ok("save flake\nreboot\npause\nload flake\nhash"),
        expected
    );
}

/// `cargo xtask witness snowflake` runs this on the Verilog that goes to Quartus.
#[test]
fn the_cards_fpga_passes_selftest_and_grows_the_processors_snowflake() {
    const GROW: &str = "step 100\nset beta 0.3\nstep 20\nset beta 0.6\nstep 20\nhash";
    let mut image = bootable();
    image.add_bitstream(&Header::OURS.stand_in()).unwrap();
    let mut options = from_card(image);
    options.board.fpga = Fpga::Blank;
    let mut session = Session::boot(options).unwrap();

    session.ok("pause\nselftest");
    let [on_cpu, on_fpga] = ["cpu", "fpga"].map(|engine| {
        session.ok(&format!(
            "scene snow\nreset\nset beta 0.5\nset engine {engine}\n{GROW}"
        ))
    });
    assert_eq!(on_fpga, on_cpu);
    println!("snowflake: {on_fpga}");
}

#[test]
fn the_last_copy_of_the_preloader_is_enough_for_any_number_of_reboots() {
    let mut image = bootable();
    for slot in 0..3 {
        damage(&mut image, slot * SLOT_BYTES + 1000);
    }
    let mut session = Session::boot(from_card(image)).unwrap();
    session.ok("reboot\nreboot");
    assert_eq!(session.value("status", "reset_cause"), "reboot");
}

#[test]
fn the_preloader_refuses_a_damaged_kernel() {
    let mut image = bootable();
    damage(&mut image, 4 * SLOT_BYTES + 5000);
    let messages = boot_messages(image);
    assert_mentions(&messages, &["Image data CRC check failed"]);
    assert!(!messages.contains("Frazil"), "{messages}");
}

//! The programs in bsp/examples, and the template, each on the virtual board.

use std::time::Duration;

use frazil::{Options, Session};
use frazil_board::{Board, Card, Defect, Fpga, I2cPart, Moment, Violation};
use frazil_card::Image;
use frazil_toolchain::{Program, build_firmware, firmware_target_dir};

use crate::helpers::Console;

fn options(name: &str) -> Options {
    let elf = build_firmware(Program::Example(name), &firmware_target_dir()).unwrap();
    Options::with_elf(std::fs::read(elf).unwrap())
}

fn board(name: &str) -> Board {
    Board::new(options(name).board).unwrap()
}

/// What the program prints in so many milliseconds.
fn printed(board: &mut Board, milliseconds: u64) -> String {
    board.run_for(Duration::from_millis(milliseconds)).unwrap();
    String::from_utf8(board.uart_take()).unwrap()
}

/// The numbers of the last line, which is made of `name=value` words.
fn last_values(text: &str) -> Vec<f64> {
    let words = text.lines().last().expect("it printed a line").split(' ');
    let value = |word: &str| word.split_once('=').expect(text).1.parse().unwrap();
    words.map(value).collect()
}

#[test]
fn led_blinks_for_longer_than_any_watchdog_and_heeds_the_key() {
    let mut board = board("led");
    let watch = |board: &mut Board| {
        [(); 4].map(|()| {
            printed(board, 250);
            board.hps_led()
        })
    };
    printed(&mut board, 20_125);
    assert_eq!(watch(&mut board), [false, true, false, true]);
    board.press_hps_key(true);
    assert_eq!(watch(&mut board), [true; 4]);
    assert_eq!(board.stats().resets, 0);
}

#[test]
fn uart_echo_answers_in_capitals() {
    let mut board = board("uart_echo");
    assert_eq!(printed(&mut board, 61_000), "Type something.\r\n");
    board.uart_send(&b"frazil ice ".repeat(30));
    assert_eq!(printed(&mut board, 50), "FRAZIL ICE ".repeat(30));
}

#[test]
fn timer_counts_a_thousand_a_second() {
    let text = printed(&mut board("timer"), 350);
    assert_eq!(text, "ticks=100\r\nticks=200\r\nticks=300\r\n");
}

#[test]
fn our_accelerometer_driver_and_a_third_partys_both_find_gravity() {
    for (name, g) in [("accelerometer", 1.0), ("third_party", 9.81)] {
        let mut board = board(name);
        board.set_tilt(30.0, 0.0);
        let found = last_values(&printed(&mut board, 250));
        for (axis, expected) in [-0.5, 0.0, 0.866].into_iter().enumerate() {
            assert!(
                (found[axis] / g - expected).abs() < 0.03,
                "{name}: {found:?}"
            );
        }
    }
}

struct Memory([u8; 256]);

impl I2cPart for Memory {
    fn acknowledges(&mut self, address: u8, _: Moment) -> bool {
        address == 0x50
    }

    fn read(&mut self, cell: u8) -> Result<u8, Violation> {
        Ok(self.0[usize::from(cell)])
    }

    fn write(&mut self, cell: u8, value: u8, _: Moment) -> Result<(), Violation> {
        self.0[usize::from(cell)] = value;
        Ok(())
    }
}

#[test]
fn header_moves_more_than_the_fifos_hold_and_frees_a_held_bus() {
    let mut board = board("header");
    assert!(printed(&mut board, 500).contains("not acknowledge"));
    board.plug_i2c(Memory([0; 256]));
    assert_eq!(printed(&mut board, 1000), "same: true\r\n");
    board.inject(Defect::HeldI2cData);
    let expected = "the data line is held low\r\nsame: true\r\n";
    assert_eq!(printed(&mut board, 2000), expected);
}

#[test]
fn drawing_shows_a_sun_with_words_on_it() {
    let mut session = Session::power_on(options("drawing")).unwrap();
    session.ok("@frames 5");
    let picture = session.picture().unwrap();
    assert_eq!(picture.pixel(0, 0), [0, 0, 255]);
    assert_eq!(picture.pixel(639, 479), [0, 0, 255]);
    assert_eq!(picture.pixel(320, 130), [255, 255, 0]);
    let ink = (250..390).filter(|&x| picture.pixel(x, 235) == [0; 3]);
    assert!(ink.count() > 20);
}

#[test]
fn mouse_leaves_a_dot_and_copies_the_switches() {
    let mut session = Session::power_on(options("mouse")).unwrap();
    session.ok("@frames 60\n@click 100 200\n@move 400 400\n@switch 9 on\n@frames 2");
    assert_eq!(session.ok("@leds"), "leds=1000000000\n");
    let picture = session.picture().unwrap();
    assert_eq!(picture.pixel(100, 185), [255, 128, 0]);
    assert_eq!(picture.pixel(100, 175), [0; 3]);
}

#[test]
fn card_counts_the_starts() {
    let mut board = board("card");
    assert_eq!(
        printed(&mut board, 100),
        "starts.bin: no SD card answers\r\n"
    );
    board.insert_card(Card::from_image(Image::formatted()));
    for starts in 1..=2 {
        board.power_cycle();
        assert_eq!(
            printed(&mut board, 200),
            format!("start number {starts}\r\n")
        );
    }
}

#[test]
fn second_core_does_half_of_the_work() {
    let mut board = board("second_core");
    assert_eq!(printed(&mut board, 100), "1229 + 1033 primes\r\n");
    assert!(board.stats().instructions[1] > 1_000_000);
}

#[test]
fn a_panic_in_a_program_names_its_cause() {
    let mut options = options("drawing");
    options.board.fpga = Fpga::Blank;
    let text = printed(&mut Board::new(options.board).unwrap(), 40);
    assert!(
        text.contains("crash: core 0: panic at") && text.contains("Absent"),
        "{text}"
    );
}
